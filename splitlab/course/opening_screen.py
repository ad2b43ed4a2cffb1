"""What a chapter shows before the guess. `static/js/shown.js` withholds the same things on the page."""

from functools import cache
from typing import Any

from splitlab.course.beats import beats_of
from splitlab.course.disk_cache import remembered
from splitlab.course.figures import Figure
from splitlab.course.figures.thumbnail import thumbnail
from splitlab.course.lesson import prediction_of
from splitlab.course.lesson_files import prose_of
from splitlab.course.loading import figures_of, scenario_of

SETUP = "_setup"  # ends the name of a table or description that stands in for another until the guess


def stand_ins(named: dict[str, Any]) -> dict[str, Any]:
    return {name.removesuffix(SETUP): each for name, each in named.items() if name.endswith(SETUP)}


def setup_of(slug: str) -> tuple[list[Figure], dict[str, Any]]:
    """The opening screen's figures, and the plain frame that they draw."""
    scenario, prediction = scenario_of(slug), prediction_of(slug)
    scene, frame = scenario.scene_names()[0], scenario.frame_at({}).to_plain()
    away = beats_of(prose_of(slug)[0][scene])[0].away
    hidden = {*away["tables"], *(prediction.hides if prediction else ())}
    tables = {name: table for name, table in frame["tables"].items() if name not in hidden}
    figures = [each for each in figures_of(slug) if each.shown_in(scene) and each.name not in away["figures"]]
    return figures, frame | {"tables": tables | stand_ins(tables)}


@cache
def picture_of(slug: str) -> str:
    """As SVG, the first figure that draws anything before the guess, so that it gives no prediction away."""
    return remembered(slug, _picture, slug)


def _picture(slug: str) -> str:
    figures, frame = setup_of(slug)
    drawn = (thumbnail(figure, frame) for figure in figures)
    return next((svg for svg in drawn if svg.count("<") > 2), "")
