"""Texts that are the same but for letter case, punctuation or a few words.

Phrases are weighted by their rarity, so texts that only share a template or common words are not alike.
"""

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer

from splitlab.tables.clusters import Pairs, components, joined
from splitlab.tables.duplicates.equal_rows import NO_PAIRS
from splitlab.tables.tokens import Words

FEWEST_WORDS = 6
LEAST_COSINE = 0.7
MOST_COPIES_OF_A_TEXT = 12
# Candidates share at least this many rare runs of three words.
FEWEST_SHARED_RUNS = 2
CHUNK = 5_000


def similar_pairs(words: Words) -> Pairs:
    long_enough = np.bincount(words.row, minlength=words.rows) >= FEWEST_WORDS
    if long_enough.sum() < 2:
        return NO_PAIRS
    runs = words.runs(3).sign()
    uses = runs.getnnz(axis=0)
    rare = runs[:, (uses > 1) & (uses <= MOST_COPIES_OF_A_TEXT)]
    backwards = rare.T.tocsr()
    vectors = TfidfTransformer().fit_transform(sparse.hstack([words.counts, words.runs(2)], "csr").sign())
    found, near_misses = [NO_PAIRS], 0
    for at in range(0, words.rows, CHUNK):
        shared = (rare[at : at + CHUNK] @ backwards).tocoo()
        first, second = shared.row.astype(np.intp) + at, shared.col.astype(np.intp)
        kept = (
            (shared.data >= FEWEST_SHARED_RUNS) & (first < second) & long_enough[first] & long_enough[second]
        )
        first, second = first[kept], second[kept]
        cosine = np.asarray(vectors[first].multiply(vectors[second]).sum(axis=1)).ravel()
        found.append((first[cosine >= LEAST_COSINE], second[cosine >= LEAST_COSINE]))
        near_misses += int(np.sum((cosine < LEAST_COSINE) & (cosine >= 2 * LEAST_COSINE - 1)))
    first, second = joined(found)
    # Where texts are put together from stock phrases, close pairs are only the tail of the fairly close ones.
    if near_misses > 3 * len(first):
        return NO_PAIRS
    cluster = components(words.rows, (first, second))
    small = np.bincount(cluster)[cluster[first]] <= MOST_COPIES_OF_A_TEXT
    return first[small], second[small]
