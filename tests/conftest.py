import gc
import os
from functools import cache

import pytest
from hypothesis import settings

from splitlab.course import disk_cache
from splitlab.course.loading import mount_course

pytest_plugins = ["pytester", "tests.sampling"]

gc.set_threshold(50_000)
mount_course()  # so that tests can import a chapter's modules
pytest.register_assert_rewrite("tests.browser.chapter_page")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def cache_of_this_run(tmp_path_factory):
    """Shared by the workers of a run, and never the user's own. `.ci/run` names one for all of its runs."""
    mine = tmp_path_factory.getbasetemp()
    shared = mine.parent if "PYTEST_XDIST_WORKER" in os.environ else mine
    os.environ[disk_cache.FOLDER] = os.environ.get("SPLITLAB_TEST_CACHE", str(shared / "cache"))


@pytest.fixture
def few_fits(monkeypatch):
    """`your-data` with small forests and few repeats, on a copy of its table that remembers nothing."""
    from splitlab_course.chapters.your_data import example, holdout, optimism, scenario

    monkeypatch.setenv(disk_cache.FOLDER, "")
    monkeypatch.setattr("splitlab.auditing.models.forest.TREES", 4)
    monkeypatch.setattr("splitlab.exploring.leakage.ROUNDS", 1)
    monkeypatch.setattr(holdout, "HOLDOUTS", 8)
    monkeypatch.setattr(holdout, "CROSS_VALIDATIONS", 2)
    monkeypatch.setattr(optimism, "MOST", 12)
    monkeypatch.setattr(scenario.YourData, "load_dataset", staticmethod(cache(example.countries)))
