"""The threshold step of `rare-class`."""

from playwright.sync_api import expect

from tests.browser.harness import link, settle


def test_a_threshold_is_chosen_and_then_cannot_be_moved_while_the_test_rows_show(server, visit):
    page = visit(link(server, "rare-class", scene="threshold", beat="more-tasks"))
    settle(page)
    slider = page.locator("input[name=threshold]")
    slider.fill("0.65")
    page.check("input[name=scored_on][value=test]")
    expect(slider).to_have_count(0)
    expect(page.locator("[data-task=choose-then-test]")).to_have_attribute("data-done", "true")
    page.check("input[name=scored_on][value=validation]")
    expect(slider).to_have_value("0.65")
