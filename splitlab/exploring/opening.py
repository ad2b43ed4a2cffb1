"""From a table and its roles to a `Dataset`: the test set put aside, and a large table sampled."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from splitlab.auditing import model_setup
from splitlab.auditing.api import table_and_options
from splitlab.auditing.models.forest import rows_that_fit
from splitlab.auditing.models.sampling import in_sampling_order
from splitlab.auditing.models.user_estimator import UserEstimator
from splitlab.auditing.profiling import TableProfile
from splitlab.exploring.dataset import Dataset
from splitlab.exploring.structure import Groups, RowStructure, Times
from splitlab.exploring.take_home import take_home
from splitlab.phrases import count
from splitlab.splitting.planning import target_bands
from splitlab.tables.arrays import Ints
from splitlab.tables.partitions import TEST, VALIDATION
from splitlab.tables.roles import name_key
from splitlab.tables.table import Table

MOST_LIKELY_GROUPS = 2


def open_dataset(
    df: Any, *, name: str = "", credit: str = "", shows_cells: bool = True, **given: Any
) -> Dataset:
    """`given` is the roles, the model and the metric, as `audit` takes them."""
    table, options = table_and_options(df, **given)
    name = name or getattr(df, "attrs", {}).get("name") or ""
    explored = table if table.sides is None else _some_rows(table, np.flatnonzero(table.sides <= VALIDATION))
    on_the_test_set = _on_the_test_set(table)
    explored = explored.waiving(options.allowed)
    whole = TableProfile(explored, options.gap, seed=0)
    sampled = _sample(whole)
    profile = (
        whole if len(sampled) == len(explored) else TableProfile(_small(explored, sampled), options.gap, 0)
    )
    if options.metric:
        model_setup.fitted_to(options.metric, profile)
    which = " to explore" if on_the_test_set else " with a target" * (len(explored) < len(table.source))
    sentences = [
        f"{name or 'Your table'} has {count(len(explored), 'row')}{which}.",
        on_the_test_set,
        _on_the_sample(explored, len(sampled)),
        credit,
    ]
    data = Dataset(
        name=name,
        profile=profile,
        whole=_structure(whole),
        sampled=sampled,
        likely=tuple(_likely_roles(whole, options.allowed)),
        scoring=options.metric.scoring if options.metric else None,
        take_home=take_home(table, whole, name, options, shows_cells),
        about=" ".join(filter(None, sentences)),
        allowed=frozenset(options.allowed),
        shows_cells=shows_cells,
    )
    if options.estimator is not None:
        fitted = _some_rows(explored, sampled)
        data.estimator = UserEstimator(
            options.estimator, options.files, fitted, data.metric, 0, options.as_array
        )
    return data


def _some_rows(table: Table, rows: Ints) -> Table:
    """Unsplit. `rows` still counts in the whole of `source`."""
    return replace(
        table,
        features=table.features.iloc[rows].reset_index(drop=True),
        y=table.y[rows],
        labelled=table.labelled[rows],
        group_codes={name: pd.factorize(codes[rows])[0] for name, codes in table.group_codes.items()},
        group_labels={
            name: table.group_labels[name][pd.unique(codes[rows])]
            for name, codes in table.group_codes.items()
        },
        times=None if table.times is None else table.times[rows],
        coords=None if table.coords is None else table.coords[rows],
        sides=None,
        rows=table.rows[rows],
        with_unlabelled=None,
    )


def _small(table: Table, rows: Ints) -> Table:
    """It keeps nothing of the other rows alive."""
    some = _some_rows(table, rows)
    texts = some.features.select_dtypes("category")
    features = some.features.assign(
        **{name: each.cat.remove_unused_categories() for name, each in texts.items()}
    )
    source = some.source.iloc[some.rows].reset_index(drop=True)
    return replace(some, features=features, source=source, rows=np.arange(len(rows)), first_test_row=None)


def _sample(profile: TableProfile) -> Ints:
    rows, most = np.arange(len(profile.table)), rows_that_fit(profile.table.features.shape[1])
    if len(rows) <= most:
        return rows
    rng, patches = np.random.default_rng(0), profile.given.patches
    return np.sort(in_sampling_order(rows, patches, rng.random(patches.max() + 1), None, rng)[:most])


def _structure(profile: TableProfile) -> RowStructure:
    table = profile.table
    strata = table.y if table.classes else target_bands(table.y)
    structure = RowStructure(strata, profile.copies.near, gap=profile.gap)
    for name, codes in table.group_codes.items():
        structure = structure.given(Groups(name, codes, table.group_labels[name]))
    if table.times is not None and profile.clock:
        structure = structure.given(Times(profile.clock.column, table.times, table.time_is_date))
    return structure


def _likely_roles(profile: TableProfile, allowed: frozenset[str]) -> list[Groups | Times]:
    groups = [each for each in profile.likely_groups if name_key(each.column) not in map(name_key, allowed)]
    found: list[Groups | Times] = [Groups(each.name, each.codes, each.labels) for each in groups]
    del found[MOST_LIKELY_GROUPS:]
    if profile.table.times is None and (clock := profile.clock):
        found.append(Times(clock.column, clock.times, clock.is_date))
    return found


def _on_the_test_set(table: Table) -> str:
    split = table.with_unlabelled or table
    if split.sides is None:
        return ""
    return (
        f"Your test set of {count(int(np.sum(split.sides == TEST)), 'row')} is not used here, because "
        "rows that you explore can no longer give a fair final score."
    )


def _on_the_sample(table: Table, fitted: int) -> str:
    if fitted == len(table):
        return ""
    how = "at random"
    if table.group_codes:
        how = "as whole groups, or long runs of a large group"
    elif table.times is not None:
        how = "as stretches of time"
    return f"The scores come from {fitted:,} rows, sampled {how}."
