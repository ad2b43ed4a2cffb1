import pytest

from splitlab.course.beats import beats_of
from splitlab.course.folders import APP
from splitlab.course.linting.markers import proofread_markers
from splitlab.course.prose import to_html
from splitlab.course.source_files import LessonFile
from splitlab.errors import InputError

OPENING = "---\ntasks: []\n---\n<!-- scene: one -->\nWrite `<!-- this -->`.\n```\n<!-- or this -->\n```\n"
ENDING = "\nWords.\n<!-- beat: Last -->\nWords.\n"


def lesson(folder, text):
    (folder / "lesson.md").write_text(text, encoding="utf-8")
    return LessonFile(folder / "lesson.md")


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("<!-- baet: Go on -->", "Did you mean beat?"),
        ("<!-- Beat: Go on -->", "Did you mean beat?"),
        ("<!-- details: More -->", "Did you mean detail?"),
        ("<!-- sceen: two -->", "Did you mean scene?"),
        ("<!-- practise -->", "Did you mean practice?"),
        ("<!-- with answer -->", "Did you mean with the answer?"),
        ("<!-- a note to myself -->", "Choose from scene, beat"),
        ("<!--beat: Go on -->", "as <!-- beat: BUTTON -->"),
        ("  <!-- beat: Go on -->", "as <!-- beat: BUTTON -->"),
        ("<!-- beat: Go on --> Words.", "as <!-- beat: BUTTON -->"),
        ("<!-- beat: Go on", "as <!-- beat: BUTTON -->"),
        ("<!— beat: Go on —>", "as <!-- beat: BUTTON -->"),
        ("<-- beat: Go on -->", "as <!-- beat: BUTTON -->"),
        ("<!-- detail -->", "as <!-- detail: TITLE -->"),
        ("<!-- scene: one -->", "here twice"),
        ("<!-- practice -->\n<!-- beat: Go on -->", "has no beats"),
        ("<!-- with the answer -->\n<!-- with the answer -->", "only once"),
    ],
)
def test_a_marker_that_would_not_be_understood_names_its_line(written, cause, tmp_path):
    with pytest.raises(InputError) as raised:
        proofread_markers(lesson(tmp_path, OPENING + written + ENDING))
    assert f"lesson.md, line {len((OPENING + written).splitlines())}: " in str(raised.value)
    assert cause in str(raised.value)


def test_spaces_after_a_marker_change_nothing(tmp_path):
    text = "One.\n<!-- detail: More --> \nTwo.\n<!-- beat: Go on -->  \nThree.\n"
    proofread_markers(lesson(tmp_path, text))
    first, second = beats_of(text)
    assert "<summary>More</summary>" in to_html(first.markdown, str) and second.button == "Go on"


def test_the_markers_of_our_own_lessons_are_sound():
    for path in APP.glob("chapters/*/lesson.md"):
        proofread_markers(LessonFile(path))
