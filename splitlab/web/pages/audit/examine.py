"""The worker's second job: the audit, and an honest split."""

from contextlib import suppress
from dataclasses import asdict, replace

import pandas as pd

from splitlab.auditing import Audit, Finding, audit
from splitlab.auditing.api import questions_before_splitting
from splitlab.auditing.report import report_body, report_html
from splitlab.auditing.result import before_splitting
from splitlab.errors import InputError
from splitlab.phrases import quoted_list
from splitlab.splitting.planning import plan_split
from splitlab.splitting.split_file import split_file_text
from splitlab.splitting.summary import summarise
from splitlab.splitting.unassigned_roles import ROLE_OF, unassigned
from splitlab.tables.roles import COLUMN_ROLES, Roles
from splitlab.tables.table import prepare
from splitlab.web.pages.audit.inputs import Files, Plain, Progress, table_and_roles
from splitlab.web.pages.audit.wording import on_the_page

CLAIMS = {
    kind: claim
    for kinds, claim in (
        (("group_overlap", "likely_group"), "The model need not work for a new {}"),
        (("future", "likely_time"), "The model need not work for the future"),
        (("spatial",), "The model need not work for new regions"),
        (("target_leak", "missingness", "dominant_column"), "I will know {} when the prediction is made"),
        (("copies",), "The same rows will come again when the model is in use"),
        (("oversampling",), "Every row is real: none was made up"),
    )
    for kind in kinds
}


def examine(request: Plain, uploads: Files, progress: Progress) -> Plain:
    progress(0, "Reading the table")
    df, given = table_and_roles(request, uploads)
    result = audit(
        df,
        **given,
        tried=request.get("tried"),
        gain=request.get("gain"),
        progress=lambda share, label: progress(0.05 + 0.85 * share, label) if share < 1 else None,
    )
    progress(0.9, "Planning an honest split")
    name, old_split = df.attrs["name"], (given["split"],) if given["split"] else ()
    roles = Roles(
        **{role: given[role] for role in COLUMN_ROLES if role != "split"}, drop=given["drop"] + old_split
    )
    return {
        "body": report_body(result, name=name, wording=on_the_page),
        "report": report_html(result, name=name, wording=on_the_page),
        "disputable": [
            {"claim": _claim(each), "title": each.title, "allow": each.allow, "overruled": each.overruled}
            for each in result.findings
            if each.allow
        ],
        "plan": _plan(df, roles, request, result),
    }


def _claim(finding: Finding) -> str:
    """What ticking it says. Its title may be a question, to which a tick would seem to answer yes."""
    return CLAIMS.get(finding.kind, "This does not apply to my data").format(quoted_list(finding.columns))


def _plan(df: pd.DataFrame, roles: Roles, request: Plain, result: Audit) -> Plain:
    allow = request.get("allow", ())
    try:
        table = prepare(df, roles, task=request.get("task"))
        plan = plan_split(
            table, gap=request.get("gap"), validation=0 if request.get("two_sides") else 0.2, allow=allow
        )
    except InputError as error:
        return {"problem": on_the_page(str(error))}
    warnings = before_splitting(result.findings)
    # The visitor's own split may have hidden what a new one would get wrong.
    if request.get("with_test") or request.get("with_test_sheet") or request["roles"].get("split"):
        warnings = ()
        with suppress(InputError):
            warnings = questions_before_splitting(df, roles)
    if found := unassigned(table, plan, warnings, allow):
        worded = ({"question": each.question, "reason": on_the_page(each.reason)} for each in found)
        return {"doubts": [asdict(each) | words for each, words in zip(found, worded, strict=True)]}
    sides = [asdict(side) for side in summarise(table, plan)]
    ignored = [name for each in unassigned(table, plan, warnings, ()) if each.role for name in each.columns]
    ignored += [
        name for each in result.findings if each.overruled and each.kind in ROLE_OF for name in each.columns
    ]
    plan = replace(plan, waived=(*plan.waived, *ignored))
    return {"sides": sides, "notes": list(plan.notes), "file": split_file_text(table, plan)}
