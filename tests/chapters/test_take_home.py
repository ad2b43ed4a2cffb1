"""What a chapter hands over: code that is right on the student's own table, and a source to read."""

import ast
import re

import numpy as np
import pytest

from splitlab.course.contents import chapter_slugs
from splitlab.course.lesson import lesson_of
from tests.chapters.snippets import INDEXES, ROWS, arrays, in_pandas, run_snippet

every_chapter = pytest.mark.parametrize("slug", chapter_slugs())
FOR_AMOUNTS = ("real-data", "space")
REFUSED = {("target-leak", 2): "0 or 1", ("target-leak", 3): "0 or 1", ("visits", 3): "two classes"}


@every_chapter
def test_the_code_runs_as_pasted(slug):
    printed = run_snippet(slug)["printed"]
    assert re.search(r"\d", printed) and not re.search(r"\bnan\b", printed)


@every_chapter
def test_the_code_prints_the_same_for_arrays_and_for_any_index(slug):
    printed = run_snippet(slug, arrays())["printed"]
    assert re.search(r"\d", printed) and not re.search(r"\bnan\b", printed)
    for form, index in INDEXES.items():
        assert run_snippet(slug, in_pandas(arrays(), index))["printed"] == printed, form


@every_chapter
def test_the_code_asserts_its_promise_scales_and_stratifies(slug):
    code = lesson_of(slug).code
    nodes = list(ast.walk(ast.parse(code)))
    assert any(isinstance(node, ast.Assert) for node in nodes)
    if re.search(r"KNeighbors|NearestNeighbors|neighbors_graph|SVC|LogisticRegression", code):
        assert re.search(r"Scaler\(|\bscale\(", code), "this model depends on the columns' units"
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        if ast.unparse(call.func) == "train_test_split":
            assert re.search(r"stratify=|shuffle=False", ast.unparse(call))


@every_chapter
def test_a_source_is_cited_at_its_ordinary_address(slug):
    sources = lesson_of(slug).sources
    assert sources
    for source in sources:
        assert source["title"] and source["url"].startswith("https://")
        a_copy = (
            r"/_sources/|\.rst|\.txt$|web\.archive|raw\.github|ar5iv|scikit-learn\.org/(?!stable/)|[?&]utm_"
        )
        assert not re.search(a_copy, source["url"])


@pytest.mark.parametrize("slug", sorted(set(chapter_slugs()) - set(FOR_AMOUNTS)))
@pytest.mark.parametrize("classes", [2, pytest.param(3, marks=pytest.mark.slow)])
def test_the_code_takes_classes_that_are_words_or_says_why_not(slug, classes):
    given = arrays()
    codes = np.where((np.arange(ROWS) % 5 == 0) & (classes == 3), 2, given["y"])
    given = in_pandas(given | {"y": np.array(["ok", "fraud", "unsure"])[codes]}, np.arange(ROWS) // 2)
    if cause := REFUSED.get((slug, classes)):
        with pytest.raises(AssertionError, match=cause):
            run_snippet(slug, given)
    else:
        assert not re.search(r"\bnan\b", run_snippet(slug, given)["printed"])


@pytest.mark.parametrize(
    ("slug", "column", "cause"),
    [("time", "times", "gap leaves"), ("visits", "times", "still open"), ("space", "lon", "BLOCK_DEGREES")],
)
def test_the_code_says_when_the_period_or_the_region_is_too_small(slug, column, cause):
    given = arrays()
    with pytest.raises(AssertionError, match=cause):
        run_snippet(slug, given | {column: given[column] % 19, "lat": given["lat"] % 19})
