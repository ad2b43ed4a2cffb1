"""Nothing on the surface of an answer tells whether it is right."""

import math
import re
from collections import Counter

import pytest
from scipy.stats import binomtest

from splitlab.course.contents import chapter_slugs
from splitlab.course.lesson import lesson_of

WORDINGS = {
    "starts with Yes": r"^yes\b",
    "starts with No": r"^no\b",
    "gives a reason": r"\b(because|since|as long as)\b",
    "has a number": r"\d",
    "has an absolute word": r"\b(always|never|only|must|all|every|none|nothing|prove[sn]?|guarantee[sd]?)\b",
    "has a hedge": r"\b(may|might|could|usually|often|sometimes|probably|depends|tends?)\b",
}
LENGTHS = ("shortest", "in between", "longest")
MOST_UNEVEN = 1.6


def multiple_choice(slug):
    return [each for each in lesson_of(slug).questions if not each.is_numeric]


def cues(answer, question):
    sizes = [len(each.text) for each in question.answers]
    length = {min(sizes): "shortest", max(sizes): "longest"}.get(len(answer.text), "in between")
    return {length} | {cue for cue, pattern in WORDINGS.items() if re.search(pattern, answer.text, re.I)}


@pytest.mark.parametrize("slug", chapter_slugs())
def test_a_wording_is_on_every_answer_of_a_question_or_on_none(slug):
    for question in multiple_choice(slug):
        counts = Counter(
            cue for answer in question.answers for cue in cues(answer, question) if cue in WORDINGS
        )
        assert not [cue for cue in counts if counts[cue] < len(question.answers)], question.id


@pytest.mark.parametrize("slug", chapter_slugs())
def test_answers_are_of_like_length_and_the_right_one_takes_turns(slug):
    questions, places = multiple_choice(slug), {}
    for question in questions:
        sizes = {answer.id: len(answer.text) for answer in question.answers}
        assert len(sizes) >= 3 and max(sizes.values()) <= MOST_UNEVEN * min(sizes.values()), (
            question.id,
            sizes,
        )
        (right,) = (answer for answer in question.answers if answer.right)
        (places[question.id],) = cues(right, question) & set(LENGTHS)
    assert max(Counter(places.values()).values(), default=0) <= math.ceil(len(questions) / 3), places


@pytest.mark.parametrize("cue", [*WORDINGS, *LENGTHS])
def test_no_cue_beats_chance_over_the_course(cue):
    marked = [
        (answer.right, 1 / len(question.answers))
        for slug in chapter_slugs()
        for question in multiple_choice(slug)
        for answer in question.answers
        if cue in cues(answer, question)
    ]
    right, expected = sum(each for each, _ in marked), sum(chance for _, chance in marked)
    assert not marked or binomtest(right, len(marked), expected / len(marked)).pvalue > 0.05
