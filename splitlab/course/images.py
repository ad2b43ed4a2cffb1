"""The image files that a lesson shows. A page carries them, so that it stays one file."""

import base64
import html
import re
from pathlib import Path
from urllib.parse import unquote

from markupsafe import Markup

from splitlab.course.folders import copies_of, package_name
from splitlab.errors import InputError

_KINDS = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp", ".svg": "svg+xml"}
_BESIDE = re.compile(r'<img src="(?!/|\w+:)([^"]*)"')  # not on a host, and not inside the lesson already


def _picture(slug: str, address: str) -> Path:
    name = unquote(html.unescape(address))
    if Path(name).suffix.lower() not in _KINDS:
        raise InputError(f"a picture's name ends in one of {', '.join(_KINDS)}, unlike {name!r}.")
    if not (found := copies_of(f"chapters/{package_name(slug)}/{name}")):
        raise InputError(f"there is no picture {name!r} beside this lesson.")
    return found[-1]


def with_pictures(page: str, slug: str) -> Markup:
    def carried(found: re.Match[str]) -> str:
        path = _picture(slug, found[1])
        content = base64.b64encode(path.read_bytes()).decode()
        return f'<img style="max-width:100%" src="data:image/{_KINDS[path.suffix.lower()]};base64,{content}"'

    return Markup(_BESIDE.sub(carried, page))
