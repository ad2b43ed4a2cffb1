"""Seconds that each command takes on a small and a large input, with its start and its workers."""

import argparse
import contextlib
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from splitlab.course import disk_cache
from splitlab.course.lesson_plan import PlannedChapter
from tests.benchmarks.bench_audit import write_leaky_table
from tests.benchmarks.bench_split import in_fresh_process
from tests.browser.harness import ROOT
from tests.lessons import lesson_code

SIZES = {"small": 1_000, "large": 100_000}
SCRIPT = """\
import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.model_selection import train_test_split
df = pd.read_csv("{}.csv").drop_duplicates()
X_train, X_test, y_train, y_test = train_test_split(df.filter(like="x"), df.y, random_state=0)
print(HistGradientBoostingClassifier(random_state=0).fit(X_train, y_train).score(X_test, y_test))
"""
ROLES = "--target y --group customer --time when --drop side"
LESSON = lesson_code(
    PlannedChapter("optimism", {"validation_size": 50}), PlannedChapter("accounts", hide=["seed"])
)
COURSE, HOMEWORK = "export --out site", f"export --lesson {LESSON} --scorm --out homework.zip"
CORE = "holdout optimism accounts time rare-class preprocessing target-leak"


def on_tables(command):
    return [(f"{rows:,} rows", command.format(size)) for size, rows in SIZES.items()]


# Each group starts with an empty cache, and its commands run in turn.
GROUPS = {
    "audit": on_tables(f"audit {{}}.csv {ROLES}"),
    "split": on_tables(f"split {{0}}.csv {ROLES} --out {{0}}.json"),
    "check": on_tables("check {}.py --quiet"),
    "explore": on_tables(f"explore {{0}}.csv {ROLES} --out {{0}}.html"),
    "files": [("A course folder", "new course"), ("The exercises", "lab lab")],
    "run": [("`accounts`", "run accounts"), ("`real-data`, `countries`", "run real-data scene=countries")],
    "key": [("One chapter", "key accounts"), ("The course", "key"), ("The course again", "key")],
    "worksheet": [
        ("One chapter", "worksheet accounts --out one.html"),
        ("Seven chapters", f"worksheet {CORE} --out seven.html"),
    ],
    "lesson": [
        ("Two chapters", "export optimism accounts --out two"),
        ("Then a lesson of those", f"export --lesson {LESSON} --out lesson"),
        ("Then as homework, on three more data sets", HOMEWORK),
        ("That homework again", HOMEWORK),
    ],
    "course": [("The course", COURSE), ("The course again", COURSE)],
}


def measure(arguments, folder, checkout):
    """Workers are killed and not waited for, so their CPU time is read while they run."""
    began, used = time.perf_counter(), {}
    command = [sys.executable, "-m", "splitlab", *arguments.split()]
    environment = os.environ | {disk_cache.FOLDER: f"{folder}/cache", "PYTHONPATH": str(checkout)}
    running = psutil.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL)
    while running.poll() is None:
        with contextlib.suppress(psutil.NoSuchProcess):
            for process in (running, *running.children(recursive=True)):
                used[process.pid] = sum(process.cpu_times()[:2])
        time.sleep(0.05 + min((time.perf_counter() - began) / 100, 0.2))
    assert running.returncode in (0, 1), arguments  # 1 is a leak found
    return time.perf_counter() - began, sum(used.values())


def rows_of(group, checkout):
    with tempfile.TemporaryDirectory() as folder:
        for size, rows in SIZES.items() if group in ("audit", "split", "check", "explore") else ():
            in_fresh_process(write_leaky_table, Path(folder, f"{size}.csv"), rows, False)
            Path(folder, f"{size}.py").write_text(SCRIPT.format(size))
        for label, arguments in GROUPS[group]:
            yield "| `{}` | {} | {:.1f} | {:.1f} |".format(
                arguments.split()[0], label, *measure(arguments, folder, checkout)
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=GROUPS)
    parser.add_argument("--beside", type=Path, metavar="DIR", help="another checkout, to time in turn")
    args = parser.parse_args()
    print("| Command | Input | Wall, s | CPU, s |\n|---|---|---|---|")
    for group in args.only:
        for checkout in filter(None, (args.beside, ROOT)):
            for row in rows_of(group, checkout.resolve()):
                print(row, *([checkout] if args.beside else []), flush=True)


if __name__ == "__main__":
    main()
