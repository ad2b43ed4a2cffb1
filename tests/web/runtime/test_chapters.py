import io
import zipfile

import pytest

from splitlab.course.contents import chapter_slugs
from splitlab.course.loading import scenario_of
from splitlab.web.runtime import chapters

SCENARIO = """
from splitlab.course.frame import Frame
from splitlab.course.knobs import choice
from splitlab.course.scenario import Scenario, Step

class Plain(Step):
    scene = "plain"

    def frame(self):
        if self.scene == "lazy" or getattr(self, "model", "") == "tree":
            import sklearn
        return Frame({}, {}, "", {})

class Lazy(Plain):
    scene = "lazy"

class Option(Plain):
    scene = "option"
    model = choice({"mean": "", "tree": ""}, label="")

class Sample(Scenario):
    steps = (Plain, Lazy, Option)
"""


def test_a_scene_is_live_only_if_no_option_needs_more_than_numpy(monkeypatch):
    archive = io.BytesIO(chapters.code())
    with zipfile.ZipFile(archive, "a") as more:
        more.writestr("app/chapters/mixed/scenario.py", SCENARIO)
        more.writestr("app/chapters/heavy/scenario.py", f"import pandas\n{SCENARIO}")
    monkeypatch.setattr(chapters, "code", lambda _own: archive.getvalue())
    assert chapters.live_scenes(["mixed", "heavy"]) == {"mixed": ["plain"], "heavy": []}


@pytest.mark.slow
def test_each_step_says_truly_whether_it_needs_scikit_learn():
    for slug, live in chapters.live_scenes(chapter_slugs()).items():
        assert [step.scene for step in scenario_of(slug).steps if not step.needs_scikit_learn] == live
