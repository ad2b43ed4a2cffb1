"""The winner's curse away from machine learning: bandit arms and sealed bids."""

import numpy as np

from simulations.numerics.extremes import expected_best_share
from simulations.selection.winners_curse import LATER_PULLS, MOST_RIVALS, TRUE_RATE, rivals
from splitlab.course.frame import AxisState, Frame, Readout, Table, widened
from splitlab.course.knobs import new_data, slider, steps
from splitlab.course.layout import upright_bars
from splitlab.course.scenario import Step
from splitlab.phrases import count

from . import view
from .view import ALL_WORKING, PHONE_PRICE, PHONES


class WinnersCurse(Step):
    scene, title = "curse", "The winner's curse"
    optional = True
    figures = (view.ARMS, view.BIDS)

    rivals = slider(10, steps(1, MOST_RIVALS, 1), label="Competitors", export=[1, 2, 5, 20, 30])
    samples = slider(50, [20, 30, 50, 100, 200, 500], label="Samples each", export=[20, 500])
    data_seed = new_data(export=range(5))

    def frame(self) -> Frame:
        number, samples, data_seed = self.rivals, self.samples, self.data_seed
        arms, bidders = (rivals(number, samples, stream, data_seed) for stream in range(2))
        expected, worth = expected_best_share(number, samples, TRUE_RATE), TRUE_RATE * ALL_WORKING
        best_arm, bid = arms.estimates.max(), bidders.estimates.max() * ALL_WORKING
        top = widened(view.RATE_RANGE, [best_arm + 0.04, bidders.estimates.max() + 0.04], 0.2)[1]
        across = AxisState((0.4, max(number, 10) + 0.6))
        return Frame(
            tables={
                **_bars("arms", arms.estimates, TRUE_RATE, f"{best_arm:.1%}"),
                **_bars("bids", bidders.estimates * ALL_WORKING, worth, f"{bid:,.0f}"),
            },
            readouts={
                "best_arm": Readout(best_arm, "Prize rate of the chosen machine", ".1%", "validation"),
                "arm_later": Readout(arms.winner_later, f"In its next {LATER_PULLS:,} games", ".1%", "test"),
                "winning_bid": Readout(bid, "Winning bid, in dollars", ",.0f", "validation"),
                "lot_value": Readout(worth, "True value of the box, in dollars", ",.0f", "test"),
                "expected_overpayment": Readout(expected * ALL_WORKING - worth, format="z,.0f"),
                "true_rate": Readout(TRUE_RATE, format=".0%"),
                "phones": Readout(PHONES, format=",.0f"),
                "phone_price": Readout(PHONE_PRICE, format=",.0f"),
            },
            verdict=(
                "With one competitor there is nothing to choose, so its estimate is right on average."
                if number == 1
                else f"Each estimate is fair, but the highest of {number} is not. On average, the chosen "
                f"machine shows {expected:.1%} when its true rate is {TRUE_RATE:.0%}, and the winning buyer "
                f"pays {expected * ALL_WORKING - worth:,.0f} dollars too much."
            ),
            descriptions={
                "arms": f"With {count(number, 'machine')}, "
                f"the prize rates range from {arms.estimates.min():.1%} to {best_arm:.1%}.",
                "bids": f"Bids range from ${bidders.estimates.min() * ALL_WORKING:,.0f} to ${bid:,.0f}.",
            },
            axes={
                "arms.x": across,
                "bids.x": across,
                "arms.y": AxisState((0, top)),
                "bids.y": AxisState((0, top * ALL_WORKING)),
            },
        )


def _bars(name: str, estimates: np.ndarray, truth: float, text: str) -> dict[str, Table]:
    places, winner = np.arange(1, len(estimates) + 1), estimates.argmax()
    tones = np.where(places == places[winner], "validation", "faint")
    return {
        name: upright_bars(places, estimates) | {"tone": tones},
        f"{name}_truth": {"y": truth},
        f"{name}_winner": {"x": places[winner], "y": estimates[winner], "text": text},
    }
