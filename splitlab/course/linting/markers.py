"""Whether every `<!-- marker -->` in a lesson will be understood. Any other would be shown to students."""

import re
from collections.abc import Iterator

from splitlab.course.lesson_files import PRACTICE
from splitlab.course.source_files import LessonFile, instead_of

CODE = re.compile(r"```.*?```|`[^`]*`", re.DOTALL)
ANSWER = "with the answer"
FORMS = {
    "scene": "<!-- scene: NAME -->",
    "beat": "<!-- beat: BUTTON -->",
    "detail": "<!-- detail: TITLE -->",
    ANSWER: f"<!-- {ANSWER} -->",
    PRACTICE: f"<!-- {PRACTICE} -->",
}
# Also what a slip of the finger or a word processor makes of the opening.
_ATTEMPT = re.compile(r"(?:<![-–—]+|^[ \t]*<--)[ \t]*([\w ]*)", re.MULTILINE)
_SOUND = re.compile(
    rf"^<!-- (?:scene: [\w-]+ |beat:(?:(?!<!--|-->)[\s\S])*|detail: .+ |{ANSWER} |{PRACTICE} )-->[ \t]*$",
    re.MULTILINE,
)


def proofread_markers(file: LessonFile) -> None:
    for place, problem in _faults(file):
        raise file.mistake_from(place, problem)


def _faults(file: LessonFile) -> Iterator[tuple[int, str]]:
    start = len(file.text) - len(file.body)
    text = CODE.sub(lambda code: "x" * len(code[0]), file.body)
    sections: list[str] = []
    answered = False
    for attempt in _ATTEMPT.finditer(text):
        place, kind = start + attempt.start(), attempt[1].strip()
        if not (marker := _SOUND.match(text, attempt.start())):
            yield place, _advice(kind)
        elif kind in ("scene", PRACTICE):
            if marker[0].strip() in sections:
                yield place, f"{marker[0].strip()} is here twice, and the first text would be lost."
            sections.append(marker[0].strip())
        elif kind == "beat" and sections[-1:] == [FORMS[PRACTICE]]:
            yield place, f"the take-home part has no beats. Move this above {FORMS[PRACTICE]}."
        elif kind == ANSWER and answered:
            yield place, f"a beat can have {FORMS[ANSWER]} only once."
        answered = kind == ANSWER or (answered and kind == "detail")


def _advice(kind: str) -> str:
    if kind in FORMS:
        return f"write this marker as {FORMS[kind]}, with those spaces and nothing before or after it."
    return f"there is no marker called {kind!r}. {instead_of(kind, FORMS)}"
