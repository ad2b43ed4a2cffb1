"""Checking a class's files, and the table that sums them up."""

import csv
import io
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from splitlab.checking.execution.program import SUFFIXES
from splitlab.checking.result import CheckResult, Failure
from splitlab.errors import InputError

COLUMNS = (
    "file",
    "status",
    "reported",
    "honest",
    "metric",
    "errors",
    "warnings",
    "accepted",
    "verdict",
    "findings",
)
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def files_in(paths: Sequence[Path]) -> list[Path]:
    found = [file for path in paths for file in (_in_folder(path) if path.is_dir() else [path])]
    if not found:
        raise InputError(f"There is no .py script and no .ipynb notebook in {paths[0]}.")
    return list(dict.fromkeys(found))


def _in_folder(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "__")):  # Jupyter's checkpoints, and what macOS adds to a zip file
            continue
        if path.is_dir() and not path.is_symlink() and not (path / "pyvenv.cfg").exists():
            yield from _in_folder(path)
        elif path.suffix.lower() in SUFFIXES:
            yield path


def check_each(
    files: Sequence[Path], check: Callable[[Path, threading.Event], CheckResult], jobs: int
) -> Iterator[CheckResult]:
    """As they finish, each under its path. One that cannot be read or that crashes counts as failed."""
    cancelled = threading.Event()
    with ThreadPoolExecutor(jobs) as pool:
        try:
            running = {pool.submit(check, file, cancelled): file for file in files}
            for done in as_completed(running):
                error = done.exception()
                result = (
                    CheckResult("", failure=Failure(None, str(error), str(error))) if error else done.result()
                )
                result.name = str(running[done])
                yield result
        finally:
            cancelled.set()
            pool.shutdown(cancel_futures=True)


def as_csv(results: Sequence[CheckResult]) -> bytes:
    """With a byte order mark, without which Excel misreads UTF-8."""
    writer = csv.writer(text := io.StringIO(newline=""))
    writer.writerow(COLUMNS)
    for result in results:
        scores, findings = result.scores, result.shown_findings
        numbers = [getattr(scores, name, None) for name in ("reported", "honest")]
        row = [
            result.name,
            result.status,
            *(None if each is None else float(f"{each:.6g}") for each in numbers),
            scores and scores.metric,
            *(sum(each.severity == severity for each in findings) for severity in ("error", "warning")),
            sum(each.accepted for each in findings),
            ". ".join(result.verdict),
            "; ".join(
                f"{each.title} ({each.place})"
                for each in findings
                if each.severity != "note" or each.accepted
            ),
        ]
        writer.writerow(map(_kept_as_text, row))
    return text.getvalue().encode("utf-8-sig", "backslashreplace")


def is_summary(path: Path) -> bool:
    """With a column added, such as the marks, it is no longer ours to replace."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.readline().strip() == ",".join(COLUMNS)


def _kept_as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS) else cell
