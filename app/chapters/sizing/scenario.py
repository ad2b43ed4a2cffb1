from splitlab.course.scenario import Scenario

from .comparison import TwoModels
from .intervals import GiveARange
from .needed import RowsNeeded
from .quadruple import FourTimes


class Sizing(Scenario):
    steps = (RowsNeeded, FourTimes, TwoModels, GiveARange)
    defaults = {"seed": 28}
