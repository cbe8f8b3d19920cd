"""Checks property values against their definitions, for extraction and for a reviewer's edits alike."""

import math
import re
from collections.abc import Mapping
from datetime import date
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from .errors import suggest
from .schema import Property
from .value import Properties

_DATE = re.compile(r"(\d{4})(?:[-/.年](\d{1,2})(?:[-/.月](\d{1,2})日?|月)?|年)?")
_GROUPED = re.compile(r"-?\d{1,3}(,\d{3})+(\.\d+)?")
_EXPECTED = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "date": "a date such as 2024, 2024-05 or 2024-05-31",
    "list": "a list of texts",
}


class Violation(NamedTuple):
    property: str
    code: str
    message: str


def conform(properties: Properties, definitions: Mapping[str, Property]) -> Properties | Violation:
    """The values in their declared types, or the first violation. An empty value counts as not stated."""
    values: Properties = {}
    for name, value in properties.items():
        if value is None or value == "" or value == []:
            continue
        if name not in definitions:
            return Violation(
                name, "UNKNOWN_PROPERTY", f"The schema has no property {name!r}.{suggest(name, definitions)}"
            )
        kind = definitions[name].type
        try:
            values[name] = _convert(value, kind)
        except (ValueError, OverflowError):
            return Violation(name, "BAD_PROPERTY", f"{name!r} must be {_EXPECTED[kind]}, not {value!r}.")
    for name, definition in definitions.items():
        if definition.required and name not in values:
            return Violation(name, "MISSING_PROPERTY", f"The required property {name!r} is missing.")
    return values


def _convert(value: Any, kind: str) -> Any:
    """Converts only where nothing is lost or guessed."""
    if kind == "list":
        return [_convert(item, "string") for item in (value if isinstance(value, list | tuple) else [value])]
    if kind == "boolean":
        return TypeAdapter(bool).validate_python(value)
    if isinstance(value, bool) or not isinstance(value, str | int | float | date):
        raise ValueError
    text = str(value).strip()
    if kind == "string":
        return text
    if kind == "date":
        if not (match := _DATE.fullmatch(text)):
            raise ValueError
        parts = [int(part) for part in match.groups() if part]
        return date(*[*parts, 1, 1][:3]).isoformat()[: 1 + 3 * len(parts)]
    text = text.replace(",", "") if _GROUPED.fullmatch(text) else text
    number = float(text)
    if not math.isfinite(number):
        raise ValueError
    if number.is_integer() and abs(number) < 2**63:
        return int(text) if text.lstrip("+-").isdigit() else int(number)
    if kind == "integer":
        raise ValueError
    return number
