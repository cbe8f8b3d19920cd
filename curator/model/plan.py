"""Plans, and what comes of executing them."""

import uuid
from datetime import datetime
from typing import Literal, NamedTuple

from pydantic import Field

from .candidates import Issue
from .decisions import DocumentDecision, Fact, GraphDecision
from .display import Displayed
from .document import Request
from .errors import CuratorError
from .extraction import Extraction, errors
from .graph import Conflict, Diff, EdgeKey, Node
from .ledger import Claim
from .options import Options
from .value import Moment, Value, now

PlanKind = Literal["INGESTION", "RETRACTION", "UPKEEP", "NO_OP"]
Stage = Literal["PREPARED", "GRAPH_APPLIED", "STATE_COMMITTED", "COMPLETED", "FAILED", "ABANDONED"]
Outcome = Literal["ingested", "retracted", "applied", "unchanged", "in_review", "skipped", "failed"]


class NearMatch(NamedTuple):
    """An existing node that a new entity resembles. It is a suggestion only."""

    identity: str
    node: Node
    score: float


class Withdrawal(NamedTuple):
    """A relation claim that a plan would end without finding it again."""

    claim: Claim
    fact: Fact
    stands: bool
    """Its quote is still in the text, and no reviewer turned it down, so the new reading may have missed it."""


class Preview(Value):
    """What a plan would do if it ran now. Execution decides again."""

    idle: bool = False
    """Execution would write no revision; the plan's note says why."""
    diff: Diff = Diff()
    nodes: dict[str, str] = {}
    """The node that each identity would be."""
    edges: tuple[EdgeKey | None, ...] = ()
    """The edge that each statement would back; None where an end is ambiguous."""
    known: tuple[int, ...] = ()
    """The positions of the statements that the document already makes, with the same values."""
    withdrawn: tuple[Withdrawal, ...] = ()
    issues: tuple[Issue, ...] = ()
    conflicts: tuple[Conflict, ...] = ()
    near_matches: tuple[NearMatch, ...] = ()
    names: dict[str, str] = {}
    """The name of every node that the preview mentions."""


class Plan(Value, Displayed):
    """A change that is ready and not yet in effect. Its id becomes the id of its operation."""

    id: str = Field(default_factory=lambda: uuid.uuid4().hex)
    space: str
    kind: PlanKind
    document: str | None = None
    base: int = 0
    """The revision of the document that the plan was made on; 0 for a new one."""
    request: Request = Request()
    options: Options = Options()
    schema_fingerprint: str | None = None
    content_hash: str | None = None
    fingerprint: str | None = None
    """Covers all that shaped the extraction."""
    path: str | None = None
    extraction: Extraction | None = None
    decisions: tuple[DocumentDecision, ...] = ()
    """The reviewer's patch. Execution records these."""
    remembered: tuple[DocumentDecision, ...] = ()
    """The document's decisions that were in force at planning."""
    rulings: tuple[GraphDecision, ...] = ()
    revoked: tuple[str, ...] = ()
    """The ids of the decisions that execution ends."""
    reviewer: str | None = None
    """Who accepted the plan in review. Its claims are then remembered."""
    replay: bool = False
    """The plan brings back a stored reading, so its source time is old on purpose."""
    skip: bool = False
    """A NO_OP for a text that was rejected in review."""
    note: str = ""
    """What the plan is for, or why there is nothing to do."""
    preview: Preview | None = None
    made_at: Moment = Field(default_factory=now)

    @property
    def is_amendment(self) -> bool:
        """It corrects whatever the document's current revision says, and brings no text of its own."""
        return self.replay and self.request.force

    @property
    def has_new_text(self) -> bool:
        """Whether it can be read again. A correction or a revert brings back a stored reading on purpose."""
        return self.extraction is not None and not self.replay

    @property
    def diff(self) -> Diff:
        return self.preview.diff if self.preview else Diff()

    @property
    def issues(self) -> list[Issue]:
        return [*(self.extraction.issues if self.extraction else ()), *(self.preview.issues if self.preview else ())]

    @property
    def errors(self) -> list[Issue]:
        return errors(self.issues)

    @property
    def doubts(self) -> int:
        """How many things a reviewer should look at first."""
        preview = self.preview or Preview()
        known, relations = set(preview.known), self.extraction.relations if self.extraction else ()
        new = {edge for n, edge in enumerate(preview.edges) if n not in known}
        doubtful = [
            *(r for n, r in enumerate(relations) if r.unsure and n not in known),
            *self.errors,
            *(c for c in preview.conflicts if not self.extraction or any(edge.key in new for edge in c.edges)),
            *preview.near_matches,
            *(w for w in preview.withdrawn if w.stands),
        ]
        return len(doubtful)

    @property
    def in_force(self) -> list[DocumentDecision]:
        """The document's decisions as they will stand after execution, oldest first."""
        return [*(decision for decision in self.remembered if decision.id not in self.revoked), *self.decisions]

    @property
    def summary(self) -> str:
        """One plain sentence on what executing the plan would do."""
        return self.note if self.kind == "NO_OP" or (self.preview and self.preview.idle) else self.diff.summary

    def __repr__(self) -> str:
        return f"<Plan {self.kind} {self.document or self.note}: {self.summary}>"


class Result(NamedTuple):
    """What became of one document or plan."""

    document: str | None
    outcome: Outcome
    message: str
    task: str | None = None
    operation: str | None = None
    revision: int | None = None
    diff: Diff = Diff()
    surprises: tuple[str, ...] = ()
    """Where execution differed from the plan's preview."""
    issues: tuple[Issue, ...] = ()
    error: CuratorError | None = None

    @property
    def ok(self) -> bool:
        return self.outcome != "failed"

    @classmethod
    def failure(cls, document: str | None, error: CuratorError, operation: str | None = None) -> "Result":
        return cls(document, "failed", str(error), operation=operation, error=error)

    def __repr__(self) -> str:
        return f"<Result {self.document or 'upkeep'} {self.outcome}: {self.message}>"

    def _repr_html_(self) -> str:
        # A named tuple can have no other base, and mypy would take an assignment here for a field.
        return Displayed._repr_html_(self)  # type: ignore[arg-type]


class Operation(NamedTuple):
    """How far one execution has come. It says nothing on whether the document is still in force."""

    id: str
    kind: PlanKind
    document: str | None
    stage: Stage
    fingerprint: str
    summary: str
    error: str | None
    started_at: datetime
    updated_at: datetime
    commit: int | None = None
    committed_at: datetime | None = None


class Results(list[Result], Displayed):
    """One result for each document, in the order given. A failure raises nothing until you ask."""

    @property
    def ok(self) -> bool:
        return all(result.ok for result in self)

    def raise_for_failure(self) -> "Results":
        for result in self:
            if result.error:
                raise result.error
        return self
