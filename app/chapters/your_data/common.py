"""What the steps share: the table, the choice of model, and how a score reads."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar

from splitlab.course.frame import ControlState, Frame, Readout
from splitlab.course.knobs import Stops, button, choice
from splitlab.course.scenario import Step
from splitlab.errors import NotMeasurable
from splitlab.phrases import quote

if TYPE_CHECKING:
    from splitlab.exploring.dataset import Dataset

MODELS = {"forest": "Forest", "linear": "Linear", "memoriser": "Memoriser", "yours": "Yours"}
WAITING = "The models are being fitted."


def model_choice(first: str, export: Stops = ()) -> Any:
    return choice({first: MODELS[first]} | MODELS, label="Model", export=export)


def draw_again() -> Any:
    return button("Draw again")


class Difference(Readout):
    """From 70% to 71% is one point, and not one per cent."""

    @property
    def text(self) -> str:
        return super().text.replace("%", " points")


def _finer(format: str, value: float, digits: int) -> str:
    """With `digits` for a value that is far smaller than most scores, but with none for rounding errors."""
    start, _, end = format.partition(".")
    usual = int(end[:-1])
    needed = digits - 1 - math.floor(math.log10(abs(value) or 1)) - 2 * format.endswith("%")
    return f"z{start}.{needed if usual < needed <= usual + 7 else usual}{format[-1]}"


class OnTable(Step):
    """A step that runs on any table. One that this table does not allow says why, and shows nothing else."""

    needs_scikit_learn = fits_in_background = True
    readout_names: ClassVar[tuple[str, ...]]
    dataset: "Dataset"

    def measure(self) -> Frame:
        raise NotImplementedError

    def control_states(self) -> dict[str, ControlState]:
        offered = [name for name in MODELS if name != "yours" or self.dataset.estimator]
        knobs = [name for name in self.controls() if name.endswith("model")]
        return {knob: ControlState(options={name: MODELS[name] for name in offered}) for knob in knobs}

    def frame(self) -> Frame:
        data = self.dataset
        try:
            frame = self.measure()
        except NotMeasurable as reason:
            frame = Frame({}, {}, str(reason), {}, hidden=[figure.name for figure in self.figures])
        readouts = {
            **dict.fromkeys(self.readout_names, Readout(None)),
            **frame.readouts,
            "target": Readout(quote(data.table.roles.target)),
            "metric": Readout(data.metric.label),
        }
        controls: Mapping[str, ControlState] = {**self.control_states(), **frame.controls}
        return replace(frame, readouts=readouts, note=data.about, controls=controls)

    def score(self, value: float | None, label: str = "", tone: str = "ink") -> Readout:
        """It has no label, and so is not shown, until it has a value."""
        if value is None or not math.isfinite(value):
            return Readout(None)
        usual = self.dataset.format
        return Readout(
            value, label, _finer(usual, value, 3) if self.dataset.metric.lower_is_better else usual, tone
        )

    def amount(self, value: float | None, label: str = "", tone: str = "ink") -> Readout:
        """A spread, or a difference between scores."""
        if value is None or not math.isfinite(value):
            return Readout(None)
        return Difference(value, label, _finer(self.dataset.format, value, 2), tone)

    def words(self, value: float) -> str:
        return self.score(value).text

    def gain(self, score: float, over: float) -> float:
        """Above 0 where `score` is the better one."""
        return over - score if self.dataset.metric.lower_is_better else score - over

    @property
    def axis_label(self) -> str:
        metric, target = self.dataset.metric, quote(self.dataset.table.roles.target, 30)
        better = "lower" if metric.lower_is_better else "higher"
        return f"{metric.label[0].upper()}{metric.label[1:]} for {target} ({better} is better)"
