"""Rows that were made up from others of their class, as SMOTE and its kin make them."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from splitlab.auditing import thresholds
from splitlab.auditing.checks.interpolated_rows import rows_between
from splitlab.auditing.checks.oversampling_traces import appended_rows, crowding, finer_values
from splitlab.auditing.checks.rounded_interpolations import rounded_rows
from splitlab.auditing.cv_designs import SplitConstraints
from splitlab.auditing.result import Finding, Shares
from splitlab.auditing.rounding import significant_digits
from splitlab.auditing.sentences import share
from splitlab.auditing.state import AuditState, CheckResult, NotRun, Repair
from splitlab.phrases import count, quote, quoted_list
from splitlab.tables.arrays import Ints

MOST_COLUMNS, MOST_CELLS, MOST_CLASSES = 300, 10_000_000, 30
ADVICE = (
    "Split first, then oversample only the training rows. An imbalanced-learn Pipeline does that in every "
    "fold."
)
ROUNDED = "match another row of their class on every short scale, or a rounded point between two"


def made_up_rows(state: AuditState) -> list[CheckResult]:
    table, profile = state.table, state.profile
    if not table.classes:
        raise NotRun("The target is a number, so it has no classes to oversample.")
    if profile.numbers.shape[1] < 2:
        raise NotRun("It needs two columns of measurements.")
    numbers = profile.numbers.iloc[:, :: 1 + profile.numbers.shape[1] // MOST_COLUMNS]
    sizes, shuffled = np.bincount(table.y), np.random.default_rng(0).permutation(len(table))
    classes = {
        int(code): shuffled[table.y[shuffled] == code]
        for code in np.argsort(-sizes, kind="stable")[:MOST_CLASSES]
    }
    between = rows_between(numbers, classes)
    numbers = numbers.iloc[:, : max(2, MOST_CELLS // len(table))]
    signs = {} if between is None else {"lie on the line between two other rows of their class": between.made}

    finer = finer_values(numbers, classes)
    odd = np.any([np.zeros(len(table), bool), *finer.values()], axis=0)
    # One column alone may just have been measured more finely in one class, but not to the last digit.
    unrounded = any(significant_digits(numbers[name].to_numpy(float)[odd]) is None for name in finer)
    if len(finer) > 1 or (finer and between) or (unrounded and _balanced(sizes)[table.y[odd]].all()):
        signs[f"have in-between values that another class never has, in {quoted_list(finer, most=3)}"] = odd

    first_file = np.searchsorted(table.rows, table.first_test_row or len(table.source))
    appended = np.zeros(len(table), bool)
    appended[:first_file] = appended_rows(numbers, table.y[:first_file])
    if appended.any():
        signs["come in one block at the end, each unusually close to an earlier row of its class"] = appended

    # Finer values and a last block mark rows more exactly.
    rounded = None if len(signs) > bool(between) else rounded_rows(numbers, classes)
    if rounded and rounded.sure:
        signs[ROUNDED] = _beyond_chance(state, rounded.made)
    elif rounded and not between and _balanced(sizes)[table.y[rounded.made]].all():
        return _maybe_rounded(state, _beyond_chance(state, rounded.made))

    if not signs:
        return _crowded_class(state, numbers, classes)
    made = np.any(list(signs.values()), axis=0)
    crossing = profile.held_out.copy()
    searched = np.ones(len(table), bool)
    if between:
        crossing |= between.made & profile.held_out[between.ends].any(axis=1)
        if len(signs) == 1:
            searched = between.searched
    most = max(each.sum() for each in signs.values())
    sign = next(each for each, marked in signs.items() if marked.sum() >= 0.95 * most)
    return [_finding(state, sign, signs[sign].sum(), made, searched, float(crossing[made].mean()))]


def _balanced(sizes: Ints) -> NDArray[np.bool_]:
    """The classes that are as large as the largest, if any other is."""
    level = sizes >= thresholds.BALANCED * sizes.max()
    return level & (level.sum() > 1)


def _beyond_chance(state: AuditState, made: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """On a short scale, some real held-out rows fall among the made-up training rows."""
    train, held_out = state.profile.train, state.profile.held_out
    by_chance = made[held_out].mean() < thresholds.ROUNDED_HELD_OUT * made[train].mean()
    return made & train if by_chance and state.table.sides is not None else made


def _real_rows(real: NDArray[np.bool_]) -> Repair:
    return Repair("without the rows that look made up", rules=SplitConstraints(real=real))


def _maybe_rounded(state: AuditState, made: NDArray[np.bool_]) -> list[CheckResult]:
    exact = state.profile.copies.exact
    # Rows that were plainly repeated have a finding of their own, which knows which they are.
    repeated = np.bincount(exact)[exact][made] > 1
    if state.table.with_unlabelled or not made[state.profile.held_out].any() or repeated.mean() > 0.5:
        return []
    code = np.bincount(state.table.y[made]).argmax()
    message = (
        f"The classes are equally large, and {count(made.sum(), 'row')} {ROUNDED}. Rows made by SMOTE do, "
        "but among so few values many real rows do too."
    )
    return [_question(state, int(code), message, _real_rows(~made))]


def _question(state: AuditState, code: int, message: str, repair: Repair | None = None) -> CheckResult:
    title = f"Was class {quote(state.table.classes[code])} oversampled before the split?"
    advice = f"If so, start again from the real rows. {ADVICE}"
    return CheckResult(
        Finding(
            "oversampling",
            "warning",
            title,
            message,
            (),
            advice,
            condition="if the rows that look oversampled are left out",
        ),
        repair,
    )


def _finding(
    state: AuditState,
    sign: str,
    showing: int,
    made: NDArray[np.bool_],
    searched: NDArray[np.bool_],
    crossing: float,
) -> CheckResult:
    table = state.table
    codes, exact = np.unique(table.y[made]), searched.all() and sign != ROUNDED
    message = (
        f"{'' if exact else 'About '}{count(round(showing / searched.mean()), 'row')} of "
        f"{'class' if len(codes) == 1 else 'the classes'} "
        f"{quoted_list(table.classes[code] for code in codes)} {sign}, as rows made by SMOTE do. "
    )
    if others := made.sum() - showing:
        message += f"Other signs of it mark {others:,} more. "
    repair = _real_rows(searched & ~made)
    if table.with_unlabelled or crossing < thresholds.BETWEEN_HELD_OUT:
        message += "They are among the training rows, which is where they belong."
        finding = Finding("oversampling", "note", "The training rows were oversampled", message)
        return CheckResult(finding, repair if table.with_unlabelled else None)
    message += (
        f"At least {share(crossing).removeprefix('over ')} of them are held out, or were made from a row "
        "that is."
    )
    first = np.bincount(table.y[made]).argmax()
    part = float(made[table.y == first].sum() / searched[table.y == first].sum())
    picture = Shares(
        f"The rows of class {quote(table.classes[first])}",
        ("Made up", "Real"),
        (part, 1 - part),
        (True, False),
    )
    title = "Rows were oversampled before the split"
    return CheckResult(Finding("oversampling", "error", title, message, (), ADVICE, picture=picture), repair)


def _crowded_class(state: AuditState, numbers: pd.DataFrame, classes: dict[int, Ints]) -> list[CheckResult]:
    """Where made-up rows cannot be told one by one, their class is still crowded."""
    table = state.table
    level = _balanced(np.bincount(table.y))
    if not level.all() or table.group_codes:
        return []
    first = next(iter(classes.values()))
    nearness = {code: crowding(numbers, rows, first) for code, rows in classes.items()}
    tight, loose = min(nearness, key=nearness.__getitem__), max(nearness, key=nearness.__getitem__)
    if (ratio := nearness[tight] / nearness[loose]) > thresholds.CROWDED:
        return []
    message = (
        f"The classes are equally large, and the rows of {quote(table.classes[tight])} lie "
        f"{share(1 - ratio)} closer to their nearest neighbours than those of {quote(table.classes[loose])}, "
        "for their spread. Oversampling does that. The audit cannot tell which rows would be made up, so no "
        "score here is without them."
    )
    return [_question(state, tight, message)]
