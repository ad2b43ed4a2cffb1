"""The lines that score, count what was scored, and say how sure the score is."""

from simulations.chooser.design import Design
from simulations.chooser.program.text import join

# A jackknife over related rows gives the number of independent rows that they are worth. Wilson's interval
# on that number stays inside 0 to 1, and Student's t widens it when there are few units.
_INTERVAL = '''\
# 4. Score.
def interval(truth, said, units):
    """About 95%, for the luck of the rows scored. Rows of one unit count for less."""
    parts, counted = pd.factorize(units)[0] % 40, {counted}
    if len(set(parts[counted])) < 2:
        return 0.0, 1.0  # one unit cannot show how units differ
    score, k = {metric}(truth, said), parts.max() + 1
    without = [{metric}(truth[parts != i], said[parts != i]) for i in range(k)]
    variance = (k - 1) * np.var(without)
    worth = score * (1 - score) / variance if variance > 1e-12 else len(set(units[counted]))
    w = stats.t.ppf(0.975, k - 1) ** 2 / np.clip(worth, 1, counted.sum())
    half = np.sqrt(w * score * (1 - score) + w**2 / 4)
    return (score + w / 2 - half) / (1 + w), (score + w / 2 + half) / (1 + w)

'''

_MODEL = '''\
def as_feature(column):
    """Numbers stay numbers, dates become days, and everything else becomes text."""
    if column.dtype.kind in "mM":
        return (column - column.min()) / pd.Timedelta(days=1)
    return column.astype(float) if column.dtype.kind in "biuf" else column.astype(object).map(str)


X = X.infer_objects().apply(as_feature).rename(columns=str)
is_number = (X.dtypes == float).to_numpy()
# These steps learn from the data, so they belong in the pipeline.
prepare = make_column_transformer(
    (make_pipeline(SimpleImputer(keep_empty_features=True), StandardScaler()), is_number),
    (OneHotEncoder(handle_unknown="ignore", max_categories=50), ~is_number),
)
# Compare models here. Write down every one that you try.
model = make_pipeline(prepare, LogisticRegression(max_iter=1000))
report("validation", model, folds)'''

_FINAL = """
# 5. For whoever holds the test set: run this line once, when every choice is made.
# report("test", model, [(develop, test)])"""


def lines(design: Design) -> str:
    metric, rare = f"{design.metric}_score", design.rare
    # Copies are related rows even where time alone decides the split.
    unit = design.unit or ("copies" if design.copies else None)
    units = {"blocks": "map blocks", "groups": "people", "copies": "originals"}.get(unit or "")
    predict = "predict_proba(X.iloc[held])[:, positive]" if rare else "predict(X.iloc[held])"
    return join(
        _INTERVAL.format(metric=metric, counted="truth == 1" if rare else "np.full(len(truth), True)"),
        "def report(name, model, pairs):",
        "    said = []" if rare else "    said, commonest = [], []",
        "    for train, held in pairs:",
        "        fitted = clone(model).fit(X.iloc[train], y[train])",
        f"        said.extend(fitted.{predict})",
        (not rare, "        commonest.extend([np.bincount(y[train]).argmax()] * len(held))"),
        "    rows, said = np.concatenate([held for _, held in pairs]), np.array(said)",
        f"    truth = y[rows]{' == positive' * rare}",
        f"    score = {metric}(truth, said)",
        f"    low, high = interval(truth, said, {f'{unit}[rows]' if unit else 'rows'})",
        (rare, "    baseline = truth.mean()  # what giving every row the same score gets"),
        (not rare, "    baseline = np.mean(truth == commonest)"),
        f'    print(f"{{name}}: {design.metric.replace("_", " ")} {{score:.3f}}, baseline {{baseline:.3f}}")',
        '    print(f"  95% interval: {low:.3f} to {high:.3f}")',
        (rare, '    print(f"  scored {len(rows)} of {len(y)} rows, {truth.sum()} of them positive")'),
        (not rare, '    print(f"  scored {len(rows)} of {len(y)} rows")'),
        (unit, f'    print(f"  from {{len(set({unit}[rows]))}} {units}")'),
        "    return score, (low, high), baseline",
        "\n",
        _MODEL,
        _FINAL,
    )
