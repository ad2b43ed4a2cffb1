from splitlab.course.frame import Frame
from splitlab.course.scenario import Scenario

from . import view
from .choosing import Choose, Luck, OpenTheTest, Overfit
from .folding import Folds, SplitAgain
from .followed_rows import SETS, Screen
from .leaking import Deal, KeepTogether, Leak
from .memorising import HoldOut, NewFruit, PerfectScore, TheRows
from .pictures import in_boxes


class TheEnd(Screen):
    scene, title, figures = "end", "The end: now in Python", (view.BOXES,)

    def frame(self) -> Frame:
        return Frame(
            tables=in_boxes(*(self.box(name, shut=False) for name in SETS)),
            readouts={},
            verdict="This is the end of the story.",
            descriptions={"boxes": "The fruit are back in their three sets."},
        )


class Story(Scenario):
    steps = (
        *(TheRows, PerfectScore, NewFruit, HoldOut),
        *(Overfit, Choose, Luck, OpenTheTest),
        *(SplitAgain, Folds),
        *(Leak, Deal, KeepTogether),
        TheEnd,
    )
