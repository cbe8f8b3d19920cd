"""Every table. A change here needs a migration, and a test fails until it has one.

After `space`, a table's columns stand in the order of the fields of the value that it holds, so that rows go in and
out as plain tuples.
"""

from datetime import datetime
from types import NoneType
from typing import Any

from sqlalchemy import BigInteger, Column, Double, Index, MetaData, Table
from sqlalchemy.types import TypeEngine
from sqlmodel import Field, SQLModel

from curator.model.document import Section
from curator.model.graph import EdgeKey, Node
from curator.model.names import MAX_DOCUMENT_ID, MAX_ID, MAX_NAME, MAX_SPACE, MAX_TYPE

from .columns import Key, LongText, Packed, Time

METADATA = MetaData()

# Narrow rows live in the primary key's own tree, which saves SQLite an index.
_CLUSTERED = {"sqlite_with_rowid": False}
_WORD, _HASH = Key(16), Key(64)
_SPACE, _ID, _TYPE, _DOCUMENT = Key(MAX_SPACE), Key(MAX_ID), Key(MAX_TYPE), Key(MAX_DOCUMENT_ID)
_TEXT, _TIME, _TUPLE, _DICT = LongText(), Time(), Packed(tuple[str, ...], tuple), Packed(dict, dict)


def _key(kind: TypeEngine[Any]) -> Any:
    return Field(sa_column=Column(kind, primary_key=True, autoincrement=False))


def _required(kind: TypeEngine[Any]) -> Any:
    return Field(sa_column=Column(kind, nullable=False))


def _optional(kind: TypeEngine[Any]) -> Any:
    return Field(sa_column=Column(kind))


class _Row(SQLModel):
    # Kept apart from SQLModel's shared metadata, which belongs to the program that imports Curator.
    metadata = METADATA
    model_config = {"defer_build": True}


class SpaceRow(_Row, table=True):
    __tablename__ = "curator_space"
    space: str = _key(_SPACE)
    head: int = _required(BigInteger())
    committed_at: datetime | None = _optional(_TIME)


class SchemaRow(_Row, table=True):
    __tablename__ = "curator_schema"
    space: str = _key(_SPACE)
    number: int = _key(BigInteger())
    fingerprint: str = _required(_HASH)
    body: str = _required(_TEXT)
    set_at: datetime = _required(_TIME)


class DocumentRow(_Row, table=True):
    __tablename__ = "curator_document"
    __table_args__ = (Index("ix_document_path", "space", "path_key"), _CLUSTERED)
    space: str = _key(_SPACE)
    id: str = _key(_DOCUMENT)
    status: str = _required(_WORD)
    revision: int
    title: str = _required(_TEXT)
    path: str | None = _optional(_TEXT)
    content_hash: str | None = _optional(_HASH)
    fingerprint: str | None = _optional(_HASH)
    version: str | None = _optional(_TEXT)
    schema_version: str | None = _optional(_TEXT)
    gaps: Any = _optional(_TUPLE)
    source_time: datetime | None = _optional(_TIME)
    retracted_at: datetime | None = _optional(_TIME)
    committed_at: datetime = _required(_TIME)
    path_key: str | None = _optional(_HASH)


class RevisionRow(_Row, table=True):
    __tablename__ = "curator_revision"
    space: str = _key(_SPACE)
    document: str = _key(_DOCUMENT)
    number: int = _key(BigInteger())
    status: str = _required(_WORD)
    commit: int = _required(BigInteger())
    operation: str = _required(_ID)
    text: str | None = _optional(_TEXT)
    title: str = _required(_TEXT)
    meta: Any = _optional(_DICT)
    sections: Any = _optional(Packed(tuple[Section, ...], tuple))
    content_hash: str | None = _optional(_HASH)
    schema_fingerprint: str | None = _optional(_HASH)
    model: str | None = _optional(_TEXT)
    fingerprint: str | None = _optional(_HASH)
    version: str | None = _optional(_TEXT)
    schema_version: str | None = _optional(_TEXT)
    batch: str | None = _optional(_TEXT)
    source_time: datetime | None = _optional(_TIME)
    stale: str = _required(_WORD)
    gaps: Any = _optional(_TUPLE)
    replaced: Any = _optional(Packed(tuple[EdgeKey, ...], tuple))
    committed_at: datetime = _required(_TIME)


class ClaimRow(_Row, table=True):
    __tablename__ = "curator_claim"
    __table_args__ = (
        Index("ix_claim_subject", "space", "subject"),
        Index("ix_claim_document", "space", "document"),
        _CLUSTERED,
    )
    space: str = _key(_SPACE)
    added: int = _key(BigInteger())
    number: int = _key(BigInteger())
    fact: str = _required(_HASH)
    subject: str = _required(_ID)
    document: str = _required(_DOCUMENT)
    revision: int
    type: str = _required(_TYPE)
    source: str = _required(_ID)
    target: str | None = _optional(_ID)
    rank: int = _required(BigInteger())
    name: str | None = _optional(_TEXT)
    aliases: Any = _optional(_TUPLE)
    properties: Any = _optional(_DICT)
    quote: str | None = _optional(_TEXT)
    start: int | None
    end: int | None
    chunk: str | None = _optional(_TEXT)
    confidence: float = _required(Double())
    assertion: str = _required(_WORD)
    source_time: float | None = _optional(Double())
    since: Any = _optional(_DICT)
    decided: Any = _optional(_TUPLE)
    identity: Any = _optional(_TUPLE)
    ended: int | None = _optional(BigInteger())
    ending: str | None = _optional(_WORD)


class DecisionRow(_Row, table=True):
    """`subject` is the document's key for a reviewer's decision; otherwise a node, an edge, or the whole space."""

    __tablename__ = "curator_decision"
    __table_args__ = (Index("ix_decision_subject", "space", "subject"),)
    space: str = _key(_SPACE)
    id: str = _key(_ID)
    subject: str = _required(_ID)
    kind: str = _required(_WORD)
    document: str | None = _optional(_DOCUMENT)
    operation: str = _required(_ID)
    added: int = _required(BigInteger())
    number: int
    ended: int | None = _optional(BigInteger())
    body: str = _required(_TEXT)


class NameRow(_Row, table=True):
    __tablename__ = "curator_name"
    __table_args__ = (Index("ix_name_key", "space", "key"), _CLUSTERED)
    space: str = _key(_SPACE)
    node: str = _key(_ID)
    key: str = _key(Key(MAX_NAME))
    type: str = _required(_TYPE)
    primary: bool
    origin: str = _required(_ID)
    state: Any = _optional(Packed(Node, NoneType))


class OperationRow(_Row, table=True):
    __tablename__ = "curator_operation"
    __table_args__ = (
        Index("ix_operation_stage", "space", "stage"),
        Index("ix_operation_started", "space", "started_at"),
        Index("ix_operation_committed", "space", "committed_at"),
        _CLUSTERED,
    )
    space: str = _key(_SPACE)
    id: str = _key(_ID)
    kind: str = _required(_WORD)
    document: str | None = _optional(_DOCUMENT)
    stage: str = _required(_WORD)
    fingerprint: str = _required(_HASH)
    summary: str = _required(_TEXT)
    error: str | None = _optional(_TEXT)
    started_at: datetime = _required(_TIME)
    updated_at: datetime = _required(_TIME)
    commit: int | None = _optional(BigInteger())
    committed_at: datetime | None = _optional(_TIME)


class PlanRow(_Row, table=True):
    """An operation's frozen plan. It stands apart so that a change of stage rewrites only a small row."""

    __tablename__ = "curator_plan"
    space: str = _key(_SPACE)
    operation: str = _key(_ID)
    format: int
    body: str = _required(_TEXT)


class EntryRow(_Row, table=True):
    """What an operation will write. It goes once the ledger has it."""

    __tablename__ = "curator_entry"
    space: str = _key(_SPACE)
    operation: str = _key(_ID)
    format: int
    body: str = _required(_TEXT)


class ReplyRow(_Row, table=True):
    __tablename__ = "curator_reply"
    space: str = _key(_SPACE)
    key: str = _key(_HASH)
    document: str = _required(_DOCUMENT)
    body: str = _required(_TEXT)


class TaskRow(_Row, table=True):
    __tablename__ = "curator_task"
    __table_args__ = (Index("ix_task_document", "space", "document"), Index("ix_task_status", "space", "status"))
    space: str = _key(_SPACE)
    id: str = _key(_ID)
    document: str | None = _optional(_DOCUMENT)
    kind: str = _required(_WORD)
    status: str = _required(Key(24))
    version: int
    summary: str = _required(_TEXT)
    doubts: int
    updated_at: datetime = _required(_TIME)
    rejected: str | None = _optional(_HASH)
    path: str | None = _optional(_TEXT)
    format: int
    body: str = _required(_TEXT)


class TaskEventRow(_Row, table=True):
    __tablename__ = "curator_task_event"
    space: str = _key(_SPACE)
    task: str = _key(_ID)
    version: int = _key(BigInteger())
    action: str = _required(Key(24))
    status: str = _required(Key(24))
    by: str = _required(_TEXT)
    reason: str = _required(_TEXT)
    at: datetime = _required(_TIME)


class RecordRow(_Row, table=True):
    """Named JSON that no rule depends on: variants, runs, trainings. `documents` are those whose text it holds."""

    __tablename__ = "curator_record"
    space: str = _key(_SPACE)
    kind: str = _key(_WORD)
    name: str = _key(Key(MAX_NAME))
    saved_at: datetime = _required(_TIME)
    documents: Any = _optional(_TUPLE)
    body: str = _required(_TEXT)


class MeasureRow(_Row, table=True):
    """Amounts that add up by name. Writers only append, so they never contend for a row."""

    __tablename__ = "curator_measure"
    space: str = _key(_SPACE)
    id: str = _key(_HASH)
    name: str = _key(_ID)
    amount: float = _required(Double())


class HomeRow(_Row, table=True):
    """Where a space's graph is kept, once it has been outside this database."""

    __tablename__ = "curator_home"
    space: str = _key(_SPACE)
    token: str = _required(_HASH)
    stamp: str | None = _optional(_HASH)
    place: str = _required(_TEXT)


class NodeRow(_Row, table=True):
    __tablename__ = "curator_node"
    __table_args__ = (_CLUSTERED,)
    space: str = _key(_SPACE)
    id: str = _key(_ID)
    type: str = _required(_TYPE)
    name: str = _required(_TEXT)
    aliases: Any = _optional(_TUPLE)
    properties: Any = _optional(_DICT)
    supported: bool
    disputed: Any = _optional(_TUPLE)


class EdgeRow(_Row, table=True):
    __tablename__ = "curator_edge"
    __table_args__ = (Index("ix_edge_target", "space", "target"), _CLUSTERED)
    space: str = _key(_SPACE)
    source: str = _key(_ID)
    type: str = _key(_TYPE)
    target: str = _key(_ID)
    rank: int = _key(BigInteger())
    status: str = _required(_WORD)
    properties: Any = _optional(_DICT)
    documents: Any = _optional(_TUPLE)
    confidence: float = _required(Double())
    disputed: Any = _optional(_TUPLE)


def _table(row: Any) -> Table:
    return METADATA.tables[str(row.__tablename__)]


SPACES, SCHEMAS, DOCUMENTS, REVISIONS = map(_table, (SpaceRow, SchemaRow, DocumentRow, RevisionRow))
CLAIMS, DECISIONS, NAMES = map(_table, (ClaimRow, DecisionRow, NameRow))
OPERATIONS, PLANS, ENTRIES = map(_table, (OperationRow, PlanRow, EntryRow))
TASKS, TASK_EVENTS = map(_table, (TaskRow, TaskEventRow))
REPLIES, RECORDS, MEASURES = map(_table, (ReplyRow, RecordRow, MeasureRow))
HOMES, NODES, EDGES = map(_table, (HomeRow, NodeRow, EdgeRow))
