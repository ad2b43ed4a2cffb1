"""A decision tree at every depth against the rule "flag priority 1", on tickets split by time."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulations.models.tree_depths import nodes_by_depth
from simulations.numerics.caching import cached
from simulations.splits import Indices
from simulations.tickets.history import TEST, TRAIN, VALIDATION, make_tickets, sides_by_time

DEEPEST = 60
FLAG_AT = 0.25  # a ticket is flagged when at least this share of its leaf escalated
SLOTS = 100
QUEUE_PARTS = 10


@dataclass(frozen=True)
class Scores:
    caught: int
    missed: int
    false_alarms: int
    average_precision: float

    @property
    def recall(self) -> float:
        return self.caught / (self.caught + self.missed)

    @property
    def precision(self) -> float | None:
        flagged = self.caught + self.false_alarms
        return self.caught / flagged if flagged else None


@dataclass(frozen=True)
class Growth:
    """Whatever goes by depth runs from 0 to DEEPEST."""

    rows: tuple[int, ...]  # by set
    escalated: tuple[int, ...]  # by set
    rule: tuple[Scores, ...]  # by set
    tree: tuple[tuple[Scores, ...], ...]  # by set, then depth
    queue: NDArray[np.float64]  # train or validation, depth, part → `rates_along_queue`
    leaves: tuple[int, ...]
    full_depth: int
    first_question: tuple[int, float]  # column, threshold
    # With the training tickets lined up leaf by leaf, the node at each of SLOTS even steps, by depth.
    slot_node: Indices
    slot_rate: NDArray[np.float64]


def _running_totals(risk: NDArray[np.float64], tickets: Any, escalated: Any) -> tuple[Any, Any]:
    """Tickets, and those that escalated, down to each distinct risk."""
    ends = np.flatnonzero(np.append(risk[1:] != risk[:-1], True))
    return np.cumsum(tickets)[ends], np.cumsum(escalated)[ends]


def rates_along_queue(risk: NDArray[np.float64], tickets: Any, escalated: Any) -> NDArray[np.float64]:
    """The share that escalated in each equal part of the queue, riskiest first. Ties share theirs evenly."""
    passed, caught = (np.append(0, each) for each in _running_totals(risk, tickets, escalated))
    cuts = np.linspace(0, passed[-1], QUEUE_PARTS + 1)
    return np.diff(np.interp(cuts, passed, caught)) / np.diff(cuts)


def score_groups(risk: NDArray[np.float64], tickets: Any, escalated: Any) -> Scores:
    """Scores from the counts in groups of tickets that share a predicted risk, highest risk first."""
    flagged, caught = _running_totals(risk, tickets, escalated)
    average_precision = np.diff(caught, prepend=0) @ (caught / np.maximum(flagged, 1)) / caught[-1]
    hits, flags = int(escalated[risk >= FLAG_AT].sum()), int(tickets[risk >= FLAG_AT].sum())
    return Scores(hits, int(caught[-1]) - hits, flags - hits, float(average_precision))


def fit_tree(features: NDArray[np.float64], escalated: NDArray[np.bool_], depth: int = DEEPEST) -> Any:
    from sklearn.tree import DecisionTreeClassifier  # slow to import, and only these scenes need it

    return DecisionTreeClassifier(max_depth=depth, random_state=0).fit(features, escalated)


@cached
def grow(data_seed: int) -> Growth:
    tickets = make_tickets(data_seed)
    sides = sides_by_time(tickets)
    sets = [sides == side for side in (TRAIN, VALIDATION, TEST)]
    tree = fit_tree(tickets.features[sets[TRAIN]], tickets.escalated[sets[TRAIN]]).tree_
    rate, size, full = tree.value[:, 0, 1], tree.n_node_samples, int(tree.max_depth)

    counts = [(size, (rate * size).round())]
    for held in sets[VALIDATION:]:
        nodes = nodes_by_depth(tree, tickets.features[held], full)
        arrived = np.diff(nodes, axis=0, prepend=-1) != 0
        every, escalated = nodes[arrived], nodes[arrived & tickets.escalated[held]]
        counts.append((np.bincount(every, minlength=len(rate)), np.bincount(escalated, minlength=len(rate))))

    level, is_leaf = tree.compute_node_depths() - 1, tree.children_left < 0
    # scikit-learn numbers nodes depth first, so each depth's leaves come out from left to right.
    leaves = [np.flatnonzero((level == depth) | (is_leaf & (level < depth))) for depth in range(full + 1)]
    ranked = [each[np.argsort(-rate[each])] for each in leaves]
    slots = (np.arange(SLOTS) + 0.5) / SLOTS * size[0]
    padded = np.minimum(np.arange(DEEPEST + 1), full)
    slot_node = np.array([each[np.searchsorted(np.cumsum(size[each]), slots)] for each in leaves])[padded]
    scores = [[score_groups(rate[each], every[each], hit[each]) for each in ranked] for every, hit in counts]
    queue = [
        [rates_along_queue(rate[each], every[each], hit[each]) for each in ranked]
        for every, hit in counts[:TEST]
    ]
    return Growth(
        rows=tuple(int(each.sum()) for each in sets),
        escalated=tuple(int(tickets.escalated[each].sum()) for each in sets),
        rule=tuple(_score_rule(tickets.top_priority[each], tickets.escalated[each]) for each in sets),
        tree=tuple(tuple(by_depth[depth] for depth in padded) for by_depth in scores),
        queue=np.array(queue)[:, padded],
        leaves=tuple(len(leaves[depth]) for depth in padded),
        full_depth=full,
        first_question=(int(tree.feature[0]), float(tree.threshold[0])),
        slot_node=slot_node,
        slot_rate=rate[slot_node],
    )


def _score_rule(flagged: NDArray[np.bool_], escalated: NDArray[np.bool_]) -> Scores:
    groups = np.array([flagged, ~flagged])
    return score_groups(np.array([1.0, 0.0]), groups.sum(axis=1), (groups & escalated).sum(axis=1))
