"""What the steps share: the table, the choice of model, and how a score reads."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from splitlab.course.frame import ControlState, Difference, Frame, Readout
from splitlab.course.knobs import Stops, button, choice
from splitlab.course.scenario import Step
from splitlab.errors import NotMeasurable
from splitlab.phrases import quote

from .meanings import metric_meaning

if TYPE_CHECKING:
    from splitlab.exploring.dataset import Dataset

MODELS = {"forest": "Forest", "linear": "Linear", "memoriser": "Memoriser", "yours": "Yours"}
WAITING = "The models are being fitted."


def model_choice(first: str, export: Stops = ()) -> Any:
    return choice({first: MODELS[first]} | MODELS, label="Model", export=export)


def draw_again() -> Any:
    return button("Draw again")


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

    def phrases(self) -> dict[str, str]:
        """Words for the lesson, which it needs also where nothing can be measured."""
        metric = self.dataset.metric
        return {
            "target": quote(self.dataset.table.roles.target),
            "metric": metric.label,
            "metric_meaning": metric_meaning(metric),
            "better": "Lower" if metric.lower_is_better else "Higher",
        }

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
            **{name: Readout(words) for name, words in self.phrases().items()},
            **frame.readouts,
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
        """A spread, or a difference between scores that are not both shown."""
        if value is None or not math.isfinite(value):
            return Readout(None)
        return Difference(value, label, _finer(self.dataset.format, value, 2), tone)

    def shown_gain(self, score: float | None, over: float | None, label: str = "") -> Readout:
        """The gain between two scores that are both on the screen."""
        if score is None or over is None or not math.isfinite(score - over):
            return Readout(None)
        first, second = map(
            self.score, (over, score) if self.dataset.metric.lower_is_better else (score, over)
        )
        coarser = self.score(max(score, over, key=abs)).format
        return Difference(self.gain(score, over), label, coarser, between=(first, second))

    def is_clearly_better(self, scores: np.ndarray, over: np.ndarray) -> bool:
        """By more than two standard errors, on the same folds."""
        gains = [self.gain(*pair) for pair in zip(scores, over, strict=False)]
        return len(gains) > 1 and bool(np.mean(gains) > 2 * np.std(gains, ddof=1) / np.sqrt(len(gains)))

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
