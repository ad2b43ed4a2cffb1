"""What a page's examples take for granted. `PAGE.py` runs before the examples of `docs/PAGE.md`."""

import numpy as np
import pandas as pd


def visits():
    """Five visits of each of 40 patients."""
    rng = np.random.default_rng(0)
    patient = np.repeat(np.arange(40), 5)
    dose, weight = rng.uniform(1, 9, 200).round(1), rng.normal(70, 10, 40).round(1)[patient]
    score = (dose + rng.normal(0, 2, 40)[patient] + rng.normal(0, 1, 200)).round(2)
    return pd.DataFrame(
        {"patient": [f"p{n}" for n in patient], "dose": dose, "weight": weight, "score": score}
    )
