"""The rule for a chapter's default seeds. `python -m tests.chapters.typical SLUG` applies it.

Draw n sets both seeds to n. The default is the first draw on which every headline number lies in the
middle half of its values over draws 0 to 199. `claims/SLUG.yaml` names the headlines. The tool records what
it found beside that file, because 200 draws of every step take too long for each run of the tests.
"""

import json
import sys
from functools import cache
from itertools import count
from pathlib import Path

import numpy as np
import yaml

from splitlab.course.loading import scenario_of

CLAIMS = Path(__file__).with_name("claims")
DRAWS = 200
SEEDS = ("seed", "data_seed")


@cache
def claims_of(slug):
    return yaml.safe_load((CLAIMS / f"{slug}.yaml").read_text(encoding="utf-8"))


def middle_half(measure, draws=DRAWS):
    """The lower and upper quartile of each number that `measure(draw)` gives. Both are values that occur."""
    numbers = np.array([measure(draw) for draw in range(draws)], dtype=float)
    return [
        np.nanquantile(numbers, share, axis=0, method=way).tolist()
        for share, way in ((0.25, "lower"), (0.75, "higher"))
    ]


def is_within(numbers, quartiles):
    low, high = np.array(quartiles)
    numbers, slack = np.array(numbers, dtype=float), 1e-6 * np.abs(high)
    return bool(np.all((low - slack <= numbers) & (numbers <= high + slack)))


def first_typical(measures, quartiles):
    pairs = list(zip(measures, quartiles, strict=True))
    return next(draw for draw in count() if all(is_within(measure(draw), each) for measure, each in pairs))


def measures_of(slug):
    """For each headline, the function from a draw to its numbers."""

    def measure(headline):
        @cache
        def numbers(draw):
            seeds = dict.fromkeys(claims_of(slug).get("seeds", SEEDS), draw)
            values = scenario_of(slug).frame_at(headline.get("knobs", {}) | seeds).values()
            return [eval(each, {}, values) for each in headline["numbers"]]

        return numbers

    return list(map(measure, claims_of(slug)["headlines"]))


def apply_rule(slug):
    measures, headlines = measures_of(slug), claims_of(slug)["headlines"]
    quartiles = [
        middle_half(one, each.get("draws", DRAWS)) for one, each in zip(measures, headlines, strict=True)
    ]
    draw = first_typical(measures, quartiles)
    return {"draw": draw, "numbers": [measure(draw) for measure in measures], "quartiles": quartiles}


def recorded(slug):
    return json.loads((CLAIMS / f"{slug}.json").read_bytes())


if __name__ == "__main__":
    for slug in sys.argv[1:]:
        found = apply_rule(slug)
        (CLAIMS / f"{slug}.json").write_text(json.dumps(found, default=float) + "\n", encoding="utf-8")
        print(
            slug,
            "defaults =",
            dict.fromkeys(claims_of(slug).get("seeds", SEEDS), found["draw"]),
            found["numbers"],
        )
