import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe

from splitlab.auditing import audit
from splitlab.auditing.report import report_html
from tests.auditing.tables import people
from tests.browser.harness import DESKTOP, PHONE, readouts

MARKUP = '"><script>document.title="ran"</script><img src=x>'


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """An audit with every kind of picture, of a table whose names are all markup."""
    df = people(rows=200, task="numeric").drop(columns="side")
    df = df.assign(patient=MARKUP + df.patient.astype(str), day=df.index % 10, **{MARKUP: df.y})
    result = audit(
        pd.concat([df, df.assign(patient=df.patient + "b")]), target="y", group="patient", time="day"
    )
    path = tmp_path_factory.mktemp("report") / "report.html"
    path.write_text(report_html(result, name=MARKUP), "utf-8")
    return result, path.as_uri()


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_report_shows_the_scores_and_fits_the_screen(visit, report, viewport):
    result, url = report
    page = visit(url, viewport)
    names = ("with_role_columns", "given", "honest", "simple", "baseline")
    scores = [getattr(result, name).value for name in names]
    assert readouts(page) == pytest.approx(dict(zip(names, scores, strict=True)))
    assert page.locator(".finding[data-severity=error] > figure").count() == len(result.errors) == 4
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
    dots = [dot.bounding_box()["x"] for dot in page.locator(".score circle").all()]
    assert sorted(range(5), key=dots.__getitem__) == sorted(range(5), key=scores.__getitem__)


def test_names_stay_text_and_the_page_is_accessible(visit, report):
    page = visit(report[1], bypass_csp=True)
    assert MARKUP in page.title() and MARKUP in page.locator(".report-about").inner_text()
    assert page.locator("script, main img").count() == 0
    assert Axe().run(page).violations_count == 0
