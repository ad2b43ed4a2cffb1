"""What the first run tells the reruns, and what their outcomes add to its result."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from splitlab.checking.result import Check, Control, Finding, Place, Topic
from splitlab.checking.running import suspects
from splitlab.checking.running.program import Program
from splitlab.checking.shuffling import verdict
from splitlab.phrases import quote

CONTROL = "The score on shuffled labels"
_MEND = """\
train, test = train_test_split(df)  # split first
# a mean by group, a correlation or a ranking may use only train's labels
# and no feature may be made from its own row's label"""


@dataclass(frozen=True)
class Plan:
    target: str
    entrance: str
    pick: tuple
    reported: float
    metric: str
    place: Place
    seed: int
    answers: tuple[str, ...]  # what was typed at `input()`
    labels: object  # a digest of the labels that were scored


@dataclass(frozen=True)
class FirstRun:
    check: Check
    plan: Plan | None = None
    reason: str = ""  # why there is no plan
    is_bad_target: bool = False
    program: Program | None = None

    def with_control(self, results: Sequence[verdict.Outcome | str]) -> Check:
        """`results` holds an outcome for each rerun, and any reason why there are no more."""
        check, plan = self.check, self.plan
        outcomes = [each for each in results if not isinstance(each, str)]
        if not plan or not outcomes:
            reasons = [self.reason, *(each for each in results if isinstance(each, str))]
            advice = "Work done in pandas or NumPy is not watched. Add --target COLUMN to test that too."
            fallback = "The code did not run to its end." if check.failure else advice
            reason = next(filter(None, reasons), "")
            check.topics.append(Topic(CONTROL, "not checked", reason or fallback))
            check.gaps += [f"It could not be run on shuffled labels. {reason}"] if reason else []
            return check
        control = verdict.conclude(outcomes, plan.reported, plan.metric, plan.target, plan.place)
        control = check.control = replace(control, is_inferred=plan.pick[0] == "inferred")
        check.topics.append(Topic(CONTROL, "found" if control.is_leak else "clean"))
        if control.is_leak:
            if check.journey and not check.errors:
                caption = "These calls are in the right order, so the leak is in another line."
                check.journey = replace(check.journey, caption=caption)
            check.findings.insert(len(check.errors), self._finding(plan, control))
        return check

    def _finding(self, plan: Plan, control: Control) -> Finding:
        cause = next(iter(self.check.errors), None)
        column = control.column.name if control.column else ""
        suspect = self.program and suspects.suspect(self.program, plan.target, column)
        hint = "Look for a line that uses the labels of all rows, or that makes near copies of rows."
        if control.column:
            hint = "Look for the line that makes that column."
        if cause:
            hint = f"Mend {cause.place} first, and check again."
        elif column == plan.target:
            hint, suspect = f"Drop {quote(column)} from the features.", None
        elif suspect:
            hint = f"Look first at {suspect}, which works with the labels."
        return Finding(
            kind="shuffled-labels",
            severity="error",
            title="The code scores well with nothing to learn"
            if control.beyond_luck
            else "A column is made from the labels of held-out rows",
            message=f"{control} {hint}",
            place=plan.place if cause else suspect or plan.place,
            misled=plan.place,
            mend=cause.mend if cause else _MEND,
            chapter=cause.chapter if cause else "preprocessing",
        )
