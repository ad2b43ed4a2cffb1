title: A helpful average
task: |
  Every scikit-learn call here is in the right order, so the leak is in another line. Keep a column for
  how often each town's customers leave, but get an honest score.
target: left
keeps: {work out a rate for each town: 'groupby\(|TargetEncoder\('}
hints:
  - A town has about three customers. Whose answers go into a test customer's `town_rate`?
  - Work out the rates from `train` alone, and `map` them onto both parts. A town that is new gets the overall rate.
shared: |
  import numpy as np
  import pandas as pd
  from sklearn.linear_model import LogisticRegression
  from sklearn.metrics import roc_auc_score
  from sklearn.model_selection import train_test_split

  rng = np.random.default_rng(0)
  customers = pd.DataFrame({"town": rng.integers(200, size=600), "calls": rng.poisson(2, 600)})
  customers["left"] = (rng.random(600) < 0.15 + 0.08 * customers.calls).astype(int)
starter: |
  customers["town_rate"] = customers.groupby("town")["left"].transform("mean")
  train, test = train_test_split(customers, random_state=0)

  columns = ["calls", "town_rate"]
  model = LogisticRegression().fit(train[columns], train["left"])
  print(f"AUC: {roc_auc_score(test['left'], model.predict_proba(test[columns])[:, 1]):.2f}")
solution: |
  train, test = train_test_split(customers, random_state=0)
  rates = train.groupby("town")["left"].mean()
  train = train.assign(town_rate=train.town.map(rates))
  test = test.assign(town_rate=test.town.map(rates).fillna(train["left"].mean()))

  columns = ["calls", "town_rate"]
  model = LogisticRegression().fit(train[columns], train["left"])
  print(f"AUC: {roc_auc_score(test['left'], model.predict_proba(test[columns])[:, 1]):.2f}")
