from splitlab.course.scenario import Scenario

from .columns import WhichColumns
from .example import countries
from .holdout import ScoreMoves
from .leak import SplitLeaks
from .optimism import ChoosingCosts
from .take_home import TakeItHome


class YourData(Scenario):
    steps = (ScoreMoves, SplitLeaks, ChoosingCosts, WhichColumns, TakeItHome)
    load_dataset = countries
    defaults = {"seed": 3, "data_seed": 3}
    carried = ("columns_off", "model")
