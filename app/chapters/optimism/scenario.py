from splitlab.course.scenario import Scenario

from .coins import CoinFlips
from .real import RealSearch
from .recall import RandomRules
from .related import RelatedModels
from .winners_curse import ArmsAndBids


class Optimism(Scenario):
    steps = (CoinFlips, RelatedModels, RealSearch, RandomRules, ArmsAndBids)
