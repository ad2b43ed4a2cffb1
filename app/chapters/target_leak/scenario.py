from splitlab.course.scenario import Scenario

from .disguises import FutureAverages, TwoFiles, TwoTimers
from .timeline import WhenIsItKnown


class TargetLeak(Scenario):
    steps = (WhenIsItKnown, FutureAverages, TwoFiles, TwoTimers)
    defaults = {"seed": 45, "data_seed": 45}
