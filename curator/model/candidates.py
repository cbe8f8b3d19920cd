"""What an extractor is given and what it finds: candidates that are not yet trusted.

Evidence and candidates are stored as JSON arrays, a third of the size of objects, so their fields' order is part of the
stored format. Being JSON, they are part of no cycle, so Python's collector need not look at them.
"""

import re
from typing import Literal, NamedTuple

from .document import Chunk, Document
from .errors import ChunkError
from .options import Options
from .record import Record, decoder, to_json
from .schema import Schema
from .value import Properties, Value

Assertion = Literal["EXPLICIT", "INFERRED", "OPINION"]

# Stands for an entity's name wherever property names are listed. No property can be called this.
NAME = ""


class Passage(NamedTuple):
    """One chunk to read, with all that may shape the reading."""

    chunk: Chunk
    document: Document
    schema: Schema
    options: Options


class Evidence(Record, frozen=True, kw_only=True, array_like=True, gc=False):
    """The source's own words. `start` and `end` count code points from the chunk's start, which is at `offset`."""

    document: str
    chunk: str
    quote: str
    start: int
    end: int
    offset: int = 0
    metadata: Properties = {}

    @property
    def span(self) -> tuple[int, int]:
        """The place in the document's text."""
        return self.offset + self.start, self.offset + self.end


class Candidate(Record, frozen=True, kw_only=True, array_like=True, gc=False):
    key: str = ""
    """An extractor numbers its entities within the chunk; the pipeline makes all keys unique in the document."""
    type: str
    properties: Properties = {}
    confidence: float = 1.0
    quote: str | None = None
    """The quote as the extractor gave it."""
    evidence: Evidence | None = None
    """Where the pipeline found the quote or name. What an extractor puts here is ignored."""
    vouched: bool = False
    """A person asked for this candidate, so confidence and assertion type do not filter it."""
    decided: tuple[str, ...] = ()
    """The properties, or NAME, whose values a person chose."""

    @property
    def unsure(self) -> bool:
        """Worth a second look in review, even where its confidence passes the filter."""
        return self.confidence < 0.7 and not self.vouched


class EntityCandidate(Candidate, frozen=True, kw_only=True):
    name: str
    aliases: tuple[str, ...] = ()
    in_context: bool = False
    """Named in the chunk's context and not in the chunk."""


class RelationCandidate(Candidate, frozen=True, kw_only=True):
    source: str
    target: str
    """The keys of two entity candidates."""
    assertion: Assertion = "EXPLICIT"


class Issue(Value):
    """WARNING: one candidate or alias was dropped. ERROR: a chunk was not fully read, or a name is ambiguous."""

    severity: Literal["WARNING", "ERROR"] = "WARNING"
    code: str
    message: str
    chunk: str | None = None
    candidate: str | None = None
    field: str | None = None
    """The property at fault."""
    nodes: tuple[str, ...] = ()
    """The existing nodes that the issue is about."""


class Usage(Record, frozen=True, kw_only=True):
    calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    seconds: float = 0.0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            calls=self.calls + other.calls,
            prompt_tokens=self.prompt_tokens + other.prompt_tokens,
            completion_tokens=self.completion_tokens + other.completion_tokens,
            seconds=self.seconds + other.seconds,
        )


class Candidates(Record, frozen=True, kw_only=True):
    """What an extractor found in one chunk."""

    entities: tuple[EntityCandidate, ...] = ()
    relations: tuple[RelationCandidate, ...] = ()
    issues: tuple[Issue, ...] = ()
    reply: str | None = None
    """The model's raw reply."""
    usage: Usage | None = None


def checked(found: object) -> Candidates:
    """What an extractor returned, as it would come back from the cache. Raises ChunkError if a type is wrong."""
    try:
        return decoder(Candidates)(to_json(found))
    except (TypeError, ValueError) as error:
        kinds = {"entities": EntityCandidate.__struct_fields__, "relations": RelationCandidate.__struct_fields__}
        place = r"\$\.(entities|relations)(\[\d+])\[(\d+)]"
        reason = re.sub(place, lambda at: f"{at[1]}{at[2]}.{kinds[at[1]][int(at[3])]}", str(error))
        raise ChunkError("EXTRACTOR_FAILED", f"The extractor gave no valid Candidates: {reason.rstrip('.')}.") from None
