from splitlab.course.scenario import Scenario

from .inside import InsideTheStep
from .lucky_columns import LuckyColumns
from .move import MoveTheSplit
from .rank import RankTheSteps


class Preprocessing(Scenario):
    steps = (MoveTheSplit, RankTheSteps, LuckyColumns, InsideTheStep)
    defaults = {"seed": 68, "data_seed": 68}
