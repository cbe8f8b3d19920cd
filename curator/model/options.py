"""What extraction accepts, and how it treats a chunk that it cannot read."""

from functools import cached_property

from pydantic import Field

from .value import Value, digest


class Options(Value):
    chunk_size: int = Field(1200, ge=50)
    overlap: int = Field(200, ge=0)
    context_size: int = Field(200, ge=0)

    min_confidence: float = Field(0.5, ge=0, le=1)
    require_evidence: bool = True
    include_inferred: bool = False
    include_opinions: bool = False

    max_entities: int = Field(200, ge=1)
    max_relations: int = Field(400, ge=1)
    max_reply_size: int = Field(200_000, ge=1)
    """The three limits are for one chunk; the last counts characters."""

    keep_going: bool = False
    """Read the other chunks after one has failed."""
    allow_errors: bool = False
    """Make and execute a plan although the result has errors."""
    partial_withdraws: bool = False
    """Let a result with errors withdraw the claims that it did not find again."""

    @cached_property
    def fingerprint(self) -> str:
        # The switches cannot change a complete result, so turning one on must not make every document outdated.
        return digest(self.model_dump_json(exclude={"keep_going", "allow_errors", "partial_withdraws"}))
