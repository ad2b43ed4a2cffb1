"""Held-out rows whose neighbours on the map are in training."""

import numpy as np

from splitlab.auditing import thresholds
from splitlab.auditing.cv_designs import SplitConstraints
from splitlab.auditing.models.sampling import along_the_map
from splitlab.auditing.result import Finding, Points
from splitlab.auditing.sentences import share
from splitlab.auditing.state import AuditState, CheckResult, NotRun, Repair
from splitlab.phrases import quote
from splitlab.splitting import spatial_blocks


def neighbours(state: AuditState) -> list[CheckResult]:
    profile, places, named = state.profile, state.profile.map, state.table.coords is not None
    if places is None:
        raise NotRun("No latitude and longitude were named.")
    if profile.mixing is None:
        raise NotRun("There are too few different places to tell neighbours from strangers.")
    beside_training, to_train = profile.mixing
    mixing = beside_training / profile.training_share
    if mixing < thresholds.PARTLY_MIXED:
        return []

    (lat, lon), known = places.columns, ~np.isnan(places.coords[:, 0])
    blocks = np.zeros(len(known), np.intp)
    blocks[known] = 1 + spatial_blocks.blocks(places.points[known])
    counting = {"units": blocks}
    if not named:
        counting["patches"] = profile.patches(along_the_map(places.coords))
    trial = state.trial(
        Repair("with whole map blocks held out", rules=SplitConstraints((blocks,)), counting=counting)
    )
    if not trial.possible:
        raise NotRun("No split by map block respects the other roles and leaves rows to train on.")
    leak = trial.matters and named and mixing >= thresholds.LIKE_RANDOM
    message = (
        f"For {share(beside_training)} of the held-out places the nearest neighbour is in training; the "
        f"median distance to a training place is {_distance(np.median(to_train))}."
    )
    advice = "For new regions, hold out whole blocks, as splitlab split --lat --lon does."
    if not named:
        advice = f"If so, name {quote(lat)} (--lat) and {quote(lon)} (--lon) and audit again."
    drawn = profile.rows_to_draw(known)
    north, east = places.coords[drawn].T
    finding = Finding(
        "spatial",
        "error" if leak else "warning" if trial.may_matter else "note",
        "Neighbours on the map are on both sides" if named else "Must the model work in new regions?",
        message,
        places.columns,
        advice,
        picture=Points.of("Where the rows are", lon, east, lat, north, profile.held_out[drawn])
        if trial.may_matter
        else None,
        condition="if the model must work in new regions",
    )
    return [CheckResult(finding, trial.repair)]


def _distance(km: float) -> str:
    return f"{km:,.1f} km" if km >= 1 else f"{1000 * km:.0f} m"
