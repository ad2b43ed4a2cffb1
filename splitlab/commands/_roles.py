"""The options that `audit` and `split` share: the file, its columns' roles, and how to read it."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from splitlab.errors import InputError
from splitlab.files import require_writable

if TYPE_CHECKING:
    import pandas as pd

    from splitlab.tables.roles import Roles


def add_role_arguments(parser: argparse.ArgumentParser, *, given_split: bool = True) -> None:
    """With `given_split`, as for an audit, there are --split and --test, and --target is required."""
    parser.add_argument(
        "file",
        type=Path,
        nargs="?",
        metavar="FILE",
        help="a CSV, TSV, Excel, JSON Lines or Parquet file, up to 1 GB",
    )
    roles = parser.add_argument_group("what the columns are")
    roles.add_argument("--target", metavar="COL", required=given_split, help="the column to predict")
    roles.add_argument(
        "--group",
        metavar="COL",
        nargs="+",
        action="extend",
        help="who or what a row belongs to, such as a patient; each of several is kept whole",
    )
    roles.add_argument(
        "--time",
        metavar="COL",
        nargs="+",
        action="extend",
        help="when a row was observed: dates or numbers, or several columns such as a date and an hour",
    )
    roles.add_argument(
        "--gap", metavar="TIME", help="time to leave between the sides, such as 7, 36h or '2 weeks'"
    )
    roles.add_argument("--lat", metavar="COL", help="latitude in degrees")
    roles.add_argument("--lon", metavar="COL", help="longitude in degrees")
    roles.add_argument(
        "--drop", metavar="COL", nargs="+", action="extend", default=[], help="columns the model does not use"
    )
    if given_split:
        split = roles.add_mutually_exclusive_group()
        split.add_argument(
            "--split",
            metavar="COL",
            help="the column that says train or test, or a file from `splitlab split`",
        )
        split.add_argument(
            "--test", type=Path, metavar="FILE", help="the test rows; FILE is then the training set"
        )
        roles.add_argument(
            "--validation", type=Path, metavar="FILE", help="the validation rows, beside --test"
        )
    else:
        parser.set_defaults(split=None, test=None, validation=None)
    reading = parser.add_argument_group("where the file is ambiguous")
    order = reading.add_mutually_exclusive_group()
    order.add_argument("--day-first", action="store_const", const=True, help="03/04/2026 is 3 April")
    order.add_argument(
        "--month-first", dest="day_first", action="store_const", const=False, help="03/04/2026 is March 4"
    )
    order.add_argument("--year-first", action="store_const", const=True, help="26/04/03 is 3 April 2026")
    reading.add_argument(
        "--header",
        action=argparse.BooleanOptionalAction,
        help="whether the first row holds names (default: told from it)",
    )
    reading.add_argument("--decimal", choices=["point", "comma"], help="the decimal mark in 1.234 and 1,234")
    reading.add_argument(
        "--sheet",
        metavar="NAME",
        help="of a workbook, or a table in a zip file (default: the one with the named columns)",
    )
    for side in ("validation", "test") if given_split else ():
        reading.add_argument(
            f"--{side}-sheet",
            metavar="NAME",
            help=f"the sheet with the {side} rows, in --{side} or else in FILE (default: by its name)",
        )
    reading.add_argument(
        "--encoding", metavar="NAME", help="such as gbk, cp932 or cp1251 (default: Unicode or Western)"
    )


def add_scoring_arguments(parser: argparse.ArgumentParser) -> None:
    scoring = parser.add_argument_group("how to score and judge")
    scoring.add_argument(
        "--scoring",
        metavar="NAME",
        help="scikit-learn's name for a metric, such as f1, "
        "average_precision, balanced_accuracy, neg_log_loss, "
        "neg_root_mean_squared_error or r2 (default: AUC, accuracy or MAE)",
    )
    scoring.add_argument(
        "--task",
        choices=["classification", "regression"],
        help="what kind of target it is (default: told from it)",
    )
    scoring.add_argument(
        "--allow",
        metavar="NAME",
        nargs="+",
        action="extend",
        default=[],
        help="overrule the findings on these columns, or of these kinds",
    )


def read_inputs(args: argparse.Namespace) -> "tuple[pd.DataFrame, Roles, dict[str, pd.DataFrame]]":
    """The data, its roles, and any validation and test rows that lie apart from it."""
    from splitlab.splitting.split_file import is_split_file, reading_options
    from splitlab.tables.reading import read_table
    from splitlab.tables.roles import Roles, name_key

    _take_back_file(args)
    split = args.split
    named = [args.target, *(args.time or ()), args.lat, args.lon, split, *args.drop]
    given = {
        "day_first": args.day_first,
        "year_first": args.year_first,
        "decimal": {"point": ".", "comma": ","}.get(args.decimal),
        "header": args.header,
        "sheet": args.sheet,
        "encoding": args.encoding,
        "group": args.group,
    }
    options: dict[str, Any] = {"columns": [name for name in named if name is not None]}
    if split is not None and Path(split).is_file() and is_split_file(Path(split)):
        options = reading_options(Path(split), args.file)
    options |= {key: value for key, value in given.items() if value is not None}
    df = read_table(args.file, **options)
    if split is not None and name_key(split) not in map(name_key, df.columns) and Path(split).is_file():
        split = Path(split)
    roles = Roles(args.target, args.group, args.time, args.lat, args.lon, split, tuple(args.drop))
    return df, roles, _held_out(args, df, options) if hasattr(args, "test_sheet") else {}


def _held_out(
    args: argparse.Namespace, df: "pd.DataFrame", options: dict[str, Any]
) -> "dict[str, pd.DataFrame]":
    """Beside a sheet called Train, the sheets called Validation and Test are used without being asked for."""
    from splitlab.tables.partitions import SIDE_NAMES, TEST, TRAIN, VALIDATION, sheet_for
    from splitlab.tables.reading import read_table

    tables, used = {}, {df.attrs["sheet"]: "training"}
    in_sheets = args.split is None and (args.test_sheet or sheet_for(TRAIN, filter(None, used)))
    for side, name in ((side, SIDE_NAMES[side]) for side in (TEST, VALIDATION)):
        path, sheet = getattr(args, name), getattr(args, f"{name}_sheet")
        if path is None and sheet is None and in_sheets:
            sheet = sheet_for(side, (each for each in df.attrs["sheets"] if each not in used))
        if path is None and sheet is None:
            continue
        same_file = path is None or path.samefile(args.file)
        options |= {"sheet": sheet or (None if same_file else args.sheet)}
        tables[name] = read_table(path or args.file, **options, test=side == TEST, validation=side != TEST)
        if same_file and (sheet := tables[name].attrs["sheet"]) is not None:
            if sheet in used:
                raise InputError(
                    f"The {used[sheet]} and {name} rows would both be the sheet {sheet!r}. "
                    f"Name each, with --sheet and --{name}-sheet."
                )
            used[sheet] = name
    return tables


def _take_back_file(args: argparse.Namespace) -> None:
    """In `--group patient visits.csv`, argparse gives the file to --group."""
    lists = [names for names in (args.group, args.time) if len(names or ()) > 1]
    if args.file is None and lists:
        args.file = Path(max(lists, key=lambda names: Path(names[-1]).exists()).pop())
    if args.file is None:
        raise InputError("Name the FILE that holds the table.")


def check_output(output: Path, args: argparse.Namespace) -> None:
    """Refuse, before any slow work, a place that cannot or must not be written."""
    _take_back_file(args)
    if output.is_dir():
        raise InputError(f"{output} is a folder. Give the name of a file to write.")
    if not output.parent.is_dir():
        raise InputError(f"There is no folder {output.parent} to write {output.name} in.")
    require_writable(output.parent)
    for given in (args.file, args.validation, args.test, args.split):
        if given is not None and output.exists() and Path(given).exists() and output.samefile(given):
            raise InputError(f"{output} is an input file and would be overwritten. Choose another name.")
