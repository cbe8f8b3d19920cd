"""A caller's own `chat` function in the place of a server, and what tells its cached replies from another's."""

import dis
import json
import re
import uuid
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from types import CodeType, FunctionType

from curator.model.errors import ChunkError, CuratorError, ModelAccessError
from curator.model.protocols import Message
from curator.model.value import digest

from .failures import redact
from .reply import Reply

Chat = Callable[[list[Message]], str]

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


class Function:
    refused: frozenset[str] = frozenset()

    def __init__(self, chat: Chat) -> None:
        self._chat = chat

    def in_use(self) -> AbstractContextManager[None]:
        return nullcontext()

    def complete(self, messages: list[Message], reply_schema: object = None) -> Reply:
        try:
            text = self._chat(messages) or ""
        except CuratorError:
            raise
        except Exception as error:
            message = f"The chat function raised {type(error).__name__}: {redact(str(error), None)}"
            # The errors of the common client libraries carry the HTTP status under this name.
            if getattr(error, "status_code", None) in (401, 403):
                raise ModelAccessError(message) from error
            raise ChunkError("CALL_FAILED", message) from error
        if not isinstance(text, str):
            raise ModelAccessError(f"The chat function must return the reply's text, not a {type(text).__name__}.")
        return Reply(text)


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
