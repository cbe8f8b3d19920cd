"""Review tasks and the patches that change their plans."""

from datetime import datetime
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, ValidationError

from .decisions import DocumentDecision, Mention
from .display import Displayed
from .errors import PatchError, explain, suggest
from .plan import Plan, PlanKind
from .value import Properties, Value

TaskStatus = Literal["PENDING_REVIEW", "CHANGES_REQUESTED", "EXECUTING", "COMPLETED", "REJECTED", "FAILED", "ARCHIVED"]
OPEN: tuple[TaskStatus, ...] = ("PENDING_REVIEW", "CHANGES_REQUESTED")

# A position in the task's `entities` or `relations` at one version, or the key of any candidate, dropped ones too.
# No key is only digits, so "0" is a position too.
Reference = Annotated[int | str, Field(union_mode="left_to_right")]


class EntityEdit(Value):
    entity: Reference
    name: str | None = None
    type: str | None = None
    properties: Properties | None = None
    drop_aliases: tuple[str, ...] = ()
    bind: str | None = None
    """The id of the existing node that the entity is."""
    apart: bool = False
    """The entity is none of the existing nodes of its name."""


class RelationEdit(Value):
    relation: Reference
    type: str | None = None
    source: Reference | Mention | None = None
    target: Reference | Mention | None = None
    reverse: bool = False
    properties: Properties | None = None
    quote: str | None = None


class NewEntity(Mention):
    quote: str | None = None


class NewRelation(Value):
    source: Reference | Mention
    type: str
    target: Reference | Mention
    quote: str
    properties: Properties = {}


class Patch(Value):
    reject_entities: tuple[Reference, ...] = ()
    reject_relations: tuple[Reference, ...] = ()
    edit_entities: tuple[EntityEdit, ...] = ()
    edit_relations: tuple[RelationEdit, ...] = ()
    add_entities: tuple[NewEntity, ...] = ()
    add_relations: tuple[NewRelation, ...] = ()
    rescue: tuple[str, ...] = ()
    """Keys of candidates that a filter dropped."""
    keep: tuple[int, ...] = ()
    """Positions in the task's `withdrawn`."""
    undo: tuple[str, ...] = ()
    """Ids of decisions to take back, remembered ones too."""
    decisions: tuple[DocumentDecision, ...] = ()
    """Decisions saved from a task. They go by names and quotes, so they need no positions."""
    allow_errors: bool = False
    """Go on with what was read, although some of the document was not."""

    @classmethod
    def parse(cls, data: object, origin: str = "The patch") -> "Patch":
        for key in data.keys() - cls.model_fields.keys() if isinstance(data, dict) else ():
            hint = suggest(str(key), cls.model_fields) or f" Use one of: {', '.join(cls.model_fields)}."
            raise PatchError(f"{origin} has the unknown field {key!r}.{hint}")
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise PatchError(f"{origin} is not valid: {explain(error)}") from None


class TaskEvent(NamedTuple):
    version: int
    action: str
    status: TaskStatus
    by: str
    reason: str
    at: datetime


class TaskSummary(NamedTuple):
    """A line of the queue. It leaves out the plan, which can be large."""

    id: str
    document: str | None
    kind: PlanKind
    status: TaskStatus
    version: int
    summary: str
    doubts: int
    """Errors, conflicts, near matches, unsure facts and doubtful withdrawals."""
    updated_at: datetime


class Task(Value, Displayed):
    id: str
    status: TaskStatus
    version: int
    plan: Plan
    events: tuple[TaskEvent, ...] = ()
    """Who changed the task, when and why, oldest first."""

    @property
    def document(self) -> str | None:
        return self.plan.document

    def __repr__(self) -> str:
        return f"<Task {self.id} {self.status} v{self.version} {self.document}: {self.plan.summary}>"
