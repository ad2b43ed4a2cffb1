import json
import pickle

import numpy as np
import pandas as pd
import pytest

from splitlab.auditing import audit
from splitlab.errors import InputError
from splitlab.splitting.planning import plan_split
from splitlab.tables.partitions import SIDE_NAMES
from splitlab.tables.roles import Roles
from splitlab.tables.table import prepare
from tests.auditing.tables import CORRECT, TASKS, independent, kinds, people, sides

pytestmark = pytest.mark.usefixtures("few_trees")
by_name = pytest.mark.parametrize("make", CORRECT, ids=lambda make: make.__name__)


@by_name
@pytest.mark.parametrize(("seed", "task"), list(enumerate(TASKS)))
def test_a_correct_split_has_no_error_and_keeps_its_score(make, seed, task):
    result = audit(make(seed, rows=240, task=task), target="y", split="side", **CORRECT[make])
    assert not result.errors
    assert result.honest == result.given


@by_name
def test_the_planned_split_passes_its_own_audit(make):
    df = make(rows=240).drop(columns="side")
    df = pd.concat([df, df.iloc[::10]], ignore_index=True)
    plan = plan_split(prepare(df, Roles("y", **CORRECT[make])))
    assert not audit(
        df.assign(side=np.array(SIDE_NAMES)[plan.sides]), target="y", split="side", **CORRECT[make]
    ).errors


def test_the_same_seed_gives_the_same_result_and_the_data_is_untouched():
    df = people(rows=120).drop(columns="side")
    before = df.copy()
    first, again, other = (audit(df, target="y", group="patient", seed=seed) for seed in (0, 0, 1))
    assert first == again == pickle.loads(pickle.dumps(first))
    assert other.given != first.given
    pd.testing.assert_frame_equal(df, before)


def test_json_has_plain_scores_and_the_promised_keys():
    result = json.loads(audit(people(), target="y", group="patient", drop="side").to_json())
    assert result["metric"] == "auc"
    assert result["scores"]["given"] > result["scores"]["honest"]
    assert result["scores"]["baseline"] == 0.5
    finding = result["findings"][0]
    assert (finding["kind"], finding["severity"], finding["columns"]) == (
        "group_overlap",
        "error",
        ["patient"],
    )
    assert finding["cost"] == {"with": result["scores"]["given"], "without": result["scores"]["honest"]}


def test_a_check_that_cannot_run_says_why_and_is_not_clean():
    checks = {check.kind: check for check in audit(independent(), target="y", split="side").checks}
    assert checks["copies"].status == "clean"
    for kind in ("group_overlap", "future", "spatial", "optimism", "resolution"):
        assert checks[kind].status == "not run" and checks[kind].detail


def test_a_test_table_is_the_same_as_a_split_column():
    df = independent().sort_values("side", ascending=False, kind="stable")
    train, test = (df[df.side == side].drop(columns="side") for side in ("train", "test"))
    assert audit(train, test=test, target="y").scores == audit(df, target="y", split="side").scores


def test_one_group_allows_no_honest_score():
    result = audit(independent(rows=60).assign(site="only"), target="y", group="site", split="side")
    assert kinds(result, "error") == ["group_overlap"]
    assert result.scores["honest"] is None and "no split of this table avoids the leak" in result.verdict


def test_a_test_set_of_one_class_is_scored_by_accuracy():
    df = independent(rows=80)
    result = audit(df.assign(side=sides((df.y == "yes") & (df.index < 30))), target="y", split="side")
    assert result.metric == "accuracy" and any("no AUC" in note for note in result.notes)


def test_empty_group_cells_are_counted():
    df = pd.DataFrame({"g": [1, 2, 3, None, None], "x": range(5), "y": [0.5, 1.7, 0.1, 2.2, 0.9]})
    result = audit(df, target="y", group="g")
    assert result.metric == "mae" and not result.errors
    assert any("'g' has 2 empty cells" in note for note in result.notes)


def test_progress_rises_to_one_and_can_cancel():
    fractions = []
    audit(independent(rows=60), target="y", split="side", progress=lambda done, _: fractions.append(done))
    assert fractions == sorted(fractions) and fractions[-1] == 1

    def cancel(done, _):
        if done > 0.5:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        audit(independent(rows=60), target="y", progress=cancel)


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"tried": 0}, "tried"), ({"gain": -1}, "gain"), ({"gain": np.nan}, "gain"), ({"seed": -1}, "seed")],
)
def test_bad_options_name_the_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        audit(independent(rows=20), target="y", **options)


def test_a_target_too_large_to_score_is_refused():
    with pytest.raises(InputError, match="too large"):
        audit(pd.DataFrame({"x": range(30), "y": np.arange(30) * 1e200}), target="y")
