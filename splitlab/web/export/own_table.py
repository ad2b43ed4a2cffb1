"""The chapter `your-data` on one table, as a single offline page."""

from typing import Any

from splitlab.course.contents import YOUR_DATA
from splitlab.course.knobs import Knobs
from splitlab.course.lesson_plan import checked_step
from splitlab.course.loading import use_table
from splitlab.web.assets import Assets
from splitlab.web.export.offline import render
from splitlab.web.site import Site


def page_on(dataset: Any, knobs: Knobs) -> str:
    """For a new process, in which the chapter then stays on that table."""
    use_table(YOUR_DATA, dataset)
    site = Site("table", (YOUR_DATA,), Assets(), alone=True)
    return render(site.following([checked_step(YOUR_DATA, knobs, [])]) if knobs else site, YOUR_DATA)[1]
