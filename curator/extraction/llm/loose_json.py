"""Finds the JSON objects in a model's reply. It mends slips of spelling, and never supplies a missing end."""

import json
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from curator.model.errors import ChunkError

_REASONING_START = re.compile(r"\s*(?:<(?:think|thinking|thought|reasoning)>|\[THINK])", re.IGNORECASE)
_REASONING_END = re.compile(r"</(?:think|thinking|thought|reasoning)>|\[/THINK]", re.IGNORECASE)
_OBJECT_START = re.compile(r"""\{\s*+(?:["'/]|\w++\s*+:|\Z)""")
# An open string or comment runs to the end of the reply, which keeps the scan linear.
_TOKEN = re.compile(
    r""" "(?:[^"\\]|\\.)*+"? | '(?:[^'\\]|\\.)*+'? | //[^\n]*+ | /\*.*?(?:\*/|\Z) | [\w.+-]++ | \S """,
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r'\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})|\\\'?|"')
_MENDED_ESCAPES = {"\\'": "'", "\\": "\\\\", '"': '\\"'}
_SPELLINGS = {"True": "true", "False": "false", "None": "null", "，": ",", "：": ":"}


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON keeps the last of two equal keys, which would silently drop a whole list."""
    fields = dict(pairs)
    if len(fields) < len(pairs) and any(isinstance(value, list) and value != fields[key] for key, value in pairs):
        raise ValueError
    return fields


def _number(text: str) -> float | str:
    """NaN and infinity stay text, which the validator refuses by name. As numbers they would be stored as null."""
    return number if math.isfinite(number := float(text)) else text


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=_number, parse_constant=_number, strict=False)


def objects(reply: str) -> list[Any]:
    """The outermost objects of a reply, past any reasoning, fences and prose. One that is broken is a ChunkError."""
    with suppress(ValueError, RecursionError):
        return [_DECODER.decode(reply)]
    try:
        return [_DECODER.decode(text) for text in _scan(without_reasoning(reply))]
    except EOFError:
        raise ChunkError("REPLY_CUT_OFF", "The model's reply breaks off before its end.", reply) from None
    except (ValueError, RecursionError):
        raise ChunkError("UNPARSABLE_REPLY", "The model's reply is not valid JSON. Try again.", reply) from None


def without_reasoning(reply: str) -> str:
    """What follows the reasoning block, if there is one. Raises ChunkError if that block never ends."""
    opened, end = _REASONING_START.match(reply), _REASONING_END.search(reply)
    if opened and not end:
        raise ChunkError("REPLY_CUT_OFF", "The model's reply breaks off while it is still reasoning.", reply)
    # Some chat templates open the block themselves, so only its end shows, at the end of a line.
    if end and (opened or reply[end.end() : end.end() + 1] in "\r\n{`"):
        return reply[end.end() :].lstrip()
    return reply


def _scan(text: str) -> Iterator[str]:
    position = 0
    while start := _OBJECT_START.search(text, position):
        mended, position = _mend(text, start.start())
        yield mended


def _mend(text: str, start: int) -> tuple[str, int]:
    """The object at `start` as strict JSON, and where it ends."""
    tokens: list[str] = []
    depth = 0
    for match in _TOKEN.finditer(text, start):
        token = _SPELLINGS.get(match[0], match[0])
        if token.startswith(("//", "/*")):
            continue
        if token[0] in "\"'":
            token = '"' + _ESCAPE.sub(lambda escape: _MENDED_ESCAPES.get(escape[0], escape[0]), token[1:-1]) + '"'
        elif token == ":" and tokens[-1].isidentifier():
            tokens[-1] = f'"{tokens[-1]}"'
        elif token in ("{", "["):
            depth += 1
            if token == "{" and tokens[-1:] == ["}"]:
                tokens.append(",")
        elif token in ("}", "]"):
            depth -= 1
            if tokens[-1] == ",":
                tokens.pop()
        tokens.append(token)
        if not depth:
            return " ".join(tokens), match.end()
    raise EOFError
