"""Names, lists and counts as they read in a sentence."""

import re
import shlex
from collections.abc import Iterable


def shorten(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def quote(value: object, longest: int = 300) -> str:
    """Quoted, with line breaks and terminal codes spelled out. A name stays whole, to be pasted."""
    return repr(shorten(str(value), longest))


def as_argument(name: str) -> str:
    """Safe to paste into a command. Double quotes suit every shell, where the name allows them."""
    if re.fullmatch(r"[\w.:]+", name):
        return name
    return f'"{name}"' if re.fullmatch(r"[\w.:#() -]+", name) else shlex.quote(repr(name)[1:-1])


def listing(items: Iterable[object], joiner: str = "and") -> str:
    """`listing("abc")` is "a, b and c"."""
    names = list(map(str, items))
    return f"{', '.join(names[:-1])} {joiner} {names[-1]}" if len(names) > 1 else "".join(names)


def quoted_list(values: Iterable[object], joiner: str = "and", most: int = 6) -> str:
    """A user's names, each quoted, and cut short after `most`."""
    names = [quote(value) for value in values]
    return listing([*names[:most], f"{len(names) - most:,} more"] if len(names) > most else names, joiner)


def count(number: int, noun: str, plural: str = "") -> str:
    """`count(1, "row")` is "1 row"; `count(1200, "row")` is "1,200 rows"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def size(n_bytes: int) -> str:
    for unit, scale in (("GB", 2**30), ("MB", 2**20), ("kB", 2**10)):
        if n_bytes >= scale:
            return f"{round(n_bytes / scale, 1):g} {unit}"
    return count(n_bytes, "byte")
