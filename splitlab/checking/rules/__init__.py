"""Judging the log of a run."""

from collections.abc import Iterable
from dataclasses import replace

from splitlab.auditing.result import KINDS as AUDIT_KINDS
from splitlab.checking import metrics
from splitlab.checking.instrumentation.log import Evaluation, Log
from splitlab.checking.result import (
    SEVERITIES,
    CheckResult,
    Cost,
    Finding,
    LeakedColumn,
    Place,
    Scores,
    Topic,
)
from splitlab.checking.rules import preprocessing, selection_bias, shared_rows
from splitlab.checking.rules.journey import journey
from splitlab.checking.rules.model_comparisons import comparisons
from splitlab.checking.rules.reported import Reported, final_evaluation, reported
from splitlab.checking.rules.train_overlap import Overlaps

ACCEPT = "# splitlab: accept"
_CHOOSING = ("chosen-on-test", "stopped-on-test", "search-score", "tuned-on-test", "best-split")
_TOPICS = {
    "Steps fitted on held-out rows": ("labels-before-split", "resampled-before-split", "fitted-before-split"),
    "Steps fitted again on the test rows": ("fitted-on-test",),
    "Scores on training rows": ("training-score", "rows-on-both-sides", "scored-on-predictions"),
    "Choosing on the test rows": _CHOOSING,
}


class Review:
    def __init__(self, log: Log, is_finished: bool = True) -> None:
        """Of code that has not finished, a missing held-out score may be yet to come."""
        self.log, self._is_finished = log, is_finished
        self.overlaps = overlaps = Overlaps(log)
        self.comparisons = comparisons(overlaps)
        self.final = final_evaluation(overlaps, self.comparisons)
        found = [*preprocessing.findings(overlaps, is_finished), *shared_rows.findings(overlaps, is_finished)]
        self.findings = _one_for_each_line(found)  # but for those on choosing, which wait for the reruns
        self.joint_costs: list[Cost] = []  # of several findings, mended together
        self.leaked_column: LeakedColumn | None = None

    @property
    def errors(self) -> list[Finding]:
        return [each for each in self.findings if each.severity == "error"]

    def reported(self) -> Reported | None:
        return reported(self.overlaps, self.final) if self.final else None

    def scored_at(self, place: Place) -> Evaluation | None:
        there = [each for each in self.log.evaluations if each.scored_at == place]
        held_out = [each for each in there if self.overlaps[each] != "training"]
        return (held_out or there or [None])[-1]  # type: ignore[list-item]

    def result(self, name: str, topics: Iterable[Topic] = (), gaps: Iterable[str] = ()) -> CheckResult:
        found = [
            *self.findings,
            *(selection_bias.finding(each, self.overlaps) for each in self.comparisons.open),
        ]
        findings = sorted(map(_accepted, _one_for_each_line(found)), key=_dearest_first)
        reasons = [] if self._is_finished else ["The code did not run to its end."]
        reasons += [*gaps, *self.log.gaps, *shared_rows.gaps(self.overlaps)]
        result = CheckResult(name, findings)
        for title, kinds in _TOPICS.items():
            result.topics.append(topic(title, [each for each in findings if each.kind in kinds], reasons[:1]))
        result.topics += topics
        result.scores = self._scores(result)
        misled = self.scored_at(result.errors[0].misled) if result.errors else None
        if shown := misled or self.final:
            result.journey = journey(shown, self.overlaps, self.comparisons, result.errors)
        return result

    def _scores(self, result: CheckResult) -> Scores | None:
        """Of the last score or, if that one is sound and an earlier one leaks, of the earlier one."""
        errors = [each for each in result.errors if each.kind != "shuffled-labels"]
        about = self.final
        if errors and not any(self._touches(each, about) for each in errors):
            about = self.scored_at(errors[0].misled)
        if not about or not (score := reported(self.overlaps, about)):
            return None
        found = [
            each
            for each in result.findings
            if self._touches(each, about) and (each.kind != "best-split" or each in errors)
        ]
        leaks = [each for each in found if each in errors]
        costs = [each.cost for each in leaks if each.cost and each.cost.metric and each.kind not in _CHOOSING]
        luck = [each.cost for each in found if each.cost and each.kind in _CHOOSING][:1]
        value, metric = score.value, score.metric
        honest: float | None = value
        if costs:
            worst = max([*costs, *self.joint_costs], key=lambda each: each.loss)
            value, honest, metric = worst.score_with, worst.score_without, worst.metric
        elif luck:
            value, honest, metric = luck[0].score_with, luck[0].score_without, luck[0].metric
        is_unmeasured = any(not each.cost or not each.cost.metric for each in leaks)
        is_open = any(each.severity == "warning" and each.kind in AUDIT_KINDS for each in found)
        if is_unmeasured or (not leaks and (result.errors or result.gaps or is_open)):
            honest = None
        return Scores(value, honest, metrics.label(metric), score.scores[-1].is_inferred)

    def _touches(self, finding: Finding, evaluation: Evaluation | None) -> bool:
        misled = self.scored_at(finding.misled)
        return bool(misled and evaluation and evaluation.given.share_in(misled.given.rows) > 0.5)


def topic(name: str, findings: list[Finding], reasons: list[str]) -> Topic:
    if reasons and not any(each.severity == "error" for each in findings):
        return Topic(name, "not checked", " ".join(reasons))
    return Topic(name, "found" if any(each.severity != "note" for each in findings) else "clean")


def _accepted(finding: Finding) -> Finding:
    is_accepted = ACCEPT.replace(" ", "") in finding.place.code.replace(" ", "").lower()
    return replace(finding, severity="note", accepted=True) if is_accepted else finding


def _dearest_first(finding: Finding) -> tuple:
    loss = finding.cost.loss if finding.cost else -1
    return SEVERITIES.index(finding.severity), -loss, finding.place.cell or 0, finding.line


def _one_for_each_line(findings: Iterable[Finding]) -> list[Finding]:
    """A loop repeats its mistake, and a step misleads every later score. The last of the worst stands."""
    ordered = sorted(findings, key=lambda each: -SEVERITIES.index(each.severity))
    return list({(each.kind, each.place, each.title): each for each in ordered}.values())
