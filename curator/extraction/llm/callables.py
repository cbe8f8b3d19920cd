"""Tells one `chat` function from another, so that neither is served the other's cached replies."""

import dis
import json
import re
import uuid
from types import CodeType, FunctionType

from curator.model.value import digest

_PLAIN = (str, bytes, int, float, bool, type(None))
_PURE_BUILTINS = {
    "all",
    "any",
    "dict",
    "enumerate",
    "int",
    "len",
    "list",
    "max",
    "min",
    "range",
    "sorted",
    "str",
    "zip",
}


def identify(chat: object) -> str:
    """The same text in every process for a function whose code and constants decide its replies.

    Any other callable depends on state that cannot be seen, such as a client object, and gets a text used only once.
    """
    try:
        return digest(_describe(chat))
    except (LookupError, ValueError, RecursionError):
        return uuid.uuid4().hex


def _describe(value: object) -> str:
    if type(value) in _PLAIN:
        return repr(value)
    if value is json or value is re:
        return value.__name__
    if isinstance(value, tuple):
        return f"({','.join(map(_describe, value))})"
    if isinstance(value, CodeType):
        return _describe((value.co_code, value.co_names, value.co_consts))
    if isinstance(value, FunctionType) and not value.__dict__:
        scope = {name: name for name in _PURE_BUILTINS} | value.__globals__
        used = tuple(scope[name] for name in _globals(value.__code__))
        cells = tuple(cell.cell_contents for cell in value.__closure__ or ())
        return _describe((value.__code__, used, cells, value.__defaults__, tuple((value.__kwdefaults__ or {}).items())))
    raise ValueError


def _globals(code: CodeType) -> list[str]:
    steps = list(dis.get_instructions(code))
    if any(step.opname in ("IMPORT_NAME", "STORE_GLOBAL", "STORE_DEREF") for step in steps):
        raise ValueError
    inner = [name for constant in code.co_consts if isinstance(constant, CodeType) for name in _globals(constant)]
    return [step.argval for step in steps if step.opname == "LOAD_GLOBAL"] + inner
