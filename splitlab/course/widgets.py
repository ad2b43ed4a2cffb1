"""A Panel widget for each knob, linked to it both ways."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import panel as pn

from splitlab.course.frame import ControlState
from splitlab.course.knobs import Control, Value
from splitlab.course.scenario import Scenario

SLIDER_WIDTH = 220
MOST_LETTERS_IN_A_ROW = 34  # of a choice's captions; more would not fit a phone


def widget_for(knobs: Scenario, name: str, state: ControlState | None = None) -> Any:
    control = knobs.controls()[name]
    if state and state.options is not None:
        control = replace(control, options=state.options)
    if state and state.most is not None:
        control = replace(control, stops=[stop for stop in control.stops if float(stop) <= state.most])
    if control.kind == "switches":
        return _switches(knobs, name, control)
    if control.kind == "choice" and len(control.options) < 2:
        return None
    if control.kind == "button":
        return _button(knobs, name, control)
    if control.kind == "choice":
        return _choice(knobs, name, control)
    if control.kind == "slider":
        return _slider(knobs, name, control) if len(control.stops) > 1 else None
    return pn.widgets.IntInput.from_param(knobs.param[name], width=SLIDER_WIDTH)


def _button(knobs: Scenario, name: str, control: Control) -> Any:
    def press(_event: Any) -> None:
        count, most = getattr(knobs, name), int(control.bounds[1])
        setattr(knobs, name, count + 1 if count < most else 0 if control.wraps else most)

    return pn.widgets.Button(label=control.label, on_click=press)


def _switches(knobs: Scenario, name: str, control: Control) -> Any:
    bits = {caption: 2 ** int(place) for place, caption in control.options.items()}
    boxes = pn.widgets.MultiChoice(label=control.label, options=bits, sizing_mode="stretch_width")

    def follow(*_event: Any) -> None:
        boxes.value = [bit for bit in bits.values() if getattr(knobs, name) & bit]

    follow()
    knobs.param.watch(follow, name)
    boxes.param.watch(
        lambda event: setattr(knobs, name, getattr(knobs, name) & ~sum(bits.values()) | sum(event.new)),
        "value",
    )
    return boxes


def _choice(knobs: Scenario, name: str, control: Control) -> Any:
    every = knobs.controls()[name].options

    def options() -> dict[str, str]:
        """Those on offer, and the knob's value where code has set it to another."""
        value = getattr(knobs, name)
        offered = {**control.options, value: control.options.get(value, every[value])}
        return {caption: option for option, caption in offered.items()}

    in_a_row = sum(map(len, options())) <= MOST_LETTERS_IN_A_ROW
    kind, size = (
        (pn.widgets.RadioButtonGroup, {}) if in_a_row else (pn.widgets.Select, {"width": SLIDER_WIDTH})
    )
    widget = _linked(knobs, name, kind(label=control.label, options=options(), **size), options)
    return (
        pn.Column(pn.widgets.StaticText(value=control.label, margin=(0, 10)), widget) if in_a_row else widget
    )


def _slider(knobs: Scenario, name: str, control: Control) -> Any:
    def options() -> dict[str, Value]:
        """The stops, and the knob's value where code has set it between two of them."""
        value = getattr(knobs, name)
        stops = {control.text(stop): stop for stop in control.stops} | {control.text(value): value}
        return dict(sorted(stops.items(), key=lambda stop: stop[1]))

    slider = pn.widgets.DiscreteSlider(
        label=control.label, options=options(), value=getattr(knobs, name), width=SLIDER_WIDTH
    )
    return _linked(knobs, name, slider, options)


def _linked(knobs: Scenario, name: str, widget: Any, options: Callable[[], dict[str, Any]]) -> Any:
    def offer_value(event: Any) -> None:
        if event.new not in widget.values:
            widget.param.update(options=options(), value=event.new)

    knobs.param.watch(offer_value, name)
    widget.value = getattr(knobs, name)
    widget.link(knobs, value=name, bidirectional=True)
    return widget
