"""A lesson as homework: several data sets, on each of which the same work is asked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice

from splitlab.course.disk_cache import remembered
from splitlab.course.export_grid import exported_stops
from splitlab.course.knobs import LARGEST_SEED
from splitlab.course.lesson_plan import PlannedChapter
from splitlab.course.lesson_review import Review, review
from splitlab.course.loading import scenario_of
from splitlab.course.questions import Question, field_of, prompts_of, questions_of, usual_filling
from splitlab.course.tasks import Task, tasks_of
from splitlab.errors import InputError

USUAL_SETS, MOST_SETS = 4, 12
SEEDS_TRIED = 5  # for each set that is wanted
MARKS = {"task": 1, "choice": 1, "numeric": 3}  # a number cannot be guessed, and differs between students

Draw = tuple[PlannedChapter, Review]


def kind_of(question: Question) -> str:
    return "numeric" if question.is_numeric else "choice"


@dataclass(frozen=True)
class Work:
    """What must be done in a chapter. All of it is scored."""

    tasks: list[Task]
    questions: list[Question]

    @property
    def marks(self) -> int:
        return MARKS["task"] * len(self.tasks) + sum(MARKS[kind_of(each)] for each in self.questions)


@dataclass(frozen=True)
class Homework:
    sets: list[list[PlannedChapter]]
    reviews: list[dict[str, Review]]  # for each set
    work: dict[str, Work]

    def variety(self, slug: str) -> int:
        return len({str(step.knobs) for steps in self.sets for step in steps if step.slug == slug})


def right_answer(slug: str, question: Question, found: Review) -> str | float:
    """The id of the right choice, or the number as it is typed."""
    if not question.is_numeric:
        return next(each.id for each in question.answers if each.right)
    filling = found.fillings.get(question.id) or usual_filling(slug, question.id)
    return round(float(filling.answer) * field_of(slug, question.id).scale, 10)


def set_of(learner: str, sets: int) -> int:
    """By the id's 32-bit FNV-1a hash, as in the package's `learner.js`."""
    hashed = 0x811C9DC5
    for byte in learner.strip().lower().encode():
        hashed = (hashed ^ byte) * 0x01000193 % 2**32
    return (hashed ^ hashed >> 16) % sets


def deal(plan: Sequence[PlannedChapter], sets: int) -> Homework:
    if not 1 <= sets <= MOST_SETS:
        raise InputError(f"--sets must be from 1 to {MOST_SETS}, got {sets}.")
    draws = [remembered(step.slug, _draws, step, sets) for step in plan]
    dealt = list(islice(zip(*map(cycle, draws), strict=True), max(map(len, draws))))
    work = {step.slug: work_of(step.slug, found) for step, found in dealt[0]}
    if not any(each.marks for each in work.values()):
        raise InputError(
            "This lesson leaves no task or question to do, so nobody could complete it as homework."
        )
    return Homework(
        [[step for step, _ in hand] for hand in dealt],
        [{step.slug: found for step, found in hand} for hand in dealt],
        work,
    )


def _draws(step: PlannedChapter, sets: int) -> list[Draw]:
    """The lesson's own data, and the next seeds. Those come first on which no number can be copied."""
    draws, spare = [(step, review(step, exported=True))], list[Draw]()
    others = _other_draws(*draws[0], SEEDS_TRIED * sets)
    while len(draws) < sets and (draw := next(others, None)):
        copied = any(_share_a_number(step.slug, draw[1], earlier) for _, earlier in draws)
        (spare if copied else draws).append(draw)
    return [*draws, *spare][:sets]


def _other_draws(step: PlannedChapter, first: Review, tries: int) -> Iterator[Draw]:
    """Those that leave the same questions and tasks."""
    scenario = scenario_of(step.slug)
    in_play = {name for stops in exported_stops(scenario, step).values() for name in stops}
    drawn = next((name for name in ("data_seed", "seed") if name in in_play), None)
    if drawn is None or not prompts_of(step.slug):
        return
    start = scenario.settle(step.knobs)[drawn]
    for offset in range(1, tries):
        other = replace(step, knobs=step.knobs | {drawn: (start + offset) % (LARGEST_SEED + 1)})
        found = review(other, exported=True)
        if _lost(found) == _lost(first):
            yield other, found


def _share_a_number(slug: str, one: Review, other: Review) -> bool:
    """Whether a number read off one screen, where it is rounded, could be right on the other."""
    return any(
        abs(float(right_answer(slug, each, one)) - float(right_answer(slug, each, other)))
        <= 2 * field_of(slug, each.id).tolerance
        for each in work_of(slug, one).questions
        if each.is_numeric
    )


def _lost(found: Review) -> tuple[set[str], set[str]]:
    return set(found.left_out.questions), set(found.left_out.tasks)


def work_of(slug: str, found: Review) -> Work:
    questions, tasks = _lost(found)
    return Work(
        [each for each in tasks_of(slug) if not each.optional and each.id not in tasks],
        [each for each in questions_of(slug) if not each.optional and each.id not in questions],
    )
