"""What the page and the text both list, so that they cannot differ."""

from collections.abc import Callable
from typing import NamedTuple

from splitlab.auditing.result import Result, Score
from splitlab.phrases import as_argument, count, listing, quote, quoted_list

Wording = Callable[[str], str]
MOST_NAMES = 40


class ScoreRow(NamedTuple):
    key: str
    label: str
    how: str
    score: Score | None
    tone: str


def score_rows(audit: Result) -> list[ScoreRow]:
    """Only a repaired score is called honest, and not while a dearer question is open."""
    label = "As split" if audit.test_scored else "In training"
    rows = [ScoreRow("given", label, audit.given_split, audit.given, "leak" if audit.repaired else "ink")]
    if audit.with_role_columns:
        how = "as split, with the group and time columns as features too"
        rows.insert(0, ScoreRow("with_role_columns", "No roles", how, audit.with_role_columns, "muted"))
    if audit.repaired:
        label, tone = ("Repaired", "ink") if audit.question else ("Honest", "honest")
        rows.append(ScoreRow("honest", label, audit.honest_split, audit.honest, tone))
    if audit.question and audit.question.price:
        rows.append(
            ScoreRow(
                "question", "In question", audit.question.condition, audit.question.price.score_without, "ink"
            )
        )
    return [
        *rows,
        ScoreRow("simple", "Simple rule", audit.simple_rule, audit.simple, "muted"),
        ScoreRow("baseline", "Dummy", audit.baseline_rule, audit.baseline, "muted"),
    ]


def explore_command(audit: Result, name: str | None = None) -> str:
    """How to open the step of the explorable that switches columns off."""
    if file := name or audit.audited.sources[0].file:
        return f"splitlab explore {as_argument(file)} --target {as_argument(audit.target)} scene=columns"
    return f"splitlab.explore(df, target={audit.target!r})"


def size_in_words(audit: Result) -> str:
    """Each file's own rows, where there are several."""
    if len(sources := audit.audited.sources) == 1:
        return count(audit.rows, "row")
    return listing(count(each.rows, f"{each.part.replace('train', 'training')} row") for each in sources)


def record_lines(audit: Result) -> list[tuple[str, str]]:
    record, lines = audit.audited, []
    for source in record.sources:
        file = quote(source.file, 200) if source.file else "a table in Python"
        sheet = f", sheet {quote(source.sheet)}" if source.sheet else ""
        lines.append((source.part.capitalize(), f"{file}{sheet}, {count(source.rows, 'row')}"))
    lines += [(role.capitalize(), quoted_list(names, most=MOST_NAMES)) for role, names in record.roles]
    positive = f", with {quote(record.positive_class)} as the positive class" if record.positive_class else ""
    lines += [
        ("Gap", f"{record.gap:g} {record.gap_unit}".strip() if record.gap else ""),
        ("Features", count(record.features, "column")),
        ("Left out", quoted_list(record.left_out, most=MOST_NAMES) or "nothing"),
        ("Leaking", quoted_list(record.removed, most=MOST_NAMES)),
        ("Allowed", quoted_list(record.allowed, most=MOST_NAMES)),
        ("Task", "regression" if audit.task == "numeric" else f"{audit.task} classification"),
        ("Model", f"{record.model}, seed {audit.seed}"),
        ("Metric", f"{audit.metric_name} ({record.scoring}){positive}"),
    ]
    return [(label, text) for label, text in lines if text]
