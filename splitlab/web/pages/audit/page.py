from functools import partial
from typing import TYPE_CHECKING, Any

from splitlab.static import STATIC
from splitlab.tables.limits import UPLOAD_LIMIT
from splitlab.web.pages import Page
from splitlab.web.pages.audit.examples import EXAMPLES
from splitlab.web.pages.audit.upload_session import UploadSession

if TYPE_CHECKING:
    from splitlab.web.server.wire import Wire
    from splitlab.web.site import Site

# Under scikit-learn's names. Listed here, since the server does not import the audit.
METRICS = {
    "classification": {
        "roc_auc": "AUC",
        "accuracy": "Accuracy",
        "balanced_accuracy": "Balanced accuracy",
        "f1": "F1",
        "f1_macro": "Macro F1",
        "average_precision": "Average precision",
        "neg_log_loss": "Log loss",
    },
    "regression": {"neg_mean_absolute_error": "MAE", "neg_root_mean_squared_error": "RMSE", "r2": "R²"},
}


def _context(site: "Site") -> dict[str, Any]:
    return {
        "examples": EXAMPLES,
        "metrics": METRICS,
        "report_css": site.assets.url(STATIC / "css" / "report.css"),
        "limit_mb": UPLOAD_LIMIT // 2**20,
        "config": {"uploadLimit": UPLOAD_LIMIT},
    }


def _connect(wire: "Wire") -> None:
    uploads = UploadSession(partial(wire.push, "progress"))
    for handler in (
        uploads.begin,
        uploads.chunk,
        uploads.expect,
        uploads.describe,
        uploads.examine,
        uploads.cancel,
        uploads.forget,
    ):
        wire.answer(handler.__name__, handler)
    wire.on_close(uploads.close)


PAGE = Page(exported=False, context=_context, connect=_connect)
