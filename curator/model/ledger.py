"""What the ledger keeps: claims, revisions, the state of each document, and the registry's names.

A space counts its commits. A claim or decision is in force from the commit that `added` it until the one that
`ended` it, which is all that the graph of any earlier moment needs.
"""

from datetime import datetime
from typing import Literal, NamedTuple

from pydantic import JsonValue

from .candidates import Assertion
from .decisions import Decision
from .document import Document, Section, StalePolicy
from .graph import EdgeKey, Mutation, Node
from .value import Properties

DocumentStatus = Literal["ACTIVE", "RETRACTED"]
# Found again by a newer revision, withdrawn under one of the stale policies, or retracted with its document.
Ending = Literal["replaced", "keep", "delete", "retracted"]


class Claim(NamedTuple):
    """What one revision says about one entity or relation, at one place in its text."""

    added: int
    number: int
    fact: str
    """The same in every revision that states this fact in these words; never the same in two spaces."""
    subject: str
    """The id of the node or edge, before merges and splits."""
    document: str
    revision: int
    type: str
    source: str
    target: str | None
    """For an entity, `source` is its node and `target` is None."""
    rank: int
    name: str | None
    aliases: tuple[str, ...]
    properties: Properties
    quote: str | None
    start: int | None
    end: int | None
    """The quote's place in the revision's text."""
    chunk: str | None
    confidence: float
    assertion: Assertion
    source_time: float | None
    """The revision's stated source time, as a POSIX timestamp."""
    since: dict[str, int]
    """For the name and each property that the document already stated earlier: the commit where it first did."""
    decided: tuple[str, ...]
    identity: tuple[str, ...]
    """The properties that gave the rank."""
    ended: int | None = None
    ending: Ending | None = None

    @property
    def key(self) -> EdgeKey | None:
        return None if self.target is None else EdgeKey(self.source, self.type, self.target, self.rank)


class Name(NamedTuple):
    """One entry of the registry."""

    node: str
    key: str
    type: str
    primary: bool
    origin: str
    """The node that had the name before any merge. New claims go there, so that a merge can be undone."""
    state: Node | None = None
    """On the primary entry of a supported node: the node. A mention that adds nothing to it needs no other claim."""


class DocumentState(NamedTuple):
    id: str
    status: DocumentStatus
    revision: int
    title: str
    path: str | None
    content_hash: str | None
    fingerprint: str | None
    version: str | None
    schema_version: str | None
    gaps: tuple[str, ...]
    """The chunks and names that the revision could not read or place. Any gap makes it partial."""
    source_time: datetime | None
    """The greatest source time ever stated."""
    retracted_at: datetime | None
    committed_at: datetime | None = None


class Revision(NamedTuple):
    document: str
    number: int
    status: DocumentStatus
    commit: int
    operation: str
    text: str | None
    """None for a tombstone, and after a purge."""
    title: str
    metadata: dict[str, JsonValue]
    sections: tuple[Section, ...]
    content_hash: str | None
    schema_fingerprint: str | None
    model: str | None
    fingerprint: str | None
    version: str | None
    schema_version: str | None
    batch: str | None
    source_time: datetime | None
    stale: StalePolicy
    gaps: tuple[str, ...]
    replaced: tuple[EdgeKey, ...]
    """The edges that the document claimed before this revision and no longer does."""
    committed_at: datetime | None = None

    def to_document(self) -> Document:
        return Document(
            id=self.document, text=self.text or "", title=self.title, metadata=self.metadata, sections=self.sections
        )


class Entry(NamedTuple):
    """All that one operation writes. It is decided once, stored, and replayed by recovery."""

    operation: str
    commit: int
    state: DocumentState | None = None
    revision: Revision | None = None
    claims: tuple[Claim, ...] = ()
    ended: tuple[tuple[int, int, Ending], ...] = ()
    """The `added` and `number` of each claim that ends, and how."""
    decisions: tuple[Decision, ...] = ()
    revoked: tuple[str, ...] = ()
    renamed: tuple[str, ...] = ()
    """The nodes whose entries in the registry give way to `names`."""
    names: tuple[Name, ...] = ()
    mutation: Mutation = Mutation()
