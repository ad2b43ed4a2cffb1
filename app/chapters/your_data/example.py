"""The real table that the chapter opens on."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from splitlab.exploring.dataset import Dataset

FILE, YEARS = "countries.csv", 7
CREDIT = "Data: Gapminder.org, CC BY 2.0."


def countries() -> "Dataset":
    from bokeh_sampledata import package_csv

    from splitlab.exploring.opening import open_dataset
    from splitlab.tables.reading import read_table

    rows = package_csv("gapminder.csv.gz").dropna()
    rows = rows[rows["year"] > rows["year"].max() - YEARS]
    regions = package_csv("gapminder_regions.csv").set_index("Country")["Group"]
    rows.insert(1, "region", rows["country"].map(regions))
    text = rows.to_csv(index=False)
    # The question here is about new countries, so the years may mix.
    table = read_table(text.encode(), name=FILE)
    data = open_dataset(table, credit=CREDIT, target="life_expectancy", group="country", allow=["year"])
    data.public_file = text
    data.description = "Each row is one country in one year, with its life expectancy in years."
    return data
