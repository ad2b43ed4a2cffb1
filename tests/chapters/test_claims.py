"""A chapter opens on a typical draw, and each question is true at every setting at which it is asked."""

import re

import numpy as np
import pytest

from splitlab.course.lesson_review import why_untrue
from splitlab.course.loading import scenario_of
from splitlab.course.prose import PLACEHOLDER
from splitlab.course.questions import position_of, prompts_of
from tests.chapters import typical
from tests.chapters.typical import SEEDS, claims_of

SLUGS = sorted(path.stem for path in typical.CLAIMS.glob("*.yaml"))
every_chapter = pytest.mark.parametrize("slug", SLUGS)


def test_the_rule_takes_the_first_draw_that_is_ordinary_in_every_number():
    measures = [lambda draw: [draw], lambda draw: [draw % 8, 1]]
    quartiles = [typical.middle_half(each) for each in measures]
    assert quartiles == [[[49], [150]], [[1, 1], [6, 1]]]
    assert typical.first_typical(measures, quartiles) == 49
    assert typical.first_typical(measures, [quartiles[0], [[3, 1], [4, 1]]]) == 51


@every_chapter
def test_every_step_that_is_drawn_at_random_opens_on_a_typical_draw(slug):
    scenario, claims = scenario_of(slug), claims_of(slug)
    drawn = {step.scene for step in scenario.steps if set(SEEDS) & set(step.controls())}
    headlines = claims.get("headlines", [])
    assert drawn <= {scenario.step_at(scenario.settle(each.get("knobs", {}))).scene for each in headlines}
    if not headlines:
        return
    found = typical.recorded(slug)
    assert {scenario.settle({})[name] for name in claims.get("seeds", SEEDS)} == {found["draw"]}
    for measure, numbers, quartiles in zip(
        typical.measures_of(slug), found["numbers"], found["quartiles"], strict=True
    ):
        assert measure(found["draw"]) == pytest.approx(numbers, rel=0.03), "apply the rule again"
        assert typical.is_within(numbers, quartiles)


@pytest.mark.parametrize("slug", [each for each in SLUGS if each == "accounts"])
def test_the_record_is_what_the_rule_gives(slug):
    found, record = typical.apply_rule(slug), typical.recorded(slug)
    assert found["draw"] == record["draw"]
    for now, then in zip(found["quartiles"], record["quartiles"], strict=True):
        assert np.allclose(now, then)


def settings_of(scenario, position):
    return {
        name: control
        for name, control in scenario.controls().items()
        if name in position and name not in ("scene", *SEEDS)
    }


def other_values(control):
    """Each option, or both ends and the middle."""
    if control.kind == "choice":
        return list(control.options)
    stops = control.stops or range(control.bounds[0], control.bounds[1] + 1)
    return list({stops[0], stops[len(stops) // 2], stops[-1]})


@every_chapter
def test_the_words_of_each_question_follow_every_knob(slug):
    """A knob is quoted, set or limited, or else the claims say that the words do not depend on it."""
    scenario = scenario_of(slug)
    for id, question in prompts_of(slug).items():
        position = position_of(slug, question, {})
        settings = settings_of(scenario, position)
        free = claims_of(slug)["questions"][id].get("free", [])
        assert set(settings) - {*question.names, *question.knobs, *question.holds} == set(free), id
        words = PLACEHOLDER.sub(
            "", " ".join([question.ask, question.why, *(each.text for each in question.answers)])
        )
        for name in (
            set(settings)
            - {*question.knobs, *question.holds}
            - set(claims_of(slug)["questions"][id].get("named", []))
        ):
            usual = re.escape(settings[name].text(position[name]))
            assert not re.search(rf"(?<![\w.,]){usual}(?![\w%]|[.,]\d)", words), (
                f"{id} spells out the usual {name}"
            )


@every_chapter
def test_each_question_is_true_at_every_setting_at_which_it_is_asked(slug):
    scenario = scenario_of(slug)
    for id, question in prompts_of(slug).items():
        claim, usual = claims_of(slug)["questions"][id].get("true_if"), position_of(slug, question, {})
        moves = [
            {name: value}
            for name, control in settings_of(scenario, usual).items()
            if name not in question.knobs
            for value in other_values(control)
        ]
        for knobs in (usual | each for each in [{}, *moves] if claim):
            frame = scenario.frame_at(knobs)
            if not why_untrue(slug, question, knobs, frame):
                assert eval(claim, {}, knobs | frame.values()), (id, knobs)
