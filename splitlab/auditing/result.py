"""What an audit finds, as plain frozen data. Every string in it is text, never markup."""

import json
from dataclasses import asdict, dataclass
from typing import Any, Literal

from numpy.typing import NDArray

FORMAT_VERSION = 1

Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")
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
    """`error` is a demonstrated leak, `warning` a question that only the owner can answer."""

    kind: str
    severity: Severity
    title: str
    message: str
    columns: tuple[str, ...] = ()
    advice: str = ""
    price: Price | None = None
    picture: Picture | None = None
    overruled: bool = False
    """The user allowed it, which made it a note and left it unrepaired."""

    @property
    def allow(self) -> tuple[str, ...]:
        """What to add to the audit's `allow` to overrule it."""
        if self.severity == "note" and not self.overruled and self.kind != "dominant_column":
            return ()
        return self.columns if self.columns and self.kind not in ("missing_class", "drift") else (self.kind,)


def about_unnamed_roles(findings: tuple[Finding, ...]) -> tuple[Finding, ...]:
    return tuple(each for each in findings if each.kind in UNNAMED_ROLES and each.severity == "warning")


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
    verdict: str
    given: Score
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
    findings: tuple[Finding, ...]
    checks: tuple[CheckOutcome, ...]
    notes: tuple[str, ...]
    audited: Record
    seed: int

    @property
    def unnamed_roles(self) -> tuple[Finding, ...]:
        """The warnings about a group, time or place that matters, and that a split would ignore."""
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
        "overruled": finding.overruled,
    }
