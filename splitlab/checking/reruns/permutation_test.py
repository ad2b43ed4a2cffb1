"""Whether the scores on shuffled labels are beyond luck."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean, stdev
from typing import NamedTuple

from splitlab.checking import metrics
from splitlab.checking.instrumentation.log import Log
from splitlab.checking.result import Control, Place
from splitlab.checking.rules.reported import Reported, reported
from splitlab.checking.rules.train_overlap import Overlaps

MOST_RUNS = 20
ENOUGH_RUNS = 8  # if the answer is plain by then
STANDARD_ERRORS = 3.5
SMALLEST_EXCESS = 0.02  # for an error measure, as a share of its chance level


class Outcome(NamedTuple):
    """One run on shuffled labels."""

    score: float
    chance: float
    spread: float  # of a score without skill
    sign: int
    shares: dict[str, float] | None = None


def outcome(log: Log, first: Reported, flip: int = 1) -> Outcome | None:
    """The counterpart of the `first` score, times `flip`. None if it, or its chance level, is not known."""
    last = first.evaluations[-1]
    again = [each for each in reversed(log.evaluations) if each.place == last.place]
    found = again and reported(Overlaps(log), max(again, key=lambda each: each.key == last.key), first.metric)
    level = found and metrics.chance(found.scores, found.rows)
    if not found or not level or not math.isfinite(level.level + level.spread):
        return None
    sign, shares = flip * metrics.sign(found.metric), level.shares if flip > 0 else None
    return Outcome(flip * found.value, flip * level.level, level.spread, sign, shares)


def chance_levels(outcomes: Sequence[Outcome]) -> list[float]:
    """A small test set has a commonest class by luck. So guess the commonest over all runs."""
    totals: Counter[str] = Counter()
    for each in outcomes:
        totals.update(each.shares or {})
    if not totals:
        return [each.chance for each in outcomes]
    return [max(totals.values()) / len(outcomes)] * len(outcomes)


def standard_errors(outcomes: Sequence[Outcome]) -> float:
    """How far above chance the mean is. A few runs tell little of the spread, so theory sets its floor."""
    excess = [
        each.sign * (each.score - level)
        for each, level in zip(outcomes, chance_levels(outcomes), strict=True)
    ]
    floor = fmean(each.spread for each in outcomes) * (1.5 if len(outcomes) < 5 else 1)
    spread = max(floor, stdev(excess) if len(excess) > 1 else 0, 1e-12)
    return fmean(excess) * len(excess) ** 0.5 / spread


def is_settled(outcomes: Sequence[Outcome]) -> bool:
    if len(outcomes) < ENOUGH_RUNS:
        return False
    is_open = 1 < standard_errors(outcomes) < 1.5 * STANDARD_ERRORS
    return len(outcomes) >= MOST_RUNS or not is_open


def conclude(
    outcomes: Sequence[Outcome], reported: float, metric: str, target: str, place: Place | None
) -> Control:
    scores = tuple(each.score for each in outcomes)
    shuffled, chance, sign = fmean(scores), fmean(chance_levels(outcomes)), outcomes[0].sign
    matters = sign * (shuffled - chance) > SMALLEST_EXCESS * (abs(chance) if sign < 0 else 1)
    is_beyond_luck = matters and standard_errors(outcomes) > STANDARD_ERRORS
    return Control(reported, shuffled, chance, is_beyond_luck, metric, target, scores, place)
