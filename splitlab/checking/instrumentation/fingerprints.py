"""Knowing a fitted estimator again after it was saved and loaded, or copied."""

import zlib
from collections.abc import Hashable, Iterator
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator

_LOOKED_AT = 64  # values of each array
_PARTS = 8  # of each list, such as a forest's trees


def fingerprint(estimator: Any) -> Hashable:
    return type(estimator).__name__, zlib.crc32(repr(list(_learned(estimator, depth=6))).encode())


def _learned(value: Any, depth: int) -> Iterator[Any]:
    if isinstance(value, np.ndarray):
        items = value.flat[:_LOOKED_AT].tolist()
        yield from _learned(items, depth) if value.dtype.kind == "O" else (value.shape, items)
    elif isinstance(value, str | int | float):
        yield value
    elif depth and isinstance(value, list | tuple):
        for each in value[:_PARTS]:
            yield from _learned(each, depth - 1)
    elif depth and isinstance(value, BaseEstimator):
        for name, each in sorted(vars(value).items()):
            if not name.endswith("_id"):  # the address of an object, which a copy does not keep
                yield from _learned(each.threshold if name == "tree_" else each, depth - 1)
