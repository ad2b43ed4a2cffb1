"""One split is one draw, and folds steady it. The test set stays out of both."""

from string import ascii_uppercase

import numpy as np
from numpy.typing import NDArray

from simulations.story.choosing import FOLDS, HELD, SHUFFLES, reshuffles
from splitlab.course.frame import Frame, Readout
from splitlab.course.knobs import button

from . import view
from .followed_rows import Screen
from .pictures import Box, Lane, Rows, in_boxes, percent, percents, piles


class Resplitting(Screen):
    figures = (view.BOXES, view.PILES)

    def held_out(self, shuffle: int, fold: int) -> tuple[Rows, Rows]:
        """The training rows, and the validation rows with the model's marks."""
        folds = reshuffles(self.harvest, self.winning_voters).folds[shuffle]
        train = self.rows(np.sort(np.delete(folds, fold, axis=0).ravel()), "train")
        return train, self.rows(folds[fold], "validation").scored_by(train, self.winning_voters)


class SplitAgain(Resplitting):
    scene, title = "again", "Each split gives another score"

    splits = button("Split again", most=SHUFFLES - 1, play=True, export=range(SHUFFLES))

    def frame(self) -> Frame:
        scores, done = reshuffles(self.harvest, self.winning_voters).scores[:, 0], self.splits + 1
        train, validation = self.held_out(self.splits, 0)
        chart, axes = piles(
            Lane("Validation scores", "validation", scores, HELD, done, self.splits),
            each="split",
            ringed="this split",
        )
        low, high = scores[:done].min(), scores[:done].max()
        if low < high:
            verdict = "Only the split changed, but the score changed too."
        else:
            verdict = (
                "By chance, the score is the same. Split again."
                if self.splits
                else "This is the split that we have used so far."
            )
        return Frame(
            tables=in_boxes(self.box("train", rows=train), self.box("validation", rows=validation)) | chart,
            readouts={
                "validation_accuracy": percent(scores[self.splits], "This split", "validation"),
                "lowest": percent(low, "Lowest"),
                "highest": percent(high, "Highest"),
                "splits_text": Readout("Start over" if done == SHUFFLES else "Split again"),
            },
            verdict=verdict,
            descriptions={
                "boxes": f"Split {done}: {validation.wrong} of {HELD} validation answers are wrong.",
                "piles": f"The scores so far run from {low:.0%} to {high:.0%}.",
            },
            axes=axes,
        )


class Folds(Resplitting):
    scene, title = "folds", "Let the rows take turns"

    turn = button("Next fold", most=FOLDS, export=range(FOLDS + 1))

    def frame(self) -> Frame:
        runs = reshuffles(self.harvest, self.winning_voters)
        fold, many = min(self.turn, FOLDS - 1), self.turn == FOLDS
        finished, averages = fold == FOLDS - 1, runs.scores.mean(axis=1)
        boxes = [self._fold(place, fold, runs.folds[0, place]) for place in range(FOLDS)]
        if many:
            singles = Lane("Single folds", "validation", runs.scores.ravel(), HELD, ringed=None)
        else:
            singles = Lane("Single folds", "validation", runs.scores[0], HELD, shown=fold + 1, ringed=fold)
        shown = SHUFFLES if many else 1
        means = Lane(
            "Average of the folds", "ink", averages[:shown], HELD * FOLDS, shown * finished, ringed=None
        )
        chart, axes = piles(singles, means, each="score", ringed="" if many else "this fold")
        if many:
            verdict = "Over many shuffles of these fruit, the average varies less than single folds do."
        elif finished:
            verdict = "Every fruit has now been scored exactly once."
        else:
            verdict = f"Fold {ascii_uppercase[fold]} is held out. The model learns from the others."
        return Frame(
            tables=in_boxes(*boxes) | chart,
            readouts={
                "fold_accuracy": percent(runs.scores[0, fold], f"Fold {ascii_uppercase[fold]}", "validation"),
                "average": percent(averages[0], "Average") if finished else Readout("?", "Average"),
                "turn_text": Readout(
                    "Start over" if many else "Try many shuffles" if finished else "Next fold"
                ),
            },
            verdict=verdict,
            descriptions={
                "boxes": f"{FOLDS} boxes of {HELD} fruit. Fold {ascii_uppercase[fold]} is held out.",
                "piles": f"Over {SHUFFLES} shuffles, single folds run from {runs.scores.min():.0%} to "
                f"{runs.scores.max():.0%}, and averages from {averages.min():.0%} to {averages.max():.0%}."
                if many
                else f"The folds so far scored {percents(runs.scores[0, : fold + 1])}.",
            },
            axes=axes,
        )

    def _fold(self, place: int, held: int, ids: NDArray[np.intp]) -> Box:
        name, title = f"fold-{place}", f"Fold {ascii_uppercase[place]}"
        if place == held:
            return Box(name, title, "Validation", "validation", self.held_out(0, held)[1])
        return Box(name, title, "Training", "train", self.rows(ids, "train"))
