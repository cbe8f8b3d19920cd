"""What people decided. Decisions are kept in the ledger, outlive versions, and can be revoked."""

import uuid
from typing import Literal

from pydantic import Field, JsonValue

from .graph import EdgeKey
from .value import Moment, Properties, Value, now


class _Decision(Value):
    id: str = Field(default_factory=lambda: uuid.uuid4().hex[:16])
    by: str = ""
    reason: str = ""
    made_at: Moment = Field(default_factory=now)


class Mention(Value):
    """An entity as a document names it. Review decisions use names, since the nodes may not exist yet."""

    type: str
    name: str
    aliases: tuple[str, ...] = ()
    properties: Properties = {}


class Fact(Value):
    source: Mention
    type: str
    target: Mention
    properties: Properties = {}

    def __str__(self) -> str:
        return f"{self.source.name} {self.type} {self.target.name}"


class Edit(Value):
    """The fields that a correction replaces."""

    name: str | None = None
    type: str | None = None
    properties: Properties | None = None
    drop_aliases: tuple[str, ...] = ()
    source: Mention | None = None
    target: Mention | None = None
    quote: str | None = None


class DocumentDecision(_Decision):
    """A reviewer's decision on one entity or fact of one document.

    reject   leave it out (an entity goes with its relations)
    edit     correct it
    bind     the entity is this existing node
    apart    the entity is a namesake of the existing nodes; execution records the node that it made
    rescue   take it although its confidence or assertion type would filter it out
    add      state it wherever the quote stands
    keep     like add; and where the quote is gone, the earlier claim stays in force
    accept   like add, while the paragraph around the quote is unchanged
    """

    kind: Literal["reject", "edit", "bind", "apart", "rescue", "add", "keep", "accept"]
    document: str
    entity: Mention | None = None
    fact: Fact | None = None
    quote: str | None = None
    paragraph: str | None = None
    """A digest of the paragraph."""
    confidence: float = 1.0
    edit: Edit | None = None
    node: str | None = None
    claim: str | None = None
    """The fact id of the claim to keep."""

    @property
    def turned_down(self) -> list[Mention]:
        """The entity that it rejects, or the ends of the fact that it rejects or corrects."""
        if self.fact and self.kind in ("reject", "edit"):
            return [self.fact.source, self.fact.target]
        return [self.entity] if self.entity and self.kind == "reject" else []

    def __str__(self) -> str:
        return f"{self.kind} {self.fact or (self.entity.name if self.entity else '')}"


class GraphDecision(_Decision):
    """A decision on the graph itself, whichever documents feed it.

    merge      `node` is the same as `other`, which lives on
    distinct   `node` and `other` are different for good
    split      what `documents` say about `node` is about the new node `other`
    rename     `node` is called `value`
    set        `property` of `node` or `edge` is `value`; None leaves it out
    overrule   `edge` is wrong, or lost a conflict; its claims are kept
    authority  `documents` rank at `value`, a number; the default is 0 and the higher wins
    remove     clear away the stale `edge` or the orphan `node`; a new claim brings it back
    """

    kind: Literal["merge", "distinct", "split", "rename", "set", "overrule", "authority", "remove"]
    node: str | None = None
    other: str | None = None
    edge: EdgeKey | None = None
    documents: tuple[str, ...] = ()
    property: str | None = None
    value: JsonValue = None
    label: str = ""
    """The decision in words, with the names of its time."""
    names: dict[str, str] = {}
    """What the two nodes of a merge were called when it was recorded."""
    added: int = 0
    """The commit that recorded it."""

    def __str__(self) -> str:
        return self.label or self.kind


Decision = DocumentDecision | GraphDecision
