"""The teacher's answer key, in Markdown, with every number computed as it is for the page."""

from collections.abc import Iterator

from splitlab.course import contents
from splitlab.course.disk_cache import remembered_frame
from splitlab.course.lesson_plan import PlannedChapter
from splitlab.course.lesson_review import Review
from splitlab.course.loading import scenario_of
from splitlab.course.prose import plain
from splitlab.course.questions import PREDICTION, field_of, prompts_of, usual_filling


def chapter_key(step: PlannedChapter, found: Review) -> str:
    return plain("\n".join(_lines(step, found)))


def _lines(step: PlannedChapter, found: Review) -> Iterator[str]:
    slug = step.slug
    controls = scenario_of(slug).controls()
    prompts, left_out = prompts_of(slug), found.left_out.questions
    yield f"## {contents.entries()[slug].title} (`{slug}`)\n"
    if step.knobs:
        presets = (f"{controls[name].label}: {controls[name].text(at)}" for name, at in step.knobs.items())
        yield f"**Starts at.** {'; '.join(presets)}.\n"
    asked = [
        (question, found.fillings.get(id) or usual_filling(slug, id))
        for id, question in prompts.items()
        if id not in left_out
    ]
    if asked and asked[0][0].id == PREDICTION:
        prediction, filling = asked.pop(0)
        yield f"**Predict.** {prediction.filled(filling).ask} **{filling.texts[str(prediction.readout)]}**\n"
    yield "**What each step shows at its opening knobs.**\n"
    yield from _openings(step)
    for number, (written, filling) in enumerate(asked, 1):
        question = written.filled(filling)
        name = f"Question {number} (`{question.id}`{', optional' if question.optional else ''})"
        yield f"\n**{name}.** {question.ask}\n"
        if question.is_numeric:
            field = field_of(slug, question.id)
            typed = field.text(filling.answer * field.scale)
            yield f"- **Right:** *{typed}*, within {field.margin}. {question.why}"
        for answer in question.answers:
            verdict = "**Right:**" if answer.right else "Wrong:"
            yield f"- {verdict} *{answer.text}* {answer.why} (`{answer.id}`)"
    if left_out:
        yield "\n**Left out of this lesson.**\n"
    for id, why in left_out.items():
        yield f"- {'The prediction' if id == PREDICTION else f'Question `{id}`'}. {why}"
    yield ""


def _openings(step: PlannedChapter) -> Iterator[str]:
    scenario = scenario_of(step.slug)
    steps = scenario.controls().get("scene")
    held = steps and "scene" in step.hide
    for scene in [scenario.settle(step.knobs)["scene"]] if held else scenario.scene_names():
        frame = remembered_frame(step.slug, step.knobs | ({"scene": scene} if steps else {}))
        shown = "; ".join(f"{each.label}: {each.text}" for each in frame.readouts.values() if each.label)
        yield f"- {steps.text(scene) + '. ' if steps else ''}{frame.verdict}" + (
            f" ({shown})" if shown else ""
        )
