"""A decision tree at one depth: its groups, the order in which it puts tickets, and its scores."""

from typing import Any

import numpy as np

from simulations.numerics.caching import cached
from simulations.tickets.history import CATEGORIES, COLUMNS, TRAIN, VALIDATION
from simulations.tickets.tree import DEEPEST, FLAG_AT, QUEUE_PARTS, SLOTS, Growth, grow
from splitlab.course.frame import AxisState, Frame, Readout, Table
from splitlab.course.knobs import choice, new_data, slider
from splitlab.course.layout import upright_bars
from splitlab.course.scenario import Step
from splitlab.phrases import count

from . import view

METRICS = {"average_precision": "Ranking score", "recall": "Recall"}
SETS = {"train": TRAIN, "validation": VALIDATION}
EXPORTED_DATA = range(8)


def depth_slider() -> Any:
    return slider(4, view.DEPTH_STOPS, label="Depth limit", play=True, export=view.DEPTH_STOPS)


def percent(share: float) -> int:
    """As it is printed, so that words never rank two scores that look the same."""
    return int(f"{share:.0%}"[:-1])


class GrowATree(Step):
    needs_scikit_learn = True
    scene, title = "grow", "Decision tree"
    figures = (view.BRANCHES, view.QUEUE, view.CURVES)

    depth = depth_slider()
    metric = choice(METRICS, label="Score")
    data_seed = new_data(export=EXPORTED_DATA)

    def frame(self) -> Frame:
        depth, metric = self.depth, self.metric
        growth, name = grow(self.data_seed), METRICS[metric]
        train, validation = (
            np.array([getattr(each, metric) for each in growth.tree[side]]) for side in SETS.values()
        )
        rule_train, rule = (getattr(growth.rule[side], metric) for side in SETS.values())
        drawn = int(np.searchsorted(view.LEVELS, depth, side="right"))
        best = int(validation[1:].argmax()) + 1
        groups = count(growth.leaves[depth], "group")
        curves = {"x": np.arange(1, DEEPEST + 1), "train": train[1:], "validation": validation[1:]}
        front = growth.queue[:, depth, 0]
        return Frame(
            tables={
                **_branches(self.data_seed),
                "not_grown": {"x0": 0, "x1": SLOTS, "y0": drawn - 0.5, "y1": len(view.LEVELS) - 0.5},
                "last_level": {"x0": 0, "x1": SLOTS, "y0": drawn - 1.5, "y1": drawn - 0.5},
                "queue": _queue(growth, depth),
                "curves": curves,
                "so_far": {column: values[:depth] for column, values in curves.items()},
                "now": {"x": depth, "y": [train[depth], validation[depth]], "tone": list(SETS)},
            },
            readouts={
                "leaves": Readout(growth.leaves[depth], "Final groups", ",.0f"),
                "group_size": Readout(
                    growth.rows[TRAIN] / growth.leaves[depth], "Tickets in a group, on average", ",.0f"
                ),
                "train_score": Readout(train[depth], f"{name} on training", ".0%", "train"),
                "validation_score": Readout(validation[depth], f"{name} on validation", ".0%", "validation"),
                "train_tickets": Readout(growth.rows[TRAIN], format=",.0f"),
                "best_depth": Readout(best, format=".0f"),
                "rule_train_score": Readout(rule_train, format=".0%"),
                "rule_validation_score": Readout(rule, format=".0%"),
                "random_order": Readout(growth.escalated[VALIDATION] / growth.rows[VALIDATION], format=".0%"),
                "flag_at": Readout(FLAG_AT, format=".0%"),
            },
            verdict=(
                f"{'Fully grown' if depth >= growth.full_depth else f'At depth {depth}'}, the tree scores "
                f"{train[depth]:.0%} on its training tickets and {validation[depth]:.0%} on validation."
                + _meaning(growth, metric, depth, train, validation)
            ),
            descriptions={
                "branches": f"Each question divides the training tickets further. "
                f"At depth {depth} they fall into {groups}.",
                "queue": f"Of the tenth of tickets with the highest predicted risk, {front[TRAIN]:.0%} "
                f"escalated in training and {front[VALIDATION]:.0%} in validation.",
                "curves": (
                    f"{name} on training goes from {train[1]:.0%} at depth 1 to {train[-1]:.0%} when fully "
                    f"grown. On validation it peaks at {validation[best]:.0%} at depth {best}, "
                    f"and ends at {validation[-1]:.0%}."
                ),
            },
            axes={"curves.y": AxisState(label=name)},
        )


def _meaning(growth: Growth, metric: str, depth: int, train: np.ndarray, validation: np.ndarray) -> str:
    if percent(validation[depth]) > percent(train[depth]):
        usual, lately = (growth.escalated[side] / growth.rows[side] for side in SETS.values())
        if metric == "average_precision" and lately > usual:
            return " More of the validation tickets escalate, which tends to raise this score."
        return " A small set can score higher by luck."
    best = int(validation[1 : depth + 1].argmax()) + 1
    if metric == "average_precision" and percent(validation[best]) > percent(validation[depth]):
        return f" A simpler tree, of depth {best}, scores {validation[best]:.0%} on validation."
    return ""


def _queue(growth: Growth, depth: int) -> Table:
    middles = np.concatenate([np.arange(QUEUE_PARTS) + offset for offset in (0.29, 0.71)])
    rates, tones = growth.queue[:, depth].ravel().round(3), np.repeat(list(SETS), QUEUE_PARTS)
    return {
        **upright_bars(middles, rates, 0.42),
        "tone": tones,
        "note": [
            f"In {view.WORDS[tone]}, {rate:.0%} of this part escalated"
            for tone, rate in zip(tones, rates, strict=True)
        ],
    }


@cached
def _branches(data_seed: int) -> dict[str, Table]:
    growth = grow(data_seed)
    level, start = np.nonzero(np.diff(growth.slot_node[view.LEVELS], prepend=-1))
    following = np.roll(start, -1)
    rates = growth.slot_rate[view.LEVELS][level, start]
    cut = start[level == 1][-1]
    return {
        "branches": {
            "x0": start,
            "x1": np.where(following > 0, following, SLOTS),
            "y0": level - 0.5,
            "y1": level + 0.5,
            "rate": rates.round(2),
            "note": [f"{rate:.0%} of this group escalated" for rate in rates],
        },
        "questions": {
            "x": [0.5, 0.5, cut + 6],
            "y": [0, 1, 1],
            "text": [f"all {growth.rows[TRAIN]:,} training tickets", *_first_answers(growth)],
        },
    }


def _first_answers(growth: Growth) -> tuple[str, str]:
    column, threshold = growth.first_question
    if column >= len(CATEGORIES):
        return f"{COLUMNS[column]} ≤ {threshold:.0f}", "more"
    names, cut = list(CATEGORIES[column]), int(threshold) + 1
    return f"{COLUMNS[column]} {', '.join(names[:cut])}", f"{COLUMNS[column]} {' or '.join(names[cut:])}"
