"""A winner that was chosen on held-out rows, with no untouched rows left to score it on."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from splitlab.checking import metrics
from splitlab.checking.result import Finding, Place, number
from splitlab.checking.rules import mends, tuning
from splitlab.checking.rules.contests import MANY, Contest, contests, join_folds, mean
from splitlab.checking.rules.standing import SLIGHT, Standings
from splitlab.checking.watching.log import Split, Trial

# By what was compared: how a winner within one model was picked, and the mend.
_TUNED = {
    "epochs": ("The code picks the best epoch", mends.EPOCHS),
    "rounds": ("They decide when the fit stops", mends.EARLY_STOP),
    "thresholds": ("The code takes its threshold from their curve", mends.THRESHOLD),
}


class Choices(NamedTuple):
    settled: list[Contest]  # their winner was scored on untouched rows
    open: list[tuple[Contest, Finding]]


def review(standings: Standings) -> Choices:
    tuned = tuning.contests(standings)
    # A tuned model beside its untuned self is no second contest.
    explained = {trial for contest in tuned for trial in contest.trials}
    found = [
        each for each in contests(standings) if each.tried > 2 or explained.isdisjoint(each.trials)
    ] + tuned
    settled = [contest for contest in found if _is_settled(contest, standings)]
    left = join_folds([contest for contest in found if contest not in settled])
    return Choices(
        settled, [(contest, each) for contest in left for each in _judge(contest, settled, standings)]
    )


def lost(standings: Standings) -> Iterator[str]:
    """Many models that predict the rows of the last score, unscored. They are blended, or scored unseen."""
    for last in [trial for trial in standings.held_out if trial.seen_scores][-1:]:
        unscored = [trial for trial in standings.log.trials if not trial.seen_scores and not trial.folds]
        rivals = {each.fit.recipe(): each for each in unscored if each.given.row_set == last.given.row_set}
        if len(rivals) >= MANY - 1:
            yield (
                f"Many models predict the test rows on {[*rivals.values()][-1].place}, and no score of "
                "theirs was recognised. Make sure that those rows do not choose between them."
            )


def _is_settled(contest: Contest, standings: Standings) -> bool:
    halfway, tried = 0, 0
    for entries in contest.by_candidate.values():
        if tried <= contest.tried / 2:
            halfway, tried = entries[0].trial.time, tried + (entries[0].trial.tried or 1)
    if contest.within:
        halfway = contest.within[0].time
    later = [
        trial for trial in standings.held_out if max(each.time for each in (trial, *trial.scores)) > halfway
    ]
    return any(contest.leaves_untouched(trial.given) for trial in later if not trial.fit.is_baseline)


def _judge(contest: Contest, settled: list[Contest], standings: Standings) -> Iterator[Finding]:
    log = standings.log
    searches = [trial for trial in contest.trials if trial.tried > 1]
    others = [trial for trial in contest.trials if not trial.tried]
    if searches and contest.among == "models":
        search = max(searches, key=lambda trial: (bool(trial.read_at), trial.time))
        # Scoring the search itself, on folds or on a test set, is the honest score of its winner.
        nested = [trial for trial in standings.held_out if trial.fit.is_search and not trial.tried]
        if again := _winner_scored_again(search, standings):
            how = f"Its winner is scored on {again.scored_at}, on rows that helped to choose it."
            yield _finding(contest, "tuned-on-test", not nested, search.place, again.scored_at, how)
        elif search.read_at and not nested:
            how = f"The score read on {search.read_at} is the winner's own, and no untouched rows confirm it."
            is_only_result = all(trial.folds for trial in standings.held_out)
            yield _finding(contest, "search-score", is_only_result, search.place, search.read_at, how)
        return
    last = contest.ranked[0][-1].score.place
    if contest.among == "splits":
        how = "Only the best is reported, and it mostly shows which split was the easiest."
        yield _finding(contest, "best-split", True, others[0].place, last, how)
        return
    if contest.among in _TUNED:
        yield _tuned(contest, standings)
        return
    same = [
        other
        for other in settled
        if other.among == "models"
        and len(other.by_candidate.keys() & contest.by_candidate) > contest.tried / 2
    ]
    if any(contest.rows.size > other.rows_used.size for other in same):
        return  # the last step of nested cross-validation: choose again, on all rows
    is_chosen = contest.shows_winner(log) or contest.refits_winner(log)
    if contest.is_ablation:
        whole = max(contest.ranked, key=lambda entries: entries[0].trial.given.width)
        is_chosen &= mean(contest.ranked[0]) not in [entry.score.value for entry in whole]
    elif contest.is_one_model:  # a table of its thresholds only describes it
        is_chosen |= contest.reuses_best_threshold()
    else:
        is_chosen |= contest.tried >= MANY
    how = "No untouched rows are left to score the winner on."
    if same:
        is_chosen, how = (
            False,
            "They were compared on other rows too. Choose by those, and score only the winner here.",
        )
    elif spare := _spare_split(contest, standings):
        is_chosen, how = False, f"Report the winner's score on the rows set aside on {spare.place}."
    yield _finding(contest, "chosen-on-test", is_chosen, _compared_at(contest), last, how)


def _tuned(contest: Contest, standings: Standings) -> Finding:
    first, spare = contest.entries[0], _spare_split(contest, standings)
    how = f"{_TUNED[contest.among][0]}, and no untouched rows are left to score it on."
    if spare:
        how = f"Report the score on the rows set aside on {spare.place}."
    scored = [each for each in standings.held_out if each.given.row_set == first.trial.given.row_set]
    last = max((score for each in scored for score in each.seen_scores), key=lambda score: score.time)
    place, misled = (
        (contest.within[0].place, first.score.place) if contest.within else (first.score.place, last.place)
    )
    kind = "chosen-on-test" if contest.among == "thresholds" else "stopped-on-test"
    return _finding(contest, kind, not spare, place, misled, how)


def _compared_at(contest: Contest) -> Place:
    """The line that scored the most candidates, and not the one that scores the winner again afterwards."""
    places = [entries[0].score.place for entries in contest.by_candidate.values()]
    return Counter(reversed(places)).most_common(1)[0][0]


def _spare_split(contest: Contest, standings: Standings) -> Split | None:
    tried = {trial.given.row_set for trial in standings.log.trials}
    unused = (split for split in standings.log.splits if split.test.row_set not in tried)
    return next((split for split in unused if contest.leaves_untouched(split.test)), None)


def _winner_scored_again(search: Trial, standings: Standings) -> Trial | None:
    for trial in reversed(standings.held_out):
        is_winner = search.winner in (None, trial.fit.settings) and not trial.fit.is_search
        if trial.time > search.time and is_winner and trial.given.share_in(search.given.rows) > 10 * SLIGHT:
            return trial
    return None


def _finding(contest: Contest, kind: str, is_serious: bool, place: Place, misled: Place, how: str) -> Finding:
    from splitlab.selection_bias import expected_normal_max

    winner = contest.ranked[0]
    _, trial, score = winner[-1]
    is_of_splits = contest.among == "splits"
    rows = len(trial.given) // (trial.folds or 1) if is_of_splits else len(contest.rows)
    luck = expected_normal_max(contest.tried) * metrics.standard_error(
        score, rows, None if is_of_splits else trial.fold_scores
    )
    is_search = kind in ("search-score", "tuned-on-test")
    things = "settings" if is_search else contest.among
    if things == "models" and contest.best_threshold:
        things = "thresholds"
    mend = mends.ALL_SPLITS if is_of_splits else mends.SEARCH if is_search else mends.VALIDATION
    compared = f"were compared on the same {rows:,} held-out rows"
    if is_of_splits:
        compared = f"of {rows:,} test rows each were compared"
    elif trial.folds:
        compared = f"were compared by cross-validation on the same {rows:,} rows"
    is_error = is_serious and contest.tried > 2
    title = f"{contest.tried:,} {things} were compared on the same rows"
    if is_error and kind == "stopped-on-test":
        title = "The scored rows chose when training stops"
    elif is_error:
        title = f"The best of {contest.tried:,} {things} was chosen and scored on the same rows"
    return Finding(
        kind=kind,
        severity="error" if is_error else "warning",
        title=title,
        message=(
            f"{contest.tried:,} {things} {compared} ({place}), and the winner scored "
            f"{number(mean(winner))} ({metrics.label(score.metric)}). {how} If all were equally good, luck "
            f"alone would flatter the best by about {number(luck)}, or less if they are alike."
        ),
        place=place,
        misled=misled,
        mend=_TUNED[things][1] if things in _TUNED else mend,
        chapter="holdout" if is_of_splits else "nested" if is_search else "optimism",
        tried=contest.tried,
        luck=luck,
    )
