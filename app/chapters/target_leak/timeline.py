"""Columns that are filled in after the moment of prediction."""

from simulations.leakage.target_leak import (
    KNOWN_ON_DAY,
    OUTCOME_DAY,
    Study,
    as_of,
    some_test_orders,
    timeline_study,
    too_late,
    without,
)
from splitlab.course.frame import Frame, Readout
from splitlab.course.knobs import choice, new_data, reshuffle, slider, steps
from splitlab.course.scenario import Step
from splitlab.phrases import count, listing

from . import pictures, view
from .pictures import SHEET_ROWS
from .scoring import compared, scored, scored_frame


class WhenIsItKnown(Step):
    scene, title = "timeline", "When is each column known?"
    figures = (view.SAVED, view.TIMELINE, view.LIVE, view.IMPORTANCE, view.ACCURACY)

    day = slider(0, steps(0, 20, 1), label="Predict on day", play=True, export=[2, 4, 9, 13, 18, 20])
    columns = choice({"all": "All", "known": "Known on that day"}, label="Columns to train on")
    seed = reshuffle()
    data_seed = new_data()

    def frame(self) -> Frame:
        late, only_known = frozenset(too_late(self.day)), self.columns == "known"
        dropped = late if only_known else frozenset()
        # Nothing changes between two arrivals, so those days share their scores.
        settings = max(day for day in KNOWN_ON_DAY.values() if day <= self.day), self.data_seed
        built, repaired = (
            scored(timeline_study, *settings, seed=self.seed, dropped=each) for each in (dropped, late)
        )

        saved = some_test_orders(timeline_study(*settings).table, self.seed, SHEET_ROWS)
        live = as_of(saved, self.day)
        given = without(Study(saved, live), dropped)
        on_table, in_use = built.model.flags(given.table), built.model.flags(given.live)
        tables = {
            **pictures.timeline(self.day, only_known),
            **pictures.order_sheet("saved", saved, on_table, dropped, used=False),
            **pictures.order_sheet(
                "live", live, in_use, late, used=not only_known, label_is_known=self.day >= OUTCOME_DAY
            ),
        }
        tables["live_answers_setup"] = {**tables["live_answers"], "text": "?", "fill": "faint", "tone": "ink"}

        leaks = bool(late - dropped)
        unknown = f"On day {self.day}, {count(len(late), 'column is', 'columns are')} not known yet."
        cause = unknown if leaks else f"Every column that the model uses is known on day {self.day}."
        verdict = f"{cause} {compared(built, leaks)}"
        if self.day >= OUTCOME_DAY:
            verdict += " But the label is known by then, so there is nothing left to predict."
        on_test = (
            f"{SHEET_ROWS} test orders, of which {saved.returned.sum()} were returned and "
            f"{saved.columns['Refund paid'].sum():.0f} had a refund paid. "
            f"The model gets {(on_table == saved.returned).sum()} right."
        )
        days = listing(f"{name} on day {day}" for name, day in KNOWN_ON_DAY.items())
        return scored_frame(
            built,
            repaired,
            faulty=late,
            verdict=verdict,
            tables=tables,
            descriptions={
                "saved": on_test,
                "saved_setup": on_test,
                "live": f"The same orders. {unknown} It gets {(in_use == saved.returned).sum()} right.",
                "live_setup": f"The same orders. {unknown}",
                "timeline": f"Known: {days}; the label on day {OUTCOME_DAY}. You predict on day {self.day}.",
            },
            outcome_day=Readout(OUTCOME_DAY, format=".0f"),
        )
