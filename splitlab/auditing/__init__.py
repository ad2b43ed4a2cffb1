"""An audit of a table's split: what leaks, and what is the score without it?

from splitlab import audit
result = audit(df, target="total_UPDRS", group="subject#")
"""

from splitlab.auditing.api import audit, unnamed_roles
from splitlab.auditing.display import Audit
from splitlab.auditing.result import Finding

__all__ = ["Audit", "Finding", "audit", "unnamed_roles"]
