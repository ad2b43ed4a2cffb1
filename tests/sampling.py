"""Running only some cases of a parametrised test.

The mark `sample` keeps some cases in CI and leaves the others to `make test-all`:
`sample("webkit-*", "*-accounts")` keeps those whose ids fit a pattern, and `sample(every=5)` one in five.

The option `--thin PATH` keeps one case in four of each test under a path, for a run on other libraries.
"""

from fnmatch import fnmatchcase
from itertools import groupby
from pathlib import Path

import pytest

THIN_EVERY = 4


def pytest_addoption(parser):
    parser.addoption("--thin", action="append", default=[], type=Path, help="run fewer cases under this path")


def sample_of(ids, *patterns, every=None):
    chosen = set(ids[::every] if every else ())
    for pattern in patterns:
        fitting = {each for each in ids if fnmatchcase(each, pattern)}
        if not fitting:  # or renaming a case would silently take it out of CI
            raise ValueError(f"The sample's pattern {pattern!r} fits none of {ids}.")
        chosen |= fitting
    return chosen


@pytest.hookimpl(wrapper=True)
def pytest_pycollect_makeitem():
    """Here all of a test's cases are seen, whichever were asked for."""
    cases = yield
    if isinstance(cases, list) and cases and (mark := cases[0].get_closest_marker("sample")):
        chosen = sample_of([case.callspec.id for case in cases], *mark.args, **mark.kwargs)
        for case in cases:
            if case.callspec.id not in chosen:
                case.add_marker("slow")
                case.add_marker("exhaustive")
    return cases


@pytest.hookimpl(trylast=True)  # after `-m` and `-k`, so that each selected test keeps a case
def pytest_collection_modifyitems(config, items):
    thinned, kept = [path.resolve() for path in config.getoption("thin")], []
    for (path, _), cases in groupby(items, lambda case: (case.path, case.name.partition("[")[0])):
        kept += list(cases)[:: THIN_EVERY if any(map(path.is_relative_to, thinned)) else 1]
    config.hook.pytest_deselected(items=list(set(items) - set(kept)))
    items[:] = kept
