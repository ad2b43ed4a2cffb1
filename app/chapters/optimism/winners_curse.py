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


class ArmsAndBids(Step):
    scene, title = "curse", "Arms and bids"
    optional = True
    figures = (view.ARMS, view.BIDS)

    rivals = slider(10, steps(1, MOST_RIVALS, 1), label="Rivals", export=[1, 2, 5, 20, 30])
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
                **_bars("arms", arms.estimates, TRUE_RATE, f"{best_arm:.0%}"),
                **_bars("bids", bidders.estimates * ALL_WORKING, worth, f"${bid:,.0f}"),
            },
            readouts={
                "best_arm": Readout(best_arm, "Best arm, in the trial", ".1%", "validation"),
                "arm_later": Readout(arms.winner_later, f"Its next {LATER_PULLS:,} pulls", ".1%", "test"),
                "winning_bid": Readout(bid, "Winning bid, in dollars", ",.0f", "validation"),
                "lot_value": Readout(worth, "What the lot is worth, in dollars", ",.0f", "test"),
                "expected_overpayment": Readout(expected * ALL_WORKING - worth, format="z,.0f"),
                "true_rate": Readout(TRUE_RATE, format=".0%"),
                "phones": Readout(PHONES, format=",.0f"),
                "phone_price": Readout(PHONE_PRICE, format=",.0f"),
            },
            verdict=(
                "With no rival there is no curse: a lone estimate is right on average."
                if number == 1
                else f"Each estimate is fair, but the highest of {number} is not. On average the best "
                f"arm shows {expected:.1%} for a true {TRUE_RATE:.0%}, and the winning bidder overpays by "
                f"${expected * ALL_WORKING - worth:,.0f}."
            ),
            descriptions={
                "arms": f"With {count(number, 'arm')}, "
                f"the rates seen run from {arms.estimates.min():.0%} to {best_arm:.0%}.",
                "bids": f"Bids run from {bidders.estimates.min() * ALL_WORKING:,.0f} to {bid:,.0f}.",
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
