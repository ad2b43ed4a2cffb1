from splitlab.course.scenario import Scenario

from .cross_validation import FoldByFold
from .splitting import SplitAgain


class Holdout(Scenario):
    steps = (SplitAgain, FoldByFold)
    defaults = {"data_seed": 5}
