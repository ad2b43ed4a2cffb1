"""Wall and CPU seconds of `splitlab export`, its workers included. The cache starts empty."""

import contextlib
import os
import subprocess
import sys
import tempfile
import time

import psutil

from splitlab.course import disk_cache
from splitlab.course.lesson_plan import PlannedChapter
from tests.lessons import lesson_code

LESSON = lesson_code(
    PlannedChapter("optimism", {"validation_size": 50}), PlannedChapter("accounts", hide=["seed"])
)
COURSE, HOMEWORK = "--out site", f"--lesson {LESSON} --scorm --out homework.zip"
EXPORTS = {
    "the course": COURSE,
    "the course again": COURSE,
    "then a lesson of two chapters": f"--lesson {LESSON} --out lesson",
    "that lesson as homework, on three more data sets": HOMEWORK,
    "that homework again": HOMEWORK,
}


def measure(arguments, folder):
    """Workers are killed and not waited for, so their CPU time is read while they run."""
    began, used = time.perf_counter(), {}
    command = [sys.executable, "-m", "splitlab", "export", *arguments.split()]
    environment = os.environ | {disk_cache.FOLDER: f"{folder}/cache"}
    export = psutil.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL)
    while export.poll() is None:
        with contextlib.suppress(psutil.NoSuchProcess):
            for process in (export, *export.children(recursive=True)):
                used[process.pid] = sum(process.cpu_times()[:2])
        time.sleep(0.1)
    assert export.returncode == 0
    return time.perf_counter() - began, sum(used.values())


def main():
    with tempfile.TemporaryDirectory() as folder:
        for name, arguments in EXPORTS.items():
            print("{}: {:.1f} s, {:.1f} s of CPU".format(name, *measure(arguments, folder)), flush=True)


if __name__ == "__main__":
    main()
