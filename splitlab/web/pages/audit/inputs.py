"""A request's files, read with the page's reading options."""

from collections.abc import Callable
from typing import Any

import pandas as pd

from splitlab.errors import InputError
from splitlab.phrases import quote
from splitlab.tables.limits import UPLOAD_LIMIT
from splitlab.tables.reading import read_table
from splitlab.tables.roles import COLUMN_ROLES
from splitlab.web.pages.audit.examples import EXAMPLES

Plain = dict[str, Any]
Files = list[tuple[str, bytes]]
Progress = Callable[[float, str], None]


def files_of(request: Plain, uploads: Files) -> Files:
    if not (example := request.get("example")):
        return uploads
    return [(f"{example}.csv", pd.DataFrame(EXAMPLES[example].make()).to_csv(index=False).encode()), *uploads]


def read(request: Plain, name: str, data: bytes, side: str = "") -> pd.DataFrame:
    options = request.get("reading", {})
    return read_table(
        data,
        name=name,
        max_bytes=UPLOAD_LIMIT,
        day_first={"day": True, "month": False}.get(options.get("dates")),
        year_first=options.get("dates") == "year" or None,
        decimal={"point": ".", "comma": ","}.get(options.get("decimal")),
        header={"names": True, "data": False}.get(options.get("header")),
        sheet=options.get(f"{side}_sheet" if side else "sheet") or None,
        encoding=options.get("encoding") or None,
        group=request.get("roles", {}).get("group") or None,
        columns=request.get("columns", ()) if side else (),
        test=side == "test",
    )


def table_and_roles(request: Plain, uploads: Files) -> tuple[pd.DataFrame, Plain]:
    """The table, and the other arguments that `audit` and `explore` share."""
    files = files_of(request, uploads)
    df, given = read(request, *files[0]), {role: request["roles"].get(role) or None for role in COLUMN_ROLES}
    # The library would take an unknown split for the name of a file on the server.
    if given["split"] is not None and given["split"] not in df.columns:
        raise InputError(f"There is no column {quote(given['split'])} (split).")
    held_out = {"test": files[-1]} if request.get("with_test") or request.get("with_test_sheet") else {}
    if held_out and request.get("reading", {}).get("validation_sheet"):
        held_out["validation"] = files[0]
    used = {df.attrs["sheet"]: "training"}
    for side, file in held_out.items():
        given[side] = rows = read(request, *file, side)
        if file[1] == files[0][1] and (sheet := rows.attrs["sheet"]):
            if sheet in used:
                raise InputError(
                    f"The {used[sheet]} and {side} rows are both the sheet {quote(sheet)}. "
                    f"Choose another with --{side}-sheet."
                )
            used[sheet] = side
    given |= {name: request.get(name) for name in ("gap", "task", "scoring")}
    return df, given | {"drop": tuple(request["roles"].get("drop", ())), "allow": request.get("allow", ())}
