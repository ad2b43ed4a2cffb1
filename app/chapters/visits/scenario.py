from splitlab.course.scenario import Scenario

from .limits import Limits
from .splitting import FourSplits, MatchTheUse
from .window import LabelWindow


class PatientVisits(Scenario):
    steps = (FourSplits, MatchTheUse, LabelWindow, Limits)
    defaults = {"seed": 13, "data_seed": 13}
