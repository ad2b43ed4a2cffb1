"""Every form of the report says what was shown, and no more."""

import json

import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter
from sklearn.neighbors import KNeighborsClassifier

from splitlab.auditing import audit
from splitlab.auditing.report import report_body
from splitlab.auditing.report.text import report_text
from tests.auditing.tables import independent, people

FIRST_KEYS = "target task rows seed verdict metric scores intervals splits findings checks notes"


@pytest.fixture(scope="module")
def clean():
    return audit(independent(rows=150), target="y", split="side", drop="e", scoring="balanced_accuracy")


@pytest.fixture(scope="module")
def leaky():
    return audit(people(rows=200), target="y", group="patient", drop="side")


def test_with_no_error_nothing_is_called_or_coloured_honest(clean, leaky):
    assert clean.summary.startswith("Checked the columns and repeated rows")
    for form in (report_text, report_body):
        assert "honest" not in form(clean).lower() and "honest" in form(leaky).lower()


def test_every_form_points_to_the_code_check_and_records_what_was_audited(clean):
    for form in (
        " ".join(report_text(clean, details=True).split()),
        report_body(clean),
        clean.to_json(),
        clean._repr_html_(),
    ):
        assert "splitlab check" in form and "tuning on the test set" in form
        assert "balanced_accuracy" in form and "extremely randomised trees" in form
    audited = json.loads(clean.to_json())["audited"]
    assert (audited["left_out"], audited["roles"]) == (["e"], {"target": ["y"], "split": ["side"]})


def test_the_first_version_of_the_json_keeps_its_keys(clean, leaky):
    for result in (json.loads(each.to_json()) for each in (clean, leaky)):
        assert set(FIRST_KEYS.split()) <= set(result) and result["format_version"] == 1
        assert set(result["scores"]) == set(result["intervals"]) == {"given", "honest", "baseline"}
        assert set(result["splits"]) == {"given", "honest"}
        assert set(result["checks"][0]) == {"kind", "name", "status", "detail"}
    assert {"kind", "severity", "columns", "title", "message", "advice", "cost"} <= set(result["findings"][0])


def test_a_notebook_shows_the_report_in_terms_of_python():
    shown, _ = DisplayFormatter().format(audit(people(rows=200), target="y", drop="side"))
    assert shown["text/plain"].startswith("AUC") and 'class="report"' in shown["text/html"]
    assert all("(group=)" in form and "(--group)" not in form for form in shown.values())


def test_a_model_that_loses_to_a_dummy_is_said_to():
    df = independent()[[*"abcd", "side"]].assign(y=np.random.default_rng(0).random(400) < 0.5)
    result = audit(df, target="y", split="side", model=KNeighborsClassifier(1), scoring="neg_log_loss")
    assert "does worse than a dummy" in result.verdict


def test_the_dummy_for_f1_always_names_the_positive_class():
    df = independent(task="numeric", rows=200).assign(y=lambda df: df.y > 2)
    positives = df.y[df.side == "test"].mean()
    baseline = audit(df, target="y", split="side", scoring="f1").baseline
    assert baseline.value == pytest.approx(2 * positives / (1 + positives))
