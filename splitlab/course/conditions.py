"""The form of a task's `when` and a question's `holds`. `static/js/task-rules.js` judges it too."""

import math
from collections.abc import Mapping
from typing import Any

Condition = dict[str, Any]  # knob or readout → a value, a list of values, or {at_least, at_most}


def allows(wanted: Any, value: Any) -> bool:
    if isinstance(wanted, list):
        return value in wanted
    if not isinstance(wanted, Mapping):
        return value == wanted
    least, most = wanted.get("at_least", -math.inf), wanted.get("at_most", math.inf)
    return isinstance(value, int | float) and least <= value <= most


def unmet(condition: Condition, state: Mapping[str, Any]) -> list[str]:
    return [name for name, wanted in condition.items() if not allows(wanted, state.get(name))]
