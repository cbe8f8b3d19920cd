"""Documents, their chunks, and the request that brings one into a space."""

import bisect
import hashlib
import json
from datetime import datetime
from functools import cached_property
from typing import Literal, Self, TypedDict

from pydantic import JsonValue, ValidationError, model_validator

from .errors import DocumentError, InputError, explain
from .names import MAX_DOCUMENT_ID, MAX_ID
from .value import Moment, Value

StalePolicy = Literal["keep", "delete"]


class Section(Value):
    """From `start` to the next section the text is on this page, slide or sheet, or under this heading."""

    start: int
    label: str


class Chunk(Value):
    id: str
    text: str
    start: int = 0
    """Where the chunk begins in the document's text, in code points."""
    context: str = ""
    """The text just before the chunk. It helps with pronouns and is never evidence for a relation."""
    terms: dict[str, str] = {}
    """Terms that the document defines and this chunk uses, each with the name that it stands for."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Document(Value):
    id: str
    text: str
    title: str = ""
    metadata: dict[str, JsonValue] = {}
    """The caller's own fields. They travel with every piece of evidence."""
    sections: tuple[Section, ...] = ()
    chunks: tuple[Chunk, ...] = ()
    """Chunks that the caller has already cut. They replace the splitter."""
    path: str | None = None
    """The file that the text came from."""
    notes: tuple[str, ...] = ()
    """What the reader wants a person to know, such as which pages had no text."""
    unread: tuple[str, ...] = ()
    """The labels of the sections whose text could not be read. What an earlier version said there stays in force."""

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        if not self.id.strip() or len(self.id) > MAX_DOCUMENT_ID or "\0" in self.id:
            raise DocumentError(f"A document id must be 1 to {MAX_DOCUMENT_ID} characters, not {self.id[:60]!r}.")
        if not self.text.strip():
            raise DocumentError(f"{self.id} is blank. To withdraw a document, retract it.")
        try:
            f"{self.id}{self.text}{self.title}{self.path}{json.dumps(self.metadata, ensure_ascii=False)}".encode()
        except UnicodeEncodeError:
            raise DocumentError(
                f"{self.id!a} has broken Unicode in its text, path or fields. Save it as UTF-8."
            ) from None
        for chunk in self.chunks:
            if len(chunk.id) > MAX_ID:
                raise DocumentError(f"A chunk id of {self.id} is longer than {MAX_ID} characters.")
            if chunk.start < 0 or not self.text.startswith(chunk.text, chunk.start):
                raise DocumentError(f"Chunk {chunk.id!r} of {self.id} does not stand at {chunk.start} in its text.")
        if len({chunk.id for chunk in self.chunks}) < len(self.chunks):
            raise DocumentError(f"Two chunks of {self.id} have the same id.")
        return self

    @cached_property
    def content_hash(self) -> str:
        """The SHA-256 of the text as UTF-8, in hex."""
        return hashlib.sha256(self.text.encode()).hexdigest()


def place(sections: tuple[Section, ...], offset: int | None) -> str | None:
    """The page, slide, sheet or heading at an offset of the text."""
    index = 0 if offset is None else bisect.bisect_right(sections, offset, key=lambda section: section.start)
    return sections[index - 1].label if index else None


class Request(Value):
    """How one version of a document enters a space."""

    stale: StalePolicy = "keep"
    """What becomes of an edge whose last claim this version withdraws."""
    source_time: Moment | None = None
    """When the source says that this version was made. An older version than one already seen is skipped."""
    restore: bool = False
    """Bring back a retracted document, or a text that was rejected in review."""
    force: bool = False
    """Read the text again, past the cache, although nothing has changed."""
    content_hash: str | None = None
    """What the caller expects `Document.content_hash` to be."""
    version: str | None = None
    schema_version: str | None = None
    batch: str | None = None
    fingerprint: str | None = None
    """Anything else that shapes extraction. When it changes, the document is read again."""

    @classmethod
    def of(cls, fields: "RequestFields") -> "Request":
        try:
            "".join(map(str, fields.values())).encode()
            return cls.model_validate(fields)
        except UnicodeEncodeError:
            raise InputError("The request has broken Unicode. Check that your terminal uses UTF-8.") from None
        except ValidationError as error:
            raise InputError(f"The request is not valid: {explain(error)}") from None


class RequestFields(TypedDict, total=False):
    """A request as keyword arguments."""

    stale: StalePolicy
    source_time: datetime | str | None
    restore: bool
    force: bool
    content_hash: str | None
    version: str | None
    schema_version: str | None
    batch: str | None
    fingerprint: str | None
