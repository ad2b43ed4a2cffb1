"""A result that shows itself as its report."""

from splitlab.auditing.report import in_notebook, report_html
from splitlab.auditing.report.text import in_python_terms, report_text
from splitlab.auditing.result import Result


class Audit(Result):
    """What `audit` returns. It prints as its report, and a notebook shows that with pictures.

    Parameters
    ----------
    headline, summary : str
        The report's first sentence, which holds the largest gap, and those after it. `verdict` joins them.
    given, honest, simple, baseline : Score
        The score as split, with the leaks repaired, of a simple rule and of a dummy. Each has a `value`, and
        the `low` and `high` ends of its 95% interval. `scores` gives plain numbers.
    findings : tuple of Finding
        The dearest first. `errors` are the demonstrated leaks among them.
    question : Finding or None
        The open question that costs more than all the repairs. While there is one, `honest` may be too good.
    checks : tuple of CheckOutcome
        What each check found, or why it did not run.
    notes : tuple of str
        What was assumed or left out.
    audited : Record
        The files, roles, model and metric.

    Examples
    --------
    >>> import pandas as pd
    >>> from splitlab import audit
    >>> df = pd.DataFrame({"patient": [n // 4 for n in range(40)], "y": [n // 4 % 2 for n in range(40)]})
    >>> result = audit(df, target="y", group="patient")
    >>> result.metric, len(result.errors), result.to_dict()["scores"]["baseline"]
    ('auc', 1, 0.5)
    """

    def __repr__(self) -> str:
        return report_text(self, wording=in_python_terms)

    def _repr_html_(self) -> str:
        return in_notebook(report_html(self, wording=in_python_terms))
