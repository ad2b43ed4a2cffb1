from splitlab.course.scenario import Scenario

from .buffers import AddABuffer
from .splitting import PointsOrBlocks
from .uses import WhichIsRight


class Space(Scenario):
    steps = (PointsOrBlocks, AddABuffer, WhichIsRight)
    defaults = {"seed": 62, "data_seed": 62}
