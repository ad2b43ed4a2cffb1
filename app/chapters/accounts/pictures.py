"""One split of the sales, as tables, readouts and words. It is the first row of a `Shuffles`."""

import numpy as np

from simulations.dependence.accounts import TEST, Sales, Shuffles
from splitlab.course.frame import Readout, Table
from splitlab.phrases import count, listing

SETS = np.array(["train", "validation", "test"])
LETTERS = np.array(["Tr", "Va", "Te"])


def dollars(amount: float, label: str = "", tone: str = "ink") -> Readout:
    if np.isnan(amount):
        return Readout("no score", label, tone="muted")
    return Readout(amount, label, ",.0f", tone, " dollars")


def leaking_accounts(sales: Sales, run: Shuffles) -> list[int]:
    return (np.unique(sales.account[run.leaks[0]]) + 1).tolist()


def leak_count(leaking: list[int]) -> Readout:
    return Readout(len(leaking), "Accounts that leak", ".0f", "leak" if leaking else "honest")


def in_both(accounts: list[int], sets: str = "training and test") -> str:
    if not accounts:
        return f"No account is in both the {sets} sets."
    many = len(accounts) > 1
    return f"Account{'s' * many} {listing(accounts)} {'are' if many else 'is'} in both the {sets} sets."


def tiles(sales: Sales, run: Shuffles) -> Table:
    side = run.side[0]
    return {"group": sales.account + 1, "text": LETTERS[side], "tone": SETS[side], "leak": run.leaks[0]}


def copies(sales: Sales, run: Shuffles) -> Table:
    """More columns for the tiles: which sale each test sale copies."""
    sources = np.where(run.side[0] == TEST, run.copied[0], -1)
    notes = [""] * len(sources)
    for sale in np.flatnonzero(sources >= 0):
        account, source = sales.account[sale], sources[sale]
        same = sales.account[source] == account
        origin = "its own account" if same else f"account {sales.account[source] + 1}"
        notes[sale] = (
            f"Account {account + 1} paid {sales.price[sale]:,.0f} dollars. "
            f"The model copied {sales.price[source]:,.0f} dollars from {origin}."
        )
    return {"note": notes, "points_to": sources}


def tiles_in_words(sales: Sales, run: Shuffles) -> str:
    accounts = int(sales.account[-1]) + 1
    return (
        f"{count(accounts, 'account')} with {count(len(sales.account) // accounts, 'sale')} each. "
        "A test sale is red if its account is also in the training set. That is true of "
        f"{run.leaks[0].sum()} of {count(int((run.side[0] == TEST).sum()), 'test sale')}."
    )


def prices(sales: Sales, run: Shuffles) -> dict[str, Table]:
    """A dot per sale, and a line from each test sale to the training sale that it copies."""
    each = int((sales.account == 0).sum())
    beside = (np.arange(len(sales.account)) % each - (each - 1) / 2) * 0.8 / each
    x, y = (sales.account + 1 + beside).round(2), sales.price.round(-2).astype(int)
    test = np.flatnonzero(run.side[0] == TEST)
    source, leaks = run.copied[0, test], run.leaks[0, test]

    def lines(among: np.ndarray) -> Table:
        return {"x0": x[test[among]], "y0": y[test[among]], "x1": x[source[among]], "y1": y[source[among]]}

    return {
        "sales": {
            "x": x,
            "y": y,
            "tone": SETS[run.side[0]],
            "outline": np.where(run.leaks[0], "leak", "none"),
        },
        "looked_up": lines(leaks),
        "guessed": lines(~leaks),
    }
