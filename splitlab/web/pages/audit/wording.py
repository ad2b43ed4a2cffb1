"""Messages are shared with the command line and name its options. Here they name the page's controls."""

import re

_CONTROLS = {
    "group": "Group",
    "time": "Time",
    "gap": "Gap",
    "lat": "Latitude",
    "lon": "Longitude",
    "drop": "Leave out",
    "allow": "Not a leak",
    "task": "Task",
    "scoring": "Metric",
    "tried": "Models tried",
    "gain": "Claimed gain",
    "target": "Target",
    "split": "Your split",
    "test": "Test file",
    "validation-sheet": "Validation sheet",
    "sheet": "Sheet",
    "test-sheet": "Test sheet",
    "day-first": "Date order",
    "month-first": "Date order",
    "year-first": "Date order",
    "decimal": "Decimal mark",
    "header": "First row",
    "no-header": "First row",
    "encoding": "Encoding",
}
_CHOICES = {"header": "Column names", "no-header": "Data: no header"}
_FLAG = rf"--(?P<flag>{'|'.join(sorted(_CONTROLS, key=len, reverse=True))})\b"
# A user's own names stand in quotes, and are passed over.
_PHRASES = re.compile(
    r"""(?P<quoted>(?<!\w)'[^']*'(?!\w)|(?<!\w)"[^"]*"(?!\w))"""
    r"|(?P<command>splitlab split(?: --\w+)*)"
    r"|(?P<two_sides>--validation-share 0)"
    rf"|(?P<lead>with )?{_FLAG}(?: comma or --decimal point|(?: or --\w+-first)*)"
)


def on_the_page(text: str) -> str:
    return _PHRASES.sub(_control, text)


def _control(found: re.Match[str]) -> str:
    if found["quoted"]:
        return found[0]
    if found["command"]:
        return "“Take an honest split”"
    if found["two_sides"]:
        return "“Sides” without validation"
    if found["flag"] in _CHOICES:
        return f"{found['lead'] or ''}“{_CONTROLS[found['flag']]}” set to “{_CHOICES[found['flag']]}”"
    return f"{'under ' if found['lead'] else ''}“{_CONTROLS[found['flag']]}”"
