"""What a check found. Plain data, so that it crosses between processes and loads quickly."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from splitlab.phrases import count, quote

Severity = Literal["error", "warning"]
Status = Literal["clean", "found", "not checked"]
JSON_VERSION = 1


@dataclass(frozen=True)
class Place:
    """A line of the student's code. `file` is empty for the checked file itself."""

    line: int
    cell: int | None = None
    file: str = ""
    code: str = ""

    def __str__(self) -> str:
        within = f"cell {self.cell}, " if self.cell is not None else f"{self.file}, " if self.file else ""
        return f"{within}line {self.line}"


@dataclass(frozen=True)
class Finding:
    kind: str
    severity: Severity
    title: str
    message: str
    place: Place  # where it was made
    misled: Place  # the score that it touches
    mend: str
    chapter: str
    tried: int | None = None
    luck: float | None = None

    @property
    def line(self) -> int:
        return self.place.line

    def to_dict(self) -> dict[str, Any]:
        fields = asdict(self)
        return fields.pop("place") | fields


@dataclass(frozen=True)
class Telltale:
    """A column that follows the shuffled labels of held-out rows."""

    name: str  # empty for a column of an array
    position: int
    correlation: float

    def __str__(self) -> str:
        column = quote(self.name) if self.name else f"at position {self.position}"
        return (
            f"The model's column {column} follows even the shuffled labels of held-out rows (rank "
            f"correlation {number(self.correlation)}), so it is made from them."
        )


@dataclass(frozen=True)
class Control:
    """A score beside its mean on shuffled labels, and what having no skill would score there."""

    reported: float
    shuffled: float
    chance: float
    beyond_luck: bool
    metric: str
    target: str
    scores: tuple[float, ...]
    place: Place | None = None
    is_inferred: bool = False  # the code makes these predictions, but was not seen to score them
    column: Telltale | None = None

    @property
    def is_leak(self) -> bool:
        return self.beyond_luck or self.column is not None

    def __str__(self) -> str:
        shuffled, chance, reported = map(number, (self.shuffled, self.chance, self.reported))
        how = f"{self.metric}, mean of {count(len(self.scores), 'run')}"
        if self.beyond_luck:
            return (
                f"On shuffled labels your code still scores {shuffled} ({how}), where chance is {chance}. "
                f"That is beyond luck, so do not trust its {reported} on the real labels. {self.column or ''}"
            ).rstrip()
        if self.column:
            return (
                f"{self.column} Do not trust the {reported} on the real labels, although on shuffled ones "
                f"the score is only {shuffled} ({how}), where chance is {chance}."
            )
        return (
            f"Your code {'would score' if self.is_inferred else 'reports'} {reported}. On shuffled labels it "
            f"scores {shuffled} ({how}), where chance is {chance}. That is no more than luck can give."
        )


@dataclass(frozen=True)
class Topic:
    name: str
    status: Status
    detail: str = ""


@dataclass(frozen=True)
class Stage:
    """One line's use of the rows: how many of each set it touched, and the sets it should have left alone."""

    place: Place
    action: str
    touched: dict[str, int]
    leaked: tuple[str, ...] = ()
    is_split: bool = False


@dataclass(frozen=True)
class Journey:
    sets: dict[str, int]  # rows in "train", "validation" and "test"
    stages: list[Stage]
    caption: str = ""


@dataclass
class Check:
    name: str
    findings: list[Finding] = field(default_factory=list)
    topics: list[Topic] = field(default_factory=list)
    control: Control | None = None
    journey: Journey | None = None
    notes: list[str] = field(default_factory=list)
    failure: str = ""  # the traceback, if the code did not run to its end
    gaps: list[str] = field(default_factory=list)  # what could not be followed, or not be run

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "error"]

    @property
    def shown_findings(self) -> list[Finding]:
        """Beside the leak that causes it, a high score on shuffled labels is no second leak."""
        return [each for each in self.findings if each.kind != "shuffled-labels" or len(self.errors) == 1]

    @property
    def control_text(self) -> str:
        is_silent = self.errors and self.control and not self.control.is_leak
        caution = " Shuffling does not show every mistake, so mend the code all the same."
        return f"{self.control}{caution if is_silent else ''}"

    @property
    def status(self) -> str:
        if self.failure:
            return "failed"
        return "leak" if self.errors else "not checked" if self.gaps else "no leak found"

    @property
    def verdict(self) -> tuple[str, str]:
        """A headline, and the sentence under it."""
        if self.failure:
            return "Your code stopped with an error", "Only what ran before it was checked."
        if self.errors:
            leaks = [finding for finding in self.shown_findings if finding.severity == "error"]
            return f"{count(len(leaks), 'leak')} found", f"Do not trust the score on {leaks[0].misled} yet."
        warnings = f"{count(len(self.findings), 'warning')} to read. " if self.findings else ""
        if self.gaps:
            is_partly = any(topic.status != "not checked" for topic in self.topics)
            return "Not checked in full" if is_partly else "Not checked", warnings + self.gaps[0]
        if not self.control:
            return "No leak found", f"{warnings}Only the scikit-learn calls were checked."
        return "No leak found", f"{warnings}For leaks in the table itself, run splitlab audit."

    def to_json(self) -> str:
        fields = {
            "version": JSON_VERSION,
            "file": self.name,
            "status": self.status,
            "verdict": ". ".join(self.verdict),
            "findings": [finding.to_dict() for finding in self.findings],
            "control": self.control and asdict(self.control),
            "checks": [asdict(topic) for topic in self.topics],
            "notes": self.notes,
            "failure": self.failure or None,
        }
        return json.dumps(fields, indent=2)


def number(value: float) -> str:
    size = abs(value)
    return f"{value:,.0f}" if size >= 1000 else f"{value:.2g}" if 0 < size < 0.01 else f"{value:.2f}"
