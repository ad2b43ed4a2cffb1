"""Finding a formula that reproduces a numeric target from a few columns, to within rounding."""

import math
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from splitlab.auditing import thresholds
from splitlab.auditing.rounding import step_of
from splitlab.tables.arrays import Floats, Ints
from splitlab.tables.identifiers import name_words
from splitlab.tables.targets import SURELY_CLASSES

MOST_TERMS, MOST_FITTED_TERMS, MOST_COLUMNS = 12, 4, 100
SPARE_ROWS = 8
STEADIEST = 1e-4
UNROUNDED = 1e-9
# With fewer values, a column's steps are its meaning and not its rounding.
FEWEST_ROUNDED_VALUES = 15
LOG_BASES = (np.e, 10, 2)
_DERIVED_NAME = re.compile(
    r"\b(per|rate|ratio|share|pct|percent|percentage|avg|average|mean|density|margin|diff|difference|change|"
    r"delta|growth|return)\b"
)


@dataclass(frozen=True, eq=False)
class Formula:
    columns: tuple[str, ...]
    relation: str
    """Completes "The target ... these columns"."""
    values: Floats
    """What the formula gives for each row, on the scale that it was found on."""
    misfit: float = 0
    derived: str | None = None
    """The column whose digits show that it was worked out from the target and the rest."""
    added: tuple[str, ...] = ()
    """The columns with which the target rises."""
    exceptions: str = ""
    """How often it fails, as the end of that sentence."""

    def culprits(self, innocent: Collection[str]) -> tuple[str, ...]:
        """The column that holds the target, where anything tells it from its partners. Else all of them."""
        suspects = [name for name in self.columns if name not in innocent] or list(self.columns)
        by_name = [name for name in suspects if _DERIVED_NAME.search(name_words(name)) or {*"/%"} & {*name}]
        for chosen in (by_name, [self.derived], self.added):
            if len(chosen) == 1 and chosen[0] in suspects:
                return (str(chosen[0]),)
        return tuple(suspects)


@dataclass(frozen=True, eq=False)
class _Scale:
    """The columns and the target on a scale where the formula would be linear, with their rounding errors."""

    terms: Floats
    slack: Floats
    owners: list[str]
    target: Floats
    target_slack: Floats
    multiplies: bool


def unsteadiness(y: Floats, orders: list[Ints]) -> float:
    """The target's step from one row to the next, in the order where it is least, as a share of its spread.

    A formula must beat that step, or yesterday's price would pass for a copy of today's.
    """
    steps = [_spread(np.diff(y[order])) / _spread(y) for order in orders]
    return float(np.clip(min(steps, default=1), STEADIEST, 1))


def find_formula(numbers: pd.DataFrame, y: Floats, step: float) -> Formula | None:
    """The shortest formula there is. `step` is the target's `unsteadiness`."""
    if numbers.empty or len(y) < SPARE_ROWS or not np.ptp(y):
        return None
    ranks = pd.Series(y).rank().to_numpy()
    closeness = pd.Series(
        np.abs(_standard(numbers.rank().to_numpy()).T @ _standard(ranks)) / len(y), numbers.columns
    )
    closest = closeness.nlargest(MOST_COLUMNS)
    for name in closest.index[closest > 0.5]:
        if formula := _alone(numbers[name], y, step):
            return formula
    numbers = numbers.loc[:, numbers.columns.isin(closest.index[: len(y) - SPARE_ROWS])]
    found = [each for scale in _scales(numbers, y) if (each := _on_scale(scale, numbers, step))]
    return min(found, key=lambda formula: (len(formula.columns), formula.misfit), default=None)


def _alone(column: pd.Series, y: Floats, step: float) -> Formula | None:
    filled, name = column.notna().to_numpy(), str(column.name)
    if filled.mean() < 0.5 or filled.sum() < SPARE_ROWS:
        return None
    values, target = column[filled], pd.Series(y[filled])
    weights, residuals, misfit = _fit(values.to_numpy()[:, None], y[filled])
    if misfit <= thresholds.COPY_MISFIT * step and np.allclose(weights, 1, atol=0.02):
        return Formula(
            (name,), "is a copy of", column.to_numpy(), exceptions=_exceptions(residuals, y[filled])
        )
    # Any two columns that only ever grow have the same ranks.
    in_order = target.is_monotonic_increasing or target.is_monotonic_decreasing
    if len(values) >= 50 and step > thresholds.FITTED_MISFIT and not in_order:
        misfit = min(misfit, _fit(values.rank().to_numpy()[:, None], target.rank().to_numpy())[2])
    return (
        Formula((name,), "can be read off", column.to_numpy())
        if misfit <= thresholds.FITTED_MISFIT * step
        else None
    )


def _scales(numbers: pd.DataFrame, y: Floats) -> Iterator[_Scale]:
    raw, names = numbers.to_numpy(float), [str(name) for name in numbers]
    steps = (
        np.array([step_of(column) for column in raw.T])
        * (numbers.nunique() >= FEWEST_ROUNDED_VALUES).to_numpy()
    )
    slack = np.broadcast_to(steps / 2, raw.shape)
    y_slack = np.full(len(y), step_of(y) / 2 * (len(np.unique(y)) >= FEWEST_ROUNDED_VALUES))
    logs = _logarithms(raw, slack, names)
    plain = raw, slack, names

    yield _Scale(*plain, y, y_slack, multiplies=False)
    if np.isnan(raw).any():
        yield _Scale(np.nan_to_num(raw), slack, names, y, y_slack, multiplies=False)
    if len(np.unique(y)) <= 2:
        return
    if np.mean(y > 0) > 0.5:
        sizes = np.where(y > 0, y, np.nan)
        yield _Scale(*logs, np.log(sizes), y_slack / sizes, multiplies=True)
        yield _Scale(*plain, np.log(sizes), y_slack / sizes, multiplies=True)
    lowest, highest = np.nanmin(raw, axis=0), np.nanmax(raw, axis=0)
    sizes = np.where(y != 0, np.abs(y), np.nan)
    if y.min() < 0:
        # A loss has a negative margin: the signs cancel.
        yield _Scale(*_logarithms(np.abs(raw), slack, names), np.log(sizes), y_slack / sizes, multiplies=True)
    # A change of -0.03 multiplies as 0.97 does, and a discount of 0.2 as 0.8. A count gets 1 added, to
    # keep from dividing by 0.
    for factors in (
        raw + ((lowest > -1) & (lowest < 0)),
        np.where((lowest >= 0) & (highest < 1), 1 - raw, raw),
        raw + ((lowest >= 0) & ~(raw % 1 > 0).any(axis=0)),
    ):
        if not np.array_equal(factors, raw, equal_nan=True):
            yield _Scale(*_logarithms(factors, slack, names), np.log(sizes), y_slack / sizes, multiplies=True)
    if np.abs(y).max() < 40:
        # The target may be a logarithm itself, and so may some of the columns.
        yield _Scale(*logs, y, y_slack, multiplies=True)
        if y.min() >= 0:
            sizes = np.where(y > 0, np.expm1(y), np.nan)
            yield _Scale(*logs, np.log(sizes), y_slack * (1 + 1 / sizes), multiplies=True)
        yield _Scale(
            np.hstack([raw, logs[0]]), np.hstack([slack, logs[1]]), names + logs[2], y, y_slack, True
        )
        for base in LOG_BASES[:2]:
            # Else the largest few rows would be all that a formula has to fit.
            if base ** (y.max() - np.quantile(y, 0.95)) <= thresholds.LONGEST_TAIL:
                yield _Scale(*plain, base**y, y_slack * np.log(base) * base**y, multiplies=False)


def _logarithms(factors: Floats, slack: Floats, names: list[str]) -> tuple[Floats, Floats, list[str]]:
    positive = np.mean(factors <= 0, axis=0) < 0.3
    factors = np.where(factors > 0, factors, np.nan)[:, positive]
    return (
        np.log(factors),
        slack[:, positive] / factors,
        [name for name, kept in zip(names, positive, strict=True) if kept],
    )


def _on_scale(scale: _Scale, numbers: pd.DataFrame, step: float) -> Formula | None:
    known = np.isfinite(scale.target)
    # Empty cells are taken as average, which blurs a long sum. Whole rows show it, where there are enough.
    complete = known & np.isfinite(scale.terms).all(axis=1)
    enough = max(scale.terms.shape[1] + SPARE_ROWS, known.sum() / 2) <= complete.sum() < known.sum()
    searched = (known, complete) if enough else (known,)
    for chosen in (each for at in searched for each in _likeliest_terms(scale.terms[at], scale.target[at])):
        terms, owners = scale.terms[:, chosen], [scale.owners[at] for at in chosen]
        rows = known & np.isfinite(terms).all(axis=1)
        if rows.sum() < max(len(chosen) + SPARE_ROWS, 0.3 * len(rows)):
            continue
        weights, residuals, misfit = _fit(terms[rows], scale.target[rows])
        exact = _made_whole(weights, scale.multiplies)
        if whole := exact is not None:
            # Fitted weights are a little off, which would blur the column whose rounding is to be seen.
            errors = scale.target[rows] - terms[rows] @ exact
            residuals = min(
                residuals, np.abs(errors - np.median(errors)), key=lambda each: np.quantile(each, 0.25)
            )
        slack = np.column_stack([scale.slack[rows][:, chosen] * np.abs(weights), scale.target_slack[rows]])
        rounded = _within(residuals, slack[:, :-1].max(axis=1) + slack[:, -1])
        if whole:
            allowed = thresholds.ROUNDED_MISFIT if rounded else thresholds.SUM_MISFIT
        elif len(chosen) <= MOST_FITTED_TERMS:
            allowed = thresholds.SUM_MISFIT if rounded else thresholds.FITTED_MISFIT
        else:
            continue
        if misfit > allowed * step:
            continue
        summed = not scale.multiplies and np.allclose(weights, 1, atol=0.02)
        relations = (
            ("a power law of", "a product or ratio of")
            if scale.multiplies
            else ("a linear formula of", "a sum or difference of")
        )
        derived = None if summed else _derived(residuals, slack)
        return Formula(
            tuple(name for name in numbers if name in owners),
            f"is {'the sum of' if summed else relations[whole]}",
            np.where(
                rows,
                np.exp(terms @ weights)
                if scale.multiplies and np.nanmax(np.abs(terms @ weights)) < 100
                else terms @ weights,
                np.nan,
            ),
            misfit,
            None if derived is None else owners[derived],
            tuple(name for name, weight in zip(owners, weights, strict=True) if weight > 0),
            _exceptions(residuals, scale.target[rows]),
        )
    return None


def _made_whole(weights: Floats, multiplies: bool) -> Floats | None:
    """The simple weights that these are near: a difference's 1 and -1, a mean's thirds, a square's 2."""
    units = [1 / np.log(base) for base in LOG_BASES] if multiplies else [1, 1 / len(weights)]
    for unit in units:
        whole = np.sign(weights) * np.round(np.abs(weights) / unit).clip(1, 3 if multiplies else len(weights))
        if np.allclose(weights / unit, whole, atol=0.02, rtol=0):
            return whole * unit
    return None


def _within(residuals: Floats, slack: Floats) -> bool:
    # The fitted weights add a small error of their own.
    return bool(np.mean(residuals <= 1.25 * slack + 1e-12) >= 1 - 2 * thresholds.STRAY_ROWS)


def _derived(residuals: Floats, slack: Floats) -> int | None:
    """A column worked out from the rest matches them to its last digit. By chance, only a coarse one would.

    `slack` has a column for each term, and then the target's.
    """
    steps = np.where(
        [_within(residuals, each) and each.any() for each in slack.T], np.median(slack, axis=0), np.inf
    )
    finest, runner_up = np.argsort(steps[:-1])[:2]
    # Columns that were never rounded are all as fine as each other, and as the target.
    steps, margin = np.maximum(steps, UNROUNDED), thresholds.FINER_STEPS
    clear = steps[finest] * margin < steps[runner_up] and steps[finest] < margin * steps[-1]
    # Errors far inside a column's rounding do not come from it.
    clear &= steps[finest] <= max(UNROUNDED, 3 * np.quantile(residuals, 0.8))
    return int(finest) if clear else None


def _likeliest_terms(terms: Floats, y: Floats) -> list[Ints]:
    """The best two columns, the best three, and so on, by dropping the least needed from a full fit."""
    if terms.shape[1] < 2 or len(y) < 2 + SPARE_ROWS:
        return []
    standard, target = _standard(terms), _standard(y)
    inverse = np.linalg.inv(standard.T @ standard / len(y) + 1e-9 * np.eye(terms.shape[1]))
    weights = inverse @ (standard.T @ target) / len(y)
    left, kept, sets = np.mean(np.square(target - standard @ weights)), np.arange(terms.shape[1]), []
    while len(kept) >= 2 and left < 0.5:
        if len(kept) <= MOST_TERMS:
            sets.append(kept)
        needs = np.square(weights) / np.abs(np.diag(inverse))
        least = needs.argmin()
        others, pull = np.arange(len(kept)) != least, inverse[:, least] / inverse[least, least]
        weights, inverse = (
            (weights - pull * weights[least])[others],
            (inverse - np.outer(pull, inverse[least]))[np.ix_(others, others)],
        )
        left, kept = left + needs[least], kept[others]
    return sets[::-1]


def _standard(values: Floats) -> Floats:
    return np.nan_to_num(
        (values - np.nanmean(values, axis=0)) / np.nanstd(values, axis=0), posinf=0, neginf=0
    )


def _fit(terms: Floats, y: Floats) -> tuple[Floats, Floats, float]:
    """Least-squares weights without the strays, each row's error, and their mean over the target's spread."""
    centred = np.column_stack([terms - np.median(terms, axis=0), np.ones(len(y))])
    kept, classes = np.arange(len(y)), _classes(y)
    for _ in range(3):
        weights = np.linalg.lstsq(centred[kept], y[kept])[0]
        residuals = np.abs(centred @ weights - y)
        # The strays must not be a large part of a rare class, or the formula would only fit the common one.
        worst = np.argsort(-residuals, kind="stable")
        earlier = pd.Series(worst).groupby(classes[worst]).cumcount().to_numpy()
        strays = worst[earlier + 1 <= thresholds.STRAY_IN_A_CLASS * np.bincount(classes)[classes[worst]]]
        kept = np.delete(np.arange(len(y)), strays[: int(thresholds.STRAY_ROWS * len(y))])
    spread = _spread(y[kept]) if _worst_class(residuals, y) <= thresholds.STRAY_IN_A_CLASS else 0
    return weights[:-1], residuals, float(residuals[kept].mean() / spread) if spread > 0 else np.inf


def _classes(y: Floats) -> Ints:
    """A quantity has one class, or two if most rows have the same value."""
    codes, values = pd.factorize(y)
    sizes = np.bincount(codes)
    return (
        codes if len(values) <= SURELY_CLASSES else (codes == sizes.argmax()) * int(2 * sizes.max() > len(y))
    )


def _worst_class(residuals: Floats, y: Floats) -> float:
    """The largest share of any class that a formula misses."""
    return float(pd.Series(residuals > y.std() / 2).groupby(_classes(y)).mean().max())


def _exceptions(residuals: Floats, y: Floats) -> str:
    if not (missed := int(np.sum(residuals > y.std() / 2))):
        return ""
    text = f", except in {missed:,} of the {len(y):,} rows that were compared"
    worst = _worst_class(residuals, y)
    return text + f" and at most {math.ceil(100 * worst)}% of any class" * (worst > missed / len(y))


def _spread(values: Floats) -> float:
    return float(np.abs(values - np.median(values)).mean())
