from splitlab.course.scenario import Scenario

from .studies import Countries, Penguins, Sea, Stations


class RealData(Scenario):
    steps = (Penguins, Countries, Sea, Stations)
    defaults = {"seed": Penguins.first_seed}
