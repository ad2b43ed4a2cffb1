"""Each chapter in Chromium, served and exported. Select one with `-k SLUG`."""

import pytest

from splitlab.course.contents import chapter_slugs
from tests.browser.chapter_page import walk
from tests.browser.harness import DESKTOP, PHONE, link, overflows_sideways, serious_violations

LARGEST_EXPORT_BYTES = 5_000_000


def every_chapter(*quick):
    """`make test` takes the chapters named here, and `make test-slow` the others."""
    slugs = [pytest.param(slug, marks=() if slug in quick else pytest.mark.slow) for slug in chapter_slugs()]
    return pytest.mark.parametrize("slug", slugs)


@pytest.mark.sample("[!r]*", "rare-class")  # `real-data` fits for a minute, and its export is walked below
@every_chapter("optimism")
def test_served_chapter_follows_its_controls_and_fits_the_screen(slug, server, visit):
    page = visit(link(server, slug))
    for scene in walk(page, slug):
        page.evaluate("scrollTo(0, 0)")
        box = page.locator("#stage").bounding_box()
        assert box["y"] + box["height"] <= DESKTOP["height"], scene
        assert not serious_violations(page), scene


@every_chapter("accounts")
def test_exported_chapter_equals_the_server_offline_on_a_phone(slug, export_of, visit):
    file = export_of(slug)
    assert file.stat().st_size <= LARGEST_EXPORT_BYTES
    page = visit(file.as_uri(), PHONE, offline=True)
    for scene in walk(page, slug, moving=1):
        assert not overflows_sideways(page), scene
