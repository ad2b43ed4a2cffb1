"""A chapter's opening screen: what stands in for the answer until the guess, and its small picture."""

from functools import cache
from typing import Any

from splitlab.course.beats import beats_of
from splitlab.course.disk_cache import remembered_frame
from splitlab.course.figures.thumbnail import thumbnail
from splitlab.course.folders import folder_of
from splitlab.course.lesson_files import prose_of
from splitlab.course.loading import figures_of, scenario_of
from splitlab.static import data_url

SETUP = "_setup"  # ends the name of a table or description that stands in for another until the guess


def stand_ins(named: dict[str, Any]) -> dict[str, Any]:
    return {name.removesuffix(SETUP): each for name, each in named.items() if name.endswith(SETUP)}


@cache
def picture_of(slug: str) -> str:
    """As SVG, the chapter's own `cover.svg`, or else the first figure of its opening screen."""
    cover = folder_of(slug) / "cover.svg"
    return f'<img src="{data_url(cover)}" alt="">' if cover.is_file() else _picture(slug)


def _picture(slug: str) -> str:
    """It has no scale and no words, so it may show the answer's shape without giving its number away."""
    scenario = scenario_of(slug)
    scene, frame = scenario.scene_names()[0], remembered_frame(slug, {}).to_plain()
    away = beats_of(prose_of(slug)[0][scene])[0].away
    frame["tables"] = {name: table for name, table in frame["tables"].items() if name not in away["tables"]}
    figures = [each for each in figures_of(slug) if each.shown_in(scene) and each.name not in away["figures"]]
    drawn = (thumbnail(figure, frame) for figure in figures)
    return next((svg for svg in drawn if svg.count("<") > 2), "")
