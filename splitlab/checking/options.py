"""How a file is to be checked."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Options:
    target: str | None = None  # the labels' column. Naming it also runs the shuffled control
    seconds: float | None = None  # for that control
    keep_going: bool = False
    audit: bool = True
