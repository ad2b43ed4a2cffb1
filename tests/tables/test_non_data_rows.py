import numpy as np
import pandas as pd
import pytest

from splitlab.tables.reading import read_table

RNG = np.random.default_rng(0)
TABLE = pd.DataFrame(
    {
        "name": [f"n{n}" for n in range(40)],
        "age": RNG.integers(18, 90, 40),
        "size": RNG.normal(70, 9, 40).round(1),
    }
).assign(smokes=RNG.choice(["yes", "no"], 40))
NAMES, ROWS = TABLE.to_csv(index=False, lineterminator="\n").split("\n", 1)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (
            f"{NAMES}\nWho?,How old?,How tall?,Do you smoke?\n{{id1}},{{id2}},{{id3}},{{id4}}\n{ROWS}",
            "2 more rows",
        ),
        (f"Price,age,size,smokes\nTicker,AAPL,AAPL,AAPL\nname,,,\n{ROWS}", "2 more rows"),
        (f",age,size,smokes\n,max,mean,first\nname,,,\n{ROWS}", "of headings"),
        (f"{NAMES}\n{ROWS}\nColumn,Meaning\nage,in years\nsize,in inches\n", "3 rows of text below the data"),
    ],
)
def test_more_headings_and_a_legend_are_left_out_with_a_note(text, note):
    df = read_table(text.encode())
    assert df.to_dict("list") == TABLE.to_dict("list")
    assert note in " ".join(df.attrs["notes"])


@pytest.mark.parametrize(
    "text",
    [
        f"{NAMES}\nAnn,pending,pending,yes\n{ROWS}",
        f"{NAMES}\nAnn,unknown,61.5,never\n{ROWS}",
        f"{NAMES}\n{ROWS}Ann,pending,pending,never\n",
        f"{NAMES}\n{ROWS}\nAnn,unknown,61.5,never\n",
    ],
)
def test_a_row_of_data_with_words_for_numbers_stays(text):
    assert len(read_table(text.encode())) == 41
