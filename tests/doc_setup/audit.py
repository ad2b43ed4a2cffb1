from sklearn.datasets import make_classification
from sklearn.model_selection import train_test_split

from tests.doc_setup import visits

visits().to_csv("visits.csv", index=False)
df = visits().assign(side=["train", "train", "train", "train", "test"] * 40)
X_train, X_test, y_train, y_test = train_test_split(
    *make_classification(200, 5, weights=[0.8], random_state=0), random_state=0
)
