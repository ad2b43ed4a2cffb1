import asyncio
import csv
import io
import json
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from splitlab.course.lesson_plan import PlannedChapter
from splitlab.course.lesson_review import review
from splitlab.course.loading import scenario_of
from splitlab.course.questions import PREDICTION
from splitlab.errors import InputError
from splitlab.web.pages.host import live
from splitlab.web.pages.host.chapters import page_query
from splitlab.web.pages.host.counts import counts_csv
from splitlab.web.pages.host.prompts import Solution, catalogue, from_chapter, typed
from splitlab.web.pages.host.round import MOST_QUESTIONS, MOST_STUDENTS, Round
from splitlab.web.pages.host.scale import Scale
from splitlab.web.pages.host.views import board, place
from tests.node import run_js

CHOICES = {"ask": "Which?", "choices": ["This", "That", "Neither"]}
NUMBER = {"ask": "How many?", "low": 0, "high": 100, "unit": "rows"}


def asked(prompt, *answers):
    round_ = Round("1234", 1)
    round_.ask(typed(prompt) if isinstance(prompt, dict) else prompt)
    vote(round_, *answers)
    return round_


def vote(round_, *answers):
    for student, answer in enumerate(answers):
        round_.polls[-1].answer(f"ticket{student}", answer)


def rows_of(round_):
    return list(csv.DictReader(io.StringIO(counts_csv(round_.polls).removeprefix("\ufeff"))))


@pytest.mark.parametrize("id", [PREDICTION, "which-number"])
def test_nothing_sent_before_the_reveal_depends_on_the_solution(id):
    prompt = from_chapter("accounts", id, {})
    other = replace(prompt, solution=Solution(right=(0, 1, 2), whys=("other",) * 3, value=-1, text="other"))
    rounds = [asked(each, 0, 1, 1) for each in (prompt, other)]

    def agree():
        first, second = ((board(each), place(each, "ticket1"), counts_csv(each.polls)) for each in rounds)
        return first == second

    assert agree()
    for round_ in rounds:
        round_.polls[-1].ask_again()
    assert agree()
    for round_ in rounds:
        round_.polls[-1].reveal()
    assert not agree()


def test_the_board_tells_neither_who_answered_nor_in_what_order():
    one, other = asked(NUMBER, 70, 5, 70), asked(NUMBER, 5, 70, 70)
    assert board(one) == board(other)
    assert board(one)["question"]["tallies"] == [[(5, 1), (70, 2)]]
    assert "ticket" not in json.dumps(board(one)) + counts_csv(one.polls)


def test_a_prediction_follows_the_lessons_knobs_as_the_chapter_does():
    presets = {"accounts": 6, "data_seed": 3}
    prompt = from_chapter("accounts", PREDICTION, presets)
    measured = scenario_of("accounts").frame_at(presets).readouts
    assert prompt.solution.value == measured["mean_grouped_mae"].value
    assert measured["mean_random_mae"].text in prompt.ask
    assert prompt.knobs == review(PlannedChapter("accounts", presets, [":tasks"])).fillings[PREDICTION].knobs
    assert prompt.solution != from_chapter("accounts", PREDICTION, {}).solution
    with pytest.raises(InputError, match=r"cannot be asked.*does not hold"):
        from_chapter("accounts", PREDICTION, {"sales_per_account": 1})


@pytest.mark.slow
def test_all_that_the_picker_lists_can_be_asked():
    for chapter in catalogue():
        for id, _words in chapter["prompts"]:
            prompt = from_chapter(chapter["slug"], id, {})
            if prompt.scale:
                assert prompt.scale.low <= prompt.solution.value <= prompt.scale.high
            else:
                assert prompt.solution.right and len(prompt.choices) > 1


def test_the_picker_quotes_no_number_that_the_chapter_computes():
    prompts = dict(next(each["prompts"] for each in catalogue() if each["slug"] == "accounts"))
    quoted = scenario_of("accounts").frame_at({}).readouts["mean_random_mae"].text
    assert quoted in from_chapter("accounts", PREDICTION, {}).ask
    assert quoted not in prompts[PREDICTION] and "…" in prompts[PREDICTION]


def test_a_phones_range_grows_as_the_chapters_slider_does():
    rng = np.random.default_rng(0)
    scales = [Scale(0.4, 0.6, 0.002, percent=True), Scale(0, 3000, 25), Scale(-1, 1, 0.05)]
    cases = [(scale, float(scale.high * draw)) for scale in scales for draw in rng.normal(1, 4, 40)]
    given = [vars(scale) | {"answer": at, "format": ".1%" if scale.percent else ".0f"} for scale, at in cases]
    expected = run_js("return given.map((await load('guess-range')).guessRange)", given)
    assert [scale.holding(at) for scale, at in cases] == [
        replace(scale, **ends) for (scale, _), ends in zip(cases, expected, strict=True)
    ]


def test_an_answer_can_be_changed_but_not_doubled_nor_given_late():
    round_ = asked(CHOICES, 0, 1)
    poll = round_.poll_at("1.1")
    poll.answer("ticket0", 1)
    round_.ask(typed(CHOICES))  # a second press
    assert board(round_)["question"]["tallies"] == [[(1, 2)]]
    poll.reveal(1)
    with pytest.raises(InputError, match="closed"):
        poll.answer("late", 1)
    poll.ask_again()
    with pytest.raises(InputError, match="moved on"):
        round_.poll_at("1.1")
    assert place(round_, "ticket0")["question"]["mine"] == [1, None]
    assert place(round_, "ticket0")["question"]["solution"] is None


def test_two_votes_are_compared():
    round_ = asked(CHOICES, 0, 1, 2, 1)
    round_.polls[-1].ask_again()
    vote(round_, 1, 1, 1)
    round_.polls[-1].reveal(1)
    assert board(round_)["question"]["verdict"] == (
        "B is right. It was chosen by 2 of 4, then by 3 of 3. Of 3 who voted twice, 2 changed."
    )
    guesses = [3, 80, 12.5, 40, 41, 99]
    round_.ask(typed(NUMBER))
    vote(round_, *guesses)
    round_.polls[-1].reveal(41)
    assert board(round_)["question"]["verdict"] == (
        f"The median guess was {np.median(guesses)} rows. "
        "Of 6 guesses, 3 fell below, 1 hit and 2 went above the answer."
    )


def test_questions_and_coin_rounds_leave_each_other_alone():
    round_ = asked(CHOICES, 0, 1, 2)
    round_.show("coins")
    round_.play("ticket2", "sealed")
    assert board(round_)["players"] == 1
    round_.show("question")
    assert place(round_, "ticket2")["question"]["mine"] == [2]


@pytest.mark.parametrize(
    ("prompt", "answer"),
    [(CHOICES, bad) for bad in (3, -1, 1.5, True, "0", None, [0])]
    + [(NUMBER, bad) for bad in (101, -0.5, float("nan"), 10**400, "5", None)],
)
def test_an_answer_off_the_sheet_is_refused(prompt, answer):
    round_ = asked(prompt)
    with pytest.raises(InputError):
        vote(round_, answer)
    assert round_.polls[-1].votes == [{}]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (CHOICES | {"ask": "  "}, "Type the question"),
        (CHOICES | {"ask": "x" * 301}, "300 characters"),
        (CHOICES | {"choices": ["One"]}, "2 to 6"),
        (CHOICES | {"choices": list("abcdefg")}, "2 to 6"),
        (CHOICES | {"choices": ["a", "x" * 121]}, "120 characters"),
        (CHOICES | {"choices": ["a", " a"]}, "of its own"),
        (NUMBER | {"high": 0}, "above the lowest"),
        (NUMBER | {"low": None}, "lowest guess must be a number"),
    ],
)
def test_a_typed_question_past_a_limit_names_the_cause(given, message):
    with pytest.raises(InputError, match=message):
        typed(given)


def test_a_full_class_refuses_more_and_keeps_what_it_has():
    round_ = Round("1234", 1)
    for number in range(MOST_STUDENTS):
        round_.join(str(number))
    for number in range(MOST_QUESTIONS):
        round_.ask(typed(CHOICES | {"ask": str(number)}))
    with pytest.raises(InputError, match="full"):
        round_.join("one more")
    with pytest.raises(InputError, match="Save the counts"):
        round_.ask(typed(CHOICES))
    round_.join("0")
    assert (len(round_.students), len(round_.polls)) == (MOST_STUDENTS, MOST_QUESTIONS)


def test_the_counts_are_whole_and_typed_text_stays_text():
    round_ = asked({"ask": '=1+1, "é"', "choices": ["1/2", "@x;=2", "<b>-3</b>"]}, 0, 0, 2)
    round_.polls[-1].reveal(2)
    round_.polls[-1].ask_again()
    vote(round_, 2)
    round_.ask(typed(NUMBER))
    vote(round_, 7, 7, 2.5)
    round_.polls[-1].reveal(6)
    rows = rows_of(round_)
    assert rows[0]["question"] == 'Q1: =1+1, "é"'
    assert [(row["choice"], row["right"]) for row in rows[:3]] == [
        ("A: 1/2", "no"),
        ("B: @x; =2", "no"),
        ("C: <b>-3</b>", "yes"),
    ]
    assert [row["count"] for row in rows] == list("20100112")
    assert [row["after_reveal"] for row in rows[2:4]] == ["no", "yes"]
    assert [(float(row["guess"]), float(row["answer"])) for row in rows[6:]] == [(2.5, 6), (7, 6)]


def test_phones_are_sent_only_to_a_page_of_the_course():
    assert page_query("chapter=time&seed=4&projector=1&beat=2") == "chapter=time&seed=4&beat=2"
    for query in ("chapter=host", "chapter=join&round=1234", "chapter=time&chapter=nowhere"):
        with pytest.raises(InputError, match="no chapter"):
            page_query(query)


def tab(connect):
    calls, pushes = {}, []
    connect(
        SimpleNamespace(
            address="127.0.0.1",
            answer=calls.__setitem__,
            push=lambda _topic, body: pushes.append(body),
            on_close=lambda _closer: None,
        )
    )
    return SimpleNamespace(**calls, pushes=pushes)


def test_only_the_key_commands_and_200_votes_cost_one_push(monkeypatch):
    monkeypatch.setattr(live, "GATHER_SECONDS", 0)

    async def lesson():
        teacher, phones = tab(live.connect_host), [tab(live.connect_student) for _ in range(200)]
        private = await teacher.open("waiting")
        seats = [{"code": private["code"], "ticket": f"{number:032x}"} for number in range(200)]
        with pytest.raises(InputError, match="not joined"):
            await phones[0].rejoin(seats[0])
        await teacher.ask_typed(private | CHOICES)
        for topic in ("show", "send", "ask_typed", "ask_chapter", "ask_again", "reveal", "counts"):
            with pytest.raises(InputError, match="private link"):
                await getattr(teacher, topic)(private | CHOICES | {"key": "a guess", "turn": "1.1"})
        for phone, seat in zip(phones, seats, strict=True):
            await phone.vote(seat | {"turn": "1.1", "answer": 2})
        await asyncio.sleep(0.01)
        assert [push["question"]["tallies"] for push in teacher.pushes] == [[[(2, 200)]]]
        assert not any(phone.pushes for phone in phones)
        await teacher.end(private)

    asyncio.run(lesson())
