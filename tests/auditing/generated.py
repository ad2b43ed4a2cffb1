"""Seeded tables of many shapes, each clean or with one known leak. They calibrate the thresholds."""

import zlib
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from tests.auditing.tables import as_target, sides

CLEAN, LEAKY = {}, {}


@dataclass
class Example:
    df: pd.DataFrame
    options: dict = field(default_factory=dict)
    columns: tuple | None = None
    """Those that the finding must name, no more and no fewer."""


def clean(name):
    return lambda make: CLEAN.setdefault(name, make)


def leaky(name, kind, severity="error"):
    return lambda make: LEAKY.setdefault(name, (make, kind, severity))[0]


def generator(name, seed):
    return np.random.default_rng([zlib.crc32(name.encode()), seed])


def is_found(result, example, kind, severity):
    return any(
        (each.kind, each.severity) == (kind, severity)
        and set(example.columns or each.columns) == set(each.columns)
        for each in result.findings
    )


def features(rng, rows=None, width=None):
    """Correlated columns as people record them: whole, rounded or skewed, on scales of their own."""
    rows, width = rows or int(rng.choice([150, 300, 600, 1000])), width or int(rng.integers(5, 13))
    hidden = rng.normal(size=(rows, width)) + rng.uniform(0, 0.8) * rng.normal(size=(rows, 1))
    forms = (
        lambda x: x.round(3),
        lambda x: (50 + 12 * x).round(),
        lambda x: np.exp(5 + 0.6 * x).round(2),
        lambda x: (10 + 2 * x).round(1),
    )
    df = pd.DataFrame({f"x{n}": forms[rng.integers(4)](hidden[:, n]) for n in range(width)})
    signal = hidden @ (rng.normal(size=width) * (rng.random(width) < 0.7)) + 0.3 * hidden[:, 0]
    return df, signal / signal.std()


def ordinary(rng, task=None, **shape):
    df, signal = features(rng, **shape)
    df["kind"] = rng.choice(list("abcd"), len(df))
    df.loc[rng.random(len(df)) < 0.08, "x1"] = np.nan
    signal = signal + 0.4 * (df.kind == "a") + rng.normal(0, rng.uniform(0.4, 1.5), len(df))
    task = task or rng.choice(["binary", "multiclass", "numeric"])
    return df.assign(y=as_target((100 * np.exp(0.3 * signal)).round(2), task))


def rare(rng, width=None):
    df, signal = features(rng, int(rng.choice([300, 600, 1000])), width)
    risk = rng.choice([0, 1]) * signal + rng.normal(size=len(df))
    return df.assign(y=(risk > np.quantile(risk, rng.uniform(0.8, 0.94))).astype(int))


def on_a_scale(df):
    return df.drop(columns="y").rank(pct=True).mul(5).apply(np.ceil).assign(y=df.y)


def oversampled(rng, df, balanced=False):
    """As SMOTE does it, with columns of whole numbers cut back to whole numbers."""
    few = df[df.y == df.y.value_counts().idxmin()]
    points = few.drop(columns="y").to_numpy(float)
    wanted = max(30, int(max(balanced, rng.uniform(0.5, 1)) * df.y.value_counts().max()) - len(few))
    near = np.argsort(np.square(points[:, None] - points).sum(axis=2), axis=1)[:, 1:6]
    start = rng.integers(len(points), size=wanted)
    made = points[start] + rng.random((wanted, 1)) * (
        points[near[start, rng.integers(5, size=wanted)]] - points[start]
    )
    made = np.where((points % 1 == 0).all(axis=0), np.trunc(made), made)
    return pd.concat(
        [df, pd.DataFrame(made, columns=df.columns.drop("y")).assign(y=few.y.iloc[0])], ignore_index=True
    )


def daily(rng):
    """One series or several, which wander, cycle or rise, with a weather column. Split forward."""
    days, shops = (int(rng.choice([300, 700])), 1) if rng.random() < 0.6 else (150, 5)
    day, shop = np.divmod(np.arange(days * shops), shops)
    weather = np.sin(day / 20) + rng.normal(0, 0.5, len(day))
    walk = rng.normal(rng.choice([0, 0.3]), 1, (days, shops)).cumsum(axis=0).ravel() * rng.choice([0, 1])
    y = 100 + 10 * shop + walk + 3 * weather + rng.choice([0, 4]) * (day % 7 > 4) + rng.normal(0, 2, len(day))
    df = pd.DataFrame(
        {"date": pd.Timestamp("2022-01-03") + pd.to_timedelta(day, "D"), "weather": weather.round(2)}
    )
    df = df.assign(
        shop=np.array(list("ABCDE"))[shop], weekday=day % 7, y=y.round(2), side=sides(day >= 0.8 * days)
    )
    return df.assign(lag=df.groupby("shop").y.shift())


FORWARD = {"time": "date", "split": "side"}


def window(rng, df, shift):
    size, statistic = (
        int(rng.choice([2, 3, 5, 7, 14, 30, 45])),
        rng.choice(["mean", "mean", "sum", "max", "std", "ewm"]),
    )

    def over(y):
        y = y.shift(shift)
        return y.ewm(span=size).mean() if statistic == "ewm" else y.rolling(size).agg(str(statistic))

    return df.assign(recent=df.groupby("shop").y.transform(over).round(3)).dropna()


def visits(rng):
    people, each = int(rng.choice([30, 60, 100])), int(rng.choice([4, 8]))
    df, _ = features(rng, rows=people)
    person = np.repeat(np.arange(people), each)
    df = df.iloc[person].reset_index(drop=True)
    df += (df.std().to_numpy() * rng.normal(0, 0.3, df.shape)).round(3)
    signal = rng.normal(size=people)[person] + rng.normal(0, 0.2, len(df))
    return df.assign(patient=person, y=as_target(signal, rng.choice(["binary", "numeric"])))


def in_cities(rng):
    df = ordinary(rng, "numeric", rows=600)
    return df.assign(city=[f"c{n}" for n in rng.integers(rng.integers(40, 150), size=600)])


def places(rng):
    lat, lon = rng.uniform(35, 55, 600), rng.uniform(-10, 20, 600)
    signal = np.sin(lat / rng.uniform(1, 2)) * np.cos(lon / rng.uniform(1, 2)) + rng.normal(0, 0.2, 600)
    return pd.DataFrame({"lat": lat, "lon": lon, "noise": rng.normal(size=600), "y": signal})


def reviews(rng, rows=400):
    """Words of Zipf frequencies, of which some lean to one class."""
    words = np.array(["".join(letters) for letters in rng.choice(list("aeioubdgklmnprst"), (1500, 6))])
    y, lean = rng.random(rows) < 0.4, rng.normal(0, 0.5, 1500)
    odds = [np.exp(sign * lean) / np.arange(3, 1503) for sign in (-1, 1)]
    texts = [
        " ".join(rng.choice(words, rng.integers(10, 30), p=odds[each] / odds[each].sum())) for each in y * 1
    ]
    return pd.DataFrame({"review": texts, "length": [len(text) for text in texts], "y": y})


@clean("Independent rows")
def _(rng):
    return Example(ordinary(rng))


@clean("A rare class")
def _(rng):
    return Example(rare(rng))


@clean("Oversampled after the split")
def _(rng):
    df = rare(rng)
    held_out = df.groupby("y").cumcount() % 4 == 0
    return Example(oversampled(rng, df[~held_out]), {"test": df[held_out]})


@clean("Survey answers on a short scale")
def _(rng):
    df, signal = features(rng)
    answers = df.rank(pct=True).mul(rng.choice([2, 5, 7])).apply(np.ceil)
    return Example(answers.assign(y=as_target(signal + rng.normal(size=len(df)), "binary")))


@clean("Survey answers, with one class near the end of the scale")
def _(rng):
    df, _ = features(rng)
    y = np.arange(len(df)) % 2
    answers = df.rank(pct=True).mul(5).add(rng.choice([-1, 1]) * rng.uniform(0.5, 1.5) * y, axis=0)
    return Example(answers.apply(np.ceil).clip(1, 5).assign(y=y))


@clean("Survey answers, oversampled after the split and shuffled")
def _(rng):
    df = on_a_scale(rare(rng))
    held_out = df.groupby("y").cumcount() % 4 == 0
    train = oversampled(rng, df[~held_out], balanced=True).sample(frac=1, random_state=rng)
    return Example(train, {"test": df[held_out]})


@clean("Split by group")
def _(rng):
    df = visits(rng)
    return Example(df.assign(side=sides(df.patient % 4 == 0)), {"group": "patient", "split": "side"})


@clean("Split forward, with shifted windows")
def _(rng):
    return Example(window(rng, daily(rng), int(rng.choice([1, 1, 7]))), FORWARD)


@clean("Split by map block")
def _(rng):
    df = places(rng)
    held_out = (df.lat // 10 + 2 * (df.lon // 10)) % 4 == 0
    return Example(df.assign(side=sides(held_out)), {"lat": "lat", "lon": "lon", "split": "side"})


@clean("Equal features with targets of their own")
def _(rng):
    df, signal = features(rng)
    rows = rng.permutation([*range(len(df)), *rng.integers(len(df), size=len(df) // 8)])
    y = (signal[rows] + rng.normal(0, rng.uniform(0.3, 1), len(rows))).round(3)
    return Example(df.iloc[rows].assign(y=y))


@clean("Free text")
def _(rng):
    return Example(reviews(rng))


@clean("More columns than rows")
def _(rng):
    genes = pd.DataFrame(rng.lognormal(size=(60, 400)).round(3)).add_prefix("g")
    return Example(
        genes.assign(
            y=as_target(
                np.log(genes).iloc[:, :8].sum(axis=1) + rng.normal(size=60), rng.choice(["binary", "numeric"])
            )
        )
    )


@clean("Balanced by leaving rows out")
def _(rng):
    df = rare(rng)
    return Example(df.groupby("y").sample(df.y.sum(), random_state=rng))


@clean("Empty cells filled without the target")
def _(rng):
    df = ordinary(rng, "binary")
    df["x0"] = df.x0.mask(rng.random(len(df)) < 0.25)
    return Example(df.fillna(df[["x0", "x1"]].agg(str(rng.choice(["mean", "median"])))))


@clean("Sorted by the target")
def _(rng):
    return Example(ordinary(rng).sort_values("y"))


@clean("The target's mean by group, from the training rows")
def _(rng):
    df = in_cities(rng).assign(side=sides(np.arange(600) >= 450))
    usual = df[df.side == "train"].groupby("city").y.agg(str(rng.choice(["mean", "median"])))
    return Example(df.assign(usual=df.city.map(usual)), {"split": "side"})


@leaky("Oversampled, on a short scale", "oversampling")
def _(rng):
    return Example(oversampled(rng, on_a_scale(rare(rng))))


@leaky("Oversampled, on eight or more short scales, and shuffled", "oversampling")
def _(rng):
    df = on_a_scale(rare(rng, width=int(rng.integers(8, 21))))
    return Example(oversampled(rng, df, balanced=True).sample(frac=1, random_state=rng))


@leaky("Classes cut from a sum or ratio of columns", "dominant_column", "warning")
def _(rng):
    df = ordinary(rng)
    parts = pd.DataFrame(rng.normal(60, 10, (len(df), rng.integers(2, 8))).round()).add_prefix("part")
    score = parts.sum(axis=1)
    if rng.random() < 0.5:
        parts = parts[["part0", "part1"]]
        score = parts.part0 / parts.part1 ** rng.integers(1, 3)
    grade = pd.qcut(score, rng.integers(2, 5)).astype(str)
    return Example(df.assign(**parts, y=grade), columns=tuple(parts))


@leaky("Oversampled, mostly yes or no, and shuffled", "oversampling")
def _(rng):
    df = rare(rng)
    flags = df.iloc[:, 2:-1]
    df = df.assign(**(flags > flags.median()).astype(int), x0=df.x0 + rng.random(len(df)).round(2))
    return Example(oversampled(rng, df, balanced=True).sample(frac=1, random_state=rng))


@leaky("Empty cells filled with their class's mean or median", "missingness")
def _(rng):
    df = ordinary(rng, "binary")
    level = (100 + 15 * (df.y == "yes") + rng.normal(0, 25, len(df))).round().mask(rng.random(len(df)) < 0.3)
    filled = level.fillna(level.groupby(df.y).transform(str(rng.choice(["mean", "median"]))))
    return Example(df.assign(level=filled), columns=("level",))


@leaky("The target's own dummy columns", "target_leak")
def _(rng):
    df = ordinary(rng, "multiclass")
    flags = pd.get_dummies(df.y, drop_first=rng.random() < 0.5)
    return Example(df.join(flags), columns=tuple(flags))


@leaky("The target's change since the last row", "target_leak")
def _(rng):
    df = daily(rng).drop(columns="lag")
    change = df.groupby("shop").y.transform(str(rng.choice(["diff", "pct_change"])))
    return Example(df.assign(change=change.round(4)).dropna(), FORWARD, ("change",))


@leaky("A group replaced by its mean target", "target_leak")
def _(rng):
    df = in_cities(rng)
    return Example(df.assign(city=df.groupby("city").y.transform("mean").round(3)), columns=("city",))


@leaky("The target's median, or its mean over the other rows, by group", "target_leak")
def _(rng):
    df = in_cities(rng)
    y = df.groupby("city").y
    usual = (
        y.transform("median")
        if rng.random() < 0.5
        else (y.transform("sum") - df.y) / (y.transform("size") - 1)
    )
    return Example(df.assign(usual=usual), columns=("usual",))


@leaky("The target set against its group's mean", "target_leak")
def _(rng):
    df = ordinary(rng, "numeric")
    df["y"] = (df.y * df.kind.map({"a": 1, "b": 1.5, "c": 2, "d": 3})).round(2)
    usual, spread = (df.groupby("kind").y.transform(each) for each in ("mean", "std"))
    relative = (df.y - usual, df.y / usual, (df.y - usual) / spread)[rng.integers(3)]
    return Example(df.assign(relative=relative.round(3)), columns=("relative",))


@leaky("Coarse rows, resampled with their targets", "copies", "warning")
def _(rng):
    df, signal = features(rng, rows=300, width=4)
    df = on_a_scale(df.assign(y=(signal + rng.normal(size=300)).round(3)))
    return Example(df.sample(frac=2, replace=True, random_state=rng))


@leaky("A recording with no time column", "row_order", "warning")
def _(rng):
    signals = pd.DataFrame(rng.normal(size=(850, 6))).rolling(int(rng.integers(20, 50))).mean()[50:]
    return Example(signals.add_prefix("channel").assign(y=np.repeat(rng.permutation(20) % 2, 40)))


@leaky("A group with no column of its own", "likely_repeats", "warning")
def _(rng):
    df = visits(rng)
    df["height"] = rng.normal(170, 10, len(df)).round(1)[df.patient]
    return Example(df.drop(columns="patient").sample(frac=1, random_state=rng), columns=("height",))


@leaky("Oversampled by interpolation before the split", "oversampling")
def _(rng):
    return Example(oversampled(rng, rare(rng)))


@leaky("Oversampled by repeating rows before the split", "copies")
def _(rng):
    df = rare(rng)
    return Example(pd.concat([df, df[df.y == 1].sample(len(df) // 2, replace=True, random_state=rng)]))


@leaky("A window that includes today", "target_leak")
def _(rng):
    return Example(window(rng, daily(rng), 0), FORWARD, ("recent",))


@leaky("A ratio with the target, rounded or not", "target_leak")
def _(rng):
    df = ordinary(rng, "numeric")
    df["size"] = rng.integers(20, 200, len(df))
    df["y"] = (df.y * df["size"]).round(-1) * rng.lognormal(0, 0.05, len(df)) // 1
    df["unit"] = (df.y / df["size"]).round(rng.choice([0, 2, 16]))
    return Example(df.assign(y=rng.choice([np.log, np.log1p, np.abs])(df.y)), columns=("unit",))


@leaky("A total of the target and other columns", "target_leak")
def _(rng):
    df = ordinary(rng, "numeric")
    df["overall"] = (df.y + df[[f"x{n}" for n in range(2, rng.integers(3, 6))]].sum(axis=1)).round(3)
    return Example(df.sort_values("y") if rng.random() < 0.3 else df, columns=("overall",))


@leaky("A total whose other parts are absent", "dominant_column", "warning")
def _(rng):
    df = ordinary(rng, "numeric")
    return Example(df.assign(overall=(df.y + rng.gamma(2, 10, len(df))).round(2)), columns=("overall",))


@leaky("The target cut into bands", "target_leak")
def _(rng):
    df = ordinary(rng, "numeric")
    return Example(df.assign(band=pd.qcut(df.y, rng.integers(2, 7)).astype(str)), columns=("band",))


@leaky("The class under another name", "target_leak")
def _(rng):
    df = ordinary(rng, rng.choice(["binary", "multiclass"]))
    return Example(df.assign(status="was " + df.y), columns=("status",))


@leaky("A column that is empty for one class", "missingness")
def _(rng):
    df = ordinary(rng, "binary")
    return Example(
        df.assign(refund=np.where(df.y == "yes", rng.random(len(df)), np.nan)), columns=("refund",)
    )


@leaky("The target's mean by group, over all rows", "target_leak")
def _(rng):
    df = in_cities(rng)
    return Example(df.assign(usual=df.groupby("city").y.transform("mean")), columns=("usual",))


@leaky("A noisy column recorded after the outcome", "dominant_column", "warning")
def _(rng):
    df = ordinary(rng, "binary")
    return Example(
        df.assign(late=(df.y == "yes") + rng.normal(0, rng.uniform(0.25, 0.5), len(df))), columns=("late",)
    )


@leaky("Noisy parts of the target", "dominant_column", "warning")
def _(rng):
    df = ordinary(rng, "numeric", rows=600)
    parts = {f"part{n}": rng.gamma(4, 20, 600) for n in range(rng.integers(2, 4))}
    return Example(df.assign(**parts, y=sum(parts.values()) + rng.normal(0, 4, 600)), columns=tuple(parts))


@leaky("A word that gives the class away", "target_leak")
def _(rng):
    df = reviews(rng)
    return Example(df.assign(review=df.review + np.where(df.y, ". Refund issued", "")), columns=("review",))


@leaky("Texts repeated with a word changed", "copies")
def _(rng):
    df = reviews(rng)
    again = df.sample(80, random_state=rng)
    return Example(
        pd.concat([df, again.assign(review=again.review.str.replace(r"^\w+", "Well,", regex=True))])
    )


@leaky("Copies, exact or blurred", "copies")
def _(rng):
    df = ordinary(rng)
    again, numbers = df.sample(frac=0.25, random_state=rng), df.columns.drop(["kind", "y"])
    again[numbers] += (
        rng.choice([0, 0.01]) * df[numbers].std().to_numpy() * rng.normal(size=again[numbers].shape)
    )
    return Example(pd.concat([df, again]))


@leaky("A named group on both sides", "group_overlap")
def _(rng):
    return Example(visits(rng), {"group": "patient"})


@leaky("A group that was not named", "likely_group", "warning")
def _(rng):
    name = str(rng.choice(["patient", "k"]))
    return Example(visits(rng).rename(columns={"patient": name}), columns=(name,))


@leaky("A group in the prefix of a code", "likely_group", "warning")
def _(rng):
    df, form = visits(rng), rng.choice(["{}_{}", "S{:03}-v{}", "scans/p{}/{}.png"])
    codes = [form.format(*pair) for pair in zip(df.patient, df.groupby("patient").cumcount(), strict=True)]
    return Example(df.drop(columns="patient").assign(file=codes), columns=("file",))


@leaky("A named time, shuffled", "future")
def _(rng):
    return Example(daily(rng).drop(columns="side"), {"time": "date"})


@leaky("A time that was not named", "likely_time", "warning")
def _(rng):
    df = daily(rng).drop(columns=["side", "lag"])
    level = rng.normal(0, 2, df.date.nunique()).cumsum()[pd.factorize(df.date)[0]]
    return Example(df.assign(y=df.y + level), columns=("date",))


@leaky("Neighbours on the map", "spatial")
def _(rng):
    return Example(places(rng), {"lat": "lat", "lon": "lon"})


@leaky("An identifier handed out by class", "identifier")
def _(rng):
    df = ordinary(rng, "binary").sort_values("y")
    return Example(df.assign(case_id=np.arange(len(df))), columns=("case_id",))
