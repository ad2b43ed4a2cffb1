"""The whole check of one program: watch it, rerun it blind, price what leaks, and audit its table."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from splitlab.checking import data_audit
from splitlab.checking.execution.program import Program
from splitlab.checking.execution.statements import MODELLING
from splitlab.checking.instrumentation.log import Evaluation
from splitlab.checking.options import Options
from splitlab.checking.reruns import refit, shuffled_control
from splitlab.checking.reruns.blind import BlindRerun, evaluations_to_blind
from splitlab.checking.reruns.session import NotChecked, Session
from splitlab.checking.reruns.target import Target, find_targets
from splitlab.checking.result import CheckResult, Control, Finding, Topic
from splitlab.checking.rules import Review, topic
from splitlab.checking.rules.reported import Reported, reported
from splitlab.errors import InputError
from splitlab.phrases import listing


def check(program: Program, options: Options, scratch: Path) -> CheckResult:
    return _Checker(Session(program, options.keep_going, scratch), options).result()


class _Checker:
    def __init__(self, session: Session, options: Options) -> None:
        self._session, self._options, self._real = session, options, session.first
        self._topics: list[Topic] = []
        self._notes: list[str] = []
        self._control: Control | None = None
        if options.target and not self._real.failure:
            shuffled_control.require_named(options.target, session)
        self._review = Review(session.first.log, is_finished=not self._real.failure)
        if self._review.final and (caches := session.hide_caches(self._review.final)):
            self._review = Review(session.first.log, is_finished=not self._real.failure)
            names = listing(path.name for path in caches)
            self._notes.append(f"The code was checked as if {names} were not there yet.")

    def result(self) -> CheckResult:
        review, real, options = self._review, self._real, self._options
        review.findings = [self._priced(each) for each in review.findings]
        reruns = [partial(self._blind_rerun, each) for each in evaluations_to_blind(review)]
        reruns = reruns or [partial(self._blind_rerun, None)]
        self._test("Held-out labels in the inputs or the predictions", reruns)
        if options.audit and review.final and review.overlaps[review.final] == "held out":
            self._test("Leaks in the table itself", [self._audit])
        if options.target and not real.failure:
            self._test("The score on shuffled labels", [self._shuffled_control])
        result = review.result(self._session.program.path.name, self._topics, list(self._skipped_work()))
        result.control, result.failure, result.notes = self._control, real.failure, self._notes
        result.notes += [f"Skipped {failure}" for failure in real.history.skipped.values()]
        if shell_lines := "; ".join(map(str, real.runner.shell_lines)):
            result.notes.append(f"Shell commands were not run: {shell_lines}.")
        if real.failure and not options.keep_going:
            result.notes.append("Only what ran before the error was checked. To skip it, add --keep-going.")
        return result

    def _test(self, name: str, tests: Iterable[Callable[[], Iterable[Finding]]]) -> None:
        found, reasons = list[Finding](), []
        for test in tests:
            try:
                found += test()
            except NotChecked as reason:
                reasons.append(str(reason))
            except InputError as reason:  # the audit's: a table of a few rows is not the code's fault
                self._notes.append(f"The table itself was not audited. {reason}")
                return
            except Exception as error:  # unusual data must not cost the other findings
                reasons.append(f"SplitLab could not finish this test ({type(error).__name__}: {error}).")
        self._review.findings += found
        self._topics.append(topic(name, found, reasons))

    def _targets(self, evaluation: Evaluation | None) -> list[Target]:
        run, words = self._session.first, self._session.program.words
        return find_targets(run, evaluation, words, self._options.target) if evaluation else []

    def _priced(self, finding: Finding) -> Finding:
        """For a leak that the watched calls show."""
        evaluation = self._review.scored_at(finding.misled) if finding.severity == "error" else None
        if not evaluation or not (score := reported(self._review.overlaps, evaluation)):
            return finding
        steps = [
            each
            for each in evaluation.given.steps | evaluation.fit.given.steps
            if each.place == finding.place
        ]
        if finding.kind == "scored-on-predictions" and (split := evaluation.split):
            score = Reported(evaluation.scores[-1:], [evaluation])
            return replace(finding, cost=refit.against(score, split.labels[split.positions[1]]))  # type: ignore[index]
        step = max(steps, key=lambda each: each.time, default=None)
        is_inside = step and finding.kind != "resampled-before-split"
        with self._session.sandbox():
            cost = refit.with_step_inside(score, step) if is_inside else refit.on_new_splits(score, step)
        return replace(finding, cost=cost)

    def _blind_rerun(self, evaluation: Evaluation | None) -> Iterable[Finding]:
        if evaluation is None:
            raise NotChecked("There is no held-out score to test.")
        return BlindRerun(self._session, self._review, evaluation).findings(self._targets(evaluation))

    def _audit(self) -> Iterable[Finding]:
        if not (score := self._review.reported()):
            raise NotChecked("The last score is not a number.")
        traced = (each for each in self._targets(score.evaluations[-1]) if each.held.max() >= 0)
        named = {name for each in self._review.findings for name in each.columns}
        found = data_audit.findings(self._session, score, next(traced, None))
        return [each for each in found if not named.intersection(each.columns)]

    def _shuffled_control(self) -> Iterable[Finding]:
        review, name, seconds = self._review, self._options.target or "", self._options.seconds
        self._control = shuffled_control.control(
            self._session, review, self._targets(review.final), name, seconds
        )
        return [shuffled_control.finding(self._control, review)] if self._control.beyond_luck else []

    def _skipped_work(self) -> Iterator[str]:
        """A skipped plot blocks no verdict. A skipped line that a score needs, or that makes one, does."""
        history, evaluations = self._real.history, self._real.log.evaluations
        places = {place for each in evaluations for place in (*each.stack, *each.fit.stack)}
        needed = {step.statement for step in history.behind(places)} if history.skipped else set()
        for statement, failure in history.skipped.items():
            is_plot = statement.mentions(r"plt|sns|\w*plot\w*") and not statement.mentions("fit")
            if statement in needed or (statement.mentions(MODELLING) and not is_plot):
                yield f"A line of the analysis failed, and was skipped ({failure})."
