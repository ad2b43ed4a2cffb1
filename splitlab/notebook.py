"""A chapter in a Jupyter notebook."""

from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from splitlab.course.lesson_plan import checked_step
from splitlab.web.assets import Assets
from splitlab.web.export.offline import render
from splitlab.web.export.snippet import FIXED_HEIGHT, SANDBOX
from splitlab.web.site import Site

_FRAME = Markup(
    '<iframe srcdoc="{}" title="SplitLab: {}" sandbox="{}" style="width:100%;height:{}px;border:0"></iframe>'
)


@dataclass(frozen=True, repr=False)
class ChapterView:
    slug: str
    html: str

    def __repr__(self) -> str:
        return f"<SplitLab chapter {self.slug!r}: trust the notebook to see it>"

    def _repr_html_(self) -> str:
        return str(_FRAME.format(self.html, self.slug, SANDBOX, FIXED_HEIGHT))


def show(chapter: str, **knobs: Any) -> ChapterView:
    """A whole chapter, with its prediction and tasks, to show as the value of a notebook cell.

    It takes some seconds to make. It is then saved with the notebook, and needs no kernel and no network.
    To read a chapter's numbers or move its knobs from Python, use `splitlab.chapter` instead.

    Parameters
    ----------
    chapter : str
        The chapter's name in links, such as "optimism".
    **knobs
        Where its knobs start. `splitlab run CHAPTER` lists them.

    Examples
    --------
    >>> import splitlab
    >>> splitlab.show("accounts", split="grouped")
    <SplitLab chapter 'accounts': trust the notebook to see it>
    """
    step = checked_step(chapter, knobs, [])
    _, html = render(Site("table", (chapter,), Assets(), alone=True).following([step]), chapter)
    return ChapterView(chapter, html)
