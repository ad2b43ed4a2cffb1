from simulations.dependence.rainfall import MAPS, NEW_REGION, RAIN_SD, SIDE
from splitlab.course.figures import Axis, Plot, backdrop, boxes, by, dots, labels, line, ramp, segments
from splitlab.course.figures.lanes import lane_axis, lane_marks

HEIGHT = 335
ERROR_RANGE, FARTHEST = (0, 200), 100
FLAG_HEIGHTS = (190, 174, 158, 142)  # in mm: above the curve at any reach
ERROR = Axis("Error (MAE), in mm", ERROR_RANGE, grid=True)

MAP = Plot(
    "map",
    "Rain in one year (darker is wetter)",
    span=8,
    height=HEIGHT,
    key={"train": "train", "test": "test"},
    x=Axis("", (-1, NEW_REGION[1] + 1), hidden=True),
    y=Axis("", (-1, SIDE + 7), hidden=True),
    marks=[
        backdrop(boxes("cells", tone=ramp("rain", -2 * RAIN_SD, 3 * RAIN_SD))),
        backdrop(segments("grid", tone="paper", width=1.5)),
        backdrop(boxes("regions", alpha=0, outline="ink")),
        labels("regions", y="y1", dy=-10, bold=True),
        backdrop(dots("aside", marker="x", size=6, outline="ink", outline_width=1)),
        backdrop(dots("trained", tone="train", size=7, outline="paper", outline_width=0.7)),
        backdrop(segments("far", "x", "y", width=1.4)),
        dots("far", tone="paper", size=9, outline="ink"),
        backdrop(segments("tested", "x", "y", width=1.6)),
        dots("tested", tone="test", size=8, outline="paper", outline_width=0.7),
    ],
)

ERRORS = Plot(
    "errors",
    f"One dot for each of {MAPS} maps",
    span=4,
    height=HEIGHT,
    x=ERROR,
    y=lane_axis(3),
    marks=[mark for lane in ("random", "block", "new_region") for mark in lane_marks(lane, size=5)],
)

DISTANCE = Plot(
    "distance",
    "The error at each distance",
    span=7,
    height=HEIGHT,
    x=Axis("Distance to the gauge that is copied, in km", (-2, FARTHEST)),
    y=ERROR,
    marks=[
        line("curve", tone="muted", width=2.5),
        *(
            mark
            for stops in ("use_stops", "split_stops")
            for mark in (
                backdrop(segments(stops, "x", "y", "x", "top", tone=by("tone"), width=1)),
                dots(stops, tone=by("tone"), size=13, alpha=0.85),
                labels(stops, y="top", tone=by("tone"), align="left", dx=4, bold=True),
            )
        ),
    ],
)

USES = Plot(
    "uses",
    f"One dot for each of {MAPS} maps",
    span=5,
    height=HEIGHT,
    x=ERROR,
    y=lane_axis(4),
    marks=lane_marks("uses", size=5),
)
