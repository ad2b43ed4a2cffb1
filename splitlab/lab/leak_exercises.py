"""The exercises "this analysis leaks: mend it". They need scikit-learn, so the page has none."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

FOLDER = Path(__file__).parent / "leaks"
_INTRODUCTION = """
# This analysis leaks: mend it

Each `mend_` file runs, and prints a score that cannot be trusted. Find the leak, then change the code so that
the score is honest. Expect it to move. These need SplitLab itself, which grades them.

    python mend_selection.py                         # run one
    splitlab check mend_selection.py --target ill    # ask where it leaks
    python -m pytest -k mend_selection               # check your answer
"""


@dataclass(frozen=True)
class Leak:
    file: str
    title: str
    task: str
    target: str
    keeps: dict[str, str]  # what a mended analysis still does, and a pattern for it: deleting is not mending
    starter: str
    hints: list[str]
    solution: str


@cache
def leaks() -> list[Leak]:
    found = []
    for path in sorted(FOLDER.glob("*.yaml")):
        fields = yaml.safe_load(path.read_bytes())
        shared = fields.pop("shared")
        fields |= {name: f"{shared}\n{fields[name]}" for name in ("starter", "solution")}
        found.append(Leak(f"mend_{path.stem.partition('_')[2]}.py", **fields))
    return found


def files() -> dict[str, bytes]:
    cases = json.dumps({each.file: [each.target, each.keeps] for each in leaks()}, indent=4)
    test = (FOLDER / "test_mend.py.txt").read_text("utf-8").replace("CASES = {}", f"CASES = {cases}")
    return {**{each.file: each.starter.encode() for each in leaks()}, "test_mend.py": test.encode()}


def readme() -> str:
    """To follow the other exercises in the folder's README."""
    return _INTRODUCTION + "".join(map(_section, leaks()))


def _section(leak: Leak) -> str:
    hints = "".join(f"- {hint}\n" for hint in leak.hints)
    heading = f"## {leak.title}: `{leak.file}`"
    command = f"    splitlab check {leak.file} --target {leak.target}"
    return (
        f"\n{heading}\n\n{leak.task}\n{command}\n\n<details><summary>Hints</summary>\n\n{hints}\n</details>\n"
    )
