"""PyTorch, trained and scored by hand. It is too large to be a requirement, so these run only where it is."""

import pandas as pd
import pytest

from tests.checking.analyses import check_code

pytest.importorskip("torch")
pytestmark = pytest.mark.filterwarnings("ignore")
CODE = """\
import pandas as pd, torch
from sklearn.metrics import accuracy_score
from sklearn.model_selection import train_test_split
from torch import nn
from torch.nn import functional as F
from torch.utils.data import DataLoader, TensorDataset, random_split
df = pd.read_csv("customers.csv")
df["other"] = {column}
X, y = torch.tensor(df.assign(size=df.income / 3e4)[["size", "other"]].values).float(), torch.tensor(df.churn)
{split}
net = nn.Sequential(nn.Linear(2, {outputs}))
optimizer = torch.optim.Adam(net.parameters(), 0.3)
for epoch in range(6):
    for rows, labels in DataLoader({train}, 64, shuffle=True):
        optimizer.zero_grad()
        {loss}.backward()
        optimizer.step()
{score}
"""
RATE = 'df.groupby("city").churn.transform("mean")'
IN_BATCHES = """right = 0
with torch.no_grad():
    for rows, labels in DataLoader({}, 16, shuffle=True):
        right += (net(rows).argmax(1) == labels).sum().item()
score = right / len({})
open("score", "w").write(str(score))"""
USUAL = {
    "column": "df.id / 400",
    "split": "train, test = random_split(TensorDataset(X, y), [303, 97])",
    "outputs": 2,
    "train": "train",
    "loss": "nn.CrossEntropyLoss()(net(rows), labels)",
    "score": IN_BATCHES.format("test", "test"),
}
STYLES = {
    "loaders": {},
    "a copy is scored": {"score": "import copy; net = copy.deepcopy(net)\n" + USUAL["score"]},
    "a logit, row by row, with gradients left on": {
        "outputs": 1,
        "loss": "F.binary_cross_entropy_with_logits(net.forward(rows)[:, 0], labels.float())",
        "score": "score = sum(int((net(row) > 0) == label) for row, label in test) / 97\n"
        "open('score', 'w').write(str(score))",
    },
    "a loss by hand, and a metric of scikit-learn's": {
        "split": "a, b, c, d = train_test_split(X, y)\ntrain = TensorDataset(a, c)",
        "loss": "(-net(rows).log_softmax(1).gather(1, labels[:, None]).mean())",
        "score": "guess = torch.cat([net(rows).argmax(1) for rows in b.split(32)])\n"
        "open('score', 'w').write(str(accuracy_score(d, guess)))",
    },
}


def checked(folder, **changes):
    return check_code(folder, CODE.format(**USUAL | changes))


@pytest.mark.parametrize("style", STYLES)
def test_an_honest_network_passes_with_the_score_that_it_works_out(style, folder):
    check = checked(folder, **STYLES[style])
    assert (check.status, check.findings) == ("no leak found", []), check.verdict
    assert check.scores.reported == pytest.approx(float((folder / "score").read_text()))


@pytest.mark.parametrize("style", STYLES)
def test_a_column_made_from_the_labels_is_named_with_its_line_and_price(style, folder):
    check = checked(folder, **STYLES[style], column=RATE)
    assert [(each.columns, each.line) for each in check.errors] == [(("other",), 8)], check.verdict
    assert check.scores.honest < check.scores.reported - 0.03


@pytest.mark.parametrize(
    "changes", [{"train": "TensorDataset(X, y)"}, {"score": IN_BATCHES.format("train", "train")}]
)
def test_a_score_on_rows_that_it_was_trained_on(changes, folder):
    assert [each.kind for each in checked(folder, **changes).errors] == ["training-score"]


def test_a_network_is_followed_through_a_table_that_is_mostly_copies(folder):
    table = pd.read_csv(folder / "customers.csv")[:40]
    pd.concat([table] * 10).to_csv(folder / "customers.csv", index=False)
    code = CODE.format(**USUAL | STYLES["a loss by hand, and a metric of scikit-learn's"])
    check = check_code(folder, code, audit=True)
    assert [each.kind for each in check.errors] == ["copies"] and "all 100 held-out" in check.errors[
        0
    ].message
    assert check.scores.honest is None
