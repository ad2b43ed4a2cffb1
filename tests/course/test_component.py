import holoviews as hv
import numpy as np
import panel as pn
import pytest
from bokeh.document import Document
from bokeh.models import GlyphRenderer

import splitlab
from splitlab.course.contents import chapter_slugs
from splitlab.course.loading import figures_of, scenario_of


def widget(chapter, label):
    (found,) = (each for each in pn.panel(chapter).select(pn.widgets.Widget) if each.label == label)
    return found


def looks(renderer):
    """Each property of a mark, row by row, whether Bokeh holds it as a column or as one value."""
    data = renderer.data_source.data
    rows = len(next(iter(data.values())))
    for name in sorted(renderer.glyph.dataspecs()):
        spec = renderer.glyph.lookup(name).get_value(renderer.glyph)
        values = data.get(spec.field, []) if hasattr(spec, "field") else [getattr(spec, "value", None)] * rows
        plain = np.asarray(values).tolist()
        yield name, [float(each) if isinstance(each, int) else each for each in plain]


def drawn(root):
    return sorted(repr(list(looks(each))) for each in root.select({"type": GlyphRenderer}))


def test_readouts_are_the_frames_and_follow_the_knobs():
    chapter = splitlab.chapter("optimism", candidates=100)
    assert chapter.readouts["expected_best"] == pytest.approx(0.55602, abs=1e-5)
    chapter.knobs.candidates = 1000
    assert chapter.readouts["expected_best"] == pytest.approx(0.57236, abs=1e-5)


def test_readouts_can_be_watched():
    chapter, seen = splitlab.chapter("optimism"), []
    chapter.param.watch(lambda event: seen.append(event.new["expected_best"]), "readouts")
    chapter.knobs.candidates = 10
    assert seen == [pytest.approx(0.53439, abs=1e-5)]


def test_widgets_and_knobs_follow_each_other_also_between_stops():
    chapter, other = splitlab.chapter("optimism"), splitlab.chapter("optimism")
    slider = widget(chapter, chapter.knobs.controls()["candidates"].label)
    slider.value = 1000
    assert (chapter.knobs.candidates, other.knobs.candidates) == (1000, 100)
    chapter.knobs.candidates = 123
    assert (slider.value, chapter.knobs.candidates) == (123, 123)
    widget(chapter, "Reshuffle").clicks += 1
    assert chapter.knobs.seed == other.knobs.seed + 1


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: splitlab.chapter("optimsm"), "Did you mean optimism"),
        (lambda: splitlab.chapter("optimism", candidate=3), "Did you mean candidates"),
        (lambda: splitlab.chapter("optimism", candidates=0), "candidates must be"),
        (lambda: splitlab.chapter("optimism").figure("line"), "Choose from .*curve"),
    ],
)
def test_a_mistake_is_named(call, words):
    with pytest.raises(splitlab.InputError, match=words):
        call()


def test_a_figure_holds_its_data_and_can_be_composed_and_saved(tmp_path):
    chapter = splitlab.chapter("optimism", candidates=100)
    curve = chapter.figure("curve")
    heights = np.concatenate([each.dimension_values("y") for each in curve if isinstance(each, hv.Points)])
    assert heights.max() == pytest.approx(chapter.readouts["sweep_validation"])
    assert len(curve.Points.Tried) == 100
    composed = curve * hv.HLine(0.5) + splitlab.chapter("accounts").figure("grid")
    hv.save(composed, tmp_path / "both.html")
    assert "HLine" not in repr(curve) and '"Span"' in (tmp_path / "both.html").read_text(encoding="utf-8")


def test_the_account_grid_has_a_tile_for_every_sale():
    grid = splitlab.chapter("accounts", accounts=12, sales_per_account=4).figure("grid")
    assert len(grid.Rectangles.Tiles) == 48


@pytest.mark.parametrize("slug", chapter_slugs())
def test_every_step_has_a_figure_that_needs_no_script(slug):
    names = splitlab.chapter(slug).figure_names
    for scene in scenario_of(slug).scene_names():
        assert any(figure.name in names and figure.shown_in(scene) for figure in figures_of(slug)), scene


@pytest.mark.slow
@pytest.mark.parametrize("slug", chapter_slugs())
@pytest.mark.sample(every=4)
def test_every_step_redraws_to_what_a_new_component_shows(slug, few_fits):
    chapter, scenario = splitlab.chapter(slug), scenario_of(slug)
    root = pn.panel(chapter).get_root(Document())
    for scene in scenario.scene_names():
        moves = {"scene": scene} if "scene" in scenario.controls() else {}
        chapter.knobs.param.update(moves)
        for name, control in scenario.controls().items():
            if name != "scene" and control.shown_in(scene) and control.kind in ("slider", "choice"):
                moves[name] = list(control.options)[-1] if control.options else control.stops[0]
        chapter.knobs.param.update(moves)
        fresh = splitlab.chapter(slug, **{name: getattr(chapter.knobs, name) for name in scenario.controls()})
        assert drawn(root) == drawn(pn.panel(fresh).get_root(Document())), scene
    for name in chapter.figure_names:
        assert isinstance(chapter.figure(name), hv.core.Dimensioned)
