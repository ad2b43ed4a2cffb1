from splitlab.course.scenario import Scenario

from .out_of_fold import WhoGetsScored
from .repeats import Repeats
from .spread import FiveOrTen
from .strips import Splitters, TimeWindows


class Folds(Scenario):
    steps = (Splitters, TimeWindows, WhoGetsScored, FiveOrTen, Repeats)
    defaults = {"data_seed": 14}
