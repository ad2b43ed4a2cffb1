"""Features as a matrix of numbers, with whatever is learned from the target learned inside the fold."""

from collections.abc import Collection
from functools import lru_cache

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold
from sklearn.preprocessing import TargetEncoder

from splitlab.auditing.models.model import Hidden
from splitlab.tables.arrays import Floats, Ints
from splitlab.tables.tokens import Words

MOST_ORDINAL_LEVELS, MOST_ONE_HOT_LEVELS = 12, 40
LEAST_KNOWN_SHARE = 0.05  # of held-out rows whose category occurs in training
LARGEST_NUMBER = 1e30


class Encoder:
    def __init__(self, features: pd.DataFrame, words: dict[str, Words], y: NDArray, classes: int, seed: int):
        self.names = [str(name) for name in features]
        self.words, self.y, self.classes, self.seed = words, y, classes, seed
        numbers = features.select_dtypes("number")
        # Trees work in single precision, which would blur timestamps and long keys.
        sample = slice(None, None, 1 + len(numbers) // 1000)
        centres = numbers.iloc[sample].median().fillna(0).to_numpy(float)
        self._numbers = np.empty(numbers.shape, np.float32)
        for at in range(0, len(numbers), 50_000):
            block = numbers.iloc[at : at + 50_000].to_numpy(float) - centres
            self._numbers[at : at + 50_000] = block.clip(-LARGEST_NUMBER, LARGEST_NUMBER)
        codes = {
            name: column.cat.codes.to_numpy(np.intp) + 1
            for name, column in features.select_dtypes("category").items()
        }
        # Random trees draw columns by place. Placed by their values, they can be moved or renamed freely.
        above = (self._numbers[sample] > 0).T
        places = sorted(range(len(above)), key=lambda at: above[at].tobytes())
        self._place = dict(zip(numbers.columns[places], places, strict=True))
        self._codes = dict(sorted(codes.items(), key=lambda each: pd.factorize(each[1][sample])[0].tolist()))
        self._text = lru_cache(64)(self._text_scores)

    def encode(
        self, train: Ints, test: Ints, hidden: Hidden, *, linear: bool = False
    ) -> tuple[NDArray, NDArray, list[str]]:
        """The training matrix, the held-out one, and the feature behind each of their columns."""
        rows = np.concatenate([train, test])
        owners = [name for name in self._place if name not in hidden.columns]
        blocks = [self._numbers[np.ix_(rows, np.array([self._place[name] for name in owners], np.intp))]]
        for name, codes in self._codes.items():
            if name in hidden.columns:
                continue
            if name in self.words:
                blocks.append(self._text(name, rows.tobytes(), len(train), hidden.words_in(name)))
            else:
                blocks.append(self._category(codes[rows], self.y[train], linear))
            owners += [name] * blocks[-1].shape[1]
        matrix = np.hstack(blocks, dtype=np.float32)
        return matrix[: len(train)], matrix[len(train) :], owners

    def _category(self, codes: Ints, y: NDArray, linear: bool) -> NDArray:
        sizes = np.bincount(codes[: len(y)], minlength=codes.max() + 1)
        known, levels = sizes[codes] > 0, np.count_nonzero(sizes)
        if known[len(y) :].mean() < LEAST_KNOWN_SHARE:
            # Such as a patient's name under a split by patient: trees would lean on it, and then be lost.
            return np.zeros((len(codes), 1))
        if levels > (MOST_ONE_HOT_LEVELS if linear else MOST_ORDINAL_LEVELS) and self.classes <= 2:
            return self._target_means(codes[:, None], y)[:, None]
        if linear:
            return codes[:, None] == np.argsort(-sizes, kind="stable")[: min(levels, MOST_ONE_HOT_LEVELS)]
        return np.where(known, np.cumsum(sizes > 0)[codes], np.nan)[:, None]

    def _target_means(self, codes: Ints, y: NDArray) -> Floats:
        """Each row's category as its mean target. The first rows have `y`, and never count their own."""
        known, encoder = codes[: len(y)], TargetEncoder(target_type="continuous")
        means = encoder.fit(known, y).transform(codes).ravel()
        # TargetEncoder's own cross-fitting is seeded differently from one scikit-learn to the next.
        for others, own in KFold(shuffle=True, random_state=self.seed).split(known):
            means[own] = encoder.fit(known[others], y[others]).transform(known[own]).ravel()
        return means

    def _text_scores(self, name: str, packed_rows: bytes, size: int, without: Collection[str]) -> NDArray:
        """What a linear model on TF-IDF makes of each text. A training row is judged by the other rows."""
        rows, words = np.frombuffer(packed_rows, np.intp), self.words[name]
        counts, y = words.counts[rows], self.y[rows[:size]]
        usable = (counts[:size].getnnz(axis=0) > 1) & ~pd.Index(words.vocabulary).isin(without)
        if size < 6 or not usable.any():
            return np.zeros((len(rows), 1))
        counts = counts[:, usable]
        weights = TfidfTransformer(sublinear_tf=True).fit(counts[:size]).transform(counts)
        wanted = np.eye(self.classes)[y] if self.classes > 2 else y[:, None].astype(float)
        scores, ridge = np.empty((len(rows), wanted.shape[1])), Ridge(solver="sparse_cg", tol=1e-3)
        folds = list(KFold(3, shuffle=True, random_state=self.seed).split(wanted))
        for others, own in [*folds, (np.arange(size), np.arange(size, len(rows)))]:
            scores[own] = (
                ridge.fit(weights[others], wanted[others]).predict(weights[own]).reshape(len(own), -1)
            )
        return scores


def standardised(known: NDArray, unknown: NDArray) -> tuple[Floats, Floats]:
    """Both in units of the first's spread, with empty cells at its mean."""
    empty, centred = np.isnan(known), known.astype(float)
    centred[empty] = 0
    filled = np.maximum(len(known) - empty.sum(axis=0), 1)
    centre = centred.sum(axis=0) / filled
    centred -= centre
    centred[empty] = 0
    spread = np.sqrt(np.einsum("ij,ij->j", centred, centred) / filled)
    scale = np.where(spread > 0, spread, np.inf)
    return centred / scale, np.nan_to_num((unknown - centre) / scale, copy=False)
