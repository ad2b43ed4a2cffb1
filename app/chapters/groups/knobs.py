"""The knobs that several steps share. Each takes the stops that its step exports."""

from splitlab.course.knobs import choice, slider, steps


def split() -> str:
    return choice({"row": "By row", "person": "By person"}, label="Split")


def people(*export: float) -> int:
    return slider(50, [8, *steps(10, 100, 5)], label="People", export=export)


def rows_each(*export: float) -> int:
    return slider(20, steps(1, 30, 1), label="Rows per person", export=export)


def noise(*export: float) -> float:
    return slider(0.3, steps(0.1, 3.0, 0.1), label="Row noise", format=",.1f", export=export)
