import numpy as np
import pandas as pd
import pytest
from sklearn import datasets

from splitlab.tables.columns import type_columns
from splitlab.tables.reading import read_table
from splitlab.tables.summary_rows import summary_rows

NUMBERS = ["units", "price"]


def sales(seed):
    rng = np.random.default_rng(seed)
    shop = np.sort(rng.integers(8, size=60))
    return pd.DataFrame(
        {
            "shop": [f"S{n}" for n in shop],
            "item": rng.choice(["tea", "jam"], 60),
            "units": rng.integers(1, 30, 60),
            "price": rng.lognormal(2, 0.5, 60).round(2),
        }
    )


def summary(df, how, columns=NUMBERS, **labels):
    return pd.DataFrame([{**df[columns].agg(how).round(2), **labels}])


def by_shop(df, how="sum", on_top=False, **options):
    blocks = [
        [rows, summary(rows, how, shop=f"{shop} Ergebnis", **options)] for shop, rows in df.groupby("shop")
    ]
    return [part for block in blocks for part in (block[::-1] if on_top else block)]


LAYOUTS = {
    "a lone sum": lambda df: [df, summary(df, "sum", ["price"])],
    "a lone average": lambda df: [df, summary(df, "mean", ["price"], shop="Moyenne")],
    "in any language": lambda df: [df, summary(df, "sum", shop="合計"), summary(df, "mean", shop="平均")],
    "with every cell filled": lambda df: [df, summary(df, "sum", shop="Razem", item="all")],
    "a label among the numbers": lambda df: [df, summary(df, "sum", ["price"], units="Итого")],
    "all the statistics": lambda df: [
        df,
        *(summary(df, how, shop=how) for how in ("count", "mean", "std", "min", "max")),
    ],
    "above the data": lambda df: [summary(df, "sum", shop="World"), df],
    "subtotals": by_shop,
    "subtotals of one column": lambda df: by_shop(df, columns=["units"]),
    "subtotals with every cell filled": lambda df: by_shop(df, item="all"),
    "subtotals of some shops": lambda df: (
        [part for at, part in enumerate(by_shop(df)) if at % 2 == 0 or at % 4 == 3] + [summary(df, "sum")]
    ),
    "averages by shop": lambda df: by_shop(df, "mean"),
    "subtotals and a total": lambda df: [
        *by_shop(df),
        summary(df, "sum", shop="Toplam"),
        summary(df, "mean"),
    ],
    "subtotals on top, as in a pivot table": lambda df: [
        *by_shop(df, on_top=True),
        summary(df, "sum", shop="Alles"),
    ],
    "two levels": lambda df: [
        part for _, rows in df.groupby(df.shop > "S3") for part in (*by_shop(rows), summary(rows, "sum"))
    ],
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("seed", range(3))
def test_summary_rows_are_left_out_and_noted(layout, seed):
    clean = sales(seed)
    saved = pd.concat(LAYOUTS[layout](clean))[list(clean)].to_csv(index=False)
    df = read_table(saved.encode())
    pd.testing.assert_frame_equal(df, type_columns(clean))
    assert "summary row" in df.attrs["notes"][-1]


@pytest.mark.sample("0")
@pytest.mark.parametrize("first", [0, 100, 200])
def test_rows_of_data_are_never_taken_for_summaries(first):
    """Small counts, gaps, copies and means put in gaps are what add up by chance."""
    for seed in range(first, first + 100):
        rng = np.random.default_rng(seed)
        shape = rng.integers(10, 80), rng.integers(1, 6)
        draws = [
            rng.poisson(1, shape),
            rng.integers(-1, 2, shape),
            rng.integers(1, 6, shape),
            rng.normal(size=shape).round(1),
        ]
        df = pd.DataFrame(draws[seed % 4]).mask(rng.random(shape) < rng.choice([0, 0.02, 0.3]))
        df = df.fillna(df.mean()) if seed % 5 == 0 else df
        df = df.iloc[df.index.repeat(2)] if seed % 7 == 0 else df
        assert summary_rows(df.assign(y=rng.integers(2, size=len(df)))) == [], seed


def test_real_tables_keep_every_row_and_their_header():
    for load in (datasets.load_iris, datasets.load_diabetes, datasets.load_digits, datasets.load_linnerud):
        df = load(as_frame=True).frame
        assert read_table(df.to_csv(index=False).encode()).shape == df.shape
