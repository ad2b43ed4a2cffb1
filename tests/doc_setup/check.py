from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score

import splitlab  # noqa: F401
from tests.doc_setup import visits

df = visits().assign(ill=lambda table: table.pop("score") > 5)


def analysis(table):
    return cross_val_score(LogisticRegression(), table[["dose", "weight"]], table["ill"]).mean()
