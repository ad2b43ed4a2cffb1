from splitlab.course.scenario import Scenario

from .average_precision import AveragePrecision
from .recall import ShakyRecall
from .splitting import WhereTheyLand
from .threshold import ChooseAThreshold


class RareClass(Scenario):
    steps = (WhereTheyLand, ShakyRecall, ChooseAThreshold, AveragePrecision)
    defaults = {"seed": 17}
