"""An audit as plain text."""

import re
import textwrap

from splitlab.auditing.metrics import format_score
from splitlab.auditing.report.parts import Wording, explore_command, record_lines, score_rows
from splitlab.auditing.result import UNSEEN, Result

WIDEST = 100
INDENT = 10
DETAILS = "--details"


def in_python_terms(text: str) -> str:
    """Options as `audit` takes them: (drop=) for (--drop)."""
    text = text.replace(f"add {DETAILS}", "see .checks and .audited")
    return re.sub(r"(\(|with )--(group|time|gap|lat|lon|drop|allow|task|scoring)\b", r"\1\2=", text)


def report_text(audit: Result, width: int = WIDEST, wording: Wording = str, details: bool = False) -> str:
    """With `details`, it also lists every check and what was audited."""

    def wrapped(text: str, lead: str = "") -> str:
        return textwrap.fill(
            wording(text),
            width,
            initial_indent=lead,
            subsequent_indent=" " * len(lead),
            break_on_hyphens=False,
            break_long_words=False,
        )

    def headed(heading: str, *texts: str) -> list[str]:
        return [wrapped(text, ("" if at else heading).ljust(INDENT)) for at, text in enumerate(texts) if text]

    better = "lower" if audit.lower_is_better else "higher"
    metric = audit.metric_name[0].upper() + audit.metric_name[1:]
    heading = f"{metric} ({better} is better), with 95% intervals"
    lines = [wrapped(f"{audit.headline}."), wrapped(audit.summary), "", wrapped(heading)]
    for row in score_rows(audit):
        value, span = "none", ""
        if score := row.score:
            value, low, high = (
                format_score(audit.lower_is_better, n) for n in (score.value, score.low, score.high)
            )
            span = f"{low} to {high}"
        lines.append(wrapped(row.how, f"  {row.label.lower():<12}{value:>7}  {span:<17} "))
    for finding in audit.findings:
        level = "ERROR" if finding.severity == "error" else finding.level.upper()
        lines += ["", *headed(level, finding.title, finding.message, finding.advice)]
        if finding.kind == "dominant_column" and not finding.overruled:
            lines += [
                *headed("", "To switch these columns off and watch the score:"),
                " " * INDENT + explore_command(audit),
            ]
    lines += ["", *headed("Notes", *audit.notes, UNSEEN)]
    if not details:
        return "\n".join([*lines, *headed("", f"For every check and what was audited, add {DETAILS}.")])
    if clean := [check.name.lower() for check in audit.checks if check.status == "clean"]:
        lines += headed("Not found", "; ".join(clean) + ".")
    lines += headed(
        "Not run", *(f"{each.name}. {each.detail}" for each in audit.checks if each.status == "not run")
    )
    return "\n".join(
        [*lines, "", *(line for label, text in record_lines(audit) for line in headed(label, text))]
    )
