"""Whether a lesson names only the steps, knobs, readouts, terms and chapters that exist."""

import logging
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from splitlab.course import contents, prose
from splitlab.course.beats import markers_of, read_marker
from splitlab.course.folders import folder_of, mistake
from splitlab.course.images import with_pictures
from splitlab.course.lesson_files import PRACTICE, lesson_files, prose_of, sections_of
from splitlab.course.linting.markers import CODE, proofread_markers
from splitlab.course.linting.schema import require_form
from splitlab.course.loading import scenario_of
from splitlab.course.source_files import Key, LessonFile, instead_of
from splitlab.course.tasks import read_task
from splitlab.errors import InputError
from splitlab.phrases import listing

log = logging.getLogger(__name__)

Frames = Mapping[str, dict[str, Any]]  # scene → the plain frame at its opening knobs
_PICTURE = re.compile(r"!\[[^\]]*\]\(.*\)")
_CHAPTER = re.compile(r"\]\(chapter:([\w-]+)\)")


def proofread_lesson(slug: str, frames: Frames) -> None:
    if not lesson_files(slug):
        raise mistake(folder_of(slug) / "scenario.py", 1, "this chapter needs a lesson.md beside it.")
    for file in lesson_files(slug):
        _Reading(slug, file, frames).read()
    for scene in frames:
        if scene not in prose_of(slug)[0]:
            problem = f"the step {scene!r} has no text. Start it with <!-- scene: {scene} -->."
            raise lesson_files(slug)[-1].mistake_at([], problem)


def _unknown(kind: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise InputError(f"there is no {kind} called {name!r} here. {instead_of(str(name), known)}")


class _Reading:
    def __init__(self, slug: str, file: LessonFile, frames: Frames) -> None:
        self.slug, self.file, self.frames, self.scenario = slug, file, frames, scenario_of(slug)
        self.first = next(iter(frames))

    def read(self) -> None:
        require_form(self.file, "lesson")
        proofread_markers(self.file)
        header = self.file.data or {}
        self._words(["point"], header.get("point", ""), self.first)
        if header.get("predict"):
            self._prediction(header["predict"])
        for kind, read in (("tasks", self._task), ("questions", self._question)):
            self._require_own_ids([kind], header.get(kind) or [])
            for place, written in enumerate(header.get(kind) or []):
                with self._at(kind, place, "scene"):
                    _unknown("step", [scene := written.get("scene", self.first)], self.frames)
                read([kind, place], written, scene)
        for scene, markdown in sections_of(self.file).items():
            self._section(scene, markdown)

    @contextmanager
    def _at(self, *keys: Key) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise self.file.mistake_at(keys, str(error)) from None

    @contextmanager
    def _near(self, words: str, after: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise self.file.mistake_near(words, str(error), after) from None

    def _has(self, scene: str) -> dict[str, list[str]]:
        frame, step = self.frames[scene], self.scenario.step_named(scene)
        marks = [mark for figure in step.figures for mark in getattr(figure, "marks", ())]
        return {
            "controls": list(step.controls()),
            "readouts": list(frame["readouts"]),
            "figures": [figure.name for figure in step.figures],
            "tables": [*frame["tables"], *(mark.table for mark in marks)],
        }

    def _values(self, scene: str) -> list[str]:
        return [*self.scenario.controls(), *self.frames[scene]["readouts"]]

    def _references(self, markdown: str, scene: str) -> Iterator[tuple[str, str, str, Collection[str]]]:
        """As written, its kind, its name, and the names of that kind."""
        text = CODE.sub("", markdown)
        for found in prose.PLACEHOLDER.finditer(text):
            yield found[0], "knob or readout", found[1], self._values(scene)
        for found in prose.TERM.finditer(text):
            yield found[0], "term in glossary.yaml", prose.term_name(found[1]), prose.glossary()
        for found in _CHAPTER.finditer(text):
            yield found[0], "chapter", found[1], contents.our_entries() | contents.entries()

    def _words(self, keys: list[Key], markdown: str, scene: str) -> None:
        with self._at(*keys):
            for _written, kind, name, known in self._references(markdown, scene):
                _unknown(kind, [name], known)
            for written in _PICTURE.findall(CODE.sub("", markdown)):
                self._pictures(written)

    def _pictures(self, markdown: str) -> None:
        with_pictures(prose.to_html(markdown, lambda _slug: None), self.slug)

    def _condition(self, keys: list[Key], condition: Mapping[str, Any], scene: str) -> None:
        controls = self.scenario.controls()
        for name, wanted in condition.items():
            with self._at(*keys, name):
                _unknown("step", [scene := condition.get("scene", scene)], self.frames)
                _unknown("knob or readout", [name], self._values(scene))
                if name in controls and not isinstance(wanted, dict):
                    for value in wanted if isinstance(wanted, list) else [wanted]:
                        controls[name].checked(name, value)

    def _require_own_ids(self, keys: list[Key], items: list[dict[str, Any]]) -> None:
        ids = [each["id"] for each in items]
        for place, id in enumerate(ids):
            if id in ids[:place]:
                raise self.file.mistake_at([*keys, place, "id"], f"the id {id!r} is used twice.")

    def _prediction(self, written: dict[str, Any]) -> None:
        steps = [scene for scene, frame in self.frames.items() if written["readout"] in frame["readouts"]]
        if steps and steps[0] != self.first and self.file is not lesson_files(self.slug)[0]:
            # A chapter can gain a new first step after a teacher has copied its lesson.
            problem = (
                f"this prediction is about the step {steps[0]!r}, but the chapter opens on {self.first!r}, "
                "so it is left out. Delete it, or write one about the first step."
            )
            log.warning("%s", self.file.mistake_at(["predict"], problem))
            return
        has = self._has(self.first)
        kinds = {"readout": "readouts", "keeps": "readouts", "figure": "figures", "hides": "tables"}
        for key, kind in kinds.items():
            with self._at("predict", key):
                names = written.get(key, [])
                _unknown(kind.removesuffix("s"), [names] if isinstance(names, str) else names, has[kind])
        self._words(["predict", "ask"], written["ask"], self.first)
        self._condition(["predict", "holds"], written.get("holds", {}), self.first)
        answer = self.frames[self.first]["readouts"][written["readout"]]["value"]
        if not (isinstance(answer, int | float) and written["low"] <= answer <= written["high"]):
            raise self.file.mistake_at(["predict", "low"], f"the answer, {answer}, is not from low to high.")

    def _task(self, keys: list[Key], written: dict[str, Any], scene: str) -> None:
        self._words([*keys, "text"], written["text"], scene)
        self._condition([*keys, "when"], written.get("when", {}), scene)
        for place, condition in enumerate(written.get("each", [])):
            self._condition([*keys, "each", place], condition, scene)
        with self._at(*keys):
            read_task(self.slug, written)

    def _question(self, keys: list[Key], written: dict[str, Any], scene: str) -> None:
        with self._at(*keys, "knobs"):
            self.scenario.settle(knobs := written.get("knobs", {}))
        scene = knobs.get("scene", scene)
        self._words([*keys, "ask"], written["ask"], scene)
        self._condition([*keys, "holds"], written.get("holds", {}), scene)
        if "answers" in written:
            self._choices(keys, written, scene)
        else:
            self._number(keys, written, scene)

    def _number(self, keys: list[Key], written: dict[str, Any], scene: str) -> None:
        self._words([*keys, "why"], written["why"], scene)
        readouts = self.frames[scene]["readouts"]
        numbers = [name for name, each in readouts.items() if not isinstance(each["value"], str)]
        for key in ("readout", "minus"):
            with self._at(*keys, key):
                _unknown("numeric readout", [written[key]] if key in written else [], numbers)
        for name, raw in written.get("knobs", {}).items():
            control = self.scenario.controls()[name]
            if name == "scene":
                problem = "a number is found in its question's own step. Move scene out of knobs."
                raise self.file.mistake_at([*keys, "knobs", name], problem)
            if control.checked(name, raw) not in (stops := control.exported(scene)):
                problem = (
                    f"an exported page cannot set {name} to {raw}. Use {listing(map(str, stops), 'or')}."
                )
                raise self.file.mistake_at([*keys, "knobs", name], problem)

    def _choices(self, keys: list[Key], written: dict[str, Any], scene: str) -> None:
        for key in ("readout", "minus", "tolerance", "why"):
            if key in written:
                raise self.file.mistake_at([*keys, key], f"a question with answers takes no {key}.")
        self._require_own_ids([*keys, "answers"], written["answers"])
        for place, answer in enumerate(written["answers"]):
            for key in ("text", "why"):
                self._words([*keys, "answers", place, key], answer[key], scene)
        if sum(answer.get("right", False) for answer in written["answers"]) != 1:
            raise self.file.mistake_at([*keys, "answers"], "exactly one answer needs right: true.")

    def _section(self, name: str, markdown: str) -> None:
        scene = self.first if name == PRACTICE else name
        if scene not in self.frames:
            marked = name in self.file.sections
            problem = f"there is no step called {name!r}." if marked else "this text is in no step."
            advice = f"Start it with <!-- scene: NAME -->. {instead_of(name, self.frames)}"
            raise self.file.mistake_near(f"{name} -->" if marked else markdown.strip(), f"{problem} {advice}")
        for written, kind, named, known in self._references(markdown, scene):
            with self._near(written, markdown):
                _unknown(kind, [named], known)
        for written in _PICTURE.findall(CODE.sub("", markdown)):
            with self._near(written, markdown):
                self._pictures(written)
        for marker in markers_of(markdown):
            with self._near(marker, markdown):
                written_beat = read_marker(marker)
                for kind, known in self._has(scene).items():
                    names = [*written_beat.get(kind, []), *written_beat.get("drops", {}).get(kind, [])]
                    _unknown(kind.removesuffix("s"), names, known)
