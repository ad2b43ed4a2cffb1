"""`audit` itself: checking what was asked for, and turning it into a table and its models."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from inspect import signature
from numbers import Integral
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from splitlab.auditing.display import Audit
from splitlab.auditing.metrics import metric_named
from splitlab.auditing.models.encoding import LARGEST_NUMBER
from splitlab.auditing.models.user_estimator import task_of
from splitlab.auditing.result import KINDS, UNNAMED_ROLES, Finding, about_unnamed_roles, before_splitting
from splitlab.auditing.runner import Options, Progress, findings_up_to, run
from splitlab.errors import InputError
from splitlab.phrases import quote, quoted_list
from splitlab.splitting.saved_split import SavedSplit
from splitlab.splitting.split_file import load_split
from splitlab.tables.frames import as_frame
from splitlab.tables.gap import Gap, gap_length
from splitlab.tables.roles import PREFIX, Roles, name_key, names_a_file
from splitlab.tables.table import Table, prepare

MOST_FEATURES = 25_000
MOST_TRIED = 10**9


def audit(
    df: Any,
    *,
    target: Any,
    group: Any = None,
    time: Any = None,
    gap: Gap = None,
    lat: str | None = None,
    lon: str | None = None,
    split: Any = None,
    validation: Any = None,
    test: Any = None,
    drop: Iterable[str] = (),
    model: Any = None,
    scoring: str | None = None,
    task: str | None = None,
    allow: Iterable[str] = (),
    tried: int | None = None,
    gain: float | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Audit:
    """Look for leaks in a table and its split, and measure the score without them.

    With no `split`, `validation` or `test`, a random split of the rows is audited.

    Parameters
    ----------
    df : pandas or polars DataFrame, or NumPy array
        The data, or its training rows if `test` is given. It is not changed.
    target : str or array
        The column to predict, or its values.
    group : str, list of str or array, optional
        The model must work for new values of each of these, such as new patients.
    time : str, list of str or array, optional
        The model must predict the future. Several columns, such as a date and an hour, make one time.
    gap : number, str or timedelta, optional
        The time that must pass between the sides, such as 7, "36h" or "2 weeks".
    lat, lon : str, optional
        The model must work in new regions of the map.
    split : str, path or array, optional
        A column that gives each row's side, or a file from `splitlab split`.
    validation, test : DataFrame or (X, y), optional
        Held-out rows that are kept apart from `df`.
    drop : list of str
        Columns that the model does not use.
    model : scikit-learn estimator, optional
        It is cloned and fitted in each fold. The default is a small forest.
    scoring : str, optional
        One of scikit-learn's names for a metric. The default is AUC, accuracy or mean absolute error.
    task : "classification" or "regression", optional
        By default it is told from the target.
    allow : list of str
        Columns, or kinds of finding, to overrule.
    tried : int, optional
        How many models were compared.
    gain : float, optional
        The improvement that is claimed, in the metric's units.
    seed : int
        For the random split and the model.
    progress : callable, optional
        `progress(fraction, label)` is called before every fit. It may raise to cancel the audit.

    Returns
    -------
    Audit
        The scores and findings. A notebook shows it as the whole report.

    Raises
    ------
    InputError
        If the input cannot be audited. The message names the cause.

    Examples
    --------
    >>> import numpy as np, pandas as pd
    >>> from splitlab import audit
    >>> rng, patient = np.random.default_rng(0), np.arange(200) // 5
    >>> df = pd.DataFrame({"patient": patient, "weight": rng.normal(70, 9, 40)[patient]})
    >>> result = audit(df.assign(ill=rng.integers(2, size=40)[patient]), target="ill", group="patient")
    >>> result.errors[0].title
    'The same groups are on both sides'
    >>> result.scores["given"] > 0.9 > result.scores["honest"]
    True
    """
    given = dict(locals())
    report = progress or (lambda fraction, label: None)
    report(0.0, "Reading the columns")
    return Audit(**vars(run(*table_and_options(**given), report)))


def table_and_options(df: Any, **given: Any) -> tuple[Table, Options]:
    """`audit`'s arguments, checked. `explore` takes some of them too."""
    bound = signature(audit).bind(df, **given)
    bound.apply_defaults()
    asked = SimpleNamespace(**bound.arguments)
    _check_numbers(asked.tried, asked.gain, asked.seed)
    if asked.target is None:
        raise InputError("Name the target: the column to predict.")
    metric = None if asked.scoring is None else metric_named(asked.scoring)
    task = _task(
        asked.task, metric.task if metric else None, None if asked.model is None else task_of(asked.model)
    )
    if hasattr(asked.split, "get_n_splits"):
        raise InputError(
            "The split must say which side each row is on: a column, an array or a split file. For folds, "
            "leave it out, and name the group or the time that they must respect."
        )
    frame, named = _with_arrays(
        _as_table(df), {role: getattr(asked, role) for role in ("target", "group", "time", "split")}
    )
    validation, test = (_held_out(each, named["target"]) for each in (asked.validation, asked.test))
    saved = load_split(named["split"], frame) if names_a_file(named["split"], frame.columns) else None
    roles = Roles(**named, lat=asked.lat, lon=asked.lon, drop=_several(asked.drop))
    table = prepare(frame, roles, test, saved, task, validation=validation)
    _check_size(table)
    if asked.gap is not None and table.times is None:
        raise InputError("A gap needs a time column. Name one with --time.")
    options = Options(
        files=tuple(each for each in (frame, validation, test) if each is not None),
        as_array=isinstance(df, np.ndarray) and df.ndim == 2,
        estimator=asked.model,
        metric=metric,
        gap=gap_length(saved.gap if asked.gap is None and saved else asked.gap, table.time_is_date),
        allowed=_allowed((*_several(asked.allow), *_waived_in(saved, table)), table),
        tried=asked.tried,
        gain=asked.gain,
        seed=int(asked.seed),
    )
    return table, options


def questions_before_splitting(
    df: Any, roles: Roles, seed: int = 0, task: str | None = None
) -> tuple[Finding, ...]:
    """The findings about rows that belong together in a way that `roles` leaves out."""
    if roles.target is None:
        return ()
    table = prepare(df, replace(roles, split=None), task=task)
    _check_size(table)
    return before_splitting(findings_up_to("row_order", table, Options(seed=seed)))


def unnamed_roles(df: Any, roles: Roles, seed: int = 0) -> tuple[Finding, ...]:
    """Those of `questions_before_splitting` that are answered by naming a group, a time or a place."""
    return about_unnamed_roles(questions_before_splitting(df, roles, seed))


def _as_table(data: Any) -> pd.DataFrame:
    """A lone column, such as the texts for a vectorizer, is a table too."""
    return as_frame(data.to_frame() if hasattr(data, "to_frame") and not hasattr(data, "columns") else data)


def _held_out(data: Any, target: Any) -> pd.DataFrame | None:
    if isinstance(data, tuple) and len(data) == 2:
        return _as_table(data[0]).assign(**{str(target): np.ravel(data[1])})
    return None if data is None else _as_table(data)


def _several(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(str, names)) if is_list_like(names) else () if names is None else (str(names),)


def _with_arrays(frame: pd.DataFrame, roles: dict[str, Any]) -> tuple[pd.DataFrame, dict[str, Any]]:
    """A role that was given as its values becomes a column."""
    named = dict(roles)
    for role, given in roles.items():
        # A column with several levels of headings is named by a tuple.
        if isinstance(given, tuple) and given in list(frame.columns):
            named[role] = str(given)
            continue
        if not is_list_like(given) and not hasattr(given, "to_numpy"):
            continue
        values = np.asarray(given if hasattr(given, "__array__") else list(given))
        if role in ("group", "time") and isinstance(given, Sequence | pd.Index) and len(values) < len(frame):
            continue
        if values.size != len(frame):
            raise InputError(
                f"The {role} must be a column's name or hold one value for each of the {len(frame):,} rows, "
                f"but it holds {values.size:,}."
            )
        if isinstance(given, pd.Series) and given.index.is_unique and frame.index.isin(given.index).all():
            values = given.reindex(frame.index).to_numpy()
        name = getattr(given, "name", None) or role
        if name in frame and not pd.Series(values.ravel()).equals(pd.Series(frame[name].to_numpy())):
            name = f"{name} (given)"
        named[role], frame = str(name), frame.assign(**{str(name): values.ravel()})
    return frame, named


def _task(asked: str | None, by_metric: str | None, by_model: str | None) -> str | None:
    """The metric and the model each imply a task."""
    asked = {"binary": "classification", "multiclass": "classification", "numeric": "regression"}.get(
        asked or "", asked
    )
    said = {
        source: task for source, task in (("task", asked), ("metric", by_metric), ("model", by_model)) if task
    }
    if len(set(said.values())) > 1:
        sides = ", but ".join(f"the {source} is for {task}" for source, task in said.items())
        raise InputError(f"These do not go together: {sides}.")
    return next(iter(said.values()), None)


def _waived_in(saved: SavedSplit | None, table: Table) -> list[str]:
    """What a split file was allowed to ignore stays allowed, unless it has been given a role now."""
    free = {name_key(name) for name in table.source if name not in table.roles.taken} | {
        *UNNAMED_ROLES,
        "copies",
    }
    return [name for name in (saved.allowed if saved else ()) if name_key(name.removesuffix(PREFIX)) in free]


def _allowed(names: tuple[str, ...], table: Table) -> frozenset[str]:
    columns = {name_key(name): str(name) for name in (*table.source, *table.roles.groups)}
    exact = {*KINDS, *table.source}
    spelled = {
        name: name
        if name in exact
        else columns.get(name_key(name)) or columns.get(name_key(name.removesuffix(PREFIX)))
        for name in names
    }
    if unknown := [name for name, found in spelled.items() if found is None]:
        raise InputError(
            f"{quote(unknown[0])} cannot be allowed (--allow): it is neither a column nor a kind of finding. "
            f"The kinds are {quoted_list(KINDS, most=len(KINDS))}."
        )
    return frozenset(map(str, spelled.values()))


def _check_size(table: Table) -> None:
    if (width := table.features.shape[1]) > MOST_FEATURES:
        raise InputError(f"The data has {width:,} feature columns; the limit is {MOST_FEATURES:,}.")
    if np.abs(table.y).max() > LARGEST_NUMBER:
        raise InputError(
            f"The target holds numbers beyond {LARGEST_NUMBER:g}, too large to score. Rescale it."
        )


def _check_numbers(tried: int | None, gain: float | None, seed: int) -> None:
    if tried is not None and not (isinstance(tried, Integral) and 1 <= tried <= MOST_TRIED):
        raise InputError(
            f"The number of models tried must be a whole number from 1 to {MOST_TRIED:,}, not {tried}."
        )
    if gain is not None and not 0 < gain < math.inf:
        raise InputError(
            f"The claimed gain must be above 0, in the metric's units (such as 0.02), not {gain}."
        )
    if not (isinstance(seed, Integral) and 0 <= seed < 2**32):
        raise InputError(f"The seed must be a whole number from 0 to {2**32 - 1:,}, not {seed}.")
