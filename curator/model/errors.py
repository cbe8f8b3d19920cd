"""The error tree. Every message names the cause and, where there is one, the next step.

CuratorError
    InputError          what the caller gave cannot be used
        SchemaError
        DocumentError
        PatchError
        NotFoundError
    ExtractionError     a document was not fully read
        ChunkError
        ModelAccessError
    RefusedError        a lifecycle rule forbids the change
        OutdatedError
        LateError
    StorageError        the workspace cannot be read or written
        LockError
        GraphError
"""

import difflib
from collections.abc import Iterable
from typing import TYPE_CHECKING

from pydantic import ValidationError

if TYPE_CHECKING:
    from .candidates import Usage


class CuratorError(Exception):
    """The root of every error that Curator raises on purpose."""


class InputError(CuratorError):
    """A file, setting or argument cannot be used."""


class SchemaError(InputError):
    """The schema is missing or not valid."""


class DocumentError(InputError):
    """A document cannot be read, or its text cannot be used."""


class PatchError(InputError):
    """A patch does not fit its plan. `field` names the property at fault, for a form to point at."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class NotFoundError(InputError):
    """No document, node, task, decision or operation has that name."""


class ExtractionError(CuratorError):
    """A document was not fully read."""


class ChunkError(ExtractionError):
    """An extractor could not read one chunk. `code` becomes the code of the issue."""

    def __init__(self, code: str, message: str, reply: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.reply = reply
        self.usage: Usage | None = None
        """What the failed attempt cost."""


class ModelAccessError(ExtractionError):
    """Every further call would fail too (a bad key, an unknown model, no server), so none is started."""


class RefusedError(CuratorError):
    """A lifecycle rule forbids the change. Nothing was written."""


class OutdatedError(RefusedError):
    """The plan or task was made on a state that has since moved on."""


class LateError(RefusedError):
    """A version with a later source time already waits in review."""


class StorageError(CuratorError):
    """The workspace cannot be read or written."""


class LockError(StorageError):
    """Another writer held the space for too long."""


class GraphError(StorageError):
    """The graph backend cannot be reached."""


def suggest(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the closest choice, or nothing."""
    folded = {choice.casefold(): choice for choice in choices}
    close = difflib.get_close_matches(word.casefold(), folded, n=1)
    return f" Did you mean {folded[close[0]]!r}?" if close else ""


def explain(error: ValidationError) -> str:
    """The faults that pydantic found, each with its place."""
    faults = []
    for fault in error.errors()[:5]:
        place = ".".join(str(part) for part in fault["loc"])
        message = fault["msg"].removeprefix("Value error, ")
        if fault["type"] == "extra_forbidden":
            message = "this field is not known; check its spelling"
        faults.append(f"{place}: {message}" if place else message)
    return "; ".join(faults)
