"""Fruit from one tree belong together."""

from string import ascii_uppercase

import numpy as np
from numpy.typing import NDArray

from simulations.story.fruit import NEW, OWN, PER_TREE, TREES, orchard
from simulations.story.trees import SHUFFLES, TEST_TREES, leaks, split_orchard
from splitlab.course.frame import Frame, Readout
from splitlab.course.knobs import choice, in_picture
from splitlab.phrases import listing

from . import view
from .followed_rows import Screen
from .pictures import Lane, Rows, Tables, in_boxes, on_map, percent, piles, shading

DEALT_TREES = 4
DEALT = DEALT_TREES * PER_TREE
_BITS = 1 << np.arange(DEALT)
_LETTERS = np.array(list(ascii_uppercase[:TREES]))


class InTheOrchard(Screen):
    def sides(self, in_test: NDArray[np.bool_]) -> tuple[Rows, Rows]:
        """The training and the test rows, among the orchard's first `len(in_test)` fruit."""
        grown = orchard(self.harvest)
        ids = OWN + NEW + np.arange(len(grown.tree))
        ids[::PER_TREE] = grown.first_picked
        red = leaks(grown.tree[: len(in_test)], in_test)

        def side(rows: NDArray[np.intp], tone: str) -> Rows:
            return Rows(ids[rows], grown.fruit[rows], tone, leak=red[rows], tree=_LETTERS[grown.tree[rows]])

        return side(np.flatnonzero(~in_test), "train"), side(np.flatnonzero(in_test), "test")

    def first_shuffle(self, whole_trees: bool) -> tuple[Tables, dict[str, Readout], str]:
        train, test = self.sides(split_orchard(self.harvest, whole_trees).in_test[0])
        test, red = test.scored_by(train, 1), int(test.leak.sum())
        centres = orchard(self.harvest).fruit.size.reshape(TREES, PER_TREE, 2).mean(axis=1)
        trees = {"trees": {"x": centres[:, 0], "y": centres[:, 1]}}
        return (
            on_map(train, test) | shading(train, 1) | trees,
            {"leaking": _red_readout(red), "test_accuracy": percent(test.accuracy, "Test accuracy", "test")},
            f"{TREES} bunches of {PER_TREE} fruit. Of {len(test.id)} test fruit, {red} are red: their tree "
            f"is also in training. The model gets {test.wrong} wrong.",
        )


def _red_readout(red: int) -> Readout:
    return Readout(red, "Leaking fruit", ".0f", "leak" if red else "ink")


class Leak(InTheOrchard):
    scene, title, figures = "leak", "Some rows belong together", (view.MAP,)

    def frame(self) -> Frame:
        tables, readouts, in_words = self.first_shuffle(whole_trees=False)
        return Frame(tables, readouts, "So the test score tends to be too high.", {"map": in_words})


class Deal(InTheOrchard):
    scene, title, figures = "deal", "Stop the leak by hand", (view.BOXES,)

    # Bit i says that fruit i is in the test set. It opens on the shuffle of the screen before.
    deal = in_picture(
        "Fruit in the test set",
        most=2**DEALT - 1,
        default=int(_BITS @ split_orchard(Screen.harvest, False).in_test[0, :DEALT]),
        export=range(2**DEALT),
    )

    def frame(self) -> Frame:
        in_test = self.deal & _BITS > 0
        train, test = self.sides(in_test)
        red, both_used = int(test.leak.sum()), bool(in_test.any() and not in_test.all())
        if red:
            torn = sorted(set(test.tree[test.leak].tolist()))
            verdict = f"Both sets have fruit from {'tree' if len(torn) == 1 else 'trees'} {listing(torn)}."
        elif both_used:
            verdict = "You did it! Every test fruit is from a tree that the model has never seen."
        else:
            verdict = f"Nothing is red, but the {'training' if in_test.any() else 'test'} set is empty."
        boxes = [
            self.box(
                name, rows=rows, shut=False, slots=np.flatnonzero(in_test == (name == "test")), room=DEALT
            )
            for name, rows in (("train", train), ("test", test))
        ]
        return Frame(
            tables=in_boxes(*boxes, across=DEALT) | {"bunches": {"tree": _LETTERS[:DEALT_TREES]}},
            readouts={
                "leaking": _red_readout(red),
                "solved": Readout(int(both_used and not red), format=".0f"),
            },
            verdict=verdict,
            descriptions={
                "boxes": f"The training set has {len(train.id)} fruit, and the test set has {len(test.id)}."
            },
        )


class KeepTogether(InTheOrchard):
    scene, title, figures = "together", "Keep them together", (view.MAP, view.PILES)

    split = choice({"trees": "Tree by tree", "fruit": "Fruit by fruit"}, label="Shuffle")

    def frame(self) -> Frame:
        whole = self.split == "trees"
        tables, readouts, in_words = self.first_shuffle(whole)
        by_fruit, by_tree = (split_orchard(self.harvest, each).scores for each in (False, True))
        rows = TEST_TREES * PER_TREE
        leaky = Lane(
            "Fruit by fruit: leaks", "leak", by_fruit, rows, ringed=None if whole else 0, averaged=True
        )
        honest = Lane(
            "Tree by tree: no leak", "test", by_tree, rows, ringed=0 if whole else None, averaged=True
        )
        chart, axes = piles(leaky, honest, each="shuffle", ringed="this shuffle")
        average = (by_tree if whole else by_fruit).mean()
        lower = "lower" if by_tree.mean() < by_fruit.mean() else "no lower here"
        return Frame(
            tables | chart,
            readouts | {"average": percent(average, "Average")},
            f"The dots show many shuffles. Without the leak, the average is {lower}. "
            "That is the honest score for new trees.",
            {
                "map": in_words,
                "piles": f"Over {SHUFFLES} shuffles, accuracy averages {by_fruit.mean():.0%} fruit by fruit "
                f"and {by_tree.mean():.0%} tree by tree.",
            },
            axes,
        )
