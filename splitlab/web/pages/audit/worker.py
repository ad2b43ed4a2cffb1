"""What runs in the process that reads and audits one visitor's table, and then ends."""

import importlib
from collections.abc import Callable
from typing import Any

from splitlab.errors import InputError
from splitlab.web.pages.audit.wording import on_the_page
from splitlab.web.workers import report


def load(job: str) -> Callable[..., Any]:
    """Each job has a module of its name. They are heavy, so never in the server."""
    return getattr(importlib.import_module(f"{__package__}.{job}"), job)


def warm(job: str) -> None:
    load(job)  # not returned: unpickling it would import it in the server


def perform(request: dict[str, Any], uploads: list[tuple[str, bytes | bytearray]]) -> Any:
    files = [(name, bytes(data)) for name, data in uploads]
    try:
        return load(request["job"])(
            request, files, lambda share, label: report({"share": share, "label": label})
        )
    except InputError as error:
        raise InputError(on_the_page(str(error))) from None
