"""Which cases each selection runs."""

import pytest

TESTS = """
import pytest

@pytest.mark.sample("b*", every=3)
@pytest.mark.parametrize("word", ["a", "b1", "b2", "c", "d", "e"])
def test_sampled(word): ...

def test_alone(): ...
"""


@pytest.fixture
def selected(pytester):
    pytester.makeini("[pytest]\nmarkers =\n  slow\n  sample\n  exhaustive")
    pytester.makepyfile(test_words=TESTS)

    def select(*options):
        run = pytester.inline_run("-p", "tests.sampling", "--collect-only", *options)
        cases = run.getcall("pytest_collection_finish").session.items
        return [case.name.removeprefix("test_sampled").strip("[]") for case in cases]

    return select


def test_cases_outside_the_sample_are_slow_and_exhaustive(selected):
    assert selected("-m", "not slow") == ["a", "b1", "b2", "c", "test_alone"]
    assert selected("-m", "slow and exhaustive") == ["d", "e"]


def test_thinning_keeps_a_case_of_each_selected_test_and_only_touches_its_path(selected):
    assert selected("--thin=.") == ["a", "d", "test_alone"]
    assert selected("--thin=.", "-m", "exhaustive") == ["d"]
    assert selected("--thin=elsewhere") == selected()


def test_a_pattern_that_fits_no_case_is_an_error(selected, pytester):
    pytester.makepyfile(test_words=TESTS.replace("b*", "z*"))
    pytester.runpytest("-p", "tests.sampling").stdout.fnmatch_lines(["*pattern 'z*' fits none of*"])
