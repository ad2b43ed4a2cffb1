"""The monthly rate of escalation, and what each split makes of it."""

import numpy as np

from simulations.tickets.history import (
    MONTHS,
    POLICY_MONTH,
    POLICY_RISE,
    counts_by_month,
    make_tickets,
    sides_at_random,
    sides_by_time,
)
from splitlab.course.frame import AxisState, Frame, Readout, rows, widened
from splitlab.course.knobs import choice, new_data, reshuffle, slider, steps
from splitlab.course.scenario import Step
from splitlab.course.words import points

from . import view


class MonthByMonth(Step):
    scene, title = "months", "Split by time"
    optional = True
    figures = (view.STACKS, view.RATES)

    split = choice({"random": "Random", "time": "By time"}, label="Split")
    policy_rise = slider(
        POLICY_RISE,
        steps(0.0, 0.1, 0.005),
        label="Extra escalations from month 23",
        format=".1%",
        export=[0.0, 0.07, 0.1],
    )
    seed = reshuffle()
    data_seed = new_data(export=range(2))

    def frame(self) -> Frame:
        split, policy_rise = self.split, self.policy_rise
        tickets = make_tickets(self.data_seed, policy_rise)
        sides = sides_by_time(tickets) if split == "time" else sides_at_random(tickets, self.seed)
        every, escalated = counts_by_month(tickets, sides)
        monthly, by_set = escalated.sum(axis=0) / every.sum(axis=0), escalated.sum(axis=1) / every.sum(axis=1)
        late = slice(POLICY_MONTH - 1, None)
        held_rate, late_rate = (
            escalated[1:].sum() / every[1:].sum(),
            escalated[:, late].sum() / every[:, late].sum(),
        )
        late_share = every[1:, late].sum() / every[1:].sum()
        gap_error = np.sqrt(by_set[0] * (1 - by_set[0]) * (1 / every[0].sum() + 1 / every[1:].sum()))
        months, tops = np.arange(1, MONTHS + 1), every.cumsum(axis=0)
        return Frame(
            tables={
                "stacks": {
                    "x0": np.tile(months, 3) - 0.42,
                    "x1": np.tile(months, 3) + 0.42,
                    "y0": (tops - every).ravel(),
                    "y1": tops.ravel(),
                    "tone": np.repeat(view.SET_NAMES, MONTHS),
                },
                "monthly": {"x": months, "y": monthly},
                "policy": {"x": POLICY_MONTH - 0.5, "text": "new policy →" if policy_rise else ""},
                "set_rates": rows(
                    ("x0", "x1", "y", "tone", "width"),
                    *(
                        (months[present > 0][0] - 0.5, months[present > 0][-1] + 0.5, rate, name, width)
                        for name, rate, present, width in zip(
                            view.SET_NAMES, by_set, every, (11, 7, 3), strict=True
                        )
                    ),
                ),
            },
            readouts={
                **{
                    f"{name}_rate": Readout(rate, f"Escalated in {view.WORDS.get(name, name)}", ".1%", name)
                    for name, rate in zip(view.SET_NAMES, by_set, strict=True)
                },
                "latest_rate": Readout(late_rate, "In months 23 and 24", ".1%"),
            },
            verdict=_verdict(split, policy_rise, held_rate - by_set[0], gap_error, late_share),
            descriptions={
                "stacks": f"Of validation and test, {late_share:.0%} comes from the last two months.",
                "rates": (
                    f"In months 1 to 22, between {monthly[: late.start].min():.1%} and "
                    f"{monthly[: late.start].max():.1%} of tickets escalate. In month 23 it is "
                    f"{monthly[-2]:.1%}, and in month 24 {monthly[-1]:.1%}."
                ),
            },
            axes={"rates.y": AxisState(widened(view.RATE_RANGE, [*monthly, *by_set], 0.04))},
        )


def _verdict(split: str, policy_rise: float, gap: float, error: float, late_share: float) -> str:
    visible = abs(gap) >= 0.0005
    side = f"{points(abs(gap))} {'above' if gap > 0 else 'below'}"
    measured = f"Together, their rate is {side if visible else 'equal to'} the training rate"
    by_chance = f"{measured}{', by chance alone' if visible else ''}."
    if policy_rise == 0:
        return f"Nothing changes, so validation and test are like any other tickets. {by_chance}"
    if split == "time":
        return (
            "Validation and test come entirely after the policy change, as next month's tickets will. "
            f"{measured}{'' if gap > 2 * error else ', which could also come from luck'}."
        )
    return (
        f"Only {late_share:.0%} of validation and test come after the policy change, because the shuffle "
        f"has spread those months over all three sets. {by_chance}"
    )
