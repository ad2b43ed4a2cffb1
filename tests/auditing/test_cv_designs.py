import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from splitlab.auditing.cv_designs import Design, SplitConstraints, dealt_folds, repaired

cells = st.lists(
    st.tuples(st.integers(0, 12), st.integers(0, 9), st.integers(0, 40)), min_size=2, max_size=80
)


@given(cells, st.booleans())
def test_a_repaired_design_keeps_every_rule(rows, forward):
    groups, times, copies = np.array(rows).T
    each = np.arange(len(rows))
    rules = SplitConstraints((groups, copies), times.astype(float) if forward else None)
    honest = repaired(Design(dealt_folds(each, 0 * each, seed=0), each, each), rules, 0 * each, seed=0)
    for train, test in honest.folds if honest else ():
        assert len(train) and len(test)
        assert not set(groups[train]) & set(groups[test]) and not set(copies[train]) & set(copies[test])
        assert not forward or times[train].max() < times[test].min()


def test_dealt_folds_test_each_row_once_and_spread_a_rare_class():
    strata = (np.arange(100) < 5).astype(int)
    tests = [test for _, test in dealt_folds(np.arange(100), strata, seed=0)]
    assert sorted(np.concatenate(tests)) == list(range(100))
    assert [strata[test].sum() for test in tests] == [1] * 5
