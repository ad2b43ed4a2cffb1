import os

import pytest
from hypothesis import settings

from splitlab.course import disk_cache
from splitlab.course.loading import mount_course

mount_course()  # so that tests can import a chapter's modules
pytest.register_assert_rewrite("tests.browser.chapter_page")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def cache_of_this_run(tmp_path_factory):
    """Shared by the workers of a run, and never the user's own."""
    mine = tmp_path_factory.getbasetemp()
    os.environ[disk_cache.FOLDER] = str(
        (mine.parent if "PYTEST_XDIST_WORKER" in os.environ else mine) / "cache"
    )
