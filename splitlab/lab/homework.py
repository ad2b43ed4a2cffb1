"""The exercises as a folder of starter files with pytest checks."""

import re
from collections.abc import Iterator
from pathlib import Path

from splitlab.files import require_writable
from splitlab.lab import FOLDER, Exercise, checker_files, exercises, leak_exercises
from splitlab.lab.checker import file_name

_CHAPTER_LINK = re.compile(r"\[([^\]]+)\]\(chapter:[\w-]+\)")
_INTRODUCTION = """# SplitLab exercises

Each file holds one exercise, and its docstring says exactly what to write.

    python -m pip install numpy pytest
    python split_indices.py            # run the example at the bottom of a file
    python -m pytest -k split_indices  # check one exercise
    python -m pytest                   # check them all
"""


def _section(exercise: Exercise) -> str:
    task = _CHAPTER_LINK.sub(r"\1", exercise.task)
    hints = "".join(f"- {hint}\n" for hint in exercise.hints)
    heading = f"## {exercise.title}: `{file_name(exercise.name)}`"
    return f"\n{heading}\n\n{task}\n<details><summary>Hints</summary>\n\n{hints}\n</details>\n"


def files() -> dict[str, bytes]:
    return {
        **{file_name(each.name): each.starter.encode() for each in exercises()},
        "README.md": (_INTRODUCTION + "".join(map(_section, exercises())) + leak_exercises.readme()).encode(),
        "test_exercises.py": (FOLDER / "test_exercises.py.txt").read_bytes(),
        **{name: path.read_bytes() for name, path in checker_files().items()},
        **leak_exercises.files(),
    }


def write(folder: Path) -> Iterator[tuple[str, bool]]:
    """Write each file that is missing, and yield every name with whether it was written."""
    require_writable(folder / "checker")
    for name, content in files().items():
        try:
            file = (folder / name).open("xb")
        except FileExistsError:
            yield name, False
            continue
        try:
            with file:
                file.write(content)
        except BaseException:
            (folder / name).unlink()  # the next run would keep half a file as the student's work
            raise
        yield name, True
