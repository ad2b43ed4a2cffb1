"""Rows that lie on the line between two others of their class.

A row does if one fraction of the way fits every column, to within its rounding. Coarse columns often allow
that by chance, so each match is weighed by how unlikely it is, and a class is compared with the class that
has the fewest: oversampling leaves the largest class alone.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.neighbors import NearestNeighbors

from splitlab.auditing import thresholds
from splitlab.auditing.rounding import step_of
from splitlab.tables.arrays import Floats, Ints

MOST_COLUMNS, FEWEST_VALUES = 30, 5
PROBES, NEAR, FAR, CHUNK = 150, 12, 200, 500
MOST_DISTANCES, MOST_SORTED = 3e8, 200_000


@dataclass(frozen=True, eq=False)
class Between:
    made: NDArray[np.bool_]
    ends: Ints
    """The two rows that each `made` row lies between."""
    searched: NDArray[np.bool_]
    """Every row, unless a class was too large: then the same share of every class."""


def rows_between(numbers: pd.DataFrame, classes: dict[int, Ints]) -> Between | None:
    """`classes` holds each class's rows, in random order."""
    sample = numbers.iloc[:: 1 + len(numbers) // 5000]
    variety = sample.loc[:, sample.isna().mean() < 0.05].nunique()
    names = variety[variety >= FEWEST_VALUES].nlargest(MOST_COLUMNS).index
    if len(names) < 2:
        return None
    space = _Space(numbers[names].to_numpy(float))
    filled = np.asarray(np.isfinite(space.values).all(axis=1))
    members = {
        code: each
        for code, rows in classes.items()
        if len(each := rows[filled[rows]]) >= 2 * thresholds.FEWEST_BETWEEN
    }
    probed = {code: space.between(each[:PROBES], each)[0] for code, each in members.items()}
    needed = {
        code: bars
        for code, each in members.items()
        if (bars := _evidence_needed(code, members, probed)) and _fragile(space, each, probed[code], bars[0])
    }
    if not needed:
        return None
    affordable = MOST_DISTANCES / sum(len(members[code]) ** 2 for code in needed)
    searched = np.random.default_rng(0).random(len(numbers)) < affordable
    made, ends = np.zeros(len(numbers), bool), np.zeros((len(numbers), 2), np.intp)
    for code, (bar, by_chance) in needed.items():
        asked = members[code][searched[members[code]]]
        evidence, ends[asked] = space.between(asked, members[code])
        made[asked] = evidence >= bar
        # A row made close to its parent shows little, and shows it best with the other made-up rows gone.
        rest, others = asked[~made[asked]], members[code][~made[members[code]]]
        if len(rest) > 2:
            evidence, ends[rest] = space.between(rest, others)
            made[rest] = evidence >= max(thresholds.FURTHER_EVIDENCE, by_chance)
    return Between(made, ends, searched) if made.sum() >= thresholds.FEWEST_BETWEEN else None


def _evidence_needed(
    code: int, members: dict[int, Ints], probed: dict[int, Floats]
) -> tuple[float, float] | None:
    """What a row of this class must show, and what chance shows. None if the class has no more than that."""
    controls = [
        probed[other] for other in members if other != code and 2 * len(members[other]) >= len(members[code])
    ]
    if not controls:
        return None
    control = min(controls, key=np.mean)
    by_chance = float(np.quantile(control, 0.98)) + 1e-9
    bar = max(thresholds.BETWEEN_EVIDENCE, by_chance)
    usual, here = np.mean(control >= bar), np.mean(probed[code] >= bar)
    still_rare = len(members[code]) < thresholds.STILL_RARE * max(map(len, members.values()))
    fewest = thresholds.BETWEEN_SHARE_IF_RARE if still_rare else thresholds.BETWEEN_SHARE
    stands_out = here >= max(fewest, thresholds.BETWEEN_CONTRAST * usual)
    return (bar, by_chance) if stands_out else None


def _fragile(space: "_Space", rows: Ints, evidence: Floats, bar: float) -> bool:
    """Whether a nudge spoils the matches. One that came by chance is as likely to be found again."""
    nudged = space.between(rows[:PROBES], rows, nudged=True)[0]
    return bool(np.mean(evidence >= bar) >= thresholds.NUDGED_CONTRAST * np.mean(nudged >= bar))


class _Space:
    def __init__(self, values: Floats) -> None:
        self.values, self.sorted = values, np.sort(values[:: 1 + len(values) // MOST_SORTED], axis=0)
        self.centre, self.spread, largest = np.transpose(
            [(np.nanmean(each), np.nanstd(each), np.nanmax(np.abs(each))) for each in values.T]
        )
        floor = np.maximum(1e-4 * self.spread, 2e-6 * largest)
        self.slack = np.maximum([step_of(column) for column in values.T], floor) * 0.999

    def between(self, asked: Ints, among: Ints, *, nudged: bool = False) -> tuple[Floats, Ints]:
        """For each row asked about, the log odds against chance of its best pair of ends, and that pair."""
        evidence, ends = np.zeros(len(asked)), np.zeros((len(asked), 2), np.intp)
        points = self.values[asked]
        if nudged:
            finest = np.argsort(self.slack / self.spread)[:2]
            points[:, finest] += (
                np.random.default_rng(0).choice([-4, 4], (len(asked), 2)) * self.slack[finest]
            )
        # The oversampler chose neighbours either before or after scaling.
        for scale in (self.spread, 1)[: 1 + (len(among) > FAR and self.spread.max() > 3 * self.spread.min())]:
            search = NearestNeighbors(n_neighbors=min(FAR, len(among)), algorithm="brute")
            search.fit(self._scaled(among, scale))
            for at in range(0, len(asked), CHUNK):
                some = points[at : at + CHUNK]
                found, pair = self._best_pair(some, among[search.kneighbors((some - self.centre) / scale)[1]])
                better = np.flatnonzero(found > evidence[at : at + CHUNK])
                evidence[at + better], ends[at + better] = found[better], pair[better]
        return evidence, ends

    def _scaled(self, rows: Ints, scale: Floats | int) -> Floats:
        points = self.values[rows]
        points -= self.centre
        points /= scale
        return points

    def _best_pair(self, points: Floats, neighbours: Ints) -> tuple[Floats, Ints]:
        each = np.arange(len(points))[:, None]
        arms = self.values[neighbours] - points[:, None]
        directions = np.where((np.abs(arms) > self.slack).any(axis=2, keepdims=True), arms, 0)
        directions /= np.maximum(5 * self.slack, 0.1 * self.spread)
        directions /= np.linalg.norm(directions, axis=2, keepdims=True) + 1e-300
        opposite = (directions[:, :NEAR] @ directions.transpose(0, 2, 1)).argmin(axis=2)
        near, far = arms[:, :NEAR], arms[each, opposite]
        # The fractions of the way from one end to the other that each column allows.
        way = np.where(far == near, 1e-300, far - near)
        limits = np.sort([(-near - self.slack) / way, (-near + self.slack) / way], axis=0)
        fits = limits[0].max(axis=2).clip(0) <= limits[1].min(axis=2).clip(max=1)
        row, pair = np.nonzero(fits)
        evidence = np.zeros(fits.shape)
        evidence[row, pair] = self._odds(points[row], near[row, pair], far[row, pair])
        best = evidence.argmax(axis=1)[:, None]
        return evidence.max(axis=1), np.hstack(
            [neighbours[each, best], neighbours[each, opposite[each, best]]]
        )

    def _odds(self, points: Floats, near: Floats, far: Floats) -> Floats:
        """Column by column, how few of the values up to the nearer end are as near as the match had to be."""
        odds, reach = np.empty(points.shape), np.minimum(np.abs(near), np.abs(far))
        for column, (values, slack) in enumerate(zip(self.sorted.T, self.slack, strict=True)):
            point, wide = points[:, column], reach[:, column] + slack
            hits, around = (
                np.searchsorted(values, point + width, "right") - np.searchsorted(values, point - width) - 1
                for width in (slack, wide)
            )
            odds[:, column] = -np.log(np.maximum(slack / wide, hits / np.maximum(around, 1)))
            # A column that repeats another in all three rows, as censored times do, adds nothing.
            repeats = np.all([each[:, :column] == each[:, [column]] for each in (points, near, far)], axis=0)
            odds[repeats.any(axis=1), column] = 0
        # One column is spent on finding the fraction.
        return odds.sum(axis=1) - odds.max(axis=1)
