"""A split that the student deals, sale by sale."""

from itertools import product

import numpy as np

from simulations.dependence.accounts import TEST, TRAIN, VALIDATION, make_sales, score_shuffles, score_sides
from splitlab.course.frame import Frame, Readout
from splitlab.course.knobs import in_picture
from splitlab.course.scenario import Step

from . import pictures, view
from .pictures import SETS, dollars

ACCOUNTS, SALES_EACH = 6, 3
SALES = make_sales(ACCOUNTS, SALES_EACH, 0)
DEALT = score_shuffles(SALES, grouped=False, seed=0, shuffles=1).side[0]
# `moved` has a base-3 digit per sale: how many sets along it now is from where it was dealt.
PLACES = len(SETS) ** np.arange(len(DEALT), dtype=np.int64)


def _exported() -> list[int]:
    """Every move of the sales outside their account's commonest set: enough to make all accounts whole."""
    commonest = np.array([np.bincount(sides).argmax() for sides in DEALT.reshape(ACCOUNTS, -1)])
    strays = PLACES[commonest[SALES.account] != DEALT]
    return [int(strays @ digits) for digits in product(range(len(SETS)), repeat=len(strays))]


class ByHand(Step):
    scene, title = "hand", "Make a split yourself"
    optional = True
    figures = (view.BOARD,)

    moved = in_picture("Sales moved", most=len(SETS) ** len(DEALT) - 1, export=_exported())

    def frame(self) -> Frame:
        side = ((DEALT + self.moved // PLACES) % len(SETS)).astype(np.int8)
        run = score_sides(SALES, side[None])
        leaking, sizes = pictures.leaking_accounts(SALES, run), np.bincount(side, minlength=len(SETS))
        has = (side.reshape(ACCOUNTS, -1, 1) == np.arange(len(SETS))).any(axis=1)  # account, set
        return Frame(
            tables={
                "board": {
                    **pictures.tiles(SALES, run),
                    **pictures.copies(SALES, run),
                    "dealt": DEALT,
                    "thousands": (SALES.price / 1000).round().astype(int),
                }
            },
            readouts={
                "leaked_accounts": pictures.leak_count(leaking),
                "test_mae": dollars(run.test_mae[0], "Average error on test", "test"),
                "divided_accounts": Readout((has.sum(axis=1) > 1).sum(), "Accounts in several sets", ".0f"),
                "validation_mae": dollars(run.validation_mae[0]),
                "training_sales": Readout(sizes[TRAIN], format=".0f"),
                "test_sales": Readout(sizes[TEST], format=".0f"),
                "smallest_set": Readout(sizes.min(), format=".0f"),
            },
            verdict=_verdict(has, leaking, run.test_mae[0]),
            descriptions={"board": pictures.tiles_in_words(SALES, run)},
        )


def _verdict(has: np.ndarray, leaking: list[int], error: float) -> str:
    if not has[:, TRAIN].any():
        return "The training set is empty, so the model has no price to copy."
    if not has[:, TEST].any():
        return "The test set is empty. Nothing can leak, but there is also no score."
    said = f"{pictures.in_both(leaking)} The average error on the test sales is {error:,.0f} dollars."
    if leaking:
        return said
    for other, sets in ((TRAIN, "training and validation"), (TEST, "validation and test")):
        if shared := (np.flatnonzero(has[:, VALIDATION] & has[:, other]) + 1).tolist():
            return f"{said} {pictures.in_both(shared, sets)}"
    return f"{said} Each account is in only one set, so this is a grouped split."
