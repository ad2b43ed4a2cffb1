"""The tree against a rule that anyone could write, counted in catches, misses and false alarms."""

from simulations.tickets.tree import FLAG_AT, Scores, grow
from splitlab.course.frame import AxisState, Frame, Readout, Table, rows, widened
from splitlab.course.knobs import new_data
from splitlab.course.scenario import Step
from splitlab.phrases import count

from . import view
from .tree import EXPORTED_DATA, SETS, depth_slider, percent

MEASURES = {
    "caught": "Caught",
    "missed": "Missed",
    "false_alarms": "False alarms",
    "precision": "Precision",
    "recall": "Recall",
    "average_precision": "Ranking score",
}


class TreeOrRule(Step):
    needs_scikit_learn = True
    scene, title = "versus", "Baseline"
    optional = True
    figures = (view.OUTCOMES, view.SCORES)

    depth = depth_slider()
    data_seed = new_data(export=EXPORTED_DATA)

    def frame(self) -> Frame:
        growth, depth = grow(self.data_seed), self.depth
        entries = {
            (model, name): growth.tree[side][depth] if model == "tree" else growth.rule[side]
            for name, side in SETS.items()
            for model in ("tree", "rule")
        }
        tree, rule = entries["tree", "validation"], entries["rule", "validation"]
        bars = _bars(entries)
        readouts = {
            f"{model}_{name}_{measure}": Readout(
                getattr(scores, measure), format=",.0f" if place < 3 else ".0%"
            )
            for (model, name), scores in entries.items()
            for place, measure in enumerate(MEASURES)
        }
        sheet: dict[str, object] = {"measure": list(MEASURES.values())}
        for model, name in entries:
            sheet[f"{model}_{name}"] = [readouts[f"{model}_{name}_{measure}"].text for measure in MEASURES]
            sheet[f"{model}_{name}_tone"] = name
        leaders = {name: _leader(entries["tree", name], entries["rule", name]) for name in SETS}
        sequel = "and" if leaders["train"] == leaders["validation"] else f"but {leaders['validation']}"
        return Frame(
            tables={**bars, "scores": sheet},
            readouts={
                **readouts,
                "tree_validation_average_precision": Readout(
                    tree.average_precision, "Tree's ranking score on validation", ".0%", "validation"
                ),
                "rule_validation_average_precision": Readout(
                    rule.average_precision, "Rule's ranking score on validation", ".0%", "validation"
                ),
                "flag_at": Readout(FLAG_AT, format=".0%"),
                "tree_lead": Readout(
                    (percent(tree.average_precision) - percent(rule.average_precision)) / 100, format="z.0%"
                ),
            },
            verdict=(
                f"By ranking score, {leaders['train']} on training {sequel} on validation. "
                f"On validation, the tree catches {tree.caught} of {tree.caught + tree.missed} escalations "
                f"with {count(tree.false_alarms, 'false alarm')}. "
                f"The rule catches {rule.caught} with {rule.false_alarms}."
            ),
            descriptions={
                "outcomes": " ".join(
                    f"On {view.WORDS[name]}, the {model} catches {each.caught:,}, misses {each.missed:,} "
                    f"and raises {count(each.false_alarms, 'false alarm')}."
                    for (model, name), each in entries.items()
                )
            },
            axes={"outcomes.x": AxisState(widened(view.OUTCOME_RANGE, bars["bars"]["x1"], 40))},
        )


def _leader(tree: Scores, rule: Scores) -> str:
    if percent(tree.average_precision) == percent(rule.average_precision):
        return "the two are equal"
    return f"the {'tree' if tree.average_precision > rule.average_precision else 'rule'} is better"


def _bars(entries: dict[tuple[str, str], Scores]) -> dict[str, Table]:
    """Each bar is scaled to 100 escalations, so that sets of different sizes can be compared."""
    bars, names = [], []
    for lane, ((model, name), scores) in zip((4.3, 3.0, 1.3, 0.0), entries.items(), strict=True):
        caught = 100 * scores.recall
        alarms = 100 * scores.false_alarms / (scores.caught + scores.missed)
        names.append((0, lane + 0.92, f"{model.title()} on {view.WORDS[name]}", name))
        for start, end, tone, text in (
            (0, caught, name, "caught"),
            (caught, 100, "faint", "missed"),
            (104, 104 + alarms, "paper", "false alarms"),
        ):
            fits, beside = end - start > 4.2 * len(text), tone == "paper"
            label = (start if fits else end, lane + 0.32, text if fits or beside else "")
            bars.append((start, end, lane, lane + 0.65, tone, *label, f"{end - start:.0f} {text}"))
    return {
        "bars": rows(("x0", "x1", "y0", "y1", "tone", "x", "y", "text", "note"), *bars),
        "bar_names": rows(("x", "y", "text", "tone"), *names),
    }
