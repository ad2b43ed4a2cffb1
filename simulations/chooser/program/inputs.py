"""The lines that take in the student's table, in whichever form they hold it."""

from simulations.chooser.design import Design
from simulations.chooser.program.text import join

_REQUIRE = """\
# 2. Check the inputs. From here on, rows go by position, never by index label.
def require(holds, problem):
    if not holds:
        raise ValueError(problem)


def one_column(values, name, blanks_allowed=False):
    table = pd.DataFrame(values)
    require(table.shape[1] == 1, f"{name} must be one column, but it has {table.shape[1]}.")
    require(blanks_allowed or table.notna().all(axis=None), f"{name} has blanks. Fill or drop them.")
    return table.iloc[:, 0]

"""

_SAME_ROWS = """\
indexes = [each.index for each in given if isinstance(each, (pd.Series, pd.DataFrame))]
require(len({len(each) for each in given}) == 1, "The inputs differ in length.")
require(
    all(index.equals(indexes[0]) for index in indexes),
    "The inputs have different indexes. Take them all from the same DataFrame.",
)
X, y = pd.DataFrame(X), np.asarray(one_column(y, "y", blanks_allowed=True))"""

_LATE_COLUMNS = """\
late = [c if isinstance(c, str) or c in X else X.columns[c] for c in late_columns]
X = X.drop(columns=late)"""

_TIMES = """\
times = np.asarray(times.dt.tz_convert(None) if hasattr(times.dtype, "tz") else times)
require(times.dtype.kind in "iufM", "times must be numbers or dates: use pd.to_datetime.")"""

_LABELS_THAT_ARE_IN = """\
if times.dtype.kind == "M":
    if np.asarray(label_delay).dtype.kind in "iuf":  # a plain number means days
        label_delay = pd.Timedelta(days=label_delay)
    label_delay = pd.Timedelta(label_delay).to_timedelta64()
usable = np.flatnonzero(times + label_delay <= times.max())  # their label is known
require(len(usable), "The label lag, label_delay, is longer than the period of your rows.")"""

_CLASSES = """\
require(pd.notna(y[usable]).all(), "y has blanks. Drop those rows.")
classes = pd.factorize(y[usable], sort=True)[1]
require(len(classes) > 1, f"The {len(usable)} rows whose label is known hold only one class.")
require(5 * len(classes) <= len(y), "y must hold classes of 5 rows or more, not amounts.")
y = pd.Index(classes).get_indexer(y)  # each row's place in classes
shares = np.bincount(y[usable]) / len(usable)"""

_POSITIVE = """\
positive = shares.argmin()
print("The positives are the rarest class:", classes[positive])"""

_BLOCKS = """\
degrees = np.column_stack([lat, lon]).astype(float)
points = np.radians(degrees)
blocks = np.unique(degrees // block_degrees, axis=0, return_inverse=True)[1].ravel()"""

_COPIES = '''

def find_copies():
    """An id for each row. Equal rows share one, unless chance explains the match."""
    rows, hashes = np.arange(len(X)), pd.util.hash_pandas_object(X, index=False)
    _, firsts, same = np.unique(hashes, return_index=True, return_inverse=True)
    first, size = firsts[same], np.bincount(same)[same]
    by_chance = len(X)  # how many other rows would have all of a row's values
    for _, column in X.items():
        value = pd.factorize(column, use_na_sentinel=False)[0]
        by_chance = by_chance * (np.bincount(value)[value] - size) / len(X)
    copied = (first != rows) & (by_chance < 0.1 * (size > 1).mean())
    # Related columns match more often than that. Real copies also share their
    # label, and leave more than a handful of different rows.
    labels_differ = ((y != y[first]) & (y >= 0) & (y[first] >= 0))[copied].sum()
    if labels_differ > 0.2 * (1 - shares @ shares) * copied.sum() or len(firsts) ** 2 < len(X):
        copied[:] = False
    print(copied.sum(), "rows are copies of an earlier row.")
    if doubtful := ((first != rows) & ~copied).sum():
        print(doubtful, "rows may match by chance, and are kept. If not, set copy_ids.")
    return np.where(copied, first, rows)


copies = find_copies() if copy_ids is None else pd.factorize(one_column(copy_ids, "copy_ids"))[0]'''


def imports(design: Design) -> str:
    return join(
        "import numpy as np",
        "import pandas as pd",
        "from scipy import stats",
        "from sklearn.base import clone",
        "from sklearn.compose import make_column_transformer",
        "from sklearn.impute import SimpleImputer",
        "from sklearn.linear_model import LogisticRegression",
        f"from sklearn.metrics import {design.metric}_score",
        f"from sklearn.model_selection import {', '.join(design.splitters)}",
        (design.new_places, "from sklearn.neighbors import BallTree"),
        "from sklearn.pipeline import make_pipeline",
        "from sklearn.preprocessing import OneHotEncoder, StandardScaler",
    )


def stand_in(design: Design, late_columns: bool) -> str:
    return join(
        "# 1. Example data. Replace it with your own arrays or pandas columns.",
        "rng, n = np.random.default_rng(0), 6000",
        "X = rng.normal(size=(n, 4))  # may also hold text, dates and blanks",
        f"y = (X[:, 0] + rng.normal(size=n) > {2 if design.rare else 0}).astype(int)  # any classes",
        (design.new_groups, "groups = rng.integers(2000, size=n)  # each row's person, account or device"),
        (design.forward, "times = rng.integers(365, size=n)  # numbers or dates, in any order"),
        (design.delayed, "label_delay = 7  # how long a label takes: in days, or in the unit of times"),
        (design.new_places, "lat, lon = rng.uniform(20, 50, size=(2, n))  # in degrees"),
        (design.new_places, "block_degrees, buffer_km = 5, 50  # rows closer than the buffer are similar"),
        (
            design.copies,
            "copy_ids = None  # optional: an id for every row, which it shares with its copies",
        ),
        (late_columns, "late_columns = [3]  # not yet known when you predict: names or positions"),
    )


def reading(design: Design, late_columns: bool) -> str:
    keys = ["groups"] * design.new_groups + ["times"] * design.forward + ["lat", "lon"] * design.new_places
    return join(
        _REQUIRE,
        f"given = [{', '.join(['X', 'y', *keys])}]"
        + " + ([] if copy_ids is None else [copy_ids])" * design.copies,
        _SAME_ROWS,
        *(f'{key} = one_column({key}, "{key}")' for key in keys),
        (late_columns, _LATE_COLUMNS),
        (design.new_groups, "groups = pd.factorize(np.asarray(groups), sort=True)[0]"),
        (design.forward, _TIMES),
        _LABELS_THAT_ARE_IN if design.delayed else "usable = np.arange(len(y))",
        _CLASSES,
        (design.rare, _POSITIVE),
        (design.new_places, _BLOCKS),
        (design.copies, _COPIES),
    )
