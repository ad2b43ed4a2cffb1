from typing import Any

from markupsafe import Markup

from splitlab.course.loading import scenario_of
from splitlab.course.opening_screen import picture_of
from splitlab.course.screens import minutes_of
from splitlab.web.pages import Page
from splitlab.web.site import Site

SHUFFLES = 6


def context(site: Site) -> dict[str, Any]:
    """A few frames of the accounts chapter, so that the first thing on the page is an experiment."""

    def glimpse(split: str, seed: int) -> dict[str, Any]:
        frame = scenario_of("accounts").frame_at({"split": split, "seed": seed, "accounts": 12}).to_plain()
        # No notes and no errors: those are the chapter's own prediction.
        return {name: frame["tables"]["grid"][name] for name in ("group", "text", "tone", "leak")}

    glimpses = {split: [glimpse(split, seed) for seed in range(SHUFFLES)] for split in ("random", "grouped")}
    chapters = [entry.slug for entry in site.entries if entry.is_chapter]
    pictures = {} if site.served else {slug: Markup(picture_of(slug)) for slug in chapters}
    minutes = {slug: minutes_of(slug) for slug in chapters}
    # A course with nothing optional keeps its own parts.
    core = [entry for entry in site.entries if not entry.optional]
    route = core if len(core) < len(site.entries) else []
    others = [(part, [each for each in members if each not in route]) for part, members in site.parts]
    return {
        "config": {"glimpses": glimpses},
        "pictures": pictures,
        "minutes": minutes,
        "route": route,
        "duration": _duration(sum(minutes.get(entry.slug, 0) for entry in route)),
        "others": [(part, members) for part, members in others if members],
    }


def _duration(minutes: int) -> str:
    return f"{round(minutes / 30) / 2:g} hours" if minutes > 80 else f"{minutes} minutes"


PAGE = Page(title="Learn data splits by measuring them", context=context)
