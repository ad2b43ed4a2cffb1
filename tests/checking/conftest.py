import gc
import shutil

import numpy as np
import pytest

from tests.checking.analyses import write_tables


@pytest.fixture(autouse=True)
def _same_draws():
    """Like most students, the analyses set no seed."""
    np.random.seed(0)  # noqa: NPY002


@pytest.fixture(autouse=True, scope="module")
def _small_heap():
    """A check looks through all objects for open files. Those of pytest and of earlier tests hold none."""
    gc.freeze()
    yield
    gc.unfreeze()


@pytest.fixture(scope="session")
def tables(tmp_path_factory):
    write_tables(folder := tmp_path_factory.mktemp("tables"))
    return folder


@pytest.fixture
def folder(tables, tmp_path):
    """A student's folder, with the tables that the analyses read."""
    return shutil.copytree(tables, tmp_path, dirs_exist_ok=True)
