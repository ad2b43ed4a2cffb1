"""The worker's first job: what a table holds. It imports no scikit-learn, so that it starts quickly."""

from dataclasses import asdict

import pandas as pd
from pandas.api.types import is_datetime64_any_dtype, is_numeric_dtype

from splitlab.errors import InputError
from splitlab.tables.limits import UPLOAD_LIMIT
from splitlab.tables.partitions import TEST, VALIDATION, sheet_for
from splitlab.tables.reading import sheets_in
from splitlab.tables.role_arrays import as_text
from splitlab.tables.roles import suggest_roles
from splitlab.web.pages.audit.examples import EXAMPLES
from splitlab.web.pages.audit.inputs import Files, Plain, Progress, files_of, read
from splitlab.web.pages.audit.wording import on_the_page

FIRST_ROWS, LAST_ROWS, PREVIEW_COLUMNS, PREVIEW_LETTERS = 4, 3, 60, 40


def describe(request: Plain, uploads: Files, progress: Progress) -> Plain:
    """The data file or, `with_test`, the test file. A sheet that cannot be read still lists the others."""
    name, data = files_of(request, uploads)[-1]
    try:
        df = read(request, name, data, "test" if request.get("with_test") else "")
    except InputError as error:
        if len(sheets := sheets_in(data, name, UPLOAD_LIMIT)) < 2:
            raise
        return {"name": name, "sheets": sheets, "problem": on_the_page(str(error))}
    example, sheet = EXAMPLES.get(request.get("example", "")), df.attrs["sheet"]
    others = [name for name in df.attrs["sheets"] if name != sheet]
    validation, test = sheet_for(VALIDATION, others), sheet_for(TEST, others)
    numbers = sorted({*range(len(df))[:FIRST_ROWS], *range(len(df))[-LAST_ROWS:]})
    shown = df.iloc[numbers, sorted({*range(df.shape[1])[: PREVIEW_COLUMNS - 1], df.shape[1] - 1})]
    return {
        "name": name,
        "sheet": sheet,
        "sheets": df.attrs["sheets"],
        "test_sheet": test or validation,
        "validation_sheet": test and validation,
        "rows": len(df),
        "columns": list(df.columns),
        "numbers": [number + 1 for number in numbers],
        "preview": [_preview(column) for _, column in shown.items()],
        "roles": example.roles if example else asdict(suggest_roles(df)),
        "notes": [on_the_page(note) for note in df.attrs["notes"]],
        "csv": data.decode() if example and not uploads else None,
    }


def _preview(column: pd.Series) -> Plain:
    kind = "dates" if is_datetime64_any_dtype(column) else "numbers" if is_numeric_dtype(column) else "text"
    cells = as_text(column).fillna("").str.slice(0, PREVIEW_LETTERS)
    return {"name": column.name, "kind": "yes/no" if column.dtype == bool else kind, "cells": cells.tolist()}
