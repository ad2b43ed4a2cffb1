"""Free text as numbered words."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Chinese and Japanese, where each character stands as a word
_MARKS = (
    "\u0300-\u036f\u0900-\u0963\u0981-\u0dff\u0e31-\u0e4e"  # accents and vowel signs, which \w leaves out
)
WORD = re.compile(rf"[{_UNSPACED}]|\d+(?:[.,]\d+)*|(?:[^\W\d_{_UNSPACED}]|[{_MARKS}])+")
MOST_WORDS = 5_000_000


@dataclass(frozen=True, eq=False)
class Words:
    """Every word of a column in reading order, in lower case."""

    vocabulary: NDArray[np.object_]
    word: NDArray[np.intp]
    """Positions in `vocabulary`."""
    row: NDArray[np.intp]
    rows: int

    @classmethod
    def of(cls, column: pd.Series) -> "Words":
        """Of very much text, each cell gives its beginning and its end."""
        half, numbers = max(10, MOST_WORDS // len(column) // 2), dict[str, int]()
        found, lengths = [], []
        for text in column:
            words = WORD.findall(text.casefold()) if isinstance(text, str) else []
            del words[half : max(half, len(words) - half)]
            found += [numbers.setdefault(word, len(numbers)) for word in words]
            lengths.append(len(words))
        row = np.repeat(np.arange(len(column)), lengths)
        return cls(np.array(list(numbers), dtype=object), np.array(found, np.intp), row, len(column))

    @cached_property
    def counts(self) -> csr_matrix:
        """How often each row uses each word."""
        return tally(self.row, self.word, (self.rows, len(self.vocabulary)))

    def runs(self, length: int) -> csr_matrix:
        """Like `counts`, for each run of `length` words."""
        starts = np.flatnonzero(self.row[: len(self.row) - length + 1] == self.row[length - 1 :])
        run = np.zeros(len(starts), np.intp)
        for offset in range(length):
            run = pd.factorize(run * len(self.vocabulary) + self.word[starts + offset])[0]
        return tally(self.row[starts], run, (self.rows, run.max(initial=0) + 1))


def tally(rows: NDArray, columns: NDArray, shape: tuple[int, int]) -> csr_matrix:
    return csr_matrix((np.ones(len(rows), np.float32), (rows, columns)), shape)
