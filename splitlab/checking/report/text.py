"""A check as text for a terminal."""

import shutil
import textwrap

from splitlab.checking.result import CHAPTERS, CheckResult, Finding, number

WIDEST = 100
INDENT = " " * 9


def as_text(check: CheckResult) -> str:
    lines = [_wrapped(f"{check.name}: {'. '.join(check.verdict)}")]
    shown = set()
    for finding in check.shown_findings:
        lines += ["", *_finding(finding, with_mend=finding.mend not in shown)]
        shown.add(finding.mend)
    if check.control and all(finding.kind != "shuffled-labels" for finding in check.shown_findings):
        lines += ["", _wrapped(check.control_text, "CONTROL  ")]
    lines.append("")
    if clean := [topic.name.lower() for topic in check.topics if topic.status == "clean"]:
        lines.append(_wrapped("; ".join(clean) + ".", f"{'Clean':<13}"))
    by_reason: dict[str, list[str]] = {}
    for topic in check.topics:
        if topic.status == "not checked":
            by_reason.setdefault(topic.detail, []).append(topic.name.lower())
    lines += [
        _wrapped(f"{'; '.join(names)}. {reason}", "Not checked  ") for reason, names in by_reason.items()
    ]
    lines += [_wrapped(note, f"{'Note':<13}") for note in check.notes]
    return printable("\n".join(lines)).rstrip()


def printable(text: str) -> str:
    """A name or an error of the code's cannot send commands to the terminal."""
    return "".join(each if each.isprintable() or each == "\n" else " " for each in text)


def _finding(finding: Finding, with_mend: bool) -> list[str]:
    lines = [_wrapped(finding.title, f"{finding.severity.upper():<9}")]
    lines += [f"{INDENT}{place}:  {place.code}" for place in dict.fromkeys((finding.place, finding.misled))]
    lines.append(_wrapped(finding.message, INDENT))
    if finding.accepted:
        return [*lines, f"{INDENT}You accepted this with the comment on its line."]
    if (cost := finding.cost) and cost.method:
        scores = f"The score is {number(cost.score_with)} with it, and about {number(cost.score_without)}"
        lines.append(_wrapped(f"{scores} without it. {cost.method}", INDENT))
    if with_mend and finding.severity != "note":
        lines += [f"{INDENT}Mend it:", textwrap.indent(finding.mend, INDENT + "    ")]
        lines.append(f'{INDENT}Learn why: run splitlab serve, and open "{CHAPTERS[finding.chapter]}".')
    return lines


def _wrapped(text: str, lead: str = "") -> str:
    width = min(WIDEST, max(60, shutil.get_terminal_size((WIDEST, 24)).columns))
    return textwrap.fill(
        text, width, initial_indent=lead, subsequent_indent=" " * len(lead), break_on_hyphens=False
    )
