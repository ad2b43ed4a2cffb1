"""The split file and a program, for this table's own file and columns."""

from splitlab.course.frame import Frame, Readout, rows
from splitlab.errors import NotMeasurable
from splitlab.phrases import listing, quoted_list

from . import view
from .columns import WithSwitches
from .common import model_choice

NO_COLUMNS = "Every column is switched off. Switch one on again."
TONES = {"train": "train", "validation": "validation", "test": "test", "set aside": "muted"}


class TakeItHome(WithSwitches):
    scene, title = "take-home", "Save your split"
    figures = (view.SETS, view.PROGRAM)
    readout_names = ("train_rows",)

    model = model_choice("forest", export=["linear", "memoriser"])

    def measure(self) -> Frame:
        from splitlab.exploring import ablation
        from splitlab.exploring.take_home import program

        data, home = self.dataset, self.dataset.take_home
        if not home.sides:
            raise NotMeasurable(home.problem)
        ablation.require_features(data)
        ranking = ablation.ranking(data)
        if ranking is None:
            return Frame({}, {}, "The split is being checked.", {})
        if question := home.open_question(ranking.questions):
            raise NotMeasurable(question)
        off = self.switched_off(ranking)
        if len(off) == data.table.features.shape[1]:
            hidden = [figure.name for figure in self.figures]
            return Frame({}, verdict=NO_COLUMNS, controls=self.switches(ranking), hidden=hidden)
        code = program(data.table, home, data.name, data.metric, self.model, off)
        files = {
            f"{home.stem}.split.json": home.split_file,
            f"{home.stem}_model.py": code,
            data.name: data.public_file,
        }
        sets = [
            (side.name, TONES[side.name], f"{side.rows:,}", f"{side.share:.0%}" if side.share else "")
            for side in home.sides
        ]
        return Frame(
            tables={
                "sets": rows(("name", "name_tone", "rows", "share"), *sets),
                "program": {"text": code.splitlines()},
            },
            readouts={"train_rows": Readout(home.sides[0].rows, format=",.0f")},
            verdict=home.problem
            or f"{self._promise()} Save the files beside your table, and run the program.",
            descriptions={},
            controls=self.switches(ranking),
            files={name: text for name, text in files.items() if text},
        )

    def _promise(self) -> str:
        roles, whole = self.dataset.table.roles, self.dataset.whole
        rules = [
            *([f"keeps each {quoted_list(roles.groups)} in one set"] if roles.groups else []),
            *([f"goes forward in {quoted_list(roles.times)}"] if whole.times else []),
            *(["keeps regions of the map apart"] if roles.lat else []),
            *(["keeps copies together"] if whole.has_copies else []),
        ]
        promise = listing(rules) or "is random"
        if self.dataset.take_home.own_test:
            return f"Your test set stays as it is. Among the other rows, the split {promise}."
        return f"The split {promise}."
