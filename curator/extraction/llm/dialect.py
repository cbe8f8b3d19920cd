"""What to send to a server, given what it has refused so far."""

import re
from collections.abc import Mapping, Set
from typing import Any

FORMATS = frozenset({"json_schema", "json_object"})

_RENAMED = {"max_tokens": "max_completion_tokens", "max_completion_tokens": "max_tokens"}
_ABOUT_FORMAT = re.compile(r"response.?format|json.?(schema|object|mode)|structured.output|grammar|guided", re.I)


def fields(parameters: Mapping[str, Any], reply_schema: Mapping[str, Any] | None, refused: Set[str]) -> dict[str, Any]:
    """The optional fields of a request. Structured output steps down from a schema to any JSON, then to none."""
    chosen: dict[str, Any] = {}
    if reply_schema and "json_schema" not in refused:
        chosen["response_format"] = {"type": "json_schema", "json_schema": {"name": "facts", "schema": reply_schema}}
    elif reply_schema and "json_object" not in refused:
        chosen["response_format"] = {"type": "json_object"}
    for name, value in parameters.items():
        name = _RENAMED.get(name, name) if name in refused else name
        if name not in refused:
            chosen[name] = value
    return {name: value for name, value in chosen.items() if value is not None}


def blamed(sent: Mapping[str, Any], complaint: str, parameters: Mapping[str, Any]) -> str | None:
    """The format or parameter, of those sent, that a server's complaint names first."""
    places = {}
    for name, value in sent.items():
        if name == "response_format":
            if found := _ABOUT_FORMAT.search(complaint):
                places[name if name in parameters else value["type"]] = found.start()
        elif found := re.search(rf"(?<![A-Za-z_]){re.escape(name)}(?![A-Za-z_])", complaint):
            places[name] = found.start()
    return min(places, key=places.__getitem__, default=None)
