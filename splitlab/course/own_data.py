"""A teacher's spreadsheet, for a chapter of their own."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from splitlab.course.folders import mistake, own_folder
from splitlab.errors import InputError
from splitlab.phrases import count, quote
from splitlab.tables.columns import numbers_in, without_placeholders
from splitlab.tables.reading import READING_OPTIONS, read_table
from splitlab.tables.roles import find_column

if TYPE_CHECKING:
    from splitlab.exploring.dataset import Dataset


def read_columns(
    path: Path | str, *, numbers: Sequence[str] = (), labels: Sequence[str] = ()
) -> pd.DataFrame:
    """Read some columns of a table, and leave out the rows in which any of them is empty.

    Parameters
    ----------
    path : Path or str
        A CSV file, a workbook, or any other file that `splitlab.read_table` reads.
    numbers : sequence of str
        The columns that must hold numbers. Any other cell raises an `InputError` that names its line.
    labels : sequence of str
        The columns that may hold anything, such as the classes to predict.

    Examples
    --------
    >>> from pathlib import Path
    >>> from splitlab.course.own_data import read_columns
    >>> _ = Path("marks.csv").write_text("hours,passed\\n3,yes\\n,no\\n1.5,no\\n")
    >>> read_columns("marks.csv", numbers=["hours"], labels=["passed"])
       hours passed
    0    3.0    yes
    2    1.5     no
    """
    path, names = Path(path).absolute(), [*numbers, *labels]
    whole = read_table(path, columns=names, line_numbers=True)
    table = pd.DataFrame({name: whole[find_column(name, list(whole), path.name)] for name in names})
    for name in numbers:
        table[name] = _as_numbers(table[name], path)
    table = table.reset_index(drop=True).dropna()
    if table.empty:
        raise InputError(f"no row of {path.name} has a value in all of {', '.join(map(quote, names))}.")
    return table


def _as_numbers(cells: pd.Series, path: Path) -> pd.Series:
    values = cells
    if not pd.api.types.is_numeric_dtype(cells):
        cells = without_placeholders(cells.astype("string"))
        values = numbers_in(cells)
    bad = cells[cells.notna() & ~np.isfinite(values)]
    if len(bad):
        problem = f"{quote(str(cells.name))} should hold numbers, but holds {quote(str(bad.iloc[0]))}."
        others = f" The column has {count(len(bad), 'such cell')}." if len(bad) > 1 else ""
        raise mistake(path, bad.index[0], problem + others)
    return values


def open_table(entry: Mapping[str, Any]) -> "Dataset":
    """The `table` of an entry in course.yaml."""
    from splitlab.exploring.opening import open_dataset

    given = dict(entry)
    reading = {name: given.pop(name) for name in READING_OPTIONS if name in given}
    reading |= {"group": given.get("group"), "columns": [given["target"]]}
    df = read_table(_in_the_course(given.pop("file")), **reading)
    if "test" in given:
        given["test"] = read_table(_in_the_course(given["test"]), **reading, test=True)
    if str(given.get("split")).endswith(".json"):
        given["split"] = _in_the_course(given["split"])
    return open_dataset(df, shows_cells=given.pop("show_names", False), **given)


def _in_the_course(name: str) -> Path:
    """Only there is a change to the file noticed by what keeps exported pages."""
    folder = own_folder() or Path.cwd()
    if not (path := (folder / name).resolve()).is_relative_to(folder) or not path.is_file():
        raise InputError(f"There is no file {quote(name)} in the course folder.")
    return path
