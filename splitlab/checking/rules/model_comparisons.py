"""Finding where several candidates were scored on the same held-out rows, with none left untouched."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import product
from typing import Literal

import numpy as np

from splitlab.checking import metrics
from splitlab.checking.instrumentation.log import Evaluation, Ranking
from splitlab.checking.lineage.traces import Trace
from splitlab.checking.rules.scores import SLIGHT, Overlaps, Reported

Among = Literal["models", "splits", "epochs", "rounds", "thresholds"]
FEWEST_SPLITS = 5
ROUNDING = 6e-5  # as of a percentage with two decimals
_FORMS = (1, 0), (100, 0), (-1, 0), (-1, 1)  # of a score: as it is, in per cent, negated, or as an error rate


class Comparison:
    """Candidates that were scored on one set of rows, or on the folds of one loop."""

    def __init__(self, candidates: dict[Hashable, Reported], among: Among, rankings: list[Ranking]) -> None:
        self.candidates, self.among = candidates, among
        self.evaluations = [each for result in candidates.values() for each in result.evaluations]
        self.tried = sum(result[0][0].tried or 1 for result in candidates.values())
        self.sign = metrics.sign(next(iter(candidates.values())).score.metric)
        self.winner = max(candidates.values(), key=lambda result: self.sign * result.value)
        self.rows = _union([each.given for each in self.evaluations])
        self.rows_used = np.union1d(self.rows, _union([each.fit.given for each in self.evaluations]))
        # The code takes the best score, other than as one end of a range or beside their mean.
        ranked = list(self._ranked(rankings))
        self.rankings = {id(each) for _, each in ranked}
        self.is_ranked = any(way >= 0 for way, _ in ranked)
        self.is_chosen = any(not each.is_summary for _, each in ranked) and all(way >= 0 for way, _ in ranked)

    def leaves_untouched(self, rows: Trace) -> bool:
        return rows.share_in(self.rows_used) < SLIGHT

    def _ranked(self, rankings: list[Ranking]) -> Iterator[tuple[int, Ranking]]:
        """The rankings of its scores: with 1 if they give the best, −1 if the worst, 0 if they compare."""
        by_metric = defaultdict(set)
        for result in self.candidates.values():
            others = result[0][0].scores if len(result) == 1 and self.among != "splits" else ()
            for score in (replace(result.score, value=result.value), *others):
                by_metric[score.metric].add(score.value)
        for ranking, (metric, values), (scale, start) in product(rankings, by_metric.items(), _FORMS):
            matches = np.abs((ranking.numbers[:, None] - start) / scale - list(values)) < ROUNDING
            is_whole = matches.any(axis=0).sum() >= max(2, min(len(values), FEWEST_SPLITS))
            if is_whole and matches.any(axis=1).mean() > 0.5:
                yield ranking.direction * metrics.sign(metric) * np.sign(scale), ranking


def comparisons(overlaps: Overlaps) -> tuple[list[Comparison], list[Comparison]]:
    """Those whose winner was then scored on untouched rows, and those that were left open."""
    rankings, by_rows = overlaps.log.rankings, defaultdict(list)
    for each in overlaps:
        if (
            overlaps[each] == "held out"
            and each.scores
            and not (each.fit.is_baseline or each.has_no_true_labels)
        ):
            by_rows[each.given.row_set].append(each)
    found = [each for rivals in by_rows.values() for each in _of_models(rivals, rankings)]
    found += [*_of_splits(by_rows, overlaps), *_of_rounds(overlaps)]
    settled = [each for each in found if _is_settled(each, found, overlaps)]
    left = _joined_folds([each for each in found if each not in settled], rankings)
    return settled, [each for each in left if len(each.rows) > 1 and not _is_nested(each, settled, overlaps)]


def _of_models(evaluations: list[Evaluation], rankings: list[Ranking]) -> Iterator[Comparison]:
    """One model is a new candidate for each other score that it gets from the same training rows."""
    scored = [each for each in evaluations if each.seen_scores]
    is_blended = any(each.fit.is_unseen or not each.is_unchanged(each.scores[-1]) for each in scored)
    values: dict[Hashable, dict[float, int]] = defaultdict(dict)
    by_metric: dict[str, dict[Hashable, Reported]] = defaultdict(dict)
    asked: Counter[str] = Counter()
    for each in scored if is_blended else evaluations:
        model = each.fit.recipe(), each.fit.seed, each.fit.epoch, bool(each.tried)
        for score in (score for score in each.scores if np.isfinite(score.value)):
            labels = None if score.y_true is None else str(score.y_true[:200].tolist())
            options = str(getattr(score.measure, "keywords", ""))
            seen = values[model, each.fit.given.row_set, score.metric, labels, options]
            candidate = model, seen.setdefault(round(score.value, 9), len(seen))
            by_metric[score.metric].setdefault(candidate, Reported([(each, score)]))
            asked[score.metric] += not (score.is_from_table or score.is_inferred)
    # The metric that most candidates share, and of those the one that the code asked for.
    for metric in sorted(by_metric, key=lambda name: (-len(by_metric[name]), -asked[name]))[:1]:
        fits = {result[0][0].fit for result in by_metric[metric].values()}
        is_one_run = len({fit.recipe() for fit in fits}) == 1 and all(
            fit.epoch or fit.is_unseen for fit in fits
        )
        is_one_model = len(fits) == 1 and not evaluations[0].folds
        among: Among = "thresholds" if is_one_model else "epochs" if is_one_run else "models"
        if sum(result[0][0].tried or 1 for result in by_metric[metric].values()) > 1:
            yield Comparison(by_metric[metric], among, rankings)


def _of_splits(by_rows: dict[Hashable, list[Evaluation]], overlaps: Overlaps) -> Iterator[Comparison]:
    """One model on many random splits. Folds that share no rows count only if the code ranks their scores."""
    in_order = sorted((each for rivals in by_rows.values() for each in rivals), key=lambda each: each.time)
    for last in {(each.stack, each.fit.name): each for each in in_order if not each.tried}.values():
        loop = overlaps.reported(last)
        if last.fold_scores is not None:
            values = metrics.sign(last.scores[0].metric) * last.fold_scores[0]
            loop = Reported((last, replace(last.scores[0], value=value)) for value in values)
        elif last.folds or len({each.fit for each in loop.evaluations}) < max(len(loop), FEWEST_SPLITS):
            continue
        found = Comparison(
            {at: Reported([pair]) for at, pair in enumerate(loop)}, "splits", overlaps.log.rankings
        )
        (first, _), (winner, _) = loop[0], found.winner[0]
        is_one_table = len(first.fit.rows) + len(first.given) >= len(found.rows_used)
        is_repeated = not last.folds and sum(len(each.given) for each in loop.evaluations) > len(found.rows)
        if is_one_table and (is_repeated or (found.is_ranked and (last.split or last.folds))):
            is_used_again = any(each.time > last.time for each in by_rows[winner.given.row_set])
            found.is_chosen |= is_used_again and winner is not last
            yield found


def _of_rounds(overlaps: Overlaps) -> Iterator[Comparison]:
    """A fit that stops early compares its own rounds."""
    for each in overlaps.held_out:
        if (stop := each.fit.early_stop) and each.scores and each.given.share_in(stop.rows) > 0.5:
            found = Comparison({each.fit.recipe(): Reported([(each, each.scores[0])])}, "rounds", [])
            found.tried, found.is_chosen = stop.rounds, True
            yield found


def _is_settled(comparison: Comparison, found: list[Comparison], overlaps: Overlaps) -> bool:
    """Whether untouched rows were scored once most candidates had been tried."""
    times = [each.fit.time if comparison.among == "rounds" else each.time for each in comparison.evaluations]
    halfway = np.median(np.repeat(times, [each.tried or 1 for each in comparison.evaluations]))
    later = (each for each in overlaps.held_out if max(e.time for e in (each, *each.scores)) > halfway)
    # If one line picks the best on some rows, they are no test of what a later line picks on others.
    earlier = (each for each in found if each.is_chosen and each.evaluations[-1].time < max(times))
    used = {each.evaluations[-1].given.row_set for each in earlier if comparison.rankings - each.rankings}
    tests = (each for each in later if not each.fit.is_baseline and each.given.row_set not in used)
    return any(comparison.leaves_untouched(each.given) for each in tests)


def _is_nested(comparison: Comparison, settled: list[Comparison], overlaps: Overlaps) -> bool:
    """The last step of nested cross-validation: the same choice again, on all rows."""
    if searches := {each.fit.settings for each in comparison.evaluations if each.tried}:
        is_scored = any(each.fit.is_search and not each.tried and each.folds for each in overlaps.held_out)
        return is_scored or any(other.evaluations[0].fit.settings in searches for other in settled)
    inner = (other for other in settled if comparison.rows.size > other.rows_used.size)
    return any(len(other.candidates.keys() & comparison.candidates) > comparison.tried / 2 for other in inner)


def _joined_folds(found: list[Comparison], rankings: list[Ranking]) -> Iterator[Comparison]:
    """A loop over folds holds one comparison, and not one for each fold."""
    loops: dict[Hashable, list[Comparison]] = defaultdict(list)
    for each in found:
        own = each if each.among in ("splits", "rounds") else frozenset(each.candidates)
        loops[each.among, each.evaluations[0].stack, own].append(each)
    for first, *others in loops.values():
        folds = {
            key: Reported(each.candidates[key][0] for each in (first, *others)) for key in first.candidates
        }
        yield Comparison(dict(folds), first.among, rankings) if others else first


def _union(tables: list[Trace]) -> np.ndarray:
    is_used = np.zeros(max(each.rows[-1] for each in tables) + 1, bool)
    for each in tables:
        is_used[each.rows] = True
    return np.flatnonzero(is_used)
