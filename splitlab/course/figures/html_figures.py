"""Figures made of HTML, for things to be read, pointed at or focused. Each shows the table of its name."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar

from splitlab.course.knobs import Scenes


@dataclass(frozen=True)
class Figure:
    """On its own, an empty box that the chapter's `script.js` fills."""

    kind: ClassVar[str] = "custom"
    name: str
    title: str
    _: KW_ONLY
    scenes: Scenes = None  # the scenario fills this in
    span: int = 6  # of 12 columns; a phone stacks figures
    height: int = 280  # exact for a plot, the least for the others
    phone_height: int | None = None  # for a plot that is stacked with another, so that both fit one screen
    key: Mapping[str, str] = field(default_factory=dict)  # tone → meaning, where marks cannot carry labels
    still: "Figure | None" = None  # stands in for a scripted figure where no script runs, as in Panel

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
    """

    kind: ClassVar[str] = "tiles"
    hint: str = ""

    def spec(self) -> dict[str, Any]:
        return {"hint": self.hint}


@dataclass(frozen=True)
class Sheet(Figure):
    """A table of text. `columns` maps column to heading; a column `<name>_tone` colours `<name>`'s cells."""

    kind: ClassVar[str] = "sheet"
    columns: Mapping[str, str] = field(default_factory=dict)

    def spec(self) -> dict[str, Any]:
        return {"columns": list(self.columns.items())}


@dataclass(frozen=True)
class Text(Figure):
    """Paragraphs from the column `text`, each with an optional `heading` and `tone`; or lines of code."""

    kind: ClassVar[str] = "text"
    code: bool = False

    def spec(self) -> dict[str, Any]:
        return {"code": self.code}
