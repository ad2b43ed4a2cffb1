"""One inbox as tables: a panel per regime with its emails and its rule, over a timeline."""

from string import ascii_uppercase

import numpy as np
from numpy.typing import NDArray

from simulations.dependence.regimes import ROWS, Floats, make_features, make_rules, regime_of_row
from simulations.splits import Indices
from splitlab.course.frame import Table

STRIDE = 10
DRAWN = np.arange(STRIDE // 2, ROWS, STRIDE)
# Heights in the picture, which runs from 0 to 10.
PANELS, LETTERS, CAPTION, STRIP, VOTERS = (3.8, 9.1), 9.55, 3.2, (2.1, 2.7), 1.65
_MARGIN = 4  # emails' worth of space at each side of a panel
_MOST_NAMED = 6  # with more panels, a phone has room for the letter alone
_CORNERS = np.array([[1, 1], [-1, 1], [-1, -1], [1, -1]])
_ARC = np.linspace(0, np.pi, 13)


def letters(count: int, change: float) -> list[str]:
    return [ascii_uppercase[place if change else 0] for place in range(count)]


def edges_of(regimes: int) -> Indices:
    return np.searchsorted(regime_of_row(regimes), np.arange(regimes + 1))


def shapes(spam: NDArray[np.bool_]) -> NDArray[np.str_]:
    return np.where(spam, "triangle", "circle")


def _heading(rules: Floats) -> Floats:
    """The way that spam lies on the page: the rule's own direction in the first two measurements."""
    return rules[..., :2] / np.linalg.norm(rules[..., :2], axis=-1, keepdims=True)


def _turned(heading: Floats) -> Floats:
    return heading[..., ::-1] * [-1, 1]


def _in_panel(points: Floats, left: Indices, right: Indices) -> tuple[Floats, Floats]:
    """From a square that runs from −1 to 1."""
    across, up = (points.T + 1) / 2
    return left + _MARGIN + across * (right - left - 2 * _MARGIN), PANELS[0] + up * (PANELS[1] - PANELS[0])


def emails(features: Floats, rules: Floats, left: Indices, right: Indices) -> Table:
    """Each email seen from where its rule is edge-on, so that the rule is a line with spam on one side."""
    heading = _heading(rules)
    beyond = (features * rules).sum(axis=1) / np.linalg.norm(rules, axis=1)
    along = (features[:, :2] * _turned(heading)).sum(axis=1)
    points = beyond[:, None] * heading + along[:, None] * _turned(heading)
    # Far emails are drawn in towards the centre, which keeps each on its side of the line.
    reach = abs(points).max(axis=1, keepdims=True)
    x, y = _in_panel(0.92 * points * np.tanh(reach / 1.3) / reach, left, right)
    return {"x": x.round(1), "y": y.round(2), "shape": shapes(beyond > 0)}


def panels(rules: Floats, edges: Indices, names: list[str]) -> dict[str, Table]:
    headings, left, right = _heading(rules), edges[:-1], edges[1:]
    ends = _turned(headings) / abs(headings).max(axis=1, keepdims=True)
    (x0, y0), (x1, y1) = _in_panel(ends, left, right), _in_panel(-ends, left, right)
    outline = []
    for heading, end, low, high in zip(headings, ends, left, right, strict=True):
        corners = _CORNERS[np.argsort(-_CORNERS @ heading)[:2]]
        first, second = corners[np.argsort(-corners @ end)]
        # All the spam sides are one shape, joined along the panels' floor by paths of no width.
        floor = [end[0], -1]
        outline.append(_in_panel(np.array([floor, end, first, second, -end, end, floor]), low, high))
    x, y = np.concatenate(outline, axis=1)
    return {
        "panels": {"x0": left + _MARGIN, "x1": right - _MARGIN, "y0": PANELS[0], "y1": PANELS[1]},
        "spam_side": {"x": x.round(1), "y": y.round(2)},
        "rules": {"x0": x0.round(1), "y0": y0.round(2), "x1": x1.round(1), "y1": y1.round(2)},
        "letters": {"x": (left + right) / 2, "y": LETTERS, "text": names},
    }


def strip(rows: Indices, tones: NDArray[np.str_]) -> Table:
    half = 0.4 * STRIDE
    return {"x0": rows - half, "x1": rows + half, "y0": STRIP[0], "y1": STRIP[1], "tone": tones}


def inbox(
    series: int, regimes: int, change: float, data_seed: int, test: NDArray[np.integer]
) -> dict[str, Table]:
    rules, edges = make_rules(regimes, change, data_seed)[:, series], edges_of(regimes)
    regime, tones = regime_of_row(regimes)[DRAWN], np.where(np.isin(DRAWN, test), "test", "train")
    placed = emails(make_features(data_seed)[series, DRAWN], rules[regime], edges[regime], edges[regime + 1])
    names = [f"Rule {each}" if regimes <= _MOST_NAMED else each for each in letters(regimes, change)]
    return {
        **panels(rules, edges, names),
        "emails": {**placed, "tone": tones, "note": notes(DRAWN, placed["shape"])},
        "strip": strip(DRAWN, tones),
    }


def notes(rows: NDArray[np.integer], shape: NDArray[np.str_]) -> list[str]:
    kinds = np.where(shape == "triangle", "spam", "not spam")
    return [f"Email {row + 1:,}: {kind}" for row, kind in zip(rows.tolist(), kinds.tolist(), strict=True)]


def voting(email: int, voters: NDArray[np.integer], spam: NDArray[np.bool_], cut: int) -> dict[str, Table]:
    """An arc under the timeline from one test email to each training email that votes on it."""
    rows, tones = np.array([*voters.tolist(), email]), np.where(voters >= cut, "leak", "muted")
    distance = (email - voters.astype(int))[:, None]
    x = (email - distance * (1 - np.cos(_ARC)) / 2).round(1)
    y = (VOTERS - (0.45 + abs(distance) / ROWS) * np.sin(_ARC)).round(2)
    return {
        "arcs": {
            "x0": x[:, :-1].ravel(),
            "y0": y[:, :-1].ravel(),
            "x1": x[:, 1:].ravel(),
            "y1": y[:, 1:].ravel(),
            "tone": np.repeat(tones, len(_ARC) - 1),
        },
        "voters": {
            "x": rows,
            "y": VOTERS,
            "shape": shapes(spam[rows]),
            "tone": np.where(rows == email, "test", "train"),
            "outline": [*tones, "ink"],
            "note": notes(rows, shapes(spam[rows])),
        },
    }
