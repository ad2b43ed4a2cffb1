"""The screens that a chapter's one button leads through, and how long they take."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal

from splitlab.course.folders import has_own_page
from splitlab.course.lesson import lesson_without_numbers
from splitlab.course.lesson_files import header_of
from splitlab.course.loading import scenario_of
from splitlab.course.prose import PLACEHOLDER, unfolded_words
from splitlab.course.questions import questions_of
from splitlab.course.tasks import tasks_of

WORDS_A_MINUTE = 120  # in a second language
MINUTES = {"text": 1.0, "tasks": 1.5, "question": 1.0, "end": 0.25}  # besides reading; for each task


@dataclass(frozen=True)
class Screen:
    scene: str
    kind: Literal["text", "tasks", "question", "end"]
    beat: int  # whose stage it shows
    optional: bool
    ids: tuple[str, ...] = ()  # of its tasks, or its question
    needs: tuple[str, ...] = ()  # the knobs and readouts that those name, which the stage then shows

    @property
    def name(self) -> str:
        """Within its step, as `beat=` gives it in a link."""
        if self.kind == "tasks":
            return "more-tasks" if self.optional else "tasks"
        return {"text": str(self.beat + 1), "end": "end"}.get(self.kind) or f"ask-{self.ids[0]}"


@cache
def screens_of(slug: str, *, homework: bool = False) -> list[Screen]:
    """Each step's text, tasks and questions. The chapter's end follows, and then all that is optional."""
    beats = lesson_without_numbers(slug).beats
    if has_own_page(slug):
        return [Screen(scene, "text", beat, False) for scene in beats for beat in range(len(beats[scene]))]
    core, deeper = (list(_screens(slug, optional, homework)) for optional in (False, True))
    last = (core or deeper)[-1]
    return [*core, Screen(last.scene, "end", last.beat, False), *deeper]


def _screens(slug: str, optional: bool, homework: bool) -> Iterator[Screen]:
    scenario, beats = scenario_of(slug), lesson_without_numbers(slug).beats
    first = scenario.steps[0].scene
    for step in scenario.steps:
        scene = step.scene
        deeper = [step.optional or beat.optional for beat in beats[scene]]
        yield from (
            Screen(scene, "text", beat, optional) for beat, each in enumerate(deeper) if each == optional
        )
        stage = max(
            (beat for beat, each in enumerate(deeper) if optional or not each), default=len(deeper) - 1
        )
        tasks = [each for each in tasks_of(slug) if (each.scene or first, each.optional) == (scene, optional)]
        if tasks:
            named = sorted({name for task in tasks for goal in task.goals for name in goal.when})
            yield Screen(scene, "tasks", stage, optional, tuple(each.id for each in tasks), tuple(named))
        for each in questions_of(slug):
            if (each.scene or first, each.is_optional(homework=homework)) == (scene, optional):
                named = sorted({*each.knobs, *PLACEHOLDER.findall(each.ask)})
                yield Screen(scene, "question", stage, optional, (each.id,), tuple(named))


def minutes_of(slug: str) -> int:
    """An estimate for the screens that are not optional."""
    beats = lesson_without_numbers(slug).beats
    core = [each for each in screens_of(slug) if not each.optional]
    words = sum(unfolded_words(beats[each.scene][each.beat].markdown) for each in core if each.kind == "text")
    work = sum(MINUTES[each.kind] * max(1, len(each.ids)) for each in core)
    return round(words / WORDS_A_MINUTE + work + MINUTES["question"] * ("predict" in header_of(slug)))
