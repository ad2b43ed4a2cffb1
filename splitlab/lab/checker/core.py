"""What a check is, and how one is tried on a student's function."""

import copy
import io
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

Case = dict[str, Any]
MOST_SHOWN = 600  # characters of any one value, or of what one call printed


class Wrong(Exception):
    """A property does not hold. The message says how, in words."""


def expect(holds: object, problem: str) -> None:
    if not holds:
        raise Wrong(problem)


def shown(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"np.array({value.tolist()})"[:MOST_SHOWN]
    return getattr(value, "__name__", None) or repr(value)[:MOST_SHOWN]


def own_traceback(error: BaseException) -> str:
    """The traceback without the checker's own frames."""
    summary = traceback.TracebackException.from_exception(error)
    summary.stack[:] = [
        frame for frame in summary.stack if Path(frame.filename).parent != Path(__file__).parent
    ]
    return "".join(summary.format())


class Attempt:
    """The student's function. It remembers its last call, and always gets copies of the inputs."""

    def __init__(self, name: str, function: Callable[..., Any]) -> None:
        self.name, self.function = name, function
        self.arguments: Case = {}

    def __call__(self, case: Case, **changes: Any) -> Any:
        self.arguments = case | changes
        self.handed = copy.deepcopy(self.arguments)
        return self.function(*self.handed.values())

    @property
    def last_call(self) -> str:
        return f"{self.name}({', '.join(f'{name}={shown(value)}' for name, value in self.arguments.items())})"


@dataclass(frozen=True)
class Failure:
    problem: str
    call: str
    traceback: str = ""
    printed: str = ""


@dataclass(frozen=True)
class PropertyCheck:
    claim: str
    test: Callable[[Attempt, Case], None]
    cases: Sequence[Case]  # smallest first, so that the first to fail is the easiest to think about

    def failure(self, name: str, function: Callable[..., Any]) -> Failure | None:
        attempt = Attempt(name, function)
        for case in self.cases:
            printed = io.StringIO()
            try:
                with redirect_stdout(printed), redirect_stderr(printed):
                    self.test(attempt, case)
                continue
            except Wrong as wrong:
                problem, trace = str(wrong), ""
            except (Exception, SystemExit) as error:
                problem, trace = f"Your code raised {type(error).__name__}.", own_traceback(error)
            return Failure(problem, attempt.last_call, trace, printed.getvalue()[-MOST_SHOWN:])
        return None


def refuses(claim: str, cases: Iterable[tuple[str, Case]]) -> PropertyCheck:
    """Each case comes with the reason why it must raise `ValueError`."""

    def test(attempt: Attempt, refusal: Case) -> None:
        try:
            result = attempt(refusal["case"])
            if isinstance(result, Iterator):
                next(result, None)  # a generator only starts when it is read
        except ValueError:
            return
        raise Wrong(f"{refusal['why']}, so this should raise ValueError, but it did not.")

    return PropertyCheck(claim, test, [{"why": why, "case": case} for why, case in cases])


def follows_its_seed(
    outcome: Callable[[Attempt, Case], Any], cases: Sequence[Case], noun: str
) -> PropertyCheck:
    def test(attempt: Attempt, case: Case) -> None:
        seen = []
        for seed in range(20):
            first, again = (outcome(attempt, case | {"seed": seed}) for _ in range(2))
            expect(first == again, f"Two calls with seed {seed} gave different {noun}s.")
            seen.append(first)
        expect(any(each != seen[0] for each in seen), f"Seeds 0 to 19 all gave the same {noun}.")

    return PropertyCheck(f"The same seed gives the same {noun}, and other seeds give others", test, cases)
