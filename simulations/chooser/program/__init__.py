"""The scikit-learn program for a design, put together from fixed lines."""

from dataclasses import dataclass

from simulations.chooser.design import Design
from simulations.chooser.program import inputs, scoring, splitting
from simulations.numerics.caching import cached


@dataclass(frozen=True)
class Program:
    imports: str
    stand_in: str  # defines every input
    splitting: str  # defines `develop`, `test` and `folds`
    scoring: str

    @property
    def text(self) -> str:
        return f"{self.imports}\n\n{self.stand_in}\n\n\n{self.splitting}\n\n\n{self.scoring}\n"


@cached
def program_for(design: Design, late_columns: bool) -> Program:
    return Program(
        inputs.imports(design),
        inputs.stand_in(design, late_columns),
        f"{inputs.reading(design, late_columns)}\n\n\n{splitting.lines(design)}",
        scoring.lines(design),
    )
