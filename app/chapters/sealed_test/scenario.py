from splitlab.course.scenario import Scenario

from .leaderboard import Leaderboard
from .peek import Peek
from .prompt import Prompt
from .tune import Tune


class SealedTest(Scenario):
    steps = (Tune, Peek, Leaderboard, Prompt)
    defaults = {"seed": 4}  # not the data seed, because stored looks are kept under it
