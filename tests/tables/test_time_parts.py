import numpy as np
import pandas as pd
import pytest

from splitlab.errors import InputError
from splitlab.tables.roles import Roles, suggest_roles
from splitlab.tables.table import prepare

WHEN = pd.Series(pd.date_range("2021-11-20", periods=400, freq="7h")).sample(frac=1, random_state=0)
DAY = WHEN.dt.normalize()
SPELLINGS = {
    "parts": {"year": WHEN.dt.year, "month": WHEN.dt.month, "day": WHEN.dt.day, "hour": WHEN.dt.hour},
    "named months": {
        "SaleYr": WHEN.dt.year,
        "SaleMonth": WHEN.dt.month_name(),
        "SaleDayOfMonth": WHEN.dt.day,
        "SaleHour": WHEN.dt.hour,
    },
    "date and hour": {"dteday": DAY, "hr": WHEN.dt.hour},
    "date and clock": {"Date": WHEN.dt.strftime("%d/%m/%Y"), "Time": WHEN.dt.strftime("%H:%M:%S")},
}


def table(columns, time=None):
    return prepare(pd.DataFrame(columns).assign(y=np.arange(400) / 2), Roles("y", time=time or list(columns)))


@pytest.mark.parametrize("columns", SPELLINGS.values(), ids=SPELLINGS)
def test_the_parts_are_suggested_and_give_the_true_time_in_any_order(columns):
    df = pd.DataFrame(columns).assign(day_of_week=WHEN.dt.day_of_week, birth_year=1980, y=1)
    assert suggest_roles(df).time == tuple(columns)
    for names in (list(columns), list(columns)[::-1]):
        found = table(columns, names)
        assert found.time_is_date
        assert [pd.Timestamp(found.time_label(each)) for each in found.times] == WHEN.tolist()


def test_an_hour_stays_a_feature_and_a_date_does_not():
    assert list(table(SPELLINGS["date and hour"]).features) == ["hr"]


@pytest.mark.parametrize(
    "columns",
    [
        {"year": WHEN.dt.year, "day": WHEN.dt.day_of_year},
        {"month": WHEN.dt.month, "yr": WHEN.dt.year - 2021, "day": WHEN.dt.day},
        {"season": WHEN.dt.year, "round": WHEN.dt.day_of_year},
    ],
)
def test_other_parts_keep_the_order(columns):
    assert pd.Series(table(columns).times).rank().tolist() == DAY.rank().tolist()


def test_an_empty_part_empties_the_time_and_an_impossible_date_names_its_row():
    parts = SPELLINGS["parts"]
    found = table(parts | {"day": parts["day"].mask(WHEN.iloc[2] == WHEN)})
    assert np.flatnonzero(np.isnan(found.times)).tolist() == [2]
    with pytest.raises(InputError, match=r"not a date in data row 3 .*day 32"):
        table(parts | {"day": parts["day"].mask(WHEN.iloc[2] == WHEN, 32)})
