from typing import Any

from splitlab.lab import checker_files, exercises
from splitlab.web.pages import Page
from splitlab.web.runtime.bundles import CODE, inline, zipped
from splitlab.web.site import Site


def _context(site: Site) -> dict[str, Any]:
    config = {
        "exercises": [
            {"name": each.name, "title": each.title, "starter": each.starter, "solution": each.solution}
            for each in exercises()
        ],
        "python": site.assets.runtime.config(inline(CODE, zipped(checker_files()))),
    }
    return {"exercises": exercises(), "config": config}


PAGE = Page(context=_context)
