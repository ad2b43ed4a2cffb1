"""The time to leave between the sides of a split, for a forecast's horizon or a label that arrives late."""

import math
import re
from datetime import timedelta

from splitlab.errors import InputError
from splitlab.phrases import quote

Gap = float | str | timedelta | None
# A month and a year are taken at their longest, so that the gap is never too short.
_DAYS_IN = {
    "s|secs?|seconds?": 1 / 86_400,
    "mins?|minutes?": 1 / 1440,
    "h|hrs?|hours?": 1 / 24,
    "d|days?": 1,
    "w|wks?|weeks?": 7,
    "mo|months?": 31,
    "y|yrs?|years?": 366,
}


def gap_length(gap: Gap, time_is_date: bool) -> float:
    """In the time column's units, which for dates are days. No gap is 0."""
    if gap is None:
        return 0.0
    written = f"{gap / timedelta(days=1)} days" if isinstance(gap, timedelta) else str(gap)
    found = re.fullmatch(r"(\d*\.?\d+(?:e[-+]?\d+)?) *([a-z]*)", written.strip().lower())
    scales = [days for unit, days in _DAYS_IN.items() if found and re.fullmatch(unit, found[2])]
    if not found or (found[2] and not scales) or not math.isfinite(float(found[1])):
        raise InputError(f"The gap {quote(gap)} is not a length of time. Write it like 7, 36h or 2 weeks.")
    if scales and not time_is_date:
        raise InputError(
            f"The time column holds plain numbers, so give the gap as a plain number too, not {quote(gap)}."
        )
    return float(found[1]) * (scales[0] if scales else 1)
