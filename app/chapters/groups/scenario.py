from splitlab.course.scenario import Scenario

from .leave_one_out import BelowChance, LeaveOneOut
from .splitting import Copying, ManySplits, Patients


class Groups(Scenario):
    steps = (Copying, ManySplits, LeaveOneOut, BelowChance, Patients)
    defaults = {"seed": 14, "data_seed": 14}
