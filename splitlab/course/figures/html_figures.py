"""Figures made of HTML, for things to be read, pointed at or focused. Each shows the table of its name."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar

from splitlab.course.knobs import Scenes


@dataclass(frozen=True)
class Figure:
    """On its own, an empty box that the chapter's `script.js` fills.

    Parameters
    ----------
    name, title : str
        Its name in links and lessons, and the words above it.
    span : int
        Its width, of 12 columns. A phone stacks figures.
    height, phone_height : int
        In pixels: exact for a plot, and the least for the others. The second shortens a plot on a phone.
    key : mapping
        Tone → meaning, where marks cannot carry labels.
    still : Figure, optional
        Stands in for a scripted figure where no script runs, as in Panel.

    Examples
    --------
    >>> from splitlab.course.figures import Figure, Tiles
    >>> Figure("board", "Sales", still=Tiles("board", "Sales")).still.kind
    'tiles'
    """

    kind: ClassVar[str] = "custom"
    name: str
    title: str
    _: KW_ONLY
    scenes: Scenes = None  # the scenario fills this in
    span: int = 6
    height: int = 280
    phone_height: int | None = None
    key: Mapping[str, str] = field(default_factory=dict)
    still: "Figure | None" = None

    def shown_in(self, scene: str) -> bool:
        return self.scenes is None or scene in self.scenes

    def spec(self) -> dict[str, Any]:
        return {}


@dataclass(frozen=True)
class Tiles(Figure):
    """Lettered tiles on cards.

    Columns: `group` (a run of equal values shares a card), `text`, `tone`, and optionally `leak` (red
    outline), `note` (makes the tile focusable, and shows on pointing) and `points_to` (the row to highlight
    meanwhile, or -1).

    Parameters
    ----------
    hint : str
        The words under the tiles while none is pointed at.

    Examples
    --------
    >>> from splitlab.course.figures import Tiles
    >>> Tiles("grid", "Sales, by account", hint="Each tile is one sale.").kind
    'tiles'
    """

    kind: ClassVar[str] = "tiles"
    hint: str = ""

    def spec(self) -> dict[str, Any]:
        return {"hint": self.hint}


@dataclass(frozen=True)
class Sheet(Figure):
    """A table of text. A column `<name>_tone` colours `<name>`'s cells.

    Parameters
    ----------
    columns : mapping
        Column → heading, from left to right.

    Examples
    --------
    >>> from splitlab.course.figures import Sheet
    >>> Sheet("results", "Results", columns={"model": "Model", "auc": "AUC"}).kind
    'sheet'
    """

    kind: ClassVar[str] = "sheet"
    columns: Mapping[str, str] = field(default_factory=dict)

    def spec(self) -> dict[str, Any]:
        return {"columns": list(self.columns.items())}


@dataclass(frozen=True)
class Text(Figure):
    """Paragraphs from the column `text`, each with an optional `heading` and `tone`.

    Parameters
    ----------
    code : bool
        Show the rows as lines of Python, with a Copy button.

    Examples
    --------
    >>> from splitlab.course.figures import Text
    >>> Text("call", "In scikit-learn", code=True).kind
    'text'
    """

    kind: ClassVar[str] = "text"
    code: bool = False

    def spec(self) -> dict[str, Any]:
        return {"code": self.code}
