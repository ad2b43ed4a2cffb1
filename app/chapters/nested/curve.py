"""One search and its lucky winner, then the search scored on hidden rows, then the mean of many datasets."""

import numpy as np

from simulations.selection.nested import (
    COLUMNS,
    DATASETS,
    FOLDS,
    Outcome,
    Searches,
    fit_count,
    make_datasets,
    outcome,
    outer_hits,
    true_accuracy,
)
from splitlab.course.frame import AxisState, Frame, Readout, Table, widened
from splitlab.course.knobs import new_data, reshuffle
from splitlab.course.layout import upright_bars
from splitlab.course.scenario import Step
from splitlab.course.words import shown_gap
from splitlab.phrases import count

from . import view
from .datasets import (
    ROWS,
    SETTING_COUNTS,
    World,
    columns_of,
    first_searches,
    offset,
    outcome_at,
    outcomes,
    settings_tried,
    signal_strength,
)

NAMES, TONES = ["validation score", "nested score", "true score"], ["validation", "test", "ink"]


class ScoreTheSearch(Step):
    scene, title = "curve", "Score the search"
    figures = (view.CONTEST, view.ROUNDS, view.CURVE, view.COST)

    settings = settings_tried(export=SETTING_COUNTS)
    signal = signal_strength()
    seed = reshuffle()
    data_seed = new_data(export=range(3))

    def frame(self) -> Frame:
        world, tried = World(ROWS, self.signal, self.seed, self.data_seed), self.settings
        searches = first_searches(world)
        one, many = outcome(searches, tried), outcome_at(world, tried)
        scores = searches.inner[-1, :, 0, :tried].mean(axis=0)
        truths = true_accuracy(searches, -1, np.arange(tried))
        hits = outer_hits(make_datasets(ROWS, self.signal, 1, self.seed, self.data_seed), searches, one)[:, 0]
        best, nested, truth = means = _means(many)
        curves = np.array([_means(each) for each in outcomes(world).values()]).T
        fits = [fit_count(tried), FOLDS * fit_count(tried)]

        contest_span = widened(view.CONTEST_RANGE, _every_score(searches), 0.1)
        curve_span = widened(view.CURVE_RANGE, [*curves.ravel(), *means], 0.05)
        nested_lies = offset(shown_gap(nested, truth), many.nested - many.truth)
        contest_words = f"{count(tried, 'setting')}, scoring from {scores.min():.0%} to {scores.max():.0%}."
        return Frame(
            tables={
                **_contest(scores, truths),
                **_rounds(hits, one),
                "curves": {"x": SETTING_COUNTS, "best": curves[0], "nested": curves[1], "truth": curves[2]},
                "here": {"x": tried, "y": means, "tone": TONES},
                "fits": {
                    **upright_bars([0, 1], fits, 0.7),
                    "x": [0, 1],
                    "tone": TONES[:2],
                    "text": [f"{each:,}" for each in fits],
                },
            },
            readouts={
                "one_best": Readout(one.best_inner[0], "Winner's validation score", ".1%", "validation"),
                "one_nested": Readout(one.nested[0], "Nested score", ".1%", "test"),
                "one_truth": Readout(one.truth[0], "Winner's true score, on new rows", ".1%"),
                "best_inner": Readout(best, "Average validation score", ".1%", "validation"),
                "nested": Readout(nested, "Average nested score", ".1%", "test"),
                "truth": Readout(truth, "Average true score", ".1%"),
                "fits": Readout(fits[1], format=",.0f"),
                "search_fits": Readout(fits[0], format=",.0f"),
                "tried": Readout(count(tried, "setting")),
                "row_count": Readout(ROWS, format=",.0f"),
                "hidden_rows": Readout(ROWS // FOLDS, format=",.0f"),
                "rows_right": Readout(int(hits.sum()), format=",.0f"),
                "columns": Readout(COLUMNS, format=",.0f"),
                "dataset_count": Readout(DATASETS, format=",.0f"),
            },
            verdict=(
                "With one setting there is nothing to choose, so the validation score and the nested score "
                f"are the same. On average, they are {nested_lies}."
                if tried == 1
                else "On average, the winner's validation score is "
                f"{offset(shown_gap(best, truth), many.best_inner - many.truth)}. "
                f"The nested score is {nested_lies}."
            ),
            descriptions={
                "contest": f"{contest_words} On new rows, the winner gets {one.truth[0]:.1%}.",
                "contest_setup": contest_words,
                "rounds": f"In each of {FOLDS} rounds, {ROWS // FOLDS} rows are hidden from the search. Its "
                f"winner gets this many right: {', '.join(map(str, hits.reshape(FOLDS, -1).sum(axis=1)))}.",
                "curve": f"Three averages, as the settings go from 1 to {SETTING_COUNTS[-1]}. "
                + " ".join(
                    f"{name.capitalize()}: {each[0]:.1%} to {each[-1]:.1%}."
                    for name, each in zip(NAMES, curves, strict=True)
                ),
                "cost": f"One search takes {fits[0]:,} fits, and nesting it takes {fits[1]:,}.",
            },
            axes={
                "contest.x": AxisState((0, tried + 1), {place: str(place) for place in (1, tried)}),
                "contest.y": AxisState(contest_span),
                "curve.y": AxisState(curve_span),
            },
        )


def _means(each: Outcome) -> list[float]:
    return [float(scores.mean()) for scores in (each.best_inner, each.nested, each.truth)]


def _every_score(searches: Searches) -> np.ndarray:
    """Of the untried settings too, so that the axis holds still, and with room for a label."""
    scores = searches.inner[-1, :, 0].mean(axis=0)
    both = np.append(scores, true_accuracy(searches, -1, np.arange(len(scores))))
    return np.append(both, min(both.max() + 0.04, 1))


def _contest(scores: np.ndarray, truths: np.ndarray) -> dict[str, Table]:
    numbers, winner = np.arange(len(scores)) + 1, int(scores.argmax())
    x, score, truth = winner + 1, scores[winner], truths[winner]
    outwards = -17 if score >= truth else 17  # each label goes on the outside of the pair
    return {
        "entries": {
            "x": numbers,
            "y": scores,
            "note": [f"Features {columns_of(place)}: {each:.1%}" for place, each in enumerate(scores)],
        },
        "luck": {"x": numbers, "y0": scores, "y": truths},
        "winner": {"x": x, "y": score, "text": f"winner: {score:.1%}", "dy": outwards},
        "winner_luck": {"x": x, "y0": score, "y1": truth},
        "winner_truth": {"x": x, "y": truth, "text": f"on new rows: {truth:.1%}", "dy": -outwards},
    }


def _rounds(hits: np.ndarray, one: Outcome) -> dict[str, Table]:
    """Each round draws all the rows as a block, in the same places, with one fold hidden."""
    lane, row = np.divmod(np.arange(FOLDS * ROWS), ROWS)
    x, y = row // view.ROWS_DEEP, -lane - 0.26 * (row % view.ROWS_DEEP)
    cells = {"x0": x, "x1": x + 1, "y0": y - 0.26, "y1": y}
    hidden = row // (ROWS // FOLDS) == lane
    right = hits.reshape(FOLDS, -1).sum(axis=1)
    return {
        "searched": {side: each[~hidden] for side, each in cells.items()},
        "hidden_right": {side: each[hidden][hits] for side, each in cells.items()},
        "hidden_wrong": {
            side: each[hidden][~hits] for side, each in (cells | {"x": x + 0.5, "y": y - 0.13}).items()
        },
        "round_names": {
            "x": 0,
            "y": 0.17 - np.arange(FOLDS),
            "text": [
                f"Round {fold + 1}: setting {one.winners[fold, 0] + 1} gets {right[fold]} of "
                f"{ROWS // FOLDS} right"
                for fold in range(FOLDS)
            ],
        },
    }
