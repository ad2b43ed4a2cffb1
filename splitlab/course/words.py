"""Differences between scores, as they read in a sentence."""


def points(difference: float, *, in_full: bool = False) -> str:
    """A difference between two shares: 0.056 is "5.6 points". Write it in full where a student starts."""
    return f"{difference * 100:z.1f} {'percentage ' * in_full}points".replace("-", "−")


def shown_gap(first: float, second: float) -> float:
    """The difference between two shares as printed (`.1%`), so that a reader's subtraction agrees."""
    return round(round(float(first) * 100, 1) - round(float(second) * 100, 1), 1) / 100
