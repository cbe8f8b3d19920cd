"""The places where users plug in their own parts.

A part may have a `fingerprint` string. It joins the extraction fingerprint, so change it when the part's behaviour
changes. Without one, the part's class name stands in.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Protocol

from .candidates import Candidates, EntityCandidate, Passage, RelationCandidate
from .document import Chunk, Document
from .extraction import Identity, Statement
from .graph import Edge, Mutation, Node
from .options import Options
from .schema import Schema

Message = dict[str, str]


class Extractor(Protocol):
    """Finds candidates in one chunk. It raises ChunkError when it cannot, and ModelAccessError to stop the batch.

    Optional attributes: `name`, which revisions record; `concurrency`, the number of threads that may call it (1 by
    default); and `cached`, true if its results are worth keeping under its `fingerprint`.
    """

    def extract(self, passage: Passage) -> Candidates: ...


class PromptBuilder(Protocol):
    def build(self, passage: Passage) -> list[Message]: ...


class Parser(Protocol):
    def parse(self, reply: str, passage: Passage) -> Candidates: ...


class Splitter(Protocol):
    def split(self, document: Document, options: Options) -> Sequence[Chunk]: ...


class Validator(Protocol):
    def validate(self, candidates: Candidates, schema: Schema, options: Options) -> Candidates:
        """The valid candidates of a document, with an issue for each one that is left out."""


class Resolver(Protocol):
    def resolve(self, entities: Sequence[EntityCandidate]) -> Sequence[Identity]:
        """Groups one document's candidates into entities."""


class Registry(Protocol):
    """The names of a space's nodes, as a registry resolver sees them."""

    def find(self, type: str, name: str) -> Sequence[str]:
        """The nodes called `name`; if there are none, the nodes that have it as an alias."""


class RegistryResolver(Protocol):
    def match(self, identity: Identity, registry: Registry) -> Sequence[str]:
        """The existing nodes that the identity may be: none for a new entity, several if it is ambiguous."""


class IdGenerator(Protocol):
    def generate(self, type: str, name: str) -> str:
        """The id for a new node. If another node has it, a counter is added."""


class Mapper(Protocol):
    def map(
        self, relations: Sequence[RelationCandidate], identities: Mapping[str, Identity], schema: Schema
    ) -> Sequence[Statement]:
        """What the document claims. `identities` holds the identity of each entity candidate's key."""


class GraphBackend(Protocol):
    """Holds the projection of every space. It raises GraphError when it cannot be reached."""

    def apply(self, space: str, mutation: Mutation) -> None:
        """Writes durably. Recovery may apply the same mutation again, also after a part of it was written."""

    def nodes(self, space: str, ids: Collection[str] | None = None) -> Iterator[Node]: ...

    def edges(self, space: str, touching: Collection[str] | None = None) -> Iterator[Edge]:
        """All edges of any status, or those with an end among the given nodes."""

    def rivals(self, space: str, types: Collection[str]) -> Iterator[Edge]:
        """The supported edges of these types whose source has another supported edge of the same type."""

    def flagged(self, space: str) -> tuple[list[Node], list[Edge]]:
        """The orphan nodes and the stale edges, and the nodes and edges that have disputed properties."""

    def counts(self, space: str) -> dict[str, int]:
        """The number of `nodes`, and of edges under each status that has any."""

    def hubs(self, space: str, limit: int) -> list[tuple[str, int]]:
        """The ids of the nodes with the most supported edges, each with that number, highest first."""

    def close(self) -> None: ...


def fingerprint_of(part: object) -> str:
    return str(getattr(part, "fingerprint", type(part).__qualname__))


def pending_download(extractor: object) -> str | None:
    """What an extractor would download before its first chunk, in a sentence for the user."""
    notice: str | None = getattr(extractor, "pending_download", lambda: None)()
    return notice
