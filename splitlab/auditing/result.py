"""What an audit finds, as plain frozen data. Every string in it is text, never markup."""

import json
from dataclasses import asdict, dataclass
from typing import Any, Literal

from numpy.typing import NDArray

FORMAT_VERSION = 1

Severity = Literal["error", "warning", "note"]
KINDS = (
    "oversampling",
    "target_leak",
    "missingness",
    "group_overlap",
    "future",
    "copies",
    "spatial",
    "identifier",
    "row_order",
    "likely_group",
    "likely_repeats",
    "likely_time",
    "dominant_column",
    "missing_class",
    "drift",
    "optimism",
    "resolution",
)
UNNAMED_ROLES = ("likely_group", "likely_time", "spatial")
NEAR_PERFECT_TITLE = "The score is near perfect."
UNSEEN = (
    "A table cannot show steps that were fitted before the split, such as scaling or choosing features, or "
    "tuning on the test set. To look for those, run your script or notebook with: splitlab check FILE"
)


@dataclass(frozen=True)
class Score:
    """A score and its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Price:
    """The score with one suspect in play, and with it taken away."""

    label_with: str
    score_with: Score
    label_without: str
    score_without: Score
    loss: float
    """How much worse the score is without it. Below 0 if it is better."""
    interval: Score | None
    """Of that loss. None where there is a single group."""
    sentence: str


@dataclass(frozen=True)
class Sides:
    """Training and held-out rows for each of some groups, or of consecutive spans of time."""

    caption: str
    labels: tuple[str, ...]
    train: tuple[int, ...]
    held_out: tuple[int, ...]
    leaked: tuple[bool, ...]
    ordered: bool = False


@dataclass(frozen=True)
class Points:
    """A sample of rows on two axes."""

    caption: str
    x_label: str
    y_label: str
    x: tuple[float, ...]
    y: tuple[float, ...]
    held_out: tuple[bool, ...]

    @classmethod
    def of(
        cls, caption: str, x_label: str, x: NDArray, y_label: str, y: NDArray, held_out: NDArray
    ) -> "Points":
        return cls(caption, x_label, y_label, tuple(x.tolist()), tuple(y.tolist()), tuple(held_out.tolist()))


@dataclass(frozen=True)
class Shares:
    """Named shares between 0 and 1, of which some are the suspects."""

    caption: str
    labels: tuple[str, ...]
    values: tuple[float, ...]
    marked: tuple[bool, ...]


Picture = Sides | Points | Shares


@dataclass(frozen=True)
class Finding:
    """One thing that an audit found.

    Parameters
    ----------
    kind : str
        Such as "group_overlap" or "target_leak".
    severity : "error", "warning" or "note"
        An error is a demonstrated leak. A warning is a question that only the data's owner can answer.
    title, message, advice : str
        What was found, the evidence and its price, and what to do.
    columns : tuple of str
        The columns that it is about.
    price : Price or None
        The score with the suspect and without it, and the `loss` between them.
    picture : Sides, Points, Shares or None
        What the report draws.
    overruled : bool
        Whether the user allowed it, which made it a note and left it unrepaired.
    condition : str
        When a question's price applies, such as "if the model must work on later dates".

    Examples
    --------
    >>> import pandas as pd
    >>> from splitlab import audit
    >>> df = pd.DataFrame({"patient": [n // 4 for n in range(40)], "y": [n // 4 % 2 for n in range(40)]})
    >>> finding = audit(df, target="y", group="patient").findings[0]
    >>> finding.kind, finding.severity, finding.columns
    ('group_overlap', 'error', ('patient',))
    """

    kind: str
    severity: Severity
    title: str
    message: str
    columns: tuple[str, ...] = ()
    advice: str = ""
    price: Price | None = None
    picture: Picture | None = None
    overruled: bool = False
    condition: str = ""

    @property
    def level(self) -> str:
        """What the report calls it."""
        if self.severity == "warning" and self.title.endswith("?"):
            return "question"
        return "overruled" if self.overruled else "leak" if self.severity == "error" else self.severity

    @property
    def allow(self) -> tuple[str, ...]:
        """What to add to the audit's `allow` to overrule it."""
        if (
            self.severity == "note"
            and not self.overruled
            and self.kind not in ("dominant_column", *UNNAMED_ROLES)
        ):
            return ()
        return self.columns if self.columns and self.kind not in ("missing_class", "drift") else (self.kind,)


def about_unnamed_roles(findings: tuple[Finding, ...]) -> tuple[Finding, ...]:
    """Rows that repeat by group or date are asked about at any price, and places where it may matter."""
    asked = (each for each in findings if each.kind in UNNAMED_ROLES and not each.overruled)
    return tuple(each for each in asked if each.kind != "spatial" or each.severity == "warning")


def before_splitting(findings: tuple[Finding, ...]) -> tuple[Finding, ...]:
    """Those, and the questions about rows that belong together although no column says so."""
    # Rows whose group or time the user has chosen to mix look like these too, and are not asked about twice.
    if any(each.overruled and each.kind in UNNAMED_ROLES for each in findings):
        return about_unnamed_roles(findings)
    unnamable = (each for each in findings if each.kind in ("likely_repeats", "row_order"))
    return (*about_unnamed_roles(findings), *(each for each in unnamable if each.severity == "warning"))


@dataclass(frozen=True)
class CheckOutcome:
    """One check's outcome. One that did not run says why in `detail`, and is never clean."""

    kind: str
    name: str
    status: Literal["clean", "found", "not run"]
    detail: str = ""


@dataclass(frozen=True)
class Source:
    part: str
    file: str | None
    sheet: str | None
    rows: int


@dataclass(frozen=True)
class Record:
    """What was audited."""

    sources: tuple[Source, ...]
    roles: tuple[tuple[str, tuple[str, ...]], ...]
    gap: float | None
    gap_unit: str
    features: int
    left_out: tuple[str, ...]
    """By the user."""
    removed: tuple[str, ...]
    """By a repair."""
    allowed: tuple[str, ...]
    model: str
    own_model: bool
    scoring: str
    positive_class: str | None


@dataclass(frozen=True)
class Result:
    target: str
    task: str
    metric: str
    metric_name: str
    lower_is_better: bool
    rows: int
    headline: str
    """The first sentence, with the largest gap that was measured."""
    summary: str
    """The sentences after it."""
    given: Score
    with_role_columns: Score | None
    """The same with the group and time columns among the features, as before they were named."""
    honest: Score | None
    """With the errors repaired. With none it equals `given`, which does not show that `given` is honest."""
    baseline: Score
    simple: Score
    given_split: str
    honest_split: str
    baseline_rule: str
    simple_rule: str
    test_scored: bool
    """False where the held-out rows have no target, and the scores are from within the training rows."""
    repaired: bool
    question: Finding | None
    """The open question that costs more than all the repairs, if there is one."""
    findings: tuple[Finding, ...]
    checks: tuple[CheckOutcome, ...]
    notes: tuple[str, ...]
    audited: Record
    seed: int

    @property
    def verdict(self) -> str:
        return f"{self.headline}. {self.summary}"

    @property
    def unnamed_roles(self) -> tuple[Finding, ...]:
        """The findings about a group, time or place that a split would ignore."""
        return about_unnamed_roles(self.findings)

    @property
    def errors(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.severity == "error")

    @property
    def scores(self) -> dict[str, float | None]:
        """The three scores as plain numbers. `honest` is None where the table allows no honest split."""
        return {name: score.value if score else None for name, score in self._scores().items()}

    def _scores(self) -> dict[str, Score | None]:
        return {"given": self.given, "honest": self.honest, "baseline": self.baseline}

    def to_dict(self) -> dict[str, Any]:
        return {
            "format_version": FORMAT_VERSION,
            "target": self.target,
            "task": self.task,
            "rows": self.rows,
            "seed": self.seed,
            "verdict": self.verdict,
            "metric": self.metric,
            "scores": self.scores,
            "intervals": {name: [s.low, s.high] if s else None for name, s in self._scores().items()},
            "with_role_columns": self.with_role_columns and self.with_role_columns.value,
            "splits": {"given": self.given_split, "honest": self.honest_split},
            "findings": [_finding_dict(finding) for finding in self.findings],
            "checks": [asdict(check) for check in self.checks],
            "notes": [*self.notes, UNSEEN],
            "simple_rule": {
                "rule": self.simple_rule,
                "score": self.simple.value,
                "interval": [self.simple.low, self.simple.high],
            },
            "audited": asdict(self.audited) | {"roles": dict(self.audited.roles)},
        }

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), indent=2, allow_nan=False)


def _finding_dict(finding: Finding) -> dict[str, Any]:
    price = finding.price
    return {
        "kind": finding.kind,
        "severity": finding.severity,
        "columns": list(finding.columns),
        "title": finding.title,
        "message": finding.message,
        "advice": finding.advice,
        "cost": {"with": price.score_with.value, "without": price.score_without.value} if price else None,
        "loss_interval": [price.interval.low, price.interval.high] if price and price.interval else None,
        "overruled": finding.overruled,
    }
