from splitlab.course.scenario import Scenario

from .leave_one_out import BelowChance, LeaveOneOut
from .splitting import Copying, ManySplits, Patients


class Groups(Scenario):
    steps = (Copying, ManySplits, LeaveOneOut, BelowChance, Patients)
