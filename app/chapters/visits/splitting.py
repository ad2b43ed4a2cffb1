"""The steps that compare the four splits."""

from dataclasses import replace

import numpy as np

from simulations.dependence.visits import (
    CLINICS,
    CUT,
    MONTH,
    MONTHS,
    PATIENTS,
    SPLITS,
    WINDOW,
    Scores,
    World,
    make_visits,
    score_split,
    sides,
)
from simulations.numerics.caching import cached
from splitlab.course.frame import AxisState, Frame, Readout, Table, widened
from splitlab.course.knobs import choice, new_data, reshuffle, slider, steps
from splitlab.course.lanes import Lane, lane_tables, lanes_in_words
from splitlab.course.layout import cells
from splitlab.course.scenario import Step
from splitlab.phrases import count

from . import view

NAMES = {"row": "By row", "patient": "By patient", "time": "By time", "both": "By both"}
USES = {
    "row": "known patients in the same months",
    "patient": "new patients in the same months",
    "time": "known patients in later months",
    "both": "new patients in later months",
}


def _patient_effect() -> float:
    return slider(1.5, steps(0.0, 3.0, 0.25), label="Patient effect", format=",.2f", export=[0.0, 3.0])


def _month_effect() -> float:
    return slider(1.0, steps(0.0, 2.0, 0.25), label="Month effect", format=",.2f", export=[0.0])


class FourSplits(Step):
    scene, title = "splits", "Four splits"
    figures = (view.TIMELINE, view.PAIRED)

    split = choice({"row": "Row", "patient": "Patient", "time": "Time", "both": "Both"}, label="Split by")
    patient_effect = _patient_effect()
    month_effect = _month_effect()
    seed = reshuffle()
    data_seed = new_data()

    def frame(self) -> Frame:
        world = World(self.patient_effect, self.month_effect, self.data_seed)
        scores, visits = {name: score_split(world, name, self.seed) for name in SPLITS}, make_visits(world)
        train, test = (side[0] for side in sides(visits, self.split, self.seed))
        patient, positive, chosen = visits.patient[0], visits.positive[0], scores[self.split]
        aside, drawn = int((~train & ~test).sum()), patient < view.PATIENTS_DRAWN
        tables: dict[str, Table] = {
            "patients": {"x0": 0, "x1": MONTHS, "y": np.arange(1, view.PATIENTS_DRAWN + 1)},
            "visits": {
                "x": (visits.day[0, drawn] / MONTH).round(2),
                "y": patient[drawn] + 1,
                "tone": np.select([train[drawn], test[drawn]], ["train", "test"], "faint"),
                "shape": np.where(positive[drawn], "diamond", "circle"),
                "size": np.where(positive[drawn], 16, 8),
            },
            **_pairs(world, self.split, self.seed),
        }
        if SPLITS[self.split][1]:
            tables["cut"] = {"x": CUT / MONTH}
        paired = f"Pairs of test visits, of which one ended in illness. {tables['tally']['text']}."
        words = (
            f"The visits of {view.PATIENTS_DRAWN} patients over {MONTHS} months, split "
            f"{NAMES[self.split].lower()}. In the whole clinic {train.sum():,} visits are for training, "
            f"{test.sum():,} are for testing, and {aside:,} are not used."
        )
        every = _every_score(scores)
        return Frame(
            tables=tables,
            readouts={
                "this_clinic": Readout(chosen.reported[0], "AUC in this clinic", ".2f", "test"),
                "reported": Readout(
                    chosen.reported.mean(), f"Average AUC of {CLINICS} clinics", ".2f", "test"
                ),
                "on_both_sides": Readout(
                    len(np.intersect1d(patient[train], patient[test])),
                    "Patients in both sets",
                    ".0f",
                    unit=f" of {PATIENTS}",
                ),
                "set_aside": Readout(aside, "Visits not used", ",.0f", "muted"),
                **every,
                "by_row": replace(every["by_row"], label="AUC on random test visits", tone="test"),
                "truth_both": replace(
                    every["truth_both"], label="AUC on new patients in later months", tone="honest"
                ),
                "pairs_right": Readout(np.mean(tables["pairs"]["text"] == "right"), format=".1f"),
                "truth": Readout(chosen.truth.mean(), format=".2f"),
                "window": Readout(WINDOW, format=".0f", unit=" days"),
            },
            verdict=(
                f"This split tests {USES[self.split]}. On average it reports "
                f"{chosen.reported.mean():.2f}, and the true AUC for that use is "
                f"{chosen.truth.mean():.2f}."
            ),
            descriptions={
                "timeline": words,
                "timeline_setup": words,
                "paired": paired,
                "paired_setup": paired,
            },
        )


class MatchTheUse(Step):
    scene, title = "use", "Match the use"
    figures = (view.CLAIMS, view.SCORES)

    clinics = slider(CLINICS, steps(1, CLINICS, 1), label="Clinics", play=True, export=[1, 2, 3, 5, 10, 15])
    patients = choice({"new": "New", "known": "Known"}, label="Patients")
    months = choice({"later": "Later", "same": "Same"}, label="Months")
    patient_effect = _patient_effect()
    month_effect = _month_effect()
    seed = reshuffle()
    data_seed = new_data()

    def frame(self) -> Frame:
        world, done = World(self.patient_effect, self.month_effect, self.data_seed), self.clinics
        kind = (self.patients == "new", self.months == "later")
        use = next(name for name in SPLITS if SPLITS[name] == kind)
        every = {name: score_split(world, name, self.seed) for name in SPLITS}
        scores = {
            name: replace(each, reported=each.reported[:done], truth=each.truth[:done])
            for name, each in every.items()
        }
        truth = scores[use].truth.mean()
        misses = {name: each.reported.mean() - truth for name, each in scores.items()}
        # Between the printed scores, so that a reader's subtraction agrees.
        shown = {
            name: round(_printed(each.reported.mean()) - _printed(truth), 2) for name, each in scores.items()
        }
        lanes = [
            Lane(NAMES[name], each.reported, "test" if name == use else "muted")
            for name, each in scores.items()
        ]
        reach = np.concatenate([every[use].truth, *(each.reported for each in every.values())])
        span = widened(view.AUC_RANGE, reach, 0.1)
        return Frame(
            tables={
                **lane_tables("scores", lanes, ".2f"),
                "claims": _claims(scores, use),
                "in_use": {"x": truth, "y0": 0.62 - len(SPLITS), "y1": 0.27},
            },
            readouts={
                "truth": Readout(truth, "True AUC in your use", ".2f", "honest"),
                "highest_miss": Readout(max(shown.values()), "Highest score minus the true AUC", "+z.2f"),
                "lowest_miss": Readout(min(shown.values()), "Lowest score minus the true AUC", "+z.2f"),
                "matching_miss": Readout(misses[use], format="+z.3f"),
                "largest_miss": Readout(max(misses.values(), key=abs), format="+z.3f"),
                "hidden_by_both": Readout(scores["time"].truth.mean() - scores["both"].reported.mean()),
                "added_by_row": Readout(scores["row"].reported.mean() - scores["time"].truth.mean()),
                **_every_score(scores),
            },
            verdict=(
                f"For {USES[use]}, split {NAMES[use].lower()}. Over {count(done, 'clinic')}, its score is "
                + (
                    f"{abs(shown[use]):.2f} too {'high' if shown[use] > 0 else 'low'}."
                    if shown[use]
                    else "equal to the true AUC."
                )
            ),
            descriptions={
                "claims": " ".join(
                    f"For {USES[name]}, split {NAMES[name].lower()}: it reports {each.reported.mean():.2f}, "
                    f"and the true AUC is {each.truth.mean():.2f}."
                    for name, each in scores.items()
                ),
                "scores": f"AUC in {count(done, 'clinic')}, with a line at the true AUC, {truth:.2f}. "
                + lanes_in_words(lanes, ".2f"),
            },
            axes={"scores.x": AxisState(span)},
        )


@cached
def _pairs(world: World, split: str, seed: int) -> dict[str, Table]:
    """What AUC counts, on a few pairs. The axis has no units, so their risks are stretched to fill it."""
    both = score_split(world, split, seed).pairs
    right = both[0] > both[1]
    x0, x1 = ((both - both.min()) / np.ptp(both)).round(3)
    marks = {"x": view.MARKS_AT, "text": np.where(right, "right", "wrong")}
    return {
        "pairs": {"x0": x0, "x1": x1, "y": np.arange(len(right)) + 1, **marks},
        "tally": {
            "x": 0.65,
            "y": -0.2,
            "text": f"Right in {right.sum()} of {len(right)} pairs",
        },
    }


def _printed(auc: float) -> float:
    return float(f"{auc:.2f}")


def _claims(scores: dict[str, Scores], use: str) -> Table:
    """A square per use: later months to the right, new patients below."""
    new_patients, later = np.array(list(SPLITS.values()), dtype=int).T
    chosen = np.array(list(SPLITS)) == use
    return {
        "x": later,
        "y": -new_patients,
        **cells(later, -new_patients, 0.96, 0.94),
        "tone": np.where(chosen, "test", "faint"),
        "text_tone": np.where(chosen, "paper", "ink"),
        "split": list(NAMES.values()),
        "score": [f"reports {each.reported.mean():.2f}" for each in scores.values()],
        "truth": [f"true AUC {each.truth.mean():.2f}" for each in scores.values()],
    }


def _every_score(scores: dict[str, Scores]) -> dict[str, Readout]:
    return {
        key: Readout(values.mean(), format=".2f")
        for name, each in scores.items()
        for key, values in ((f"by_{name}", each.reported), (f"truth_{name}", each.truth))
    }
