"""JSON records, one to a line or in one list, as rows of text."""

import json
import re
from collections.abc import Iterator

from splitlab.errors import InputError
from splitlab.phrases import quote
from splitlab.tables.formats.header_row import Row

_REMARK = r"(?://|#|```)[^\n]*+"  # a comment, or the fence round text that was copied from a page
START = re.compile(rf'(?:\s|{_REMARK})*+(?:(\[\s*)?\{{\s*"|\[\s*\[\s*["\d-])')
_BETWEEN = re.compile(rf"(?:[\s,\[\]\ufeff]|{_REMARK})*+")


def record_rows(text: str) -> Iterator[Row]:
    """The keys, then each record's values. A key that a record lacks is an empty cell."""
    keys = list(dict.fromkeys(key for record in _records(text) for key in record))
    yield 0, keys
    for number, record in enumerate(_records(text), 1):
        yield number, [_cell_text(key, record.get(key)) for key in keys]


def _records(text: str) -> Iterator[dict[str, object]]:
    decoder, at = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str), 0
    while (between := _BETWEEN.match(text, at)) and between.end() < len(text):
        try:
            record, at = decoder.raw_decode(text, between.end())
        except (json.JSONDecodeError, RecursionError) as error:
            line = text.count("\n", 0, between.end()) + 1
            raise InputError(f"the JSON record on line {line} is broken or cut short.") from error
        if not isinstance(record, dict):
            raise InputError('its JSON is not records, such as {"age": 31, "y": 1} for each row.')
        yield record


def _cell_text(key: str, value: object) -> str:
    if isinstance(value, dict | list):
        raise InputError(
            f"its JSON key {quote(key)} holds lists or records, not single values. "
            'Save one flat record for each row, as to_json(orient="records") does.'
        )
    return "" if value is None else str(value)
