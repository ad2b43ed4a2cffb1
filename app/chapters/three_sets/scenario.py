from splitlab.course.scenario import Scenario

from .jobs import ThreeJobs
from .learning import LearningCurve
from .months import MonthByMonth
from .routine import TheRoutine
from .tree import GrowATree
from .twelve import TwelveTickets
from .versus import TreeOrRule


class ThreeSets(Scenario):
    steps = (LearningCurve, GrowATree, TwelveTickets, ThreeJobs, TheRoutine, TreeOrRule, MonthByMonth)
    defaults = {"seed": 136, "data_seed": 136}
