"""The link, and how frames follow the knobs."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from splitlab.course.loading import scenario_of
from tests.browser.harness import link, readouts, settle
from tests.browser.student import show_everything, skip_guess

USUAL = scenario_of("accounts").settle({})


def test_the_link_holds_every_knob_and_reopens_the_same_frame(server, visit):
    page = visit(link(server, "accounts", accounts=17, seed=0, data_seed=3))
    page.check("[name=split][value=grouped]")
    page.click("[name=seed]")
    page.wait_for_url("**seed=1*")
    knobs = settle(page)
    assert knobs == scenario_of("accounts").settle(
        {"accounts": 17, "data_seed": 3, "split": "grouped", "seed": 1}
    )
    assert dict(parse_qsl(urlsplit(page.url).query)) == {"chapter": "accounts"} | {
        n: str(v) for n, v in knobs.items()
    }
    other = visit(page.url)
    settle(other)
    assert readouts(other) == readouts(page)


def test_a_trailing_slash_is_forgiven(server, visit):
    assert settle(visit(link(f"{server}/", "accounts", seed=2)))["seed"] == 2


def test_a_value_between_slider_stops_is_kept(server, visit):
    page = visit(link(server, "optimism", candidates=137))
    assert settle(page)["candidates"] == 137
    assert page.get_attribute("[name=candidates]", "aria-valuetext") == "137"


def test_other_peoples_keys_are_no_mistake_and_stay_in_the_address(server, visit):
    page = visit(
        link(server, "accounts", embed=1, utm_source="mail", forceview=1, id=7, lang="he", accounts=20)
    )
    assert settle(page)["accounts"] == 20 and not page.locator(".notice").count()
    assert "embed=1&utm_source=mail" in page.url


def test_bad_values_are_named_as_text_and_the_rest_of_the_link_works(server, visit):
    page = visit(
        link(server, "accounts", accounts="<b>9</b>", seed=-1, split="", acuonts=1, sales_per_account=2)
    )
    assert settle(page) == scenario_of("accounts").settle({"sales_per_account": 2})
    notices = page.locator("#notices").inner_text()
    for named in ("accounts to “<b>9</b>”", "seed", "split", "Did you mean “accounts”?"):
        assert named in notices
    page.check("[name=split][value=grouped]")
    settle(page)
    assert readouts(page)["leaked_accounts"] == 0


def test_an_unknown_chapter_lands_on_the_contents_with_a_hint(server, visit):
    page = visit(link(server, "acounts</script>"))
    assert "'acounts</script>'" in page.locator(".notice").inner_text()
    assert page.get_by_role("link", name="Start the core route").is_visible()


def test_an_export_says_what_it_did_not_precompute(exported, visit):
    page = visit(f"{(exported / 'accounts.html').as_uri()}?accounts=16&split=grouped&data_seed=4")
    assert (
        settle(page).items() >= {"accounts": 15, "split": "grouped", "data_seed": USUAL["data_seed"]}.items()
    )
    assert "accounts. Using 15" in page.locator("#notices").inner_text()
    assert "fixed" in page.locator("[data-knob=data_seed]").inner_text()
    assert not page.locator("[name=data_seed]").count()


def test_visitors_do_not_affect_each_other(server, visit):
    first, second = visit(link(server, "accounts")), visit(link(server, "accounts"))
    show_everything(first)
    show_everything(second)
    first.check("[name=split][value=grouped]")
    settle(first)
    second.click("[name=seed]")
    settle(second)
    assert readouts(second) == pytest.approx(
        scenario_of("accounts").frame_at({"seed": USUAL["seed"] + 1}).values()
    )
    assert readouts(first)["leaked_accounts"] == 0


def test_a_burst_of_moves_drops_all_but_the_first_and_the_last(server, visit):
    page = visit(link(server, "accounts", seed=1))
    skip_guess(page)
    page.evaluate(
        """async () => {
            const { chapter } = await import("splitlab/chapter");
            window.drawn = [];
            chapter.on("frame", ({ knobs }) => drawn.push(knobs.accounts));
            const slider = document.querySelector("[name=accounts]");
            for (let value = 5; value <= 40; value++) {
                slider.value = value;
                slider.dispatchEvent(new Event("input"));
            }
        }"""
    )
    assert settle(page)["accounts"] == 40
    assert page.evaluate("drawn") == [5, 40]
