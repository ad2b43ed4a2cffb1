"""Where the positives land: in one split, and then in many, at random and stratified."""

import math

import numpy as np

from simulations.uncertainty.rare_class import SPLITS, places_of_positives
from splitlab.course.frame import AxisState, Frame, Readout, Table, widened
from splitlab.course.knobs import slider
from splitlab.course.layout import cells, upright_bars
from splitlab.phrases import count

from . import view
from .table import Payments

SPLIT_STOPS = [*range(1, 21), 25, 30, 40, 50, 70, 100, 150, 200, 300, 400, SPLITS]
BEFORE_THE_GUESS = 10
BAR_WIDTH = 0.4
TOO_FEW = " The table has too few frauds: even a fair share for the test set is less than one."


class WhereTheyLand(Payments):
    title = "Stratified split"
    figures = (view.RANDOM_SPLIT, view.STRATIFIED_SPLIT, view.COUNTS)

    splits = slider(SPLITS, SPLIT_STOPS, label="Splits", play=True, export=[1, 10, 100])

    def frame(self) -> Frame:
        found, splits = self.deal(), self.splits
        random, stratified = found.random[:splits], found.stratified[:splits]
        first, empty = random[:BEFORE_THE_GUESS], np.mean(random == 0)
        likely = np.flatnonzero(found.exact > 0.001)
        span = widened(view.COUNT_RANGE, [likely.max() + 0.5, found.random.max() + 0.5], 10)
        on_the_right = found.stratified[0] > np.mean(span)  # the words go where the bars are not
        corner = {"x": span[0], "align": "left"} if on_the_right else {"x": span[1], "align": "right"}
        floor = _Floor(self.rows, found.test_rows)
        newest = {"random": int(random[-1]), "stratified": int(stratified[-1])}
        in_words = {
            name: f"The test set got {landed} of {count(found.positives, 'fraud')}."
            for name, landed in newest.items()
        }
        return Frame(
            tables={
                **floor.tables(),
                **{
                    f"{name}_positives": floor.at(
                        places_of_positives(found, self.rows, landed, self.seed, splits)
                    )
                    for name, landed in newest.items()
                },
                "random": _bars(random, -BAR_WIDTH, "random"),
                "random_setup": _bars(first, -BAR_WIDTH, "random"),
                "so_far": _so_far(splits, corner),
                "so_far_setup": _so_far(len(first), corner),
                "stratified": _bars(stratified, 0, "stratified"),
                "exact": {"x": likely - BAR_WIDTH / 2, "y": found.exact[likely]},
                "bar_names": {
                    **corner,
                    "y": [0.88, 0.81],
                    "text": ["■ random", "■ stratified"],
                    "tone": ["test", "honest"],
                },
            },
            readouts={
                **self.table_readouts(found),
                "this_positives": Readout(newest["random"], "Frauds in the latest test set", ".0f", "test"),
                "empty_share": Readout(empty, "Random test sets with no fraud", ".1%", "test"),
                "empty_probability": Readout(found.exact[0], "Exact chance of no fraud", ".1%"),
                "stratified_empty_share": Readout(
                    np.mean(stratified == 0), "Stratified test sets with no fraud", ".1%", "honest"
                ),
                "random_rate_sd": Readout(
                    random.std(ddof=1) / found.test_rows if splits > 1 else None, format=".1%"
                ),
                "fair_share": Readout(found.positives * found.test_rows / self.rows, format=".3g"),
                "stratified_gets": Readout(f"{_extent(stratified)} of {found.positives}"),
            },
            verdict=_verdict(random) + TOO_FEW * bool(np.any(stratified == 0)),
            descriptions={
                "split": in_words["random"],
                "split_setup": in_words["random"],
                "fair_split": in_words["stratified"],
                "counts": f"Frauds in the test set over {count(splits, 'split')}. "
                f"Random: {_extent(random)}. Stratified: {_extent(stratified)}.",
                "counts_setup": f"Frauds in the first test sets: {', '.join(map(str, first))}.",
            },
            axes={
                "counts.x": AxisState(span),
                **{
                    f"{name}.{side}": state
                    for name in ("split", "fair_split")
                    for side, state in floor.axes.items()
                },
            },
        )


class _Floor:
    """A place for every row: the test set's first, and the training set's under them."""

    def __init__(self, rows: int, test_rows: int) -> None:
        self.test_rows, self.columns = test_rows, 5 * round(math.sqrt(rows) / 5)
        heading = 0.1 * rows / self.columns
        in_train = np.arange(rows) >= test_rows
        line, column = np.divmod(np.arange(rows) - test_rows * in_train, self.columns)
        self.train_top = math.ceil(test_rows / self.columns) + 2 * heading
        self.x, self.y = column, (line + np.where(in_train, self.train_top, heading)).round(1)
        self.axes = {"x": AxisState((0, self.columns)), "y": AxisState((self.y[-1] + 1, 0))}

    def tables(self) -> dict[str, Table]:
        sizes = {"test": self.test_rows, "train": len(self.x) - self.test_rows}
        return {
            "places": cells(self.x + 0.5, self.y + 0.5)
            | {"tone": np.repeat(list(sizes), list(sizes.values()))},
            "set_names": {
                "x": 0,
                "y": self.y[[0, self.test_rows]],
                "text": [f"{name.title()}: {size} rows" for name, size in sizes.items()],
                "tone": list(sizes),
            },
        }

    def at(self, places: np.ndarray) -> Table:
        return {"x": self.x[places] + 0.5, "y": self.y[places] + 0.5, "size": min(18, 220 // self.columns)}


def _extent(counts: np.ndarray) -> str:
    low, high = counts.min(), counts.max()
    return f"{low}" if low == high else f"{low} {'or' if high == low + 1 else 'to'} {high}"


def _verdict(random: np.ndarray) -> str:
    splits, empty = count(len(random), "random split"), np.count_nonzero(random == 0)
    if empty:
        return f"In {empty} of {splits}, the test set holds no fraud."
    return f"In {splits}, the number of frauds in the test set was {_extent(random)}."


def _so_far(splits: int, corner: Table) -> Table:
    return {
        **corner,
        "y": 0.96,
        "text": f"{splits} splits" if splits == SPLITS else f"{splits} of {SPLITS} splits",
    }


def _bars(counts: np.ndarray, offset: float, method: str) -> Table:
    values, times = np.unique(counts, return_counts=True)
    return {
        **upright_bars(values + offset + BAR_WIDTH / 2, times / len(counts), BAR_WIDTH),
        "id": values,
        "note": [f"{time} {method} got {value}" for value, time in zip(values, times, strict=True)],
    }
