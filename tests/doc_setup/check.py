import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score

import splitlab  # noqa: F401
from tests.doc_setup import visits

df = visits().assign(ill=lambda table: table.pop("score") > 5)


def analysis(table):
    return cross_val_score(LogisticRegression(), table[["dose", "weight"]], table["ill"]).mean()


_rng = np.random.default_rng(0)
_customers = pd.DataFrame({"town": _rng.integers(200, size=600), "calls": _rng.poisson(2, 600)})
_customers["left"] = (_rng.random(600) < 0.3 + 0.1 * _customers["calls"]).astype(int)
_customers.to_csv("customers.csv", index=False)
