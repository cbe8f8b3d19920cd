"""What to send to a server, given what it has refused so far."""

import re
from collections.abc import Mapping, Set
from typing import Any

from curator.model.protocols import Message

FORMATS = frozenset({"json_schema", "json_object"})
SYSTEM_ROLE = "system role"

_RENAMED = {"max_tokens": "max_completion_tokens", "max_completion_tokens": "max_tokens"}
_ABOUT_FORMAT = r"(?i)response.?format|json.?(schema|object|mode)|structured.output|grammar|guided"
_ABOUT_ROLE = r"(?i)system (role|message)|role.{0,30}'system'|roles must alternate|only user and assistant roles"


def request(
    messages: list[Message], parameters: Mapping[str, Any], reply_schema: Mapping[str, Any] | None, refused: Set[str]
) -> dict[str, Any]:
    """A request's fields. Structured output steps down from a schema to any JSON, then to none."""
    fields: dict[str, Any] = {}
    if reply_schema and "json_schema" not in refused:
        fields["response_format"] = {"type": "json_schema", "json_schema": {"name": "facts", "schema": reply_schema}}
    elif reply_schema and "json_object" not in refused:
        fields["response_format"] = {"type": "json_object"}
    for name, value in parameters.items():
        name = _RENAMED.get(name, name) if name in refused else name
        if name not in refused:
            fields[name] = value
    if SYSTEM_ROLE in refused and _opens_with_system(messages):
        system, first, *rest = messages
        messages = [{**first, "content": f"{system['content']}\n\n{first['content']}"}, *rest]
    return {name: value for name, value in fields.items() if value is not None} | {"messages": messages}


def blamed(sent: Mapping[str, Any], complaint: str, parameters: Mapping[str, Any], refused: Set[str]) -> str | None:
    """Of what was sent and is not yet known to be refused, the part that a server's complaint names first."""
    patterns = {name: rf"(?<![A-Za-z_]){re.escape(name)}(?![A-Za-z_])" for name in sent.keys() - {"messages"}}
    if patterns.pop("response_format", None):
        is_callers = sent["response_format"] is parameters.get("response_format")
        patterns["response_format" if is_callers else sent["response_format"]["type"]] = _ABOUT_FORMAT
    if _opens_with_system(sent["messages"]):
        patterns[SYSTEM_ROLE] = _ABOUT_ROLE
    found = ((re.search(pattern, complaint), name) for name, pattern in patterns.items() if name not in refused)
    return min(((match.start(), name) for match, name in found if match), default=(0, None))[1]


def _opens_with_system(messages: list[Message]) -> bool:
    return len(messages) > 1 and messages[0]["role"] == "system"
