"""One step for each public table: the forest on two splits, beside a dummy and a simple rule."""

from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar

import numpy as np

from simulations.real_data.forests import FOLDS, RUNS, TREES, Fold, reshuffled_fold, scored_fold
from simulations.real_data.public_tables import BLOCK_DEGREES, STUDIES
from splitlab.background import Results, later
from splitlab.course.frame import AxisState, Frame, Readout
from splitlab.course.knobs import choice, reshuffle, slider, steps
from splitlab.course.lanes import Lane, lanes_in_words, separate_lanes
from splitlab.course.scenario import Step
from splitlab.course.words import points, shown_gap

from . import pictures, view

LEVEL = 0.02  # errors that differ by less than this share are called the same
FITTING = "The forests are being fitted."
# Apart from the cache, so that a class that reshuffles never pushes out the fits that everyone needs.
FIRST_SHUFFLES: Results = {}


class OneTable(Step):
    needs_scikit_learn = fits_in_background = True
    picture: ClassVar[Callable[[pictures.Drawn], pictures.Picture]]
    honest_name: ClassVar[str]
    rule_name: ClassVar[str]
    use: ClassVar[str]
    first_seed: ClassVar[int] = 0
    format: ClassVar[str] = ".1f"
    unit: ClassVar[str] = " °C"
    axis: ClassVar[AxisState] = AxisState((0, 12), label="Mean error, in °C")

    fold = slider(1, steps(1, FOLDS, 1), label="Fold shown", play=True, export=steps(1, FOLDS, 1))
    split = choice({"naive": "Shuffled", "honest": "Honest"}, label="Split shown")

    def frame(self) -> Frame:
        study, place = STUDIES[self.scene](), self.fold - 1
        # The fold that is shown is fitted first.
        drawn = self._fold(self.split, place)
        by_rule = self._fold("rule" if self.split == "honest" else "naive_rule", place)
        found = {run: [self._fold(run, each) for each in range(FOLDS)] for run in RUNS}
        by_run = {run: np.array([fold.score for fold in folds if fold]) for run, folds in found.items()}
        looks = {
            "naive": ("Forest, shuffled", "test"),
            "honest": (f"Forest, {self.honest_name}", "honest"),
            "dummy": ("Dummy", "muted"),
            "rule": (self.rule_name, "ink"),
        }
        readouts = {
            **{run: self._score(by_run[run], *looks.get(run, ())) for run in RUNS},
            "fold_score": self._score(np.array([drawn.score] if drawn else []), "Forest, in the fold shown"),
            "rows": Readout(len(study.rows), format=",.0f"),
            "trees": Readout(TREES, format=",.0f"),
        }
        if not (drawn and by_rule):
            return Frame({}, readouts, FITTING)
        picture, words = type(self).picture(pictures.Drawn(study, drawn, by_rule))
        scores = self.figures[-1].name
        frame = Frame(picture, readouts, FITTING, {self.scene: words}, {f"{scores}.x": self.axis})
        if any(len(each) < FOLDS for each in by_run.values()):
            return frame
        lanes = {run: Lane(title, by_run[run], tone) for run, (title, tone) in looks.items()}
        tables = separate_lanes(lanes, self.format)
        ring = {side: tables[f"{self.split}_dots"][side][place] for side in "xy"}
        return replace(
            frame,
            tables={**picture, **tables, f"{self.split}_ring": ring},
            verdict=self.verdict(lanes),
            descriptions={
                self.scene: words,
                f"{self.scene}_setup": words.partition(". ")[0] + ".",
                scores: f"Scores in {FOLDS} folds. {lanes_in_words(list(lanes.values()), self.format)}",
                f"{scores}_setup": lanes_in_words([lanes["naive"]], self.format),
            },
        )

    def _fold(self, run: str, place: int) -> Fold | None:
        return later(FIRST_SHUFFLES, scored_fold, self.scene, self.first_seed, run, place)

    def _score(self, scores: np.ndarray, label: str = "", tone: str = "ink") -> Readout:
        return Readout(scores.mean() if len(scores) else "…", label, self.format, tone, self.unit)

    def verdict(self, lanes: dict[str, Lane]) -> str:
        naive, honest, _, rule = (lane.scores.mean() for lane in lanes.values())
        times = float(f"{honest / naive:.1g}")  # the printed errors are too short to support more digits
        wins = (lanes["honest"].scores < lanes["rule"].scores).sum()
        against = (
            "does as well as" if abs(honest / rule - 1) < LEVEL else "beats" if honest < rule else "loses to"
        )
        return (
            f"For {self.use}, the forest’s error is about {times:g} times its shuffled error. "
            f"It {against} the simple rule, and has the smaller error in {wins} of {FOLDS} folds."
        )


class Penguins(OneTable):
    scene, title = "penguins", "Penguins"
    figures = (view.PENGUINS, view.ACCURACY)
    picture = pictures.penguins
    honest_name, rule_name = "by bird", "Simple rule"
    format, unit, axis = ".1%", "", AxisState(view.ACCURACY.x.range)

    fits_in_background = False  # they are short, and a class that reshuffles needs every core

    first_seed = 2  # a typical draw
    seed = reshuffle(export=range(10))  # a shuffle of any other table takes seconds of fitting

    def _fold(self, run: str, place: int) -> Fold | None:
        if self.seed == self.first_seed:
            return super()._fold(run, place)
        return reshuffled_fold(self.scene, self.seed, run, place)

    def verdict(self, lanes: dict[str, Lane]) -> str:
        naive, honest, _, rule = (lane.scores.mean() for lane in lanes.values())
        gap, lead = abs(shown_gap(naive, honest)), shown_gap(honest, rule)
        splits = f"differ by {points(gap)}, by chance alone" if gap else "are equal"
        return (
            f"Both splits test on new birds, and their scores {splits}. The forest scores "
            f"{points(abs(lead))} {'above' if lead >= 0 else 'below'} the simple rule."
        )


class Countries(OneTable):
    scene, title = "countries", "Countries"
    figures = (view.COUNTRIES, view.ERRORS)
    picture = pictures.countries
    honest_name, rule_name, use = "by country", "Straight line", "a new country"
    unit, axis = " years", AxisState((0, 12), label="Mean error, in years")


class Sea(OneTable):
    scene, title, optional = "sea", "The sea", True
    figures = (view.SEA, view.ERRORS)
    picture = pictures.sea
    honest_name, rule_name, use = "by time", "Last reading", "later dates"
    format, axis = ".2f", AxisState((-0.6, 14), label="Mean error, in °C")


class Stations(OneTable):
    scene, title, optional = "stations", "Weather stations", True
    figures = (view.STATIONS, view.ERRORS)
    picture = pictures.stations
    honest_name, rule_name, use = f"by {BLOCK_DEGREES}° block", "Nearest station", "a new region"
