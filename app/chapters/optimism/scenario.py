from splitlab.course.scenario import Scenario

from .coins import CoinFlips
from .real import RealSearch
from .recall import RandomRules
from .related import RelatedModels
from .winners_curse import WinnersCurse


class Optimism(Scenario):
    steps = (CoinFlips, RelatedModels, RealSearch, RandomRules, WinnersCurse)
    defaults = {"seed": 836, "data_seed": 836}
