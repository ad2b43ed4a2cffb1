"""The whole check of one program: watch it, rerun it blind, price what leaks, and audit its table."""

import gc
import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from splitlab.checking import data_audit
from splitlab.checking.execution.program import Options, Program
from splitlab.checking.execution.statements import SCORING
from splitlab.checking.instrumentation.log import Evaluation
from splitlab.checking.reruns import refit, shuffled_control
from splitlab.checking.reruns.blind import BlindRerun, evaluations_to_blind
from splitlab.checking.reruns.explanation import labels_as_inputs
from splitlab.checking.reruns.session import Session
from splitlab.checking.reruns.target import Target, find_targets
from splitlab.checking.result import CheckResult, Control, Finding, NotChecked, Topic
from splitlab.checking.rules import Review, topic
from splitlab.checking.rules.findings import finding
from splitlab.checking.rules.scores import Reported
from splitlab.errors import InputError
from splitlab.phrases import listing

ENOUGH_TURNS = 25  # of a long loop, after which its model has enough rows to stand for the rest


def main(folder: Path) -> None:
    """Of the process that runs a student's code. It reads a job in the folder, and answers there."""
    program, options = pickle.loads((folder / "job").read_bytes())
    # Each run sets these and puts them back, but the code's exit handlers come after that.
    sys.argv = [str(program.path), *program.arguments]
    os.chdir(program.folder)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a rerun that takes too long is ended so
    gc.freeze()  # the libraries' objects need not be searched for garbage, or for open files
    try:
        answer: object = Checker(program, options, folder).result()
    except InputError as error:
        answer = error
    except Exception:  # the student's errors are caught where their code is run
        answer = ChildProcessError(f"crashed. The fault is SplitLab's:\n{traceback.format_exc().rstrip()}")
    (folder / "answer").write_bytes(pickle.dumps(answer))


class Checker:
    def __init__(self, program: Program, options: Options, scratch: Path) -> None:
        self._session = session = Session(program, options.keep_going, scratch)
        self._options, self._real = options, session.first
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
        self._targets = cache(partial(find_targets, session.first, words=program.words, named=options.target))

    def result(self) -> CheckResult:
        review, real, options = self._review, self._real, self._options
        review.findings = [self._priced(each) for each in review.findings]
        reruns = [partial(self._blind_rerun, each) for each in evaluations_to_blind(review)]
        reruns = reruns or [partial(self._blind_rerun, None)]
        self._test("Held-out labels in the inputs or the predictions", reruns)
        if options.audit and review.final and review.final.trained_on < len(review.final.given):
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
            except InputError as reason:  # only the audit refuses its input
                reasons.append(f"The table itself could not be audited. {reason}")
            except Exception as error:  # unusual data must not cost the other findings
                reasons.append(f"SplitLab could not finish this test ({type(error).__name__}: {error}).")
        self._review.findings += found
        self._topics.append(topic(name, found, reasons))

    def _reported(self) -> tuple[Reported, list[Target]]:
        if not self._review.final or not (found := self._review.overlaps.reported(self._review.final)):
            raise NotChecked("No score was seen that is a number.")
        return found, self._targets(found.evaluations[-1])

    def _priced(self, found: Finding) -> Finding:
        """For a leak that the watched calls show."""
        evaluation = self._review.scored_at(found.misled) if found.severity == "error" else None
        if not evaluation or not (score := self._review.overlaps.reported(evaluation)):
            return found
        if found.kind == "scored-on-predictions":
            return replace(
                found, cost=refit.with_true_labels(Reported([(evaluation, evaluation.scores[-1])]))
            )
        step = next((each for each in reversed(evaluation.steps) if each.place == found.place), None)
        mended = (
            refit.with_step_inside
            if step and found.kind != "resampled-before-split"
            else refit.with_rows_apart
        )
        with self._session.sandbox():
            return replace(found, cost=mended(score, step))

    def _blind_rerun(self, evaluation: Evaluation | None) -> Iterable[Finding]:
        if evaluation is None:
            yield from labels_as_inputs(self._session.first, self._review.final) if self._review.final else ()
            raise NotChecked("There is no held-out score to test.")
        # Each turn of a long loop runs the same code. Only a leak needs all of them, for its price.
        for early in self._review.overlaps.reported(evaluation).evaluations[ENOUGH_TURNS:-ENOUGH_TURNS][:1]:
            with suppress(NotChecked):
                found = list(BlindRerun(self._session, self._review, early).findings(self._targets(early)))
                if not any(each.cost or each.severity == "error" for each in found):
                    yield from found
                    return
        yield from BlindRerun(self._session, self._review, evaluation).findings(self._targets(evaluation))

    def _audit(self) -> Iterable[Finding]:
        reported, targets = self._reported()
        named = {name for each in self._review.findings for name in each.columns}
        target = next((each for each in targets if each.held.max() >= 0), None)
        found = data_audit.findings(self._session, reported, target, self._notes)
        return (each for each in found if not named.intersection(each.columns))

    def _shuffled_control(self) -> Iterable[Finding]:
        review, options, (reported, targets) = self._review, self._options, self._reported()
        control = shuffled_control.control(
            self._session, reported, targets, options.target or "", options.seconds
        )
        self._control, last = replace(control, column=review.leaked_column), reported.evaluations[-1]
        found = finding("shuffled-labels", last.scored_at, last, control=control)
        for cause in review.errors[:1]:
            message = f"{control} Mend {cause.place} first, and check again."
            found = replace(found, message=message, place=cause.place, mend=cause.mend, chapter=cause.chapter)
        return [found] * control.beyond_luck

    def _skipped_work(self) -> Iterator[str]:
        """A skipped plot blocks no verdict. A skipped line that a score needs, or that makes one, does."""
        history, evaluations = self._real.history, self._real.log.evaluations
        needed = history.needed_for(*evaluations, *(each.fit for each in evaluations))
        for statement, failure in history.skipped.items():
            is_plot = statement.mentions(r"plt|sns|\w*plot\w*")
            if statement in needed or (statement.mentions(SCORING) and not is_plot):
                yield f"A line of the analysis failed, and was skipped ({failure})."
