from simulations.detective.cases import ROWS
from splitlab.course.figures import Axis, Figure, Plot, Sheet, Text, backdrop, bars, by, dots, labels

ROWS_SHOWN, TALL = 6, 310
ACROSS = 40  # rows to a line of the report
LINES = ROWS // ACROSS + 5  # with room for two headings
ACCURACY = Axis("Accuracy", (0, 1), format="0%")

_SAMPLE_TITLE = f"{ROWS_SHOWN} of the table’s {ROWS} rows"
# Each story names its own columns, which a script can head and a Sheet cannot.
_PLAIN_SAMPLE = Sheet(
    "sample",
    _SAMPLE_TITLE,
    span=12,
    columns={name: name for name in ("Day", "ID", "Source", "Measured", "Label")},
)
_NOTEBOOK = Figure(
    "notebook", "Your notebook", height=TALL, still=Text("notebook", "The note for your notebook")
)

FILE = [
    Plot(
        "report",
        "One mark for each row: × is a wrong answer",
        span=12,
        height=340,
        x=Axis("", (-0.7, ACROSS), hidden=True),
        y=Axis("", (-LINES, 0.8), hidden=True),
        marks=[
            backdrop(dots("report", tone=by("tone"), marker=by("marker"), outline=by("outline"), size=7)),
            labels("headings", align="left", dx=-4, bold=True),
        ],
    ),
    Text("brief", "The case", span=12, height=40),
    Figure("sample", _SAMPLE_TITLE, span=12, height=200, still=_PLAIN_SAMPLE),
]
PROBE = [bars("evidence", "What the check found", Axis("Accuracy", (0, 1), ticks=()), height=TALL), _NOTEBOOK]
ACCUSE = [bars("trial", "The score before and after the repair", ACCURACY, height=TALL), _NOTEBOOK]
