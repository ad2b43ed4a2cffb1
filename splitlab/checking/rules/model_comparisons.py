"""Finding where several candidates were scored on the same held-out rows, with none left untouched."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from splitlab.checking import metrics
from splitlab.checking.instrumentation.log import Evaluation, Fit, Ranking, Score
from splitlab.checking.lineage.traces import Trace
from splitlab.checking.rules.train_overlap import SLIGHT, Overlaps

FEWEST_SPLITS = 5
ROUNDING = 6e-5  # as of a percentage with two decimals


class Entry(NamedTuple):
    candidate: Hashable
    evaluation: Evaluation
    score: Score


@dataclass(eq=False)
class Comparison:
    entries: list[Entry]  # on one set of rows, or on the folds of one loop
    among: Literal["models", "splits", "epochs", "rounds", "thresholds"]
    stopped: Fit | None = None  # the fit that compared its own rounds
    has_effect: bool = False  # its winner was seen to decide a later score, or to be singled out

    @cached_property
    def evaluations(self) -> list[Evaluation]:
        return list(dict.fromkeys(entry.evaluation for entry in self.entries))

    @cached_property
    def by_candidate(self) -> dict[Hashable, list[Entry]]:
        """An entry for each fold. On the same rows, a candidate's last score stands."""
        found: dict[Hashable, dict[Hashable, Entry]] = defaultdict(dict)
        for entry in self.entries:
            found[entry.candidate][entry.evaluation.given.row_set] = entry
        return {candidate: list(folds.values()) for candidate, folds in found.items()}

    @cached_property
    def tried(self) -> int:
        if self.stopped and self.stopped.early_stop:
            return self.stopped.early_stop.rounds
        return sum(entries[0].evaluation.tried or 1 for entries in self.by_candidate.values())

    @cached_property
    def winner(self) -> list[Entry]:
        sign = metrics.sign(self.entries[0].score.metric)
        return max(self.by_candidate.values(), key=lambda entries: sign * mean(entries))

    @cached_property
    def rows(self) -> np.ndarray:
        sides = {each.given.row_set: each.given.rows for each in self.evaluations}
        return np.unique(np.concatenate(list(sides.values())))

    @cached_property
    def rows_used(self) -> np.ndarray:
        fitted = {each.fit.given.row_set: each.fit.rows for each in self.evaluations}
        return np.unique(np.concatenate([self.rows, *fitted.values()]))

    def leaves_untouched(self, rows: Trace) -> bool:
        return rows.share_in(self.rows_used) < SLIGHT


class Comparisons(NamedTuple):
    settled: list[Comparison]  # their winner was scored on untouched rows
    open: list[Comparison]

    def on(self, evaluation: Evaluation) -> list[Comparison]:
        """The open ones that used its rows."""
        return [each for each in self.open if evaluation.given.share_in(each.rows) > 0.5]


def mean(entries: list[Entry]) -> float:
    return float(np.mean([entry.score.value for entry in entries]))


def comparisons(overlaps: Overlaps) -> Comparisons:
    by_rows: dict[Hashable, list[Evaluation]] = defaultdict(list)
    for each in overlaps.log.evaluations:
        is_candidate = each.scores and not (each.fit.is_baseline or each.has_no_true_labels)
        if overlaps[each] == "held out" and is_candidate:
            by_rows[each.given.row_set].append(each)
    found = [_of_candidates(evaluations) for evaluations in by_rows.values()]
    found = [each for each in found if each.entries and each.tried > 1]
    found += [*_of_splits(by_rows, overlaps.log.rankings), *_of_folds(overlaps), *_of_rounds(overlaps)]
    for comparison in found:
        comparison.has_effect |= _is_singled_out(comparison, overlaps.log.rankings)
    settled = [each for each in found if _is_settled(each, overlaps)]
    left = _joined_folds([each for each in found if each not in settled])
    return Comparisons(settled, [each for each in left if not _is_nested(each, settled, overlaps)])


def _of_candidates(evaluations: list[Evaluation]) -> Comparison:
    scored = [each for each in evaluations if each.seen_scores]
    is_blended = any(each.fit.is_unseen or not each.is_unchanged(each.scores[-1]) for each in scored)
    entries = _in_one_metric(list(_entries(scored if is_blended else evaluations)))
    fits = {entry.evaluation.fit for entry in entries}
    if len(fits) > 1 and len({fit.recipe() for fit in fits}) == 1:
        return Comparison(entries, "epochs" if all(fit.epoch or fit.is_unseen for fit in fits) else "models")
    is_one_model = len(fits) == 1 and not entries[0].evaluation.folds
    return Comparison(entries, "thresholds" if is_one_model else "models")


def _entries(evaluations: list[Evaluation]) -> Iterator[Entry]:
    """One model is a new candidate for each other score that it gets from the same training rows."""
    values: dict[Hashable, dict[float, int]] = defaultdict(dict)
    for each in evaluations:
        model = each.fit.recipe(), each.fit.seed, each.fit.epoch, bool(each.tried)
        for score in each.scores:
            labels = b"" if score.y_true is None else str(score.y_true[:200].tolist()).encode()
            options = str(getattr(score.measure, "keywords", ""))
            seen = values[model, each.fit.given.row_set, score.metric, labels, options]
            if np.isfinite(score.value):
                yield Entry((model, seen.setdefault(round(score.value, 9), len(seen))), each, score)


def _in_one_metric(entries: list[Entry]) -> list[Entry]:
    """The metric that most candidates share, and of those the one that the code asked for."""
    candidates: dict[str, set[Hashable]] = defaultdict(set)
    asked: Counter[str] = Counter()
    for candidate, _, score in entries:
        candidates[score.metric].add(candidate)
        asked[score.metric] += not (score.is_from_table or score.is_inferred)
    metric = max(candidates, key=lambda name: (len(candidates[name]), asked[name]), default="")
    return [entry for entry in entries if entry.score.metric == metric]


def _of_splits(by_rows: dict[Hashable, list[Evaluation]], rankings: list[Ranking]) -> Iterator[Comparison]:
    """One model on many random splits. Folds that share no rows count only if the code takes their best."""
    loops: dict[Hashable, list[Entry]] = defaultdict(list)
    for row_set, evaluations in by_rows.items():
        for each in evaluations:
            key = each.stack, each.fit.name, each.fit.settings
            loops[key] += [Entry(row_set, each, score) for score in each.scores if not each.folds]
    for entries in filter(None, loops.values()):
        found = Comparison(_in_one_metric(entries), "splits")
        has_own_fits = len({each.fit for each in found.evaluations}) == found.tried >= FEWEST_SPLITS
        is_one_table = all(
            len(each.fit.rows) + len(each.given) >= len(found.rows_used) for each in found.evaluations[:1]
        )
        is_repeated = sum(len(each.given) for each in found.evaluations) > len(found.rows)
        is_ranked = found.evaluations[0].split and any(way >= 0 for way, _ in _ranked(found, rankings))
        if has_own_fits and is_one_table and (is_repeated or is_ranked):
            winner, last = found.winner[0].evaluation, found.evaluations[-1]
            is_used_again = any(each.time > last.time for each in by_rows[winner.given.row_set])
            found.has_effect = is_used_again and winner is not last
            yield found


def _of_folds(overlaps: Overlaps) -> Iterator[Comparison]:
    """The folds of one call, if the code takes their best."""
    for each in overlaps.held_out if overlaps.log.rankings else ():
        if each.fold_scores is not None and not each.tried:
            values = metrics.sign(each.scores[0].metric) * each.fold_scores[0]
            entries = [Entry(at, each, replace(each.scores[0], value=one)) for at, one in enumerate(values)]
            found = Comparison(entries, "splits")
            yield from [found] * any(way >= 0 for way, _ in _ranked(found, overlaps.log.rankings))


def _ranked(comparison: Comparison, rankings: list[Ranking]) -> Iterator[tuple[int, Ranking]]:
    """The rankings of its scores: with 1 if they give the best, −1 if the worst, and 0 if they compare."""
    values = np.unique([mean(entries) for entries in comparison.by_candidate.values()])
    sign = metrics.sign(comparison.entries[0].score.metric)
    for ranking in rankings:
        for scale, start in ((1, 0), (100, 0), (-1, 0), (-1, 1)):  # in per cent, negated, or as an error rate
            matches = np.abs((ranking.numbers[:, None] - start) / scale - values) < ROUNDING
            is_whole = matches.any(axis=0).sum() >= max(2, min(len(values), FEWEST_SPLITS))
            if is_whole and matches.any(axis=1).mean() > 0.5:
                yield ranking.direction * sign * np.sign(scale), ranking
                break


def _is_singled_out(comparison: Comparison, rankings: list[Ranking]) -> bool:
    """Whether the code takes the best score, other than as one end of a range or beside their mean."""
    ranked = list(_ranked(comparison, rankings))
    return any(not each.is_summary for _, each in ranked) and all(way >= 0 for way, _ in ranked)


def _of_rounds(overlaps: Overlaps) -> Iterator[Comparison]:
    for each in overlaps.held_out:
        if (stop := each.fit.early_stop) and each.scores and each.given.share_in(stop.rows) > 0.5:
            entries = [Entry(each.fit.recipe(), each, score) for score in each.scores]
            yield Comparison(_in_one_metric(entries), "rounds", each.fit)


def _is_settled(comparison: Comparison, overlaps: Overlaps) -> bool:
    halfway, tried = 0, 0
    for first, *_ in comparison.by_candidate.values():
        if tried <= comparison.tried / 2:
            halfway, tried = first.evaluation.time, tried + (first.evaluation.tried or 1)
    halfway = comparison.stopped.time if comparison.stopped else halfway
    later = (each for each in overlaps.held_out if max(e.time for e in (each, *each.scores)) > halfway)
    return any(comparison.leaves_untouched(each.given) for each in later if not each.fit.is_baseline)


def _is_nested(comparison: Comparison, settled: list[Comparison], overlaps: Overlaps) -> bool:
    """The last step of nested cross-validation: the same choice again, on all rows."""
    if any(each.tried for each in comparison.evaluations):
        return any(each.fit.is_search and not each.tried and each.folds for each in overlaps.held_out) or any(
            other.evaluations[0].tried and other.evaluations[0].fit.settings == each.fit.settings
            for other in settled
            for each in comparison.evaluations
        )
    return any(
        len(other.by_candidate.keys() & comparison.by_candidate) > comparison.tried / 2
        and comparison.rows.size > other.rows_used.size
        for other in settled
    )


def _joined_folds(found: list[Comparison]) -> list[Comparison]:
    """A loop over folds holds one comparison, and not one for each fold."""
    loops: dict[Hashable, list[Comparison]] = defaultdict(list)
    for each in found:
        loops[each.among, each.evaluations[0].stack, frozenset(each.by_candidate)].append(each)
    return [
        replace(loop[0], entries=[entry for each in loop for entry in each.entries])
        for loop in loops.values()
    ]
