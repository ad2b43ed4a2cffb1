"""The watched run of a program, and one rerun of it on shuffled labels."""

import builtins
import contextlib
import io
import math
import random
import secrets
import warnings
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from splitlab.checking import metrics
from splitlab.checking.following.snapshots import snapshot
from splitlab.checking.following.traces import Trace
from splitlab.checking.result import Finding
from splitlab.checking.rules import Review
from splitlab.checking.rules.reported import Pick, Reported
from splitlab.checking.running import native, suspects
from splitlab.checking.running.execution import Execution
from splitlab.checking.running.guard import Guard
from splitlab.checking.running.plan import FirstRun, Plan
from splitlab.checking.running.program import Program
from splitlab.checking.shuffling import columns, generated, verdict
from splitlab.checking.shuffling.reach import Reach, agrees, reach
from splitlab.checking.shuffling.shuffler import Entrance, Shuffler
from splitlab.checking.watching.log import Log
from splitlab.checking.watching.patches import Patches
from splitlab.checking.watching.recorder import Recorder
from splitlab.checking.watching.watcher import Watcher
from splitlab.phrases import quote, quoted_list


def first_run(program: Program, target: str | None) -> FirstRun:
    execution, shuffler, answers = Execution(program), Shuffler(target or ""), []
    loaded_before, seed = native.compiled_packages(), secrets.randbits(32)

    def ask(plain: Any, args: tuple, _: dict) -> str:
        answers.append(plain(*args))
        return answers[-1]

    with Patches() as patches:
        if target:
            _seed(seed)
            shuffler.install(patches, program.words)
            patches.function(builtins, "input", ask)
        with Watcher(vars(execution.main)) as watcher:
            failure = execution.run(target, shuffler.at_variable)
    review = Review(watcher.settle())
    check = review.check(program.path.name, is_finished=not failure)
    check.failure = failure
    if not failure:
        check.findings = [_on_its_line(each, program, target, review.log) for each in check.findings]
    if not target or failure:
        return FirstRun(check)
    entrance, found = _entrance(shuffler, program), review.reported()
    if not entrance:
        loaded = f" The columns that it loads are {quoted_list(dict.fromkeys(shuffler.columns), most=12)}."
        problem = f"The code has no column or variable {quote(target)}.{loaded if shuffler.columns else ''}"
        return FirstRun(
            check, reason=problem, is_bad_target=not any(target in cell.code for cell in program.cells)
        )
    if not found or not math.isfinite(found.value):
        return FirstRun(check, reason="No score was seen, so there is none to compare.")
    if reason := native.risk(*native.uses(execution.code), native.compiled_packages() - loaded_before):
        return FirstRun(check, reason=reason)
    metric, place = metrics.label(found.pick.metric), found.scores[-1].place
    place = found.trials[-1].read_at or place if found.trials else place
    plan = Plan(
        target=target,
        entrance=entrance,
        pick=tuple(found.pick),
        reported=found.value,
        metric=metric,
        place=place,
        seed=seed,
        answers=tuple(answers),
        labels=_digest(found),
    )
    return FirstRun(check, plan, program=program)


def reruns(program: Program, plan: Plan, guard: Guard) -> Iterator[verdict.Outcome | str]:
    """An outcome for each rerun until the answer is plain, or at last the reason why there can be none."""
    outcomes: list[verdict.Outcome] = []
    sights: list[columns.Sight] = []
    for attempt in range(verdict.MOST_RUNS):
        guard.start_afresh()
        with _quietly():
            outcome = _rerun(program, plan, attempt, guard, sights)
            if not isinstance(outcome, str):
                outcomes.append(outcome)
            # Shuffling can leave a rare class out of a fold, so one failure is no reason to stop.
            is_hopeless = isinstance(outcome, str) and not outcomes and (attempt > 1 or bool(guard.refused))
        if is_hopeless or not isinstance(outcome, str):
            yield outcome
        if is_hopeless or verdict.is_settled(outcomes):
            return


def _rerun(
    program: Program, plan: Plan, attempt: int, guard: Guard, sights: list[columns.Sight]
) -> verdict.Outcome | str:
    """It adds its held-out rows to the `sights` of the runs before it."""
    execution, answers = Execution(program), iter(plan.answers)
    shuffler = Shuffler(plan.target, plan.entrance, attempt, guard.overlay.has_written)  # type: ignore[arg-type]
    watcher = Watcher(vars(execution.main))
    tables: list[Trace] = []
    shuffler.on_rows = lambda rows: tables.extend(watcher.traces_of(rows))
    _seed(plan.seed)
    with Patches() as patches:
        patches.set(builtins, "input", lambda *_: next(answers))
        shuffler.install(patches, program.words)
        watcher.start()
        patches.callback(watcher.stop)
        failure = execution.run(plan.target, shuffler.at_variable)
    found = Review(watcher.settle()).reported(Pick(*plan.pick))
    if not found or not math.isfinite(found.value) or (failure and guard.refused):
        stopped = f"On shuffled labels the code stopped: {failure.splitlines()[-1]}" if failure else ""
        return guard.refused or stopped or f"On shuffled labels the code gave no score on {plan.place}."
    if failure and found.scores[-1].place.line != plan.place.line:
        return f"On shuffled labels the code stopped: {failure.splitlines()[-1]}"
    reached = (
        reach(found.trials[-1], found.scores[-1].truth, shuffler.shuffled, tables) if found.trials else None
    )
    if not (
        reached.is_taught if reached else _digest(found) != plan.labels and _has_same_values(found, shuffler)
    ):
        return f"The labels behind the score on {plan.place} are not {quote(plan.target)}, row for row."
    level = metrics.chance(found.scores, found.rows)
    if not level or not math.isfinite(level.level + level.spread):
        return f"The chance level of the score on {plan.place} ({plan.metric}) is not known."
    if reached and (sight := _sight(found, reached, watcher.recorder)):
        sights.append(sight)
    sign = metrics.sign(found.pick.metric)
    return verdict.Outcome(
        found.value, level.level, level.spread, sign, level.shares, columns.telltale(sights)
    )


def _entrance(shuffler: Shuffler, program: Program) -> Entrance | None:
    is_named = shuffler.target in {*shuffler.columns, "y"} or any(
        shuffler.target in cell.code for cell in program.cells
    )
    order: tuple[Entrance, ...] = ("column", "loader", "variable") if is_named else ("column",)
    if shuffler.is_made_up and any(
        generated.draws_from_labels(cell.code, shuffler.target) for cell in program.cells
    ):
        order = ("column", "variable")  # `make_classification` only began the data
    return next((entrance for entrance in order if entrance in shuffler.entrances), None)


def _on_its_line(finding: Finding, program: Program, target: str | None, log: Log) -> Finding:
    """A fill is seen only in the table that a model gets. The source tells where it was made."""
    if finding.kind != "filled-from-labels":
        return finding
    name = next((str(fit.labels_name) for fit in log.fits if fit.fill and fit.labels_name), target or "y")
    return replace(finding, place=suspects.filler(program, name) or finding.place)


def _sight(found: Reported, reached: Reach, recorder: Recorder) -> columns.Sight | None:
    trials = [trial for trial in found.trials if trial.given in recorder.tried_on]
    if (
        not trials
        or any(trial.trained_on for trial in trials)
        or (read := trials[-1].fit.columns_read) is None
    ):
        return None
    # A row with a lag can be taken for its neighbour, whose label it rightly holds.
    if agrees(found.scores[-1].truth, trials[-1].given, reached.column, reached.table) is False:
        return None
    positions = reached.table.positions_of(np.concatenate([trial.given.ids for trial in trials]))
    parts = [recorder.tried_on[trial.given] for trial in trials]
    return columns.look(parts, positions, reached.column, read, has_folds=bool(trials[0].folds or trials[1:]))


def _digest(found: Reported) -> object:
    values = snapshot(found.scores[-1].truth)
    return values and values.digest


def _has_same_values(found: Reported, shuffler: Shuffler) -> bool:
    """The best that can be said when the rows cannot be lined up: the same values, or as many classes."""
    scored = {value for score in found.scores for value in np.ravel(score.truth).tolist()}  # type: ignore[arg-type]
    shuffled = [set(column.ravel().tolist()) for column in shuffler.shuffled]
    return any(scored <= values or len(scored) == len(values) for values in shuffled)


def _seed(seed: int) -> None:
    """Code that sets no seed gets one drawn afresh for each check, and the same in all of its runs."""
    random.seed(seed)
    np.random.seed(seed)  # noqa: NPY002


@contextlib.contextmanager
def _quietly() -> Iterator[None]:
    nowhere = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", errors="replace")
    with (
        contextlib.redirect_stdout(nowhere),
        contextlib.redirect_stderr(nowhere),
        warnings.catch_warnings(action="ignore"),
    ):
        yield
