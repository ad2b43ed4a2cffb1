"""The control for a function from a DataFrame to a score."""

import contextlib
import io
import math
import sys
import time
from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd
from tqdm import tqdm

from splitlab.checking import metrics
from splitlab.checking.result import Control
from splitlab.checking.rules import Review
from splitlab.checking.rules.reported import Pick, Reported
from splitlab.checking.running import native
from splitlab.checking.running.guard import Guard
from splitlab.checking.shuffling import verdict
from splitlab.checking.watching.log import Log
from splitlab.checking.watching.patches import Patches
from splitlab.checking.watching.watcher import Watcher
from splitlab.errors import InputError
from splitlab.phrases import quote, quoted_list

Analysis = Callable[[pd.DataFrame], float]


def control(
    analysis: Analysis,
    df: pd.DataFrame,
    *,
    target: str,
    chance: float | None = None,
    higher_is_better: bool = True,
    seconds: float = 60,
    seed: int = 0,
) -> Control:
    """Call `analysis` on `df`, and then on copies of it with the `target` column shuffled.

    What a score without skill would be is worked out from the scikit-learn metric that `analysis` returns.
    For a score of your own, give `chance` and `higher_is_better`. No new call starts after `seconds`. Files
    that the calls on shuffled labels write go to a scratch folder. A last call, on the real labels, leaves
    any model that `analysis` shares with other code fitted on those.
    """
    if target not in df.columns:
        raise InputError(f"There is no column {quote(target)}. The columns are {quoted_list(df.columns)}.")
    if reason := native.risk(*native.reach_of(analysis)):
        raise InputError(f"The function was not run. {reason}")
    reported, log = _watched(analysis, df.copy())
    found = Review(log).reported() if chance is None else None
    flip = _flip(found, reported)
    if chance is None and not flip:
        found, flip = _among_all(log, reported)
    if chance is None and not found:
        raise InputError(
            f"The function returned {reported:.4g}, which is no score that scikit-learn was seen to make. "
            "Say what it would be without skill, as in chance=0.5."
        )
    rng, deadline = np.random.default_rng(seed), time.monotonic() + seconds
    present = np.flatnonzero(df[target].notna())
    outcomes: list[verdict.Outcome] = []
    bar = tqdm(total=verdict.MOST_RUNS, desc="Shuffled labels", leave=False, disable=None)
    with bar, _restoring(analysis, df):
        while not outcomes or not (verdict.is_settled(outcomes) or time.monotonic() > deadline):
            order = np.arange(len(df))
            order[present] = rng.permutation(present)
            shuffled = df.copy()
            shuffled[target] = df[target].iloc[order].set_axis(df.index)
            with _unseen():
                score, log = _watched(analysis, shuffled)
            if found and chance is None:
                outcomes.append(_outcome(score, log, found.pick, flip))
            elif chance is not None:
                outcomes.append(verdict.Outcome(score, chance, 0, 1 if higher_is_better else -1))
            bar.update()
    if chance is not None and len(outcomes) < verdict.ENOUGH_RUNS:
        raise InputError(
            f"Only {len(outcomes)} runs fit in {seconds:g} seconds, too few to judge. Allow more."
        )
    metric = metrics.label(found.pick.metric) if found else "score"
    return verdict.conclude(outcomes, reported, metric, target, None)


@contextlib.contextmanager
def _unseen() -> Iterator[None]:
    """No files, no printing and no plots."""
    with Guard(), contextlib.redirect_stdout(io.StringIO()), Patches() as patches:
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            earlier = set(pyplot.get_fignums())
            patches.set(pyplot, "show", lambda *_, **__: None)
            patches.enter_context(pyplot.ioff())
            patches.callback(lambda: [pyplot.close(each) for each in set(pyplot.get_fignums()) - earlier])
        yield


@contextlib.contextmanager
def _restoring(analysis: Analysis, df: pd.DataFrame) -> Iterator[None]:
    """The function may fit a model that lives outside it, so the last labels it learns are the real ones."""
    try:
        yield
    finally:
        with _unseen():
            analysis(df.copy())


def _watched(analysis: Analysis, df: pd.DataFrame) -> tuple[float, Log]:
    with Watcher(getattr(analysis, "__globals__", None)) as watcher:
        score = analysis(df)
        if not isinstance(score, int | float | np.number) or not math.isfinite(score):
            raise InputError(f"The function must return one number, and it returned {quote(score)}.")
        watcher.heard(f"{score:.6f}")
    return float(score), watcher.settle()


def _flip(found: Reported | None, returned: float) -> int:
    """1 if this is the returned score, −1 if it was returned negated, as `neg_` scorers do, or else 0."""
    return next(
        (flip for flip in (1, -1) if found and math.isclose(flip * found.value, returned, abs_tol=1e-4)), 0
    )


def _among_all(log: Log, returned: float) -> tuple[Reported | None, int]:
    review = Review(log)
    usual = review.reported()
    names = {score.metric for trial in log.trials for score in trial.scores}
    for metric in sorted(names) if usual else ():
        for is_best in (False, True):
            found = review.reported(Pick(usual.pick.source, metric, is_best))  # type: ignore[union-attr]
            if flip := _flip(found, returned):
                return found, flip
    return None, 0


def _outcome(score: float, log: Log, pick: Pick, flip: int) -> verdict.Outcome:
    found = Review(log).reported(pick)
    level = found and metrics.chance(found.scores, found.rows)
    if not level:
        raise InputError(
            f"The chance level of {metrics.label(pick.metric)} is not known. Give it as chance=."
        )
    return verdict.Outcome(
        score,
        flip * level.level,
        level.spread,
        flip * metrics.sign(pick.metric),
        level.shares if flip > 0 else None,
    )
