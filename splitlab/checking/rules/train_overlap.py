"""How an evaluation's rows stand to the rows that its model was fitted on."""

from functools import cached_property
from typing import Literal

from splitlab.checking.instrumentation.log import Evaluation, Log

Overlap = Literal["held out", "training", "both sides"]
# A smaller share of rows than this moves no score much, and may be a few rows that only look alike.
SLIGHT = 0.05
FEW_ROWS = 5


class Overlaps:
    def __init__(self, log: Log) -> None:
        self.log = log
        self._test_sides = {split.test.row_set for split in log.splits}
        self._of: dict[Evaluation, Overlap] = {}
        for evaluation in log.evaluations:
            self._of[evaluation] = self._overlap(evaluation)
            if self._of[evaluation] == "held out" and not evaluation.folds:
                self._test_sides.add(evaluation.given.row_set)

    def __getitem__(self, evaluation: Evaluation) -> Overlap:
        return self._of[evaluation]

    def was_held_out(self, evaluation: Evaluation) -> bool:
        """Whether these rows were set aside at some point, whatever this model was fitted on."""
        return evaluation.given.row_set in self._test_sides

    @cached_property
    def held_out(self) -> list[Evaluation]:
        """Those that give a score, or that predict rows which a split set aside for one."""
        sides = {split.test.row_set for split in self.log.splits}
        evaluations = [
            evaluation
            for evaluation in self.log.evaluations
            if self[evaluation] == "held out" and not evaluation.is_unread
        ]
        return [
            evaluation
            for evaluation in evaluations
            if evaluation.scores or evaluation.folds or evaluation.given.row_set in sides
        ]

    def _overlap(self, evaluation: Evaluation) -> Overlap:
        if evaluation.folds:
            return "held out"
        fitted = evaluation.fit.given
        before_resampling = [step.given.row_set for step in fitted.steps if step.role == "resampler"]
        if evaluation.given.row_set in (fitted.row_set, *before_resampling):
            return "training"
        share = evaluation.trained_on / len(evaluation.given)
        if share < SLIGHT:
            return "held out"
        return "training" if share > 1 - SLIGHT and not self.was_held_out(evaluation) else "both sides"
