"""The control that `--target` asks for: the whole column is shuffled, and honest code falls to chance."""

import math
import time
from dataclasses import replace

import numpy as np

from splitlab.checking import metrics
from splitlab.checking.reruns import permutation_test
from splitlab.checking.reruns.session import NotChecked, Run, Session
from splitlab.checking.reruns.target import Target
from splitlab.checking.result import Control, Finding
from splitlab.checking.rules import Review
from splitlab.checking.rules.suggested_fixes import FROM_TRAINING
from splitlab.errors import InputError
from splitlab.phrases import quote, quoted_list


def require_named(target: str, session: Session) -> None:
    loaded = _loaded_columns(session.first)
    is_loaded = target.strip() in (*map(str.strip, loaded), "y", "target")
    is_position = target.lstrip("-").isdigit()
    if not (is_loaded or is_position or target in session.program.text):
        columns = f" The columns that it loads are {quoted_list(loaded, most=12)}." if loaded else ""
        raise InputError(f"The code has no column or variable {quote(target)}.{columns}")


def control(
    session: Session, review: Review, targets: list[Target], name: str, seconds: float | None
) -> Control:
    first, found = session.first, review.reported()
    if not found:
        raise NotChecked("No score was seen, so there is none to compare.")
    place = found.evaluations[-1].scored_at
    is_column = name != "target" and name.strip() in map(str.strip, _loaded_columns(first))
    named = [each for each in targets if not is_column or each.name.strip() == name.strip()]
    if not named:
        raise NotChecked(f"The labels behind the score on {place} are not {quote(name)}, row for row.")
    columns = [named[0], *_in_other_files(named[0], first)]
    deadline, outcomes = time.monotonic() + (seconds or math.inf), list[permutation_test.Outcome]()
    for attempt in range(permutation_test.MOST_RUNS):
        if (left := deadline - time.monotonic()) <= 0:
            raise NotChecked(
                f"Only {len(outcomes)} runs finished in {seconds:g} seconds. Allow more with --seconds."
            )
        scrambles = [each.scramble(np.arange(len(each.values)), attempt) for each in columns]
        run = session.rerun(scrambles, found.evaluations, same_split=False, seconds=left)
        if run.has_scrambled and (outcome := permutation_test.outcome(run.log, found)):
            outcomes.append(outcome)
        elif attempt - len(outcomes) >= 2 + len(outcomes):  # a rare class may be missing from one fold
            break
        if permutation_test.is_settled(outcomes):
            break
    if len(outcomes) < permutation_test.ENOUGH_RUNS:
        if run.failure:
            raise NotChecked(f"On shuffled labels the code stopped ({run.failure}).")
        raise NotChecked(f"On shuffled labels the code gave no score on {place} whose chance level is known.")
    result = permutation_test.conclude(outcomes, found.value, metrics.label(found.metric), name, place)
    return replace(result, is_inferred=found.scores[-1].is_inferred, column=review.leaked_column)


def finding(control: Control, review: Review) -> Finding:
    cause, title = next(iter(review.errors), None), "The code scores well with nothing to learn"
    hint = "Look for a line that uses the labels of all rows, or that makes near copies of rows."
    message = f"{control} {f'Mend {cause.place} first, and check again.' if cause else hint}"
    assert control.place and review.final
    found = FROM_TRAINING.finding("shuffled-labels", "error", title, message, control.place, review.final)
    return replace(found, place=cause.place, mend=cause.mend, chapter=cause.chapter) if cause else found


def _in_other_files(target: Target, run: Run) -> list[Target]:
    """The training rows may come from a file of their own."""
    column = target.source.table.columns[target.column]
    if target.source.origin != "file" or not isinstance(column, str):
        return []
    return [
        Target(source, list(source.table).index(column), target.held, None)
        for source in run.sources
        if source.origin == "file" and source is not target.source and column in source.table
    ]


def _loaded_columns(run: Run) -> list[str]:
    tables = [source.table for source in run.sources if source.origin == "file"]
    return list(dict.fromkeys(name for table in tables for name in table if isinstance(name, str)))
