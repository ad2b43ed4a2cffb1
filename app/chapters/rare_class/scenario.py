from splitlab.course.scenario import Scenario

from .average_precision import AveragePrecision
from .recall import ShakyRecall
from .splitting import WhereTheyLand


class RareClass(Scenario):
    steps = (WhereTheyLand, ShakyRecall, AveragePrecision)
