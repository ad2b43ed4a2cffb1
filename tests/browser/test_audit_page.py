import io

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from splitlab.splitting.split_file import load_split
from tests.browser.harness import PHONE, link, overflows_sideways, serious_violations

MARKUP = "<img src=x onerror=window.ran=1>"
PATIENT = {"timeout": 120_000}


@pytest.fixture
def page(visit, server):
    return visit(link(server, "audit"))


def choose(page, name, content, field="file"):
    page.set_input_files(f"input[name={field}]", {"name": name, "mimeType": "text/csv", "buffer": content})


def saved(page, button, folder):
    with page.expect_download() as started:
        page.get_by_role("button", name=button).click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def visits():
    rng, patient = np.random.default_rng(0), np.arange(400) // 10
    df = pd.DataFrame(
        rng.normal(size=(40, 3))[patient] + rng.normal(0, 0.2, (400, 3)), columns=[MARKUP, "b", "c"]
    )
    return df.assign(patient=[f"{MARKUP}{n}" for n in patient], y=rng.integers(2, size=40)[patient])


def test_an_upload_is_audited_and_its_text_stays_text(page, tmp_path):
    df = visits()
    choose(page, f"{MARKUP}.csv", df.to_csv(sep=";", decimal=",", index=False).encode("utf-16"))
    expect(page.locator("#about")).to_contain_text(f"{MARKUP}.csv has 400 rows", **PATIENT)
    assert [page.input_value(f"select[name={role}]") for role in ("target", "group")] == ["y", "patient"]
    page.click("#start")
    expect(page.locator("#report [data-kind=group_overlap][data-severity=error]")).to_be_visible(**PATIENT)
    assert page.locator("main img").count() == 0
    assert serious_violations(page) == []

    split = load_split(saved(page, "Download the split file", tmp_path), df)
    assert not set(df.patient[split.train]) & set(df.patient[split.test])
    report = saved(page, "Download the report", tmp_path).read_text(encoding="utf-8")
    assert 'data-kind="group_overlap"' in report
    assert MARKUP not in report

    page.set_viewport_size(PHONE)
    assert not overflows_sideways(page)
    page.select_option("select[name=group]", "")
    expect(page.locator("#outcome")).to_be_hidden()


@pytest.mark.slow
def test_an_audit_of_an_example_can_be_cancelled(page):
    page.click("[data-example=countries]")
    page.click("#start")
    page.wait_for_selector("#bar[value]")
    page.click("#cancel")
    expect(page.locator("#working")).to_be_hidden()
    expect(page.locator("#stopped")).to_contain_text("Cancelled")
    expect(page.locator("#start")).to_be_focused()
    page.click("[data-example=penguins]")
    page.wait_for_selector("#about:has-text('penguins.csv')")
    page.click("#start")
    expect(page.locator("#report [data-leaks='0']")).to_contain_text("penguins.csv", **PATIENT)


@pytest.mark.slow
def test_a_separate_test_file_and_ambiguous_dates(page):
    df = visits().assign(seen=[f"0{1 + n % 9}/0{1 + n // 50}/2026" for n in range(400)])
    choose(page, "train.csv", df[:300].to_csv(index=False).encode())
    page.select_option("select[name=split]", label="A separate test file")
    choose(page, "test.csv", df[300:].to_csv(index=False).encode(), field="test")
    expect(page.locator("#test-about")).to_contain_text("test.csv has 100 rows", **PATIENT)
    page.click("#start")
    expect(page.locator("#problem")).to_contain_text("Say which under “Date order”", **PATIENT)
    expect(page.locator("select[name=dates]")).to_be_visible()
    page.select_option("select[name=dates]", "day")
    page.wait_for_selector("th[data-column=seen][data-kind=dates]")
    page.click("#start")
    expect(page.locator("#report")).to_contain_text("300 training rows, 100 test rows", **PATIENT)


@pytest.mark.slow
@pytest.mark.parametrize(("answer", "shared"), [("Yes: keep each", False), ("No: split anyway", True)])
@pytest.mark.sample("Yes*")
def test_no_split_is_handed_out_until_its_warning_is_answered(page, tmp_path, answer, shared):
    df = visits()
    choose(page, "visits.csv", df.to_csv(index=False).encode())
    page.select_option("#role-group", "")
    page.click("#start")
    expect(page.locator("#plan")).to_contain_text("a new 'patient'?", **PATIENT)
    assert page.get_by_role("button", name="Download the split file").count() == 0
    assert "--" not in page.inner_text("#report")
    page.get_by_role("button", name=answer).click()
    page.wait_for_selector("#plan .plan-sides")
    page.reload()  # as after a lost connection
    expect(page.locator("#report")).to_contain_text("visits.csv")
    split = load_split(saved(page, "Download the split file", tmp_path), df)
    assert bool(set(df.patient[split.train]) & set(df.patient[split.test])) == shared


@pytest.mark.slow
def test_each_file_has_its_own_list_of_visible_sheets(page):
    df = visits()
    with pd.ExcelWriter(book := io.BytesIO()) as writer:
        for name, rows in {"Old": df, "First": df[:300], "Second": df[300:]}.items():
            rows.to_excel(writer, sheet_name=name, index=False)
        writer.sheets["Old"].sheet_state, writer.book.active = "hidden", 1
    choose(page, "study.xlsx", book.getvalue())
    expect(page.locator("#about")).to_contain_text("“First”, has 300 rows", **PATIENT)
    assert page.locator("#sheet option").all_inner_texts() == ["First", "Second"]
    assert page.locator("#preview tbody th").all_inner_texts() == ["1", "2", "3", "4", "298", "299", "300"]
    page.select_option("#role-split", label="Another sheet of this file")
    page.select_option("#sheet", "Second")
    expect(page.locator("#about")).to_contain_text("“Second”, has 100 rows", **PATIENT)
    assert [page.input_value(each) for each in ("#role-group", "#test-sheet")] == ["patient", "First"]
    page.click("#start")
    expect(page.locator("#report")).to_contain_text("100 training rows, 300 test rows", **PATIENT)


@pytest.mark.slow
def test_a_bad_value_is_pointed_out_and_a_finding_can_be_overruled(page):
    page.click("[data-example=loans]")
    page.click("#more summary")
    page.select_option("#scoring", "balanced_accuracy")
    page.fill("#tried", "0")
    page.click("#more summary")
    page.click("#start")
    expect(page.locator("#problem")).to_contain_text("Models tried")
    expect(page.locator("#tried")).to_be_focused()
    page.fill("#tried", "")
    page.fill("#gain", "1,000")
    page.click("#start")
    expect(page.locator("#problem")).to_contain_text("“Claimed gain”: “1,000” can mean two numbers")
    page.fill("#gain", "0,02")
    page.click("#start")
    errors = page.locator("#report [data-severity=error]", has_text="collection_fee")
    expect(errors).to_have_count(1, **PATIENT)
    expect(page.locator("#report")).to_contain_text("balanced accuracy", ignore_case=True)
    page.locator("#findings label", has_text="collection_fee").first.click()
    page.get_by_role("button", name="Audit again").click()
    expect(errors).to_have_count(0, **PATIENT)
    expect(page.locator("#findings input:checked")).to_be_visible()


@pytest.mark.slow
def test_a_file_over_the_limit_is_refused_and_one_over_a_websocket_message_is_not(page, tmp_path):
    with (path := tmp_path / "big.csv").open("wb") as file:
        file.truncate(51 * 2**20)
    page.set_input_files("input[name=file]", path)
    expect(page.locator("#problem")).to_contain_text("big.csv is 51 MB; the limit here is 50 MB", **PATIENT)
    path.write_text("words,y\n" + f"{'x' * 1000},1\n" * 22_000)
    page.set_input_files("input[name=file]", path)
    expect(page.locator("#about")).to_contain_text("22,000 rows", **PATIENT)


def workbook(**sheets):
    with pd.ExcelWriter(book := io.BytesIO()) as writer:
        for name, rows in sheets.items():
            rows.to_excel(writer, sheet_name=name.replace("_", " "), index=False)
    return book.getvalue()


@pytest.mark.slow
def test_a_test_file_that_is_corrected_under_the_same_name_is_read_again(page, tmp_path):
    df, path = visits(), tmp_path / "test.csv"
    choose(page, "train.csv", df[:300].to_csv(index=False).encode())
    page.select_option("select[name=split]", label="A separate test file")
    for rows in (150, 100):
        df[-rows:].to_csv(path, index=False)
        page.set_input_files("#test", path)
        expect(page.locator("#test-about")).to_contain_text(f"test.csv has {rows} rows", **PATIENT)
        assert page.input_value("#test") == ""  # or the browser would report no change the next time


@pytest.mark.slow
def test_a_validation_sheet_is_audited_and_a_cancelled_change_of_sheet_changes_nothing(page):
    df = visits()
    choose(
        page, "study.xlsx", workbook(Training_data=df[:250], Validation=df[200:300], Testing_data=df[300:])
    )
    expect(page.locator("#about")).to_contain_text("“Training data”, has 250 rows", **PATIENT)
    sheets = ("#sheet", "#validation-sheet", "#test-sheet")
    assert [page.input_value(each) for each in sheets] == ["Training data", "Validation", "Testing data"]
    page.evaluate(
        """() => {
            const sheet = Object.assign(document.querySelector("#sheet"), { value: "Validation" });
            sheet.dispatchEvent(new Event("change", { bubbles: true }));
            document.querySelector("#cancel").click();
        }"""
    )
    assert [page.input_value(each) for each in sheets] == ["Training data", "Validation", "Testing data"]
    page.click("#start")
    expect(page.locator("#report [data-kind=group_overlap]")).to_be_visible(**PATIENT)


@pytest.mark.slow
def test_a_waived_group_is_waived_in_the_split_too(page, tmp_path):
    df = visits()
    choose(page, "visits.csv", df.to_csv(index=False).encode())
    page.click("#start")
    page.locator("#findings label", has_text="need not work for a new 'patient'").first.click()
    page.get_by_role("button", name="Audit again").click()
    expect(page.locator("#plan")).to_contain_text("does not honour 'patient'", **PATIENT)
    split = load_split(saved(page, "Download the split file", tmp_path), df)
    assert set(df.patient[split.train]) & set(df.patient[split.test])


def test_a_recording_is_not_shuffled_unasked(page):
    rng = np.random.default_rng(0)
    df = pd.DataFrame(rng.normal(size=(450, 4))).rolling(30).mean()[50:].add_prefix("channel")
    choose(page, "sensor.csv", df.assign(y=rng.permutation(10).repeat(40) % 2).to_csv(index=False).encode())
    page.click("#start")
    expect(page.locator(".doubt h3")).to_have_text("Are the rows a sequence?", **PATIENT)
    expect(page.locator(".doubt .saves")).to_have_text("No: split anyway")
    page.click(".doubt button")
    expect(page.get_by_role("button", name="Download the split file")).to_be_visible(**PATIENT)
