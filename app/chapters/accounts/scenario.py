from splitlab.course.scenario import Scenario

from .by_hand import ByHand
from .splitting import ManySplits, OneSplit


class Accounts(Scenario):
    steps = (OneSplit, ByHand, ManySplits)
    defaults = {"data_seed": 9}
