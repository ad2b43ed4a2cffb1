"""Underfitting and overfitting, tuning, the winner's luck, and the one look at the test set."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulations.numerics.caching import cached
from simulations.story.choosing import (
    HARVESTS,
    HELD,
    LATER,
    TRAIN,
    VALIDATION,
    contest,
    contests,
    untuned_accuracy,
)
from simulations.story.fruit import Fruit, harvest
from simulations.story.vote import VOTERS, is_right
from splitlab.course.frame import Frame, Readout
from splitlab.course.knobs import button, choice, slider, steps
from splitlab.phrases import count

from . import view
from .followed_rows import Screen
from .pictures import Lane, Rows, Tables, in_boxes, on_map, one_vote, percent, percents, piles, shading

LEVELS = steps(1, len(VOTERS), 1)


def harvests_shown() -> Any:
    return choice({"ours": "Our harvest", "many": "Many harvests"}, label="Scores from")


class TryingModels(Screen):
    flexibility = slider(1, LEVELS, label="Flexibility", export=LEVELS)

    @property
    def voters(self) -> int:
        return VOTERS[self.flexibility - 1]

    def fitted(self, train: Rows) -> Tables:
        validation = self.set_of("validation").scored_by(train, self.voters)
        return on_map(train, validation) | shading(train, self.voters) | in_boxes(self.box("test"))

    def voters_readout(self) -> dict[str, Readout]:
        return {"flexibility_text": Readout(count(self.voters, "neighbour"))}

    def map_in_words(self) -> str:
        return f"The map of the model's answers with {count(self.voters, 'neighbour')}."


@cached
def _circled(seed: int) -> Fruit:
    """A validation fruit that the winner gets right and the most flexible model wrong, if there is one."""
    known, asked = harvest(seed)[TRAIN], harvest(seed)[VALIDATION]
    spoiled = is_right(known, asked, VOTERS[contest(seed).winner]) & ~is_right(known, asked, VOTERS[-1])
    return asked[np.array([spoiled.argmax()])]


class Overfit(TryingModels):
    scene, title, figures = "overfit", "Too simple, or too flexible", (view.MAP, view.CURVE)

    harvests = harvests_shown()

    def frame(self) -> Frame:
        many, place = self.harvests == "many", self.flexibility - 1
        ours, all_of_them = contest(self.harvest), contests(self.harvest)
        train = all_of_them.train.mean(axis=0) if many else ours.train
        validation = all_of_them.validation.mean(axis=0) if many else ours.validation
        known = self.set_of("train")
        marks = known.scored_by(known, self.voters).mark
        label = "{}, on average" if many else "{} accuracy"
        return Frame(
            tables=self.fitted(replace(known, mark=np.where(marks == "wrong", marks, "")))
            | one_vote(_circled(self.harvest), known.fruit, self.voters)
            | {
                "curve": {"x": LEVELS, "train": train, "validation": validation},
                "current": {"x": self.flexibility, "train": train[place], "validation": validation[place]},
            },
            readouts={
                "train_accuracy": percent(train[place], label.format("Training"), "train"),
                "validation_accuracy": percent(validation[place], label.format("Validation"), "validation"),
                **self.voters_readout(),
            },
            verdict=self._verdict(train, validation),
            descriptions={
                "map": f"{self.map_in_words()} Lines join one validation fruit to those that vote on it.",
                "curve": f"From least to most flexible, training accuracy is {percents(train)}. "
                f"Validation accuracy is {percents(validation)}.",
            },
        )

    def _verdict(self, train: NDArray[np.float64], validation: NDArray[np.float64]) -> str:
        if self.harvests == "many":
            return "On average over many harvests, a model in the middle is best on validation."
        place, best = self.flexibility - 1, int(validation.argmax())
        if validation[place] == validation[best]:
            return "No other model scores higher on validation."
        if place < best and train[place] < train[best]:
            return "This model underfits. A more flexible one scores higher on both sets."
        if place > best and train[place] > train[best]:
            return "This model overfits. Training accuracy has risen, but validation accuracy has fallen."
        return f"A {'more' if place < best else 'less'} flexible model scores higher on validation."


class Choose(TryingModels):
    scene, title, figures = "choose", "Choose on validation", (view.MAP, view.BARS)

    def frame(self) -> Frame:
        ours, place, levels = contest(self.harvest), self.flexibility - 1, np.array(LEVELS)
        scores, winner = ours.validation, int(ours.winner)
        if scores[place] < scores[winner]:
            verdict = "Another model gets more validation fruit right."
        elif np.sum(scores == scores[winner]) > 1:
            verdict = "Several models share this top score. The least flexible of them wins."
        else:
            verdict = "This is the winner! No other model gets as many validation fruit right."
        bars = {"x0": levels - 0.4, "x1": levels + 0.4, "y0": 0, "y1": scores, "x": levels}
        marked = {
            "ring": np.where(levels == self.flexibility, "ink", "none"),
            "crowned": (levels == winner + 1) & (scores[place] == scores[winner]),
        }
        return Frame(
            tables=self.fitted(self.set_of("train", small=True)) | {"bars": bars | marked},
            readouts={
                "validation_accuracy": percent(scores[place], "Validation accuracy", "validation"),
                **self.voters_readout(),
            },
            verdict=verdict,
            descriptions={
                "map": self.map_in_words(),
                "bars": f"From least to most flexible, validation accuracy is {percents(scores)}.",
            },
        )


class Luck(Screen):
    scene, title, figures = "luck", "Winners are partly lucky", (view.MAP, view.PILES)

    winners = harvests_shown()

    def frame(self) -> Frame:
        many, runs = self.winners == "many", contests(self.harvest)
        shown = HARVESTS if many else 1
        validation, later = runs.of_winner(runs.validation), runs.of_winner(runs.later)
        chart, axes = piles(
            Lane("Winner on validation", "validation", validation, HELD, shown, averaged=many),
            Lane("Winner on new fruit", "honest", later, len(LATER), shown, averaged=many),
            each="harvest" if many else "",
            ringed="our harvest",
        )
        train = self.set_of("train", small=True)
        new = self.rows(LATER, "honest").scored_by(train, self.winning_voters)
        boxes = in_boxes(self.box("validation"), self.box("test"))
        label = "{}, on average" if many else "{} accuracy"
        if many:
            verdict = "Each dot is one harvest's winner. On average, winners do worse on new fruit."
        else:
            verdict = _after_tuning(validation[0], later[0], untuned_accuracy(self.harvest))
        return Frame(
            tables=on_map(train, new) | shading(train, self.winning_voters) | boxes | chart,
            readouts={
                "validation_accuracy": percent(
                    validation[:shown].mean(), label.format("Validation"), "validation"
                ),
                "new_accuracy": percent(later[:shown].mean(), label.format("New fruit"), "honest"),
            },
            verdict=verdict,
            descriptions={
                "map": f"Our winner gets {new.wrong} of {len(LATER)} new fruit wrong.",
                "piles": f"The winner did worse on new fruit in {np.sum((later < validation)[:shown])} "
                f"of {count(shown, 'harvest')}.",
            },
            axes=axes,
        )


def _after_tuning(validation: float, later: float, untuned: float) -> str:
    luck = "Our winner scores lower" if later < validation else "By chance, our winner scores no lower"
    gain = "Tuning still helped" if later > untuned else "Tuning did not help"
    return f"{luck}. {gain}: our first model scored {untuned:.0%} on the new fruit."


class OpenTheTest(Screen):
    scene, title, figures = "test", "Open the test set, once", (view.MAP, view.PILES)

    opened = button("Open the test set", most=1, wraps=False, export=(0, 1))

    def frame(self) -> Frame:
        runs, train = contests(self.harvest), self.set_of("train", small=True)
        validation, test = runs.of_winner(runs.validation), runs.of_winner(runs.test)
        shown = HARVESTS if self.opened else 0
        chart, axes = piles(
            Lane(
                "Winner on validation", "validation", validation, HELD, shown or 1, averaged=bool(self.opened)
            ),
            Lane("Winner on test", "test", test, HELD, shown, averaged=bool(self.opened)),
            each="harvest" if self.opened else "",
            ringed="our harvest",
        )
        tables = chart | shading(train, self.winning_voters)
        readouts = {"validation_accuracy": percent(validation[0], "Validation accuracy", "validation")}
        if not self.opened:
            return Frame(
                tables | on_map(train) | in_boxes(self.box("validation"), self.box("test")),
                readouts | {"test_accuracy": Readout("?", "Test accuracy", tone="test")},
                "The winner has never seen the locked fruit.",
                {
                    "map": "The winner's answers. The test set is still locked.",
                    "piles": "There is no test score yet.",
                },
                axes,
            )
        scored = self.set_of("test").scored_by(train, self.winning_voters)
        emptied = self.box("test", rows=self.rows(LATER[:0]), room=HELD, shut=False)
        luck = "below" if test[0] < validation[0] else "above" if test[0] > validation[0] else "equal to"
        return Frame(
            tables | on_map(train, scored) | in_boxes(self.box("validation"), emptied),
            readouts
            | {"test_accuracy": percent(test[0], "Test accuracy", "test"), "opened_text": Readout("Opened")},
            f"Here the test score is {luck} the validation score. Either can be higher. "
            "The dots show many harvests: on average, the test score is lower.",
            {
                "map": f"The test fruit join the map, and the winner gets {scored.wrong} of {HELD} wrong.",
                "piles": f"Over {HARVESTS} harvests, winners average {validation.mean():.0%} on validation "
                f"and {test.mean():.0%} on test.",
            },
            axes,
        )
