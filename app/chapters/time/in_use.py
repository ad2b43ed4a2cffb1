"""The filter at work: on the emails that come next, and retrained as they arrive."""

import numpy as np

from simulations.dependence.deployment import FIRST_FIT, NEXT_ROWS, next_rows, schedule, walk_forward
from simulations.dependence.regimes import ROWS, SERIES, make_rules, score_series
from splitlab.course.bars import Bar, bar_table, bars_in_words
from splitlab.course.frame import AxisState, Frame, Readout, Table, widened
from splitlab.course.knobs import choice, new_data, slider, steps
from splitlab.course.scenario import Step
from splitlab.course.words import points, shown_gap
from splitlab.phrases import count

from . import knobs, pictures, view

STRETCH = 25  # emails to a point of the running accuracy
NEVER = ROWS - FIRST_FIT


class InUse(Step):
    scene, title = "use", "In real use"
    optional = True
    figures = (view.ONWARD, view.CLAIMS)

    future = choice({"changes": "Changes", "holds": "Stays the same"}, label="The next rule")
    regimes = knobs.regimes(*steps(1, 12, 1))
    change = knobs.change(0.0, 0.25, 0.5)
    cut = knobs.cut(700, 1000)
    data_seed = new_data()

    def frame(self) -> Frame:
        scores = score_series(self.regimes, self.change, self.cut, seed=0, data_seed=self.data_seed)
        shuffled, by_time = scores.shuffled.mean(), scores.chronological.mean()
        futures = {
            name: next_rows(self.regimes, self.change, self.data_seed, rule_holds=name == "holds")
            for name in ("changes", "holds")
        }
        coming = futures[self.future]
        in_use = coming.right.mean()
        bars = [
            Bar(name, score, tone, f"{score:.1%}")
            for name, score, tone in (
                ("Shuffled split", shuffled, "test"),
                ("Split by time", by_time, "honest"),
                ("In use", in_use, "ink"),
            )
        ]
        return Frame(
            tables={
                **self._onward(coming.features[0], coming.rule[0], coming.right[0]),
                "claims": bar_table(bars),
            },
            readouts={
                "this_inbox": Readout(coming.right[0].mean(), "Accuracy in use, this inbox", ".1%"),
                "in_use": Readout(in_use, f"In use, average of {SERIES} inboxes", ".1%"),
                "shuffled": Readout(shuffled, format=".1%"),
                "chronological": Readout(by_time, format=".1%"),
                "if_it_holds": Readout(futures["holds"].right.mean(), format=".1%"),
                "if_it_changes": Readout(futures["changes"].right.mean(), format=".1%"),
                "smallest_excess": Readout(shown_gap(min(shuffled, by_time), in_use), format="z.1%"),
                "next_emails": Readout(NEXT_ROWS, format=".0f"),
                "all_emails": Readout(ROWS, format=",.0f"),
            },
            verdict=(
                f"In use, the filter gets {in_use:.1%} right. The shuffled split was "
                f"{_off(shuffled, in_use)}, and the split by time was {_off(by_time, in_use)}."
            ),
            descriptions={
                "onward": (
                    f"All {ROWS:,} emails are now training emails. The next {NEXT_ROWS} follow "
                    f"{'a new' if self.future == 'changes' and self.change else 'the last'} rule. "
                    f"In this inbox the filter gets {(~coming.right[0]).sum()} of them wrong."
                ),
                "claims": bars_in_words(bars),
            },
        )

    def _onward(self, features: np.ndarray, rule: np.ndarray, right: np.ndarray) -> dict[str, Table]:
        edges = np.append(pictures.edges_of(self.regimes), ROWS + NEXT_ROWS)
        rules = np.vstack([make_rules(self.regimes, self.change, self.data_seed)[:, 0], rule])
        names = pictures.letters(self.regimes + 1, self.change)
        names[-1] = f"Next: {names[-2 if self.future == 'holds' else -1]}"
        drawn = pictures.DRAWN[pictures.DRAWN < NEXT_ROWS]
        placed = pictures.emails(features[drawn], np.tile(rule, (len(drawn), 1)), *edges[-2:])
        rows, wrong = np.append(pictures.DRAWN, ROWS + drawn), ~right[drawn]
        return {
            **pictures.inbox(0, self.regimes, self.change, self.data_seed, test=drawn[:0]),
            **pictures.panels(rules, edges, names),
            "strip": pictures.strip(rows, np.where(rows < ROWS, "train", "muted")),
            "arrivals": {**placed, "note": pictures.notes(ROWS + drawn, placed["shape"])},
            "wrong": {"x": placed["x"][wrong], "y": placed["y"][wrong]},
        }


def _off(score: float, truth: float) -> str:
    gap = shown_gap(score, truth)
    return f"{points(abs(gap))} too {'high' if gap > 0 else 'low'}" if gap else "right"


class Retrain(Step):
    scene, title = "retrain", "Retraining"
    optional = True
    figures = (view.FITS, view.RUNNING)

    arrived = slider(
        ROWS,
        steps(FIRST_FIT + STRETCH, ROWS, STRETCH),
        label="Emails so far",
        play=True,
        export=steps(FIRST_FIT + 50, ROWS, 50),
    )
    every = slider(100, [25, 50, 100, 200, 300, NEVER], label="Retrain every", export=[25, 50, NEVER])
    memory = slider(ROWS, [25, 50, 100, 200, 400, ROWS], label="Train on the last", export=[25, 50, 100, 200])
    regimes = knobs.regimes(1, 2, 12)
    data_seed = new_data()

    def frame(self) -> Frame:
        runs = [
            walk_forward(self.regimes, 1.0, self.data_seed, every=every, memory=memory).mean(axis=0)
            for every, memory in ((self.every, self.memory), (NEVER, ROWS))
        ]
        answered = self.arrived - FIRST_FIT
        retrained, never = (run[:answered].mean() for run in runs)
        curves = np.reshape(runs, (len(runs), -1, STRETCH)).mean(axis=2)
        span, shown = widened(view.RUNNING_RANGE, curves, 0.1), curves[:, : answered // STRETCH].round(3)
        x = FIRST_FIT + STRETCH * (np.arange(shown.shape[1]) + 0.5)
        edges, fits = pictures.edges_of(self.regimes), self._fits()
        models, gap = len(fits["made"]), shown_gap(retrained, never)
        return Frame(
            tables={
                "fits": fits,
                "regimes": {
                    "x0": edges[:-1],
                    "x1": edges[1:],
                    "y0": 1.03,
                    "y1": 1.12,
                    "x": (edges[:-1] + edges[1:]) / 2,
                    "y": 1.075,
                    "text": pictures.letters(self.regimes, 1.0),
                },
                "borders": {"x": edges[1:-1], "y0": 0, "y1": 1.03},
                "changes": {"x": edges[(edges >= FIRST_FIT) & (edges < ROWS)]},
                "retrained": {"x": x, "y": shown[0]},
                "never": {"x": x, "y": shown[1]},
            },
            readouts={
                "retrained": Readout(retrained, "Accuracy with retraining", ".1%", "test"),
                "never": Readout(never, "Accuracy without retraining", ".1%", "muted"),
                "models": Readout(models, "Filters trained", ".0f"),
                "first_fit": Readout(FIRST_FIT, format=".0f"),
            },
            verdict=(
                f"Over {count(answered, 'email')} in each of {SERIES} inboxes, retraining scores "
                + (f"{points(abs(gap))} {'more' if gap > 0 else 'less'} than" if gap else "the same as")
                + f" a filter that was trained once, on the first {FIRST_FIT}."
            ),
            descriptions={
                "fits": (
                    f"{count(models, 'filter')}, one under another. Each trains on up to {self.memory:,} "
                    f"of the emails before it, and is scored on the next {self.every}."
                ),
                "running": (
                    f"Accuracy in groups of {STRETCH} emails: {shown[0].min():.0%} to "
                    f"{shown[0].max():.0%} with retraining, and {shown[1].min():.0%} to {shown[1].max():.0%} "
                    "without it."
                ),
            },
            axes={"running.y": AxisState(span)},
        )

    def _fits(self) -> Table:
        plan = schedule(self.every, self.memory)
        made = [fit for fit in plan if fit.made < self.arrived]
        pitch = 1 / max(len(plan), 6)
        top = 1 - pitch * np.arange(len(made))
        return {
            "oldest": [fit.oldest for fit in made],
            "made": [fit.made for fit in made],
            "replaced": [min(fit.replaced, self.arrived) for fit in made],
            "y0": top - 0.75 * pitch,
            "y1": top,
            "note": [
                f"Trains on emails {fit.oldest + 1:,} to {fit.made:,}, and is used until {fit.replaced:,}"
                for fit in made
            ],
        }
