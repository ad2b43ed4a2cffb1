from splitlab.course.scenario import Scenario

from .forecast import Forecast
from .in_use import InUse, Retrain
from .splitting import ManyInboxes, OneInbox


class Time(Scenario):
    steps = (OneInbox, ManyInboxes, InUse, Retrain, Forecast)
    defaults = {"data_seed": 2}
