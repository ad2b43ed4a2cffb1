"""A text file of the course, which can say on which of its lines something stands."""

import difflib
import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from splitlab.course.folders import mistake
from splitlab.errors import InputError

_HEADER = re.compile(r"\A(---[ \t]*\n.*?)^---[ \t]*(?:\n|\Z)", re.MULTILINE | re.DOTALL)
_SECTION = re.compile(r"^<!-- (?:scene: )?([\w-]+) -->[ \t]*$", re.MULTILINE)
_CUT = re.compile(r" #\w")
_LOADER = getattr(
    yaml, "CSafeLoader", yaml.SafeLoader
)  # ten times as fast, and every page reads every lesson

Key = str | int


def instead_of(name: str, among: Iterable[str]) -> str:
    names = list(among)
    near = difflib.get_close_matches(name.lower(), names, n=1)
    return f"Did you mean {near[0]}?" if near else f"Choose from {', '.join(names)}." if names else ""


class YamlFile:
    """A YAML file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self.text = path.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise mistake(path, line, "this is not UTF-8 text. Save the file as UTF-8.") from None

    @property
    def _yaml(self) -> str:
        return self.text

    @cached_property
    def data(self) -> Any:
        try:
            return yaml.load(self._yaml, _LOADER)
        except yaml.YAMLError as error:
            mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", error)
            advice = "Check the indent, and put quotes round text that starts with { or [, or holds a colon."
            line = mark.line + 1 if mark else 1
            raise mistake(self.path, line, f"this is not YAML ({problem}). {advice}") from None

    def require_nothing_lost(self) -> None:
        """Without a word, YAML drops the first of two equal keys, and the rest of "model #2"."""
        nodes, seen = [yaml.compose(self._yaml, yaml.SafeLoader)], set()
        for node in nodes:
            if id(node) in seen:  # by way of an alias
                continue
            seen.add(id(node))
            if isinstance(node, yaml.SequenceNode):
                nodes += node.value
            elif isinstance(node, yaml.MappingNode):
                names = [name.value for name, _ in node.value]
                for place, (name, value) in enumerate(node.value):
                    if name.value in names[:place]:
                        problem = f"{name.value!r} is here twice, and the first would be lost. Make them one."
                        raise mistake(self.path, name.start_mark.line + 1, problem)
                    nodes.append(value)
            elif node and node.value and not node.style and _CUT.match(self._yaml, node.end_mark.index):
                problem = "the text would end at #. Put quotes round it, or a space after a comment's #."
                raise mistake(self.path, node.end_mark.line + 1, problem)

    def mistake_at(self, keys: Iterable[Key], problem: str) -> InputError:
        """On the line of `data[keys[0]][keys[1]]...`, or of as much of that as exists."""
        node, line = yaml.compose(self._yaml, yaml.SafeLoader), 0
        for key in keys:
            if isinstance(node, yaml.MappingNode):
                found = [(name, value) for name, value in node.value if name.value == str(key)]
            else:
                items = node.value if isinstance(node, yaml.SequenceNode) else []
                found = [(item, item) for place, item in enumerate(items) if place == key]
            if not found:
                break
            start, node = found[-1]
            line = start.start_mark.line
        return mistake(self.path, line + 1, problem)

    def mistake_near(self, words: str, problem: str, after: str = "") -> InputError:
        """On the line where `words` first stand, from `after` on."""
        start = max(self.text.find(after), 0)
        return self.mistake_from(max(self.text.find(words, start), start), problem)

    def mistake_from(self, place: int, problem: str) -> InputError:
        """On the line of `text[place]`."""
        return mistake(self.path, self.text.count("\n", 0, place) + 1, problem)


class LessonFile(YamlFile):
    """Markdown in marked sections, under a YAML header that may be left out."""

    @property
    def _yaml(self) -> str:
        found = _HEADER.match(self.text)
        return found[1] if found else ""

    @property
    def body(self) -> str:
        return _HEADER.sub("", self.text, count=1)

    @property
    def sections(self) -> dict[str, str]:
        """By their markers. The text before the first is under the empty name."""
        opening, *marked = _SECTION.split(self.body)
        return {"": opening, **dict(zip(marked[::2], marked[1::2], strict=True))}
