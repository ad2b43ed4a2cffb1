"""Which test rows of this table leak, under a random, a grouped and a forward split."""

import math
from typing import TYPE_CHECKING

import numpy as np

from splitlab.course.frame import AxisState, ControlState, Frame, Readout, fitted_axis, rows
from splitlab.course.knobs import choice, reshuffle
from splitlab.course.piles import PITCH, Pile, pile_tables
from splitlab.errors import NotMeasurable
from splitlab.phrases import count, listing, quote, shorten

from . import grid, view
from .common import WAITING, OnTable, model_choice
from .meanings import MODEL_MEANINGS

if TYPE_CHECKING:
    from splitlab.exploring.leakage import Comparison, OneSplit

SPLITS = {"random": "Random", "grouped": "Grouped", "forward": "By time"}
PLURALS = {"random": "random splits", "grouped": "grouped splits", "forward": "splits by time"}
LINEAR = ("linear regression", "logistic regression")
GUESS = "Group and time columns"
LIKELY = {"first": "The first guess", "second": "The second guess", "third": "The third guess"}


class SplitLeaks(OnTable):
    scene, title = "leak", "Leaking rows"
    figures = (view.GRID, view.SPLITS)
    readout_names = (
        *("leaked_rows", "test_rows", "random_score", "honest_score", "leak_gain", "dummy_score"),
        *("rule_score"),
    )

    split = choice(SPLITS, label="Split")
    likely_role = choice({"none": "As named"} | LIKELY, label=GUESS)
    model = model_choice("forest", export=["linear", "memoriser"])
    seed = reshuffle(export=range(10))

    @property
    def likely(self) -> int | None:
        return dict(zip(LIKELY, range(len(self.dataset.likely)), strict=False)).get(self.likely_role)

    def control_states(self) -> dict[str, ControlState]:
        whole = self.dataset.whole
        named = listing(shorten(each.column, 24) for each in (*whole.groups, whole.times) if each)
        options = {"none": f"Only {named}" if named else "None"} | {
            key: "Also " * bool(named) + shorten(role.column, 24)
            for key, role in zip(LIKELY, self.dataset.likely, strict=False)
        }
        return super().control_states() | {"likely_role": ControlState(options=options)}

    def phrases(self) -> dict[str, str]:
        from splitlab.exploring.leakage import whole_structure

        return super().phrases() | {
            "cards": grid.cards_in_words(whole_structure(self.dataset, self.likely)),
            "model_meaning": MODEL_MEANINGS[self.model],
            "standing": "",
        }

    def measure(self) -> Frame:
        from splitlab.exploring.leakage import compare, one_split

        self._require_a_time()
        data = self.dataset
        split, found = (
            one_split(data, self.likely, self.split, self.seed),
            compare(data, self.likely, self.model),
        )
        means = {kind: scores.mean() if len(scores) else None for kind, scores in found.scores.items()}
        random, honest = means["random"], means[found.honest]
        leaked, tested = int(split.leaking.sum()), int(np.sum(grid.TONES[split.sides] == "test"))
        piles = {
            kind: Pile(
                SPLITS[kind] + (f": {self.words(scores.mean())}" if len(scores) else ""),
                scores,
                "honest" if kind == found.honest != "random" else "test",
                expected=40,
            )
            for kind, scores in found.scores.items()
        }
        rule_name, rule_scores = found.rule or ("", np.empty(0))
        rule = rule_scores.mean() if len(rule_scores) else None
        standing, is_warning = self._standing(found)
        named = (("Baseline", found.dummy, "muted"), ("Simple rule", rule, "ink"))
        baselines = [
            (name, value, tone) for name, value, tone in named if value is not None and math.isfinite(value)
        ]
        scores = [*np.concatenate(list(found.scores.values())), *(value for _, value, _ in baselines)]
        axis, table = fitted_axis(scores, data.format, self.axis_label), grid.tiles(split, data.shows_cells)
        assert axis.range
        one_kind = len(piles) == 1
        return Frame(
            tables={
                "grid": table,
                **pile_tables(piles, axis.range, data.format),
                "baselines": rows(("name", "x", "tone"), *baselines),
            },
            readouts={
                "leaked_rows": Readout(
                    leaked, f"of {tested:,} test rows leak", ",.0f", "leak" if leaked else "honest"
                ),
                "test_rows": Readout(tested, format=",.0f"),
                "random_score": self.score(random, "Random splits", "test"),
                "honest_score": self.score(
                    honest, "" if one_kind else PLURALS[found.honest].capitalize(), "honest"
                ),
                "leak_gain": self.shown_gain(random, honest),
                "dummy_score": self.score(found.dummy, "Baseline", "muted"),
                "rule_score": self.score(
                    rule, f"Simple rule: {'a linear model' if rule_name in LINEAR else rule_name}"
                ),
                "standing": Readout(standing),
            },
            verdict=" ".join(
                filter(
                    None,
                    [
                        self._on_the_rows(split),
                        self._on_the_scores(found),
                        standing * is_warning,
                        self._offer(),
                    ],
                )
            ),
            descriptions={
                "grid": f"{len(table['text'])} of the {count(len(split.sides), 'row')}. "
                f"Of all {count(tested, 'test row')}, {leaked:,} leak.",
                "splits": " ".join(
                    [*(f"{pile.name}." for pile in piles.values())]
                    + [f"{name}: {self.words(value)}." for name, value, _ in baselines]
                ),
            },
            axes={"splits.x": axis, "splits.y": AxisState((-0.14 - PITCH * (len(piles) - 1), 1.2))},
        )

    def _on_the_rows(self, split: "OneSplit") -> str:
        structure = split.structure
        reasons = [why for cause, why in grid.causes(structure).items() if np.any(split.leaks.get(cause, ()))]
        if reasons:
            return f"A test row leaks here when {listing(reasons, 'or')}."
        if structure.honest_split == "random" and not structure.groups:
            return "Nothing leaks through this split: no row has a copy, and no group or time is named."
        return "No test row leaks in this split."

    def _on_the_scores(self, found: "Comparison") -> str:
        random, honest = found.scores["random"], found.scores[found.honest]
        if found.honest == "random":
            return ""
        if min(len(random), len(honest)) < 2:
            return WAITING if found.unfinished else "Too few splits have a score to compare them."
        gain, kind = self.shown_gain(random.mean(), honest.mean()).text, PLURALS[found.honest]
        if self.words(random.mean()) == self.words(honest.mean()):
            return f"Random splits and {kind} give the same score."
        looks = f"{gain[1:]} worse" if gain.startswith("−") else f"{gain} better"
        doubt = "" if found.gap_is_clear else ", but chance could explain that much"
        return f"Random splits make the model look {looks} than {kind} do{doubt}."

    def _standing(self, found: "Comparison") -> tuple[str, bool]:
        """Whether the model beats the baseline and the simple rule, and whether that is bad news."""
        honest, start = found.scores[found.honest], f"On {PLURALS[found.honest]},"
        if found.unfinished or found.dummy is None or not found.rule or not len(honest):
            return "", False
        if self.gain(honest.mean(), found.dummy) <= 0:
            return f"{start} the model does no better than the baseline.", True
        rule = found.rule[1]
        if len(rule) and self.gain(honest.mean(), rule.mean()) > 0 and self.is_clearly_better(honest, rule):
            return f"{start} the model beats both.", False
        if len(rule) and self.gain(rule.mean(), honest.mean()) > 0 and self.is_clearly_better(rule, honest):
            return f"{start} the simple rule does better than the model.", True
        return f"{start} the model beats the baseline, but it does not clearly beat the simple rule.", False

    def _require_a_time(self) -> None:
        from splitlab.exploring.leakage import whole_structure
        from splitlab.exploring.structure import Times

        times = [each.column for each in self.dataset.likely if isinstance(each, Times)]
        if self.split == "forward" and times and not whole_structure(self.dataset, self.likely).times:
            raise NotMeasurable(
                f"A split by time needs a time column. Choose {quote(times[0])} under “{GUESS}”."
            )

    def _offer(self) -> str:
        from splitlab.exploring.structure import Times

        data = self.dataset
        if self.likely is not None or not data.likely or data.whole.groups or data.whole.times:
            return ""
        kind = "time" if isinstance(data.likely[0], Times) else "group"
        return f"But {quote(data.likely[0].column)} looks like a {kind}. Choose it under “{GUESS}”."
