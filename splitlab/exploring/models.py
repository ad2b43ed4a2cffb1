"""The models on offer. Each learns its encoding and its scaling from the training rows of its own fit."""

from dataclasses import dataclass

import numpy as np
from sklearn.metrics import pairwise_distances_argmin

from splitlab.auditing.metrics import Predictions
from splitlab.auditing.models.baselines import Linear
from splitlab.auditing.models.encoding import Encoder, standardised
from splitlab.auditing.models.forest import Forest
from splitlab.auditing.models.model import Fit, Hidden, Learner
from splitlab.tables.arrays import Ints


@dataclass
class NearestNeighbour:
    """Copies the answer of the most similar training row."""

    encoder: Encoder
    most_rows: int

    def fit(self, train: Ints, test: Ints, hidden: Hidden) -> Fit | None:
        known, unknown, owners = self.encoder.encode(train, test, hidden, linear=True)
        if not owners:
            return None
        known, unknown = standardised(known, unknown)
        copied = self.encoder.y[train][pairwise_distances_argmin(unknown, known)]
        return Fit(
            Predictions(copied, np.eye(self.encoder.classes)[copied] if self.encoder.classes else None)
        )


def learners(forest: Forest) -> dict[str, Learner]:
    encoder, most = forest.encoder, forest.most_rows
    return {
        "forest": Forest(encoder, trends=False),  # the same model on every split, as in the take-home program
        "linear": Linear(encoder, most),
        "memoriser": NearestNeighbour(encoder, most),
    }
