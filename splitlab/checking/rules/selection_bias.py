"""The price of choosing a winner on the rows that score it.

It is the bootstrap bias correction of Tsamardinos and others (2018): draw the rows with repeats, pick the
winner on those, and score it on the rows that were not drawn.
"""

from collections import Counter

import numpy as np

from splitlab.checking import metrics
from splitlab.checking.instrumentation.log import Evaluation
from splitlab.checking.result import Cost, Finding, Place, Severity, number
from splitlab.checking.rules import suggested_fixes
from splitlab.checking.rules.model_comparisons import Comparison, Entry, mean
from splitlab.checking.rules.train_overlap import Overlaps
from splitlab.selection_bias import expected_normal_max

ERROR_FROM, WARNING_FROM = 0.03, 0.01
DRAWS, MOST_UNITS = 1000, 1000
_FIXES = {
    "models": suggested_fixes.VALIDATION,
    "settings": suggested_fixes.SEARCH,
    "splits": suggested_fixes.ALL_SPLITS,
    "epochs": suggested_fixes.STOPPING,
    "rounds": suggested_fixes.STOPPING,
    "thresholds": suggested_fixes.THRESHOLD,
}


def optimism(results: np.ndarray) -> float:
    """How much the best mean is flattered. `results` has a row for each candidate; higher is better."""
    if results.shape[1] > MOST_UNITS:  # blocks of rows do as well as rows, and are quicker
        starts = np.linspace(0, results.shape[1], MOST_UNITS, endpoint=False).astype(int)
        results = np.add.reduceat(results, starts, axis=1) * MOST_UNITS / results.shape[1]
    units = results.shape[1]
    drawn = np.random.default_rng(0).multinomial(units, np.full(units, 1 / units), DRAWS)
    left = drawn == 0
    winners = (drawn @ results.T).argmax(axis=1)
    behind = results[results.mean(axis=1).argmax()] - results[winners]
    return max(0.0, float((behind * left).sum() / max(left.sum(), 1)))


def severity_of(loss: float) -> Severity:
    return "error" if loss >= ERROR_FROM else "warning" if loss >= WARNING_FROM else "note"


def _cost(comparison: Comparison) -> Cost | None:
    best, score = mean(comparison.winner), comparison.winner[-1].score
    candidates, sign = comparison.by_candidate.values(), metrics.sign(score.metric)
    if comparison.among == "rounds":
        return None
    price = abs(best - float(np.mean([mean(entries) for entries in candidates])))
    if comparison.among != "splits":
        results = [_results(entries) for entries in candidates]
        if len({each.shape[1] for each in results}) == 1 and results[0].shape[1] > 1:
            price = optimism(np.vstack(results))
        else:  # as if they were equally good and independent, but never worse than picking blindly
            error = metrics.standard_error(score, len(comparison.rows))
            price = min(price, expected_normal_max(comparison.tried) * error)
    return metrics.cost(score, best, best - sign * price)


def _results(entries: list[Entry]) -> np.ndarray:
    """On each fold or row, with a row of results for each setting. Empty if they were not seen."""
    evaluation, score = entries[0].evaluation, entries[0].score
    if evaluation.fold_scores is not None and score is evaluation.scores[0]:
        return evaluation.fold_scores
    parts = [metrics.by_row(entry.score) for entry in entries]
    if any(part is None for part in parts):
        parts = [np.array([metrics.sign(score.metric) * entry.score.value]) for entry in entries]
    return np.concatenate(parts)[None, :]  # type: ignore[arg-type]


def finding(comparison: Comparison, overlaps: Overlaps) -> Finding:
    cost, tried, among = _cost(comparison), comparison.tried, comparison.among
    winner, score = comparison.winner[-1].evaluation, comparison.winner[-1].score
    places = Counter(entries[0].score.place for entries in reversed(comparison.by_candidate.values()))
    kind, things, place = "chosen-on-test", str(among), places.most_common(1)[0][0]
    on_its_rows = [each for each in overlaps.held_out if each.given.row_set == winner.given.row_set]
    decided = on_its_rows if comparison.has_effect and not winner.folds else []
    misled: Place = (decided or comparison.evaluations)[-1].scored_at
    if search := max((each for each in comparison.evaluations if each.tried > 1), key=_is_read, default=None):
        again = _winner_scored_again(search, overlaps)
        kind, things, place = "tuned-on-test" if again else "search-score", "settings", search.place
        misled = again.scored_at if again else search.read_at or misled
    elif among in ("epochs", "rounds"):
        kind, place = "stopped-on-test", comparison.stopped.place if comparison.stopped else place
    best = f"{number(mean(comparison.winner))} ({metrics.label(score.metric)})"
    how = "by cross-validation on the same {:,} rows" if winner.folds else "on the same {:,} held-out rows"
    title = f"{tried:,} {things} were compared on the same rows"
    message = (
        f"{tried:,} {things} were compared {how.format(len(comparison.rows))}, and the best scored {best}."
    )
    if cost is None:
        severity: Severity = "error"
        title = "The scored rows chose when training stops"
        message += (
            " The fit stops where these rows score best, and no untouched rows are left to score it on."
        )
    elif among == "splits":
        kind, severity = "best-split", severity_of(cost.loss)
        title = f"The model was scored on {tried:,} different splits"
        message = (
            f"The mean of the {tried:,} splits is {number(cost.score_without)}, and their best is {best}. "
            "The best only shows which split was the easiest."
        )
    else:
        severity = severity_of(cost.loss)
        message += (
            " No untouched rows are left to score the winner on. Corrected for the luck of choosing, it "
            f"scores about {number(cost.score_without)}."
        )
    if severity == "error" and (doubt := _doubt(comparison, kind, overlaps)):
        severity, message = "warning", f"{message} {doubt}".strip()
    luck = cost and abs(cost.score_with - cost.score_without)
    more = {"misled": misled, "tried": tried, "luck": luck, "cost": cost}
    return _FIXES[things].finding(kind, severity, title, message, place, winner, **more)


def _doubt(comparison: Comparison, kind: str, overlaps: Overlaps) -> str:
    """Why the winner's score may not be the result, which makes an error a warning."""
    scored = {each.given.row_set for each in overlaps.log.evaluations if each.scores}
    for split in overlaps.log.splits:
        if split.test.row_set not in scored and comparison.leaves_untouched(split.test):
            return f"Report the winner's score on the rows that {split.place} set aside."
    if kind == "search-score" and not any(map(_is_read, comparison.evaluations)):
        return "The code never reads the search's own score."
    is_seen = 2 * sum(not entry.score.is_inferred for entry in comparison.entries) > len(comparison.entries)
    is_choice = is_seen and comparison.among not in ("splits", "epochs") and comparison.tried > 2
    is_choice |= comparison.has_effect and comparison.tried > 2
    return "" if is_choice else "This matters only if you report the best."


def _is_read(evaluation: Evaluation) -> bool:
    return bool(evaluation.read_at)


def _winner_scored_again(search: Evaluation, overlaps: Overlaps) -> Evaluation | None:
    for each in reversed(overlaps.held_out):
        is_winner = search.winner in (None, each.fit.settings) and not each.fit.is_search
        if each.time > search.time and is_winner and each.given.share_in(search.given.rows) > 0.5:
            return each
    return None
