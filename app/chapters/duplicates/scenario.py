from splitlab.course.scenario import Scenario

from .contamination import PublicTests
from .exact import ExactCopies
from .near import NearPhotos, NearRows, NearText


class Duplicates(Scenario):
    steps = (ExactCopies, NearRows, NearText, NearPhotos, PublicTests)
    defaults = {"seed": 21, "data_seed": 21}
