"""Whether a YAML file has the keys and kinds of value that `schema.yaml` gives it."""

from functools import cache
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator, ValidationError

from splitlab.course.source_files import YamlFile, instead_of

_KINDS = {
    "array": "a list",
    "boolean": "true or false",
    "integer": "a whole number",
    "null": "nothing",
    "number": "a number",
    "object": "lines of key: value",
    "string": "text",
}


@cache
def _forms() -> Any:
    return YamlFile(Path(__file__).with_name("schema.yaml")).data


def require_form(file: YamlFile, form: str) -> None:
    errors = list(Draft202012Validator(_forms()[form]).iter_errors(file.data))
    file.require_nothing_lost()
    if errors:
        # A misspelt key is also a missing one, and the spelling is the thing to mend.
        raise file.mistake_at(*_in_words(min(errors, key=lambda each: each.validator == "required")))


def _in_words(error: ValidationError) -> tuple[list[Any], str]:
    keys, found, rule = list(error.absolute_path), error.instance, error.validator_value
    if error.validator == "additionalProperties":
        allowed = error.schema["properties"]
        key = next(str(name) for name in found if name not in allowed)
        cut_at_comma = not key.isidentifier() and None in found.values()
        advice = "Put quotes round text that holds a comma." if cut_at_comma else instead_of(key, allowed)
        return [*keys, key], f"{key!r} means nothing here. {advice}"
    if error.validator == "required":
        return keys, f"this needs {next(name for name in rule if name not in found)}."
    if error.validator == "type":
        kinds = [rule] if isinstance(rule, str) else rule
        advice = " Put it in quotes." if kinds == ["string"] and found is not None else ""
        return keys, f"this should be {' or '.join(_KINDS[kind] for kind in kinds)}.{advice}"
    return keys, f"{error.message}."
