"""The chapter `your-data` on a DataFrame, for a notebook or a Panel app."""

from collections.abc import Iterable
from typing import Any

from splitlab.course.component import Chapter
from splitlab.course.contents import YOUR_DATA
from splitlab.course.loading import scenario_of
from splitlab.exploring.opening import open_dataset
from splitlab.tables.gap import Gap


def explore(
    df: Any,
    /,
    *,
    target: Any,
    group: Any = None,
    time: Any = None,
    gap: Gap = None,
    split: Any = None,
    test: Any = None,
    drop: Iterable[str] = (),
    model: Any = None,
    scoring: str | None = None,
    task: str | None = None,
    allow: Iterable[str] = (),
    **knobs: Any,
) -> Chapter:
    """The course's experiments on your own table, to show in a notebook or to put in a Panel layout.

    Parameters
    ----------
    df : DataFrame or array
        A pandas or polars frame, or a NumPy array. It is not changed.
    target : str or array
        The column to predict, or a value for each row.
    group, time : str, list of str or array, optional
        Name the group if the model must work for new people, shops or devices. Name the time if it must
        work in the future.
    gap : str or number, optional
        The time to leave between training rows and test rows, such as "2 weeks".
    split : str or array, optional
        A column that says "train" or "test", or a split file. The test rows are then left untouched.
        The words "random", "grouped" and "forward" set the knob `split`, unless a column has that name.
    test : DataFrame, optional
        Your test set, if it is a separate table. It is left untouched.
    drop : list of str, optional
        Columns that the model does not use.
    model : estimator or str, optional
        A scikit-learn estimator or pipeline, which is cloned for each fit and given your own columns. Or
        one of "forest", "linear" and "memoriser".
    scoring : str, optional
        scikit-learn's name for a metric. The default is AUC, accuracy or MAE.
    task : {"classification", "regression"}, optional
        By default it is told from the target.
    allow : list of str, optional
        Columns that look like a group or a time, but that a split need not respect.
    **knobs
        Where the knobs start, such as `scene="leak"`. `splitlab run your-data` lists them.

    Returns
    -------
    Chapter
        As from `splitlab.chapter`. Its pictures fill as the fits arrive, and `readouts` and `figure` wait
        for the finished numbers.

    Examples
    --------
    >>> import numpy as np, pandas as pd, splitlab
    >>> rng = np.random.default_rng(0)
    >>> people = pd.DataFrame({"patient": range(40), "x": rng.normal(size=40), "y": rng.normal(size=40)})
    >>> visits = people.loc[people.index.repeat(5)].assign(x=lambda d: d.x + rng.normal(0, 0.001, 200))
    >>> lab = splitlab.explore(visits, target="y", group="patient", model="memoriser", scene="leak")
    >>> lab.readouts["leaked_rows"] > 0
    True
    >>> lab.knobs.split = "grouped"
    >>> lab.readouts["leaked_rows"]
    0
    """
    scenario = scenario_of(YOUR_DATA)
    kinds = set(scenario.controls()["split"].options) - set(getattr(df, "columns", ()))
    if isinstance(split, str) and split in kinds:
        knobs["split"], split = split, None
    if model is not None:
        name, model = (model, None) if isinstance(model, str) else ("yours", model)
        knobs = {"model": name, "holdout_model": name} | knobs
    scenario.settle(knobs)  # a misspelt knob is refused before the slow work
    roles = {"target": target, "group": group, "time": time, "gap": gap, "split": split, "test": test}
    dataset = open_dataset(df, **roles, drop=drop, model=model, scoring=scoring, task=task, allow=allow)
    return Chapter(YOUR_DATA, dataset, **knobs)
