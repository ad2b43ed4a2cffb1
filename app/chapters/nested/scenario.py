from splitlab.course.scenario import Scenario

from .curve import ScoreTheSearch
from .errors import BiasAndSpread
from .loops import TwoLoops


class Nested(Scenario):
    steps = (ScoreTheSearch, TwoLoops, BiasAndSpread)
