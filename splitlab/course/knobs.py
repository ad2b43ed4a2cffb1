"""Knobs: param parameters that also say what control they get and what an export precomputes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import param

from splitlab.errors import InputError

Value = int | float | str
Knobs = dict[str, Any]
Stops = Sequence[Value]
Scenes = tuple[str, ...] | None  # None means every scene

LARGEST_SEED = 2**32 - 1
SHUFFLES = range(21)  # the opening split and twenty more


@dataclass(frozen=True)
class Control:
    kind: Literal["slider", "choice", "button", "picture", "switches"]
    label: str
    default: Value
    export: Stops | Mapping[str, Stops]  # none means fixed; a scenario keeps them by scene
    stops: Stops = ()
    bounds: tuple[float, float] = (0, 0)
    whole: bool = True
    options: Mapping[str, str] = field(default_factory=dict)
    format: str = ",.0f"
    unit: str = ""
    play: Stops = ()  # the values that its Play button steps through
    wraps: bool = True  # whether a button starts again after its last count
    scenes: Scenes = None  # the scenario fills this in

    def shown_in(self, scene: str) -> bool:
        return self.scenes is None or scene in self.scenes

    def exported(self, scene: str) -> list[Value]:
        stops = list(self.export.get(scene, ()) if isinstance(self.export, Mapping) else self.export)
        if self.kind == "choice":
            return [name for name in self.options if name in stops or name == self.default]
        return sorted({*stops, self.default})

    def text(self, value: Value) -> str:
        return self.options[str(value)] if self.kind == "choice" else format(value, self.format) + self.unit

    @property
    def expects(self) -> str:
        if self.kind == "choice":
            return f"one of {', '.join(self.options)}"
        return f"a {'whole ' if self.whole else ''}number from {self.bounds[0]} to {self.bounds[1]}"

    def checked(self, name: str, raw: Any) -> Value:
        """The value that `raw`, as text or a number, stands for."""

        def problem() -> InputError:
            return InputError(f"{name} must be {self.expects}, got {str(raw)[:40]!r}.")

        if self.kind == "choice":
            if str(raw) not in self.options:
                raise problem()
            return str(raw)
        try:
            number = float(raw)
        except (TypeError, ValueError, OverflowError):
            raise problem() from None
        if not self.bounds[0] <= number <= self.bounds[1] or (self.whole and not number.is_integer()):
            raise problem()
        return int(number) if self.whole else number


def _knob(kind: Any, control: Control, **limits: Any) -> Any:
    # Unless told that there are none, param searches each value of each frame for a reference.
    return kind(
        default=control.default,
        label=control.label,
        metadata={"control": control},
        allow_refs=False,
        **limits,
    )


def steps(low: float, high: float, step: float) -> list[float]:
    """Evenly spaced stops for a slider. Whole numbers stay whole.

    Parameters
    ----------
    low, high : float
        The first stop and the last.
    step : float
        The distance between two stops.

    Examples
    --------
    >>> from splitlab.course.knobs import steps
    >>> steps(0.1, 0.4, 0.1)
    [0.1, 0.2, 0.3, 0.4]
    """
    return [round(low + place * step, 10) for place in range(round((high - low) / step) + 1)]


def slider(
    default: float,
    stops: Sequence[float],
    *,
    label: str,
    format: str = ",.0f",
    unit: str = "",
    play: Stops | bool = False,
    export: Stops = (),
) -> Any:
    """A knob that the student sets with a slider.

    Parameters
    ----------
    default : float
        Where it starts.
    stops : sequence of float
        The slider's positions, in rising order. A link or `splitlab run` may give any value between the ends.
    label : str
        Its caption.
    format : str, default ",.0f"
        How its value is shown: ",.Nf" or ".N%", where N is the number of decimals.
    unit : str, optional
        Text to put after the value.
    play : bool or sequence, default False
        Adds a Play button, which goes through all the stops, or through the values given.
    export : sequence, optional
        The values that an offline export can show, besides the default. With none, the knob is fixed there.

    Examples
    --------
    >>> from splitlab.course.knobs import slider
    >>> from splitlab.course.scenario import Step
    >>> class Example(Step):
    ...     rows = slider(100, [50, 100, 500], label="Rows", export=[50, 500])
    >>> Example().rows, Example(rows=500).rows
    (100, 500)
    """
    whole = all(isinstance(stop, int) for stop in stops)
    bounds = (stops[0], stops[-1])
    played = list(stops if play is True else play or ())
    control = Control("slider", label, default, export, list(stops), bounds, whole, {}, format, unit, played)
    kind = param.Integer if whole else param.Number
    return _knob(kind, control, bounds=bounds)


def choice(options: Mapping[str, str], *, label: str, export: Stops | None = None) -> Any:
    """A knob that the student sets with radio buttons.

    Parameters
    ----------
    options : dict of str to str
        Each option's name, and its caption. The first option is the default.
    label : str
        The caption of the whole group.
    export : sequence of str, optional
        The options that an offline export can show. The default is all of them.

    Examples
    --------
    >>> from splitlab.course.knobs import choice
    >>> from splitlab.course.scenario import Step
    >>> class Example(Step):
    ...     split = choice({"random": "By row", "grouped": "By patient"}, label="Split")
    >>> Example().split
    'random'
    """
    names = list(options)
    control = Control("choice", label, names[0], names if export is None else export, options=options)
    return _knob(param.Selector, control, objects=names)


def button(
    label: str, *, most: int = LARGEST_SEED, wraps: bool = True, play: bool = False, export: Stops = ()
) -> Any:
    """A knob that counts how often a button has been pressed, from 0.

    Parameters
    ----------
    label : str
        The words on the button.
    most : int, optional
        Its last count.
    wraps : bool, default True
        Whether a press at the last count starts again from 0. If not, the button is disabled there.
    play : bool, default False
        Adds a Play button, which counts up to `most`.
    export : sequence, optional
        The values that an offline export can show, besides the default. With none, the knob is fixed there.

    Examples
    --------
    >>> from splitlab.course.knobs import button
    >>> from splitlab.course.scenario import Step
    >>> class Example(Step):
    ...     fold = button("Next fold", most=4, export=range(5))
    >>> Example().fold
    0
    """
    played = steps(0, most, 1) if play else ()
    control = Control("button", label, 0, export, bounds=(0, most), play=played, wraps=wraps)
    return _knob(param.Integer, control, bounds=control.bounds)


def in_picture(label: str, *, most: int, default: int = 0, export: Stops = ()) -> Any:
    """A whole number that the chapter's script sets after a click or drag. It has no control of its own.

    Parameters
    ----------
    label : str
        Its name for people.
    most : int
        Its largest value. The smallest is 0.
    default : int, default 0
        Where it starts.
    export : sequence, optional
        The values that an offline export can show, besides the default. With none, the knob is fixed there.

    Examples
    --------
    >>> from splitlab.course.knobs import in_picture
    >>> from splitlab.course.scenario import Step
    >>> class Example(Step):
    ...     row = in_picture("Chosen row", most=49, default=7)
    >>> Example().row
    7
    """
    control = Control("picture", label, default, export, bounds=(0, most))
    return _knob(param.Integer, control, bounds=control.bounds)


def switches(label: str, *, most: int, exported: int = 0) -> Any:
    """Up to `most` checkboxes, which each frame names. Its value has a bit for each; see `switched_on`.

    An export holds every combination of the first `exported`.
    """
    control = Control("switches", label, 0, range(2**exported), bounds=(0, 2**most - 1))
    return _knob(param.Integer, control, bounds=control.bounds)


def switched_on(value: int, names: Sequence[str]) -> list[str]:
    return [name for place, name in enumerate(names) if value >> place & 1]


def reshuffle(*, export: Stops = SHUFFLES) -> Any:
    """The Reshuffle button, for a new split of the same data. Call the knob `seed`.

    Parameters
    ----------
    export : sequence of int, default 0 to 20
        The seeds that an offline export can show.

    Examples
    --------
    >>> from splitlab.course.knobs import reshuffle
    >>> from splitlab.course.scenario import Step
    >>> class Example(Step):
    ...     seed = reshuffle()
    >>> Example(seed=3).seed
    3
    """
    return button("Reshuffle", export=export)


def new_data(*, export: Stops = ()) -> Any:
    """The New data button. Call the knob `data_seed`. Homework gives each student their own value of it.

    Parameters
    ----------
    export : sequence, optional
        The values that an offline export can show, besides the default. With none, the knob is fixed there.

    Examples
    --------
    >>> from splitlab.course.knobs import new_data
    >>> from splitlab.course.scenario import Step
    >>> class Example(Step):
    ...     data_seed = new_data()
    >>> Example().data_seed
    0
    """
    return button("New data", export=export)
