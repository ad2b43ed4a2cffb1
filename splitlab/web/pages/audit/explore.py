"""The worker's third job: a table made ready for the chapter `your-data`."""

import pickle

from splitlab.exploring.opening import open_dataset
from splitlab.web.pages.audit.inputs import Files, Plain, Progress, table_and_roles


def explore(request: Plain, uploads: Files, progress: Progress) -> bytes:
    progress(0, "Reading the table")
    df, given = table_and_roles(request, uploads)
    progress(0.4, "Looking for copies, groups and times")
    return pickle.dumps(open_dataset(df, **given))
