"""Which of a run's scores is its result: the last held-out one, or the best of a comparison."""

from typing import NamedTuple

import numpy as np

from splitlab.checking.instrumentation.log import Evaluation, Score
from splitlab.checking.rules.model_comparisons import Comparisons
from splitlab.checking.rules.train_overlap import Overlaps

_ONE_SIDED = ("recall", "precision")  # flagging every row, or hardly any, wins these


class Reported(NamedTuple):
    scores: list[Score]  # one, or one for each fold
    evaluations: list[Evaluation]

    @property
    def value(self) -> float:
        return float(np.mean([score.value for score in self.scores]))

    @property
    def metric(self) -> str:
        return self.scores[-1].metric

    @property
    def rows(self) -> int:
        return len(np.unique(np.concatenate([each.given.rows for each in self.evaluations])))


def final_evaluation(overlaps: Overlaps, comparisons: Comparisons) -> Evaluation | None:
    for_choosing = {each for comparison in comparisons.settled for each in comparison.evaluations}
    has_held_out_score = {each.fit for each in overlaps.held_out}

    def rank(each: Evaluation) -> tuple[int, bool, int]:
        if overlaps[each] == "training":
            level = 0
        elif overlaps[each] == "both sides":
            level = 1 if len(each.given.rows) > len(each.fit.rows) or each.fit in has_held_out_score else 4
        else:
            level = 2 if each in for_choosing else 3 if each.tried or not each.seen_scores else 4
        return level, not each.fit.is_unseen, each.scores[-1].time

    scored = [
        each
        for each in overlaps.log.evaluations
        if (each.scores if overlaps[each] == "held out" else each.seen_scores)
        and not (each.fit.is_baseline or each.is_unread)
    ]
    return max(scored, key=rank, default=None)


def reported(overlaps: Overlaps, evaluation: Evaluation, metric: str = "") -> Reported | None:
    """Its score, with those of the other folds or splits of its loop."""
    log = overlaps.log
    same_test = [
        each
        for each in log.evaluations
        if each.fit is evaluation.fit and each.given.row_set == evaluation.given.row_set
    ]
    pairs = [(s, each) for each in same_test for s in each.scores if metric in ("", s.metric)]
    if not (pairs := [pair for pair in pairs if np.isfinite(pair[0].value)]):
        return None
    score, last = max(pairs, key=lambda pair: _preference(pair[0]))
    folds = {}
    for each in log.evaluations:
        is_alike = each.stack == last.stack and each.fit.name == last.fit.name and each.time <= last.time
        for other in each.scores if is_alike and overlaps[each] == overlaps[last] else ():
            if (other.stack, other.metric) == (score.stack, score.metric) and np.isfinite(other.value):
                folds[each.given.row_set] = other, each
    folds.pop(last.given.row_set, None)
    scores, evaluations = zip(*folds.values(), (score, last), strict=True)
    return Reported(list(scores), list(evaluations))


def _preference(score: Score) -> tuple[bool, ...]:
    """Of equals, the first is taken."""
    return not score.is_inferred, not score.metric.startswith(_ONE_SIDED), not score.is_from_table
