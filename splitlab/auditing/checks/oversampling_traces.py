"""What oversampling leaves behind where the columns are too few or too coarse to show a line."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import stats
from sklearn.neighbors import NearestNeighbors

from splitlab.auditing import thresholds
from splitlab.auditing.rounding import significant_digits, step_of, written_in
from splitlab.tables.arrays import Floats, Ints

MOST_ASKED, MOST_SEARCHED = 500, 5_000
FEWEST_CROWDING_COLUMNS, FEWEST_REAL = 4, 5


def finer_values(numbers: pd.DataFrame, classes: dict[int, Ints]) -> dict[str, NDArray[np.bool_]]:
    """For each column that has any, the rows with one-off values that another class never takes.

    Interpolation gives 29.85 more digits, and puts fractions into a column of 0 and 1.
    """
    found: dict[str, NDArray[np.bool_]] = {}
    largest = max(map(len, classes.values()))
    controls = [rows[:MOST_SEARCHED] for rows in classes.values() if 2 * len(rows) >= largest]
    for name, column in numbers.items():
        values = column.to_numpy(float)
        control = min((values[rows] for rows in controls), key=lambda each: len(pd.unique(each)))
        odd = _off_the_scale(values, control[np.isfinite(control)])
        if odd.sum() < thresholds.FEWEST_BETWEEN:
            continue
        # A mean that fills empty cells has many digits too, but repeats.
        odd &= ~column.duplicated(keep=False).to_numpy()
        marked = np.zeros(len(values), bool)
        for rows in classes.values():
            fewest = max(thresholds.FEWEST_BETWEEN, thresholds.BETWEEN_SHARE * len(rows))
            if fewest <= odd[rows].sum() <= len(rows) - FEWEST_REAL:
                marked[rows] = odd[rows]
        if marked.any():
            found[str(name)] = marked
    return found


def _off_the_scale(values: Floats, control: Floats) -> NDArray[np.bool_]:
    """Values far finer than the steps of `control`, which are a power of ten unless the column was scaled."""
    if len(control) < thresholds.FEWEST_CONTROL_ROWS or not np.ptp(control):
        return np.zeros(len(values), bool)
    # A column that is written to four significant digits gives its small values more decimals.
    digits = significant_digits(control)
    longer = ~written_in(values, digits) if digits else True
    gaps, rounding = np.diff(np.unique(control)), step_of(control)
    for origin, step in ((0, rounding), (control.min(), gaps.min())):
        off, usual = (
            np.abs((np.abs(each - origin) / step + 0.5) % 1 - 0.5) > 0.01 for each in (values, control)
        )
        off &= longer
        on_steps = usual.mean() <= thresholds.STRAY_ROWS / 2 and step > 1e-9 * np.ptp(control)
        if on_steps and off.any() and step_of(values[off]) <= step / thresholds.FINER_DIGITS:
            return off
    return np.zeros(len(values), bool)


def appended_rows(numbers: pd.DataFrame, y: Ints) -> NDArray[np.bool_]:
    """A last block of each class that hugs the class's earlier rows, where imbalanced-learn puts its own."""
    made, end = np.zeros(len(y), bool), len(y)
    for start in np.flatnonzero(np.diff(y))[::-1] + 1:
        block, earlier = np.arange(start, end), np.flatnonzero(y[:start] == y[start])
        if len(block) < max(thresholds.FEWEST_APPENDED, thresholds.BETWEEN_SHARE * len(earlier)):
            break
        asked = block[:: 1 + len(block) // MOST_ASKED]
        points = _points(numbers.iloc[np.concatenate([asked, earlier])])
        if made[y == y[start]].any() or not any(_hugs(*np.split(each, [len(asked)])) for each in points):
            break
        made[block], end = True, start
    return made


def _hugs(block: Floats, earlier: Floats) -> bool:
    """Whether the block's rows are far nearer to earlier rows than those are to each other."""
    rows, earlier = len(earlier), np.unique(earlier, axis=0)
    # Where real rows coincide anyway, being close to one shows nothing.
    if len(earlier) < max(FEWEST_REAL, thresholds.DISTINCT_ROWS * rows):
        return False
    search = NearestNeighbors(algorithm="brute").fit(earlier)
    near, usual = (
        search.kneighbors(each[:: 1 + len(each) // MOST_ASKED], rank)[0][:, -1]
        for each, rank in ((block, 1), (earlier, 2))
    )
    # Rows that were only repeated are for the check on copies.
    return bool(
        np.mean(near <= 1e-4 * np.median(usual)) < 0.9
        and np.median(near) <= thresholds.HUGGING * np.median(usual)
        and stats.mannwhitneyu(near, usual, alternative="less").pvalue <= thresholds.BY_LUCK
    )


def crowding(numbers: pd.DataFrame, rows: Ints, control: Ints) -> float:
    """How near a class's rows are to each other for its spread, as a share of the same in `control`."""
    if np.sum(numbers.std() > 0) < FEWEST_CROWDING_COLUMNS:
        return 1
    rows, control = rows[:MOST_SEARCHED], control[:MOST_SEARCHED]
    points = _points(numbers.iloc[np.concatenate([rows, control])])[0]
    both = [pd.DataFrame(each).drop_duplicates().to_numpy() for each in np.split(points, [len(rows)])]
    if (size := min(map(len, both))) < thresholds.FEWEST_CONTROL_ROWS:
        return 1
    nearness = []
    for each in both:
        distances = (
            NearestNeighbors(algorithm="brute").fit(each[:size]).kneighbors(each[:size][:MOST_ASKED], 2)[0]
        )
        nearness.append(np.mean(distances[:, 1]) / np.sqrt(each.var(axis=0).sum()))
    return float(nearness[0] / nearness[1])


def _points(numbers: pd.DataFrame) -> tuple[Floats, Floats]:
    """Scaled and as they are: the oversampler chose neighbours on one or the other."""
    centred = (numbers - numbers.mean()).fillna(0).to_numpy(float)
    spread = centred.std(axis=0)
    return np.nan_to_num(centred / np.where(spread > 0, spread, 1)), np.nan_to_num(centred)
