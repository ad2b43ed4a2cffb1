"""The split file: row numbers for each side, the rules that made them, and the hash of the data."""

import hashlib
import json
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from splitlab.errors import InputError
from splitlab.files import SEAL, sealed
from splitlab.phrases import quote
from splitlab.splitting import version_1
from splitlab.splitting.hashes import change, column_hashes
from splitlab.splitting.planning import Plan
from splitlab.splitting.saved_split import SavedSplit, with_reading
from splitlab.tables.arrays import Ints
from splitlab.tables.columns import type_columns
from splitlab.tables.frames import as_frame
from splitlab.tables.limits import FILE_LIMIT
from splitlab.tables.partitions import SET_ASIDE, SIDE_NAMES, TRAIN, VALIDATION, Sides
from splitlab.tables.reading import READING_OPTIONS, read_table
from splitlab.tables.roles import Roles, name_key
from splitlab.tables.table import Table, typed

FORMAT = "splitlab-split"
FORMAT_VERSION = 3


def split_file_text(table: Table, plan: Plan, allowed: Sequence[str] = ()) -> str:
    """`allowed` is what the user said that the split need not honour."""
    sides = np.full(len(table.source), SET_ASIDE, dtype=np.int8)
    sides[table.rows] = plan.sides
    roles, columns = plan.roles, column_hashes(table.source)
    about = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "checksum": SEAL,
        "seed": plan.seed,
        "rules": {
            **{role: getattr(roles, role) for role in ("target", "group", "time", "lat", "lon", "drop")},
            "shares": dict(zip(SIDE_NAMES, plan.shares, strict=False)),
            "folds": len(plan.folds) or None,
            "buffer_km": plan.buffer_km,
            "gap": plan.gap or None,
            "allowed": list(allowed or plan.allowed),
        },
        "data": {
            "rows": len(sides),
            "sha256": hashlib.sha256(json.dumps(columns, sort_keys=True).encode()).hexdigest(),
            "columns": columns,
            "reading": table.source.attrs.get("reading", {}),
        },
        "set_aside_because": plan.set_aside,
        "notes": [*table.notes, *plan.notes],
    }
    # One line a side, so that the top of the file stays readable.
    lists = (
        f'    "{name}": {np.flatnonzero(sides == side).tolist()}' for side, name in enumerate(SIDE_NAMES)
    )
    folds = (
        "\n    "
        + json.dumps({SIDE_NAMES[side]: table.rows[fold == side].tolist() for side in (TRAIN, VALIDATION)})
        for fold in plan.folds
    )
    top = json.dumps(about, indent=2).removesuffix("\n}")
    return sealed(
        top + ',\n  "rows": {\n' + ",\n".join(lists) + '\n  },\n  "folds": [' + ",".join(folds) + "]\n}\n"
    )


@dataclass(frozen=True)
class _Stored:
    version: int
    roles: Roles
    seed: int
    gap: float | None
    sides: Sides
    hashes: dict[str, str]
    reading: dict[str, Any]
    folds: tuple[tuple[Ints, Ints], ...]
    allowed: tuple[str, ...]


def load_split(path: Path | str, data: Any) -> SavedSplit:
    """The split that `splitlab split` wrote, as row numbers and as a scikit-learn `cv`.

    Parameters
    ----------
    path : path
        The split file. Every earlier version of the format opens.
    data : DataFrame or path
        The table that the split was made for.

    Returns
    -------
    SavedSplit
        It has the row numbers `train`, `validation`, `development` and `test`. As a `cv` it yields the file's
        folds, or else one fold of train against validation.

    Raises
    ------
    InputError
        If the file is damaged, or the data has changed since the split was made.

    Examples
    --------
    >>> import subprocess, sys, tempfile
    >>> import pandas as pd
    >>> from splitlab import load_split
    >>> df = pd.DataFrame({"patient": [n // 2 for n in range(40)], "dose": range(40)})
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     df.to_csv(f"{folder}/visits.csv", index=False)
    ...     command = [sys.executable, "-m", "splitlab", "split", "visits.csv", "--group", "patient"]
    ...     options = ["--folds", "4", "--out", "split.json"]
    ...     done = subprocess.run(command + options, cwd=folder, capture_output=True)
    ...     split = load_split(f"{folder}/split.json", df)
    >>> split
    SavedSplit(train=32, validation=0, test=8, folds=4)
    >>> [len(held_out) for _, held_out in split.split(df.iloc[split.development])]
    [8, 8, 8, 8]
    """
    name, stored = quote(Path(path).name), _stored(Path(path))
    is_path = isinstance(data, Path | str)
    try:
        df = read_table(data, **reading_options(Path(path), Path(data))) if is_path else as_frame(data)
        df, sides = with_reading(df, stored.reading), stored.sides
        source = typed(df)
        problem = change(source, len(sides), stored.hashes)
        if problem and not (stored.version == 1 and version_1.made_for(df, len(sides), stored.hashes)):
            raise InputError(
                f"The data has changed since {name} was made: {problem}. "
                "Use the original file, or split again."
            )
    except InputError:
        file = data if is_path else getattr(data, "attrs", {}).get("path")
        if stored.version > 1 or file is None or not Path(file).is_file():
            raise
        found = version_1.reopen(
            Path(file), stored.reading, stored.sides, stored.hashes, None if is_path else data
        )
        if found is None:
            raise
        df, sides = found
        source = typed(df)
        if is_path:
            warnings.warn(
                f"{name} was made when {quote(Path(file).name)} was read with other rows or dates, such as a "
                "total taken for data. It is opened with its rows as they were; split again to correct them.",
                stacklevel=2,
            )
    return SavedSplit(
        sides,
        stored.roles,
        stored.seed,
        stored.gap,
        _with_labels(source, df, stored.roles),
        df.index,
        stored.folds,
        stored.allowed,
    )


def _with_labels(source: pd.DataFrame, untyped: pd.DataFrame, roles: Roles) -> pd.DataFrame:
    """`source`, with its groups as they were spelled, so that 3.1 and 3.10 stay two."""
    groups = {name_key(name) for name in roles.groups}
    for at, name in enumerate(source.columns[: untyped.shape[1]]):
        if name_key(name) in groups:
            source[name] = type_columns(untyped.iloc[:, [at]].set_axis([name], axis=1), labels=[name])[
                name
            ].array
    return source


def reading_options(path: Path, data: Path) -> dict[str, Any]:
    """How `read_table` must read the file `data` for the split in `path`."""
    stored = _stored(path)
    options: dict[str, Any] = {"group": stored.roles.group, "columns": list(stored.hashes)}
    if stored.version == 1:
        options |= {"header": True, "sheet": version_1.first_sheet(data)}
    return options | stored.reading


def _stored(path: Path) -> _Stored:
    saved, damaged = _parse(path), f"The split file {quote(path.name)} is damaged"
    try:
        about, rules = saved["data"], saved["rules"]
        hashes, length = dict(about["columns"]), int(about["rows"])
        reading = {key: value for key, value in dict(about["reading"]).items() if key in READING_OPTIONS}
        named = {role: rules[role] for role in ("target", "group", "time", "lat", "lon")}
        named = {role: tuple(name) if isinstance(name, list) else name for role, name in named.items()}
        roles, gap = Roles(**named, drop=tuple(rules["drop"])), float(rules.get("gap") or 0) or None
        seed, lists = int(saved["seed"]), [saved["rows"][side] for side in SIDE_NAMES]
        numbers = np.array([row for rows in lists for row in rows])
        allowed = tuple(map(str, rules.get("allowed", ())))
        folds = tuple(
            (np.array(each["train"]), np.array(each["validation"])) for each in saved.get("folds", ())
        )
        whole = len(numbers) == length and np.array_equal(np.sort(numbers), np.arange(length))
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"{damaged}: a part is missing or of the wrong kind.") from error
    if not whole or numbers.dtype.kind != "i":
        raise InputError(f"{damaged}: it does not list every row exactly once.")
    sides = np.empty(length, dtype=np.int8)
    sides[numbers] = np.repeat(np.arange(len(lists)), [len(rows) for rows in lists])
    for train, held_out in folds:
        listed = np.append(train, held_out)
        if listed.dtype.kind != "i" or len(np.intersect1d(listed, lists[TRAIN])) != len(listed):
            raise InputError(f"{damaged}: a fold lists a row twice, or one that is not a training row.")
    return _Stored(saved["format_version"], roles, seed, gap, sides, hashes, reading, folds, allowed)


def is_split_file(path: Path) -> bool:
    with path.open("rb") as file:
        return f'"{FORMAT}"'.encode() in file.read(200)


def _parse(path: Path) -> dict[str, Any]:
    problem = f"{quote(path.name)} is not a whole split file from `splitlab split`."
    if not path.is_file():
        raise InputError(f"There is no split file {quote(path, 200)}.")
    if path.stat().st_size > FILE_LIMIT:
        raise InputError(problem)
    try:
        saved = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise InputError(problem) from error
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise InputError(problem)
    if (version := saved.get("format_version")) not in range(1, FORMAT_VERSION + 1):
        raise InputError(
            f"{quote(path.name)} has format version {quote(version)}, and this SplitLab reads up to version "
            f"{FORMAT_VERSION}. Upgrade SplitLab."
        )
    return saved
