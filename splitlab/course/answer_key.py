"""The teacher's answer key, in Markdown, with every number computed as it is for the page."""

from collections.abc import Iterator, Sequence

from splitlab.course import contents
from splitlab.course.homework import set_of
from splitlab.course.lesson_plan import PlannedChapter
from splitlab.course.lesson_review import review
from splitlab.course.loading import scenario_of
from splitlab.course.prose import plain
from splitlab.course.questions import PREDICTION, prompts_of, usual_filling


def chapter_key(step: PlannedChapter) -> str:
    return plain("\n".join(_lines(step)))


def homework_key(
    sets: Sequence[Sequence[PlannedChapter]], changed: Sequence[str], students: Sequence[str]
) -> Iterator[str]:
    """For the data sets of these learner ids, or with none for every set."""
    for slug in changed:
        yield (
            f"**Your files for `{slug}` have changed since this package was made.** Its key below follows "
            "the files as they are now, so it may differ from what students saw.\n"
        )
    for place, steps in enumerate(sets):
        theirs = [f"`{student}`" for student in students if set_of(student, len(sets)) == place]
        if theirs or not students:
            yield f"# Data set {place + 1}" + (f": {', '.join(theirs)}\n" if theirs else "\n")
            yield from map(chapter_key, steps)


def _lines(step: PlannedChapter) -> Iterator[str]:
    slug, found = step.slug, review(step)
    controls, left_out = scenario_of(slug).controls(), found.left_out.questions
    yield f"## {contents.entries()[slug].title} (`{slug}`)\n"
    if step.knobs:
        presets = (f"{controls[name].label}: {controls[name].text(at)}" for name, at in step.knobs.items())
        yield f"**Starts at.** {'; '.join(presets)}.\n"
    asked = [
        (question, found.fillings.get(id) or usual_filling(slug, id))
        for id, question in prompts_of(slug).items()
        if id not in left_out
    ]
    if asked and asked[0][0].id == PREDICTION:
        prediction, filling = asked.pop(0)
        yield f"**Predict.** {prediction.filled(filling).ask} **{filling.texts[str(prediction.readout)]}**\n"
    yield "**What each step shows at its opening knobs.**\n"
    yield from _openings(step)
    for number, (written, filling) in enumerate(asked, 1):
        question = written.filled(filling)
        yield f"\n**Question {number}{' (optional)' if question.optional else ''}.** {question.ask}\n"
        for answer in question.answers:
            yield f"- {'**Right:**' if answer.right else 'Wrong:'} *{answer.text}* {answer.why}"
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
        frame = scenario.frame_at(step.knobs | ({"scene": scene} if steps else {}))
        shown = "; ".join(f"{each.label}: {each.text}" for each in frame.readouts.values() if each.label)
        yield f"- {steps.text(scene) + '. ' if steps else ''}{frame.verdict}" + (
            f" ({shown})" if shown else ""
        )
