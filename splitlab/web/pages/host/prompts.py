"""What the room can be asked: a chapter's prediction or question, or one that the teacher types."""

import math
from dataclasses import dataclass
from typing import Any

from splitlab.course import contents
from splitlab.course.knobs import Knobs
from splitlab.course.lesson_review import why_untrue
from splitlab.course.loading import scenario_of
from splitlab.course.prose import PLACEHOLDER, plain, to_html
from splitlab.course.questions import (
    PREDICTION,
    Question,
    filling_at,
    position_of,
    prompts_of,
    written_prediction,
)
from splitlab.errors import InputError
from splitlab.web.pages.host.scale import Scale

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
LONGEST_QUESTION, LONGEST_CHOICE, LONGEST_UNIT, MOST_CHOICES = 300, 120, 20, 6
LARGEST_NUMBER, NARROWEST_RANGE = 10**9, 0.001


@dataclass(frozen=True)
class Solution:
    """Secret until the reveal."""

    right: tuple[int, ...] = ()  # places among the choices
    whys: tuple[str, ...] = ()  # one for each choice
    value: float | None = None
    text: str = ""  # the value, as the chapter prints it


@dataclass(frozen=True)
class Prompt:
    ask: str
    choices: tuple[str, ...] = ()
    scale: Scale | None = None
    # The rest is a chapter's. Its words are HTML, made from the lesson; typed words are plain text.
    chapter: str | None = None
    knobs: Knobs | None = None
    solution: Solution | None = None


def askable(slug: str) -> dict[str, Question]:
    """A numeric question is answered by running the experiment, and a voting phone does not show that."""
    return {id: each for id, each in prompts_of(slug).items() if not each.is_numeric}


def catalogue() -> list[dict[str, Any]]:
    """For the picker, which is on the projector: no numbers, as one may answer the prediction."""

    def listed(id: str, ask: str) -> tuple[str, str]:
        words = to_html(plain(PLACEHOLDER.sub("…", ask)), lambda _: None, inline=True).striptags()
        return id, f"{'Prediction' if id == PREDICTION else 'Question'}: {words}"

    return [
        {
            "slug": slug,
            "title": contents.entries()[slug].title,
            "prompts": [listed(id, each.ask) for id, each in askable(slug).items()],
        }
        for slug in contents.chapter_slugs()
        if askable(slug)
    ]


def from_chapter(slug: str, id: str, presets: Knobs) -> Prompt:
    """At a lesson's knobs. It computes a frame, so the server leaves it to a worker."""
    written = prompts_of(slug)[id]
    knobs = position_of(slug, written, presets)
    frame = scenario_of(slug).frame_at(knobs)
    if why := why_untrue(slug, written, knobs, frame):
        raise InputError(f"That cannot be asked at this lesson's knobs. {why}")
    filling = filling_at(slug, written, knobs, frame)
    question = written.filled(filling)
    if question.readout:
        ends, measured = written_prediction(slug), frame.readouts[question.readout]
        scale = Scale(ends["low"], ends["high"], ends["step"], measured.format.endswith("%"), measured.unit)
        solution = Solution(value=float(filling.answer), text=measured.text)
        return Prompt(_html(question.ask), (), scale.holding(float(filling.answer)), slug, knobs, solution)
    answers = question.answers
    right = tuple(place for place, each in enumerate(answers) if each.right)
    solution = Solution(right, tuple(_html(each.why) for each in answers))
    choices = tuple(_html(each.text) for each in answers)
    return Prompt(_html(question.ask), choices, None, slug, knobs, solution)


def typed(given: dict[str, Any]) -> Prompt:
    """It has no solution yet: one typed beforehand would be typed on the projector."""
    ask = _words(given.get("ask"), "The question", LONGEST_QUESTION)
    if not ask:
        raise InputError("Type the question first.")
    if "choices" in given:
        return Prompt(ask, _choices(given["choices"]))
    low, high = number(given.get("low"), "The lowest guess"), number(given.get("high"), "The highest guess")
    if round(high - low, 10) < NARROWEST_RANGE:
        raise InputError(f"The highest guess must be above the lowest, by {NARROWEST_RANGE} or more.")
    unit = _words(given.get("unit", ""), "The unit", LONGEST_UNIT)
    step = 10.0 ** math.floor(math.log10((high - low) / 50))
    return Prompt(ask, scale=Scale(low, high, step, unit=unit if unit in ("", "%") else f" {unit}"))


def typed_solution(prompt: Prompt, answer: Any) -> Solution:
    """With no answer, the question was one of opinion."""
    if answer is None:
        return Solution()
    if prompt.scale is None:
        return Solution(right=(choice(prompt, answer),))
    value = number(answer, "The answer")
    return Solution(value=value, text=prompt.scale.text(value))


def number(given: Any, what: str) -> float:
    if type(given) not in (int, float) or not abs(given) <= LARGEST_NUMBER:
        raise InputError(f"{what} must be a number from −{LARGEST_NUMBER:,} to {LARGEST_NUMBER:,}.")
    return round(float(given), 10)


def choice(prompt: Prompt, given: Any) -> int:
    if type(given) is not int or given not in range(len(prompt.choices)):
        raise InputError("That is not one of the choices.")
    return given


def _html(markdown: str) -> str:
    return str(to_html(plain(markdown), lambda _: None, inline=True))


def _words(given: Any, what: str, longest: int) -> str:
    if not isinstance(given, str) or len(given) > longest:
        raise InputError(f"{what} must be text of at most {longest} characters.")
    return " ".join(given.split())


def _choices(given: Any) -> tuple[str, ...]:
    if not isinstance(given, list) or not 2 <= len(given) <= MOST_CHOICES:
        raise InputError(f"Give 2 to {MOST_CHOICES} choices, one on each line.")
    choices = tuple(_words(each, "A choice", LONGEST_CHOICE) for each in given)
    if not all(choices) or len(set(choices)) < len(choices):
        raise InputError("Each choice needs words of its own.")
    return choices
