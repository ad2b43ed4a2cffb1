"""Running the tasks of the code's own `joblib.Parallel` in this process, where they can be watched."""

import copy
import random
from collections.abc import Callable, Iterable
from typing import Any

import cloudpickle
import joblib
import numpy as np


def keep_here(parallel: joblib.Parallel) -> None:
    """Leave it one job, and a note of whether its tasks would have had memory of their own."""
    if parallel.n_jobs != 1:
        parallel.copies_tasks = not getattr(parallel._backend, "supports_sharedmem", False)
        parallel.n_jobs = 1


def run_here(call: Callable[..., Any], parallel: joblib.Parallel, iterable: Iterable[tuple]) -> Any:
    keep_here(alone := copy.copy(parallel))
    if getattr(alone, "copies_tasks", False):
        iterable = ((_as_a_worker, (task,), {}) for task in iterable)
    alone._managed_backend = False  # the pool of a `with` block stays idle
    return call(alone, iterable)


def _as_a_worker(task: tuple) -> Any:
    """A worker process gets a copy of all that its task uses, and draws its own random numbers."""
    function, args, kwargs = cloudpickle.loads(cloudpickle.dumps(task))
    states = random.getstate(), np.random.get_state()  # noqa: NPY002
    np.random.seed()  # noqa: NPY002
    random.seed(np.random.random())  # noqa: NPY002
    try:
        return function(*args, **kwargs)
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])  # noqa: NPY002
