"""A result that shows itself as its report."""

from splitlab.auditing.report import in_notebook, report_html
from splitlab.auditing.report.text import in_python_terms, report_text
from splitlab.auditing.result import Result


class Audit(Result):
    def __repr__(self) -> str:
        return report_text(self, wording=in_python_terms)

    def _repr_html_(self) -> str:
        return in_notebook(report_html(self, wording=in_python_terms))
