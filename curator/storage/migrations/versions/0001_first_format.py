"""The first format."""

import sqlalchemy as sa

from curator.storage.columns import Key, LongText
from curator.storage.migrations.steps import create_index, create_table

revision = "0001"
down_revision = None


def upgrade() -> None:
    create_table(
        "curator_claim",
        sa.Column("space", Key(64), autoincrement=False, nullable=False),
        sa.Column("added", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("number", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("fact", Key(64), nullable=False),
        sa.Column("subject", Key(128), nullable=False),
        sa.Column("document", Key(500), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("type", Key(64), nullable=False),
        sa.Column("source", Key(128), nullable=False),
        sa.Column("target", Key(128), nullable=True),
        sa.Column("rank", sa.BigInteger(), nullable=False),
        sa.Column("name", LongText(), nullable=True),
        sa.Column("aliases", LongText(), nullable=True),
        sa.Column("properties", LongText(), nullable=True),
        sa.Column("quote", LongText(), nullable=True),
        sa.Column("start", sa.Integer(), nullable=True),
        sa.Column("end", sa.Integer(), nullable=True),
        sa.Column("chunk", LongText(), nullable=True),
        sa.Column("confidence", sa.Double(), nullable=False),
        sa.Column("assertion", Key(16), nullable=False),
        sa.Column("source_time", sa.Double(), nullable=True),
        sa.Column("since", LongText(), nullable=True),
        sa.Column("decided", LongText(), nullable=True),
        sa.Column("identity", LongText(), nullable=True),
        sa.Column("ended", sa.BigInteger(), nullable=True),
        sa.Column("ending", Key(16), nullable=True),
        sa.PrimaryKeyConstraint("space", "added", "number"),
        sqlite_with_rowid=False,
    )
    create_index("ix_claim_document", "curator_claim", ["space", "document"])
    create_index("ix_claim_subject", "curator_claim", ["space", "subject"])
    create_table(
        "curator_decision",
        sa.Column("space", Key(64), autoincrement=False, nullable=False),
        sa.Column("id", Key(128), autoincrement=False, nullable=False),
        sa.Column("subject", Key(128), nullable=False),
        sa.Column("kind", Key(16), nullable=False),
        sa.Column("document", Key(500), nullable=True),
        sa.Column("operation", Key(128), nullable=False),
        sa.Column("added", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("ended", sa.BigInteger(), nullable=True),
        sa.Column("body", LongText(), nullable=False),
        sa.PrimaryKeyConstraint("space", "id"),
    )
    create_index("ix_decision_subject", "curator_decision", ["space", "subject"])
    create_table(
        "curator_document",
        sa.Column("space", Key(64), autoincrement=False, nullable=False),
        sa.Column("id", Key(500), autoincrement=False, nullable=False),
        sa.Column("status", Key(16), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("title", LongText(), nullable=False),
        sa.Column("path", LongText(), nullable=True),
        sa.Column("content_hash", Key(64), nullable=True),
        sa.Column("fingerprint", Key(64), nullable=True),
        sa.Column("version", LongText(), nullable=True),
        sa.Column("schema_version", LongText(), nullable=True),
        sa.Column("gaps", LongText(), nullable=True),
        sa.Column("source_time", sa.BigInteger(), nullable=True),
        sa.Column("retracted_at", sa.BigInteger(), nullable=True),
        sa.Column("committed_at", sa.BigInteger(), nullable=False),
        sa.Column("path_key", Key(64), nullable=True),
        sa.PrimaryKeyConstraint("space", "id"),
        sqlite_with_rowid=False,
    )
    create_index("ix_document_path", "curator_document", ["space", "path_key"])
    create_table(
        "curator_edge",
        sa.Column("space", Key(64), autoincrement=False, nullable=False),
        sa.Column("source", Key(128), autoincrement=False, nullable=False),
        sa.Column("type", Key(64), autoincrement=False, nullable=False),
        sa.Column("target", Key(128), autoincrement=False, nullable=False),
        sa.Column("rank", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("status", Key(16), nullable=False),
        sa.Column("properties", LongText(), nullable=True),
        sa.Column("documents", LongText(), nullable=True),
        sa.Column("confidence", sa.Double(), nullable=False),
        sa.Column("disputed", LongText(), nullable=True),
        sa.PrimaryKeyConstraint("space", "source", "type", "target", "rank"),
        sqlite_with_rowid=False,
    )
    create_index("ix_edge_target", "curator_edge", ["space", "target"])
    create_table(
        "curator_entry",
        sa.Column("space", Key(64), autoincrement=False, nullable=False),
        sa.Column("operation", Key(128), autoincrement=False, nullable=False),
        sa.Column("format", sa.Integer(), nullable=False),
        sa.Column("body", LongText(), nullable=False),
        sa.PrimaryKeyConstraint("space", "operation"),
    )
    create_table(
        "curator_home",
        sa.Column("space", Key(64), autoincrement=False, nullable=False),
        sa.Column("token", Key(64), nullable=False),
        sa.Column("stamp", Key(64), nullable=True),
        sa.Column("place", LongText(), nullable=False),
        sa.PrimaryKeyConstraint("space"),
    )
    create_table(
        "curator_measure",
        sa.Column("space", Key(64), autoincrement=False, nullable=False),
        sa.Column("id", Key(64), autoincrement=False, nullable=False),
        sa.Column("name", Key(128), autoincrement=False, nullable=False),
        sa.Column("amount", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("space", "id", "name"),
    )
    create_table(
        "curator_name",
        sa.Column("space", Key(64), autoincrement=False, nullable=False),
        sa.Column("node", Key(128), autoincrement=False, nullable=False),
        sa.Column("key", Key(300), autoincrement=False, nullable=False),
        sa.Column("type", Key(64), nullable=False),
        sa.Column("primary", sa.Boolean(), nullable=False),
        sa.Column("origin", Key(128), nullable=False),
        sa.Column("state", LongText(), nullable=True),
        sa.PrimaryKeyConstraint("space", "node", "key"),
        sqlite_with_rowid=False,
    )
    create_index("ix_name_key", "curator_name", ["space", "key"])
    create_table(
        "curator_node",
        sa.Column("space", Key(64), autoincrement=False, nullable=False),
        sa.Column("id", Key(128), autoincrement=False, nullable=False),
        sa.Column("type", Key(64), nullable=False),
        sa.Column("name", LongText(), nullable=False),
        sa.Column("aliases", LongText(), nullable=True),
        sa.Column("properties", LongText(), nullable=True),
        sa.Column("supported", sa.Boolean(), nullable=False),
        sa.Column("disputed", LongText(), nullable=True),
        sa.PrimaryKeyConstraint("space", "id"),
        sqlite_with_rowid=False,
    )
    create_table(
        "curator_operation",
        sa.Column("space", Key(64), autoincrement=False, nullable=False),
        sa.Column("id", Key(128), autoincrement=False, nullable=False),
        sa.Column("kind", Key(16), nullable=False),
        sa.Column("document", Key(500), nullable=True),
        sa.Column("stage", Key(16), nullable=False),
        sa.Column("fingerprint", Key(64), nullable=False),
        sa.Column("summary", LongText(), nullable=False),
        sa.Column("error", LongText(), nullable=True),
        sa.Column("started_at", sa.BigInteger(), nullable=False),
        sa.Column("updated_at", sa.BigInteger(), nullable=False),
        sa.Column("commit", sa.BigInteger(), nullable=True),
        sa.Column("committed_at", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("space", "id"),
        sqlite_with_rowid=False,
    )
    create_index("ix_operation_committed", "curator_operation", ["space", "committed_at"])
    create_index("ix_operation_stage", "curator_operation", ["space", "stage"])
    create_index("ix_operation_started", "curator_operation", ["space", "started_at"])
    create_table(
        "curator_plan",
        sa.Column("space", Key(64), autoincrement=False, nullable=False),
        sa.Column("operation", Key(128), autoincrement=False, nullable=False),
        sa.Column("format", sa.Integer(), nullable=False),
        sa.Column("body", LongText(), nullable=False),
        sa.PrimaryKeyConstraint("space", "operation"),
    )
    create_table(
        "curator_record",
        sa.Column("space", Key(64), autoincrement=False, nullable=False),
        sa.Column("kind", Key(16), autoincrement=False, nullable=False),
        sa.Column("name", Key(300), autoincrement=False, nullable=False),
        sa.Column("saved_at", sa.BigInteger(), nullable=False),
        sa.Column("documents", LongText(), nullable=True),
        sa.Column("body", LongText(), nullable=False),
        sa.PrimaryKeyConstraint("space", "kind", "name"),
    )
    create_table(
        "curator_reply",
        sa.Column("space", Key(64), autoincrement=False, nullable=False),
        sa.Column("key", Key(64), autoincrement=False, nullable=False),
        sa.Column("document", Key(500), nullable=False),
        sa.Column("body", LongText(), nullable=False),
        sa.PrimaryKeyConstraint("space", "key"),
    )
    create_table(
        "curator_revision",
        sa.Column("space", Key(64), autoincrement=False, nullable=False),
        sa.Column("document", Key(500), autoincrement=False, nullable=False),
        sa.Column("number", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("status", Key(16), nullable=False),
        sa.Column("commit", sa.BigInteger(), nullable=False),
        sa.Column("operation", Key(128), nullable=False),
        sa.Column("text", LongText(), nullable=True),
        sa.Column("title", LongText(), nullable=False),
        sa.Column("meta", LongText(), nullable=True),
        sa.Column("sections", LongText(), nullable=True),
        sa.Column("content_hash", Key(64), nullable=True),
        sa.Column("schema_fingerprint", Key(64), nullable=True),
        sa.Column("model", LongText(), nullable=True),
        sa.Column("fingerprint", Key(64), nullable=True),
        sa.Column("version", LongText(), nullable=True),
        sa.Column("schema_version", LongText(), nullable=True),
        sa.Column("batch", LongText(), nullable=True),
        sa.Column("source_time", sa.BigInteger(), nullable=True),
        sa.Column("stale", Key(16), nullable=False),
        sa.Column("gaps", LongText(), nullable=True),
        sa.Column("replaced", LongText(), nullable=True),
        sa.Column("committed_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("space", "document", "number"),
    )
    create_table(
        "curator_schema",
        sa.Column("space", Key(64), autoincrement=False, nullable=False),
        sa.Column("number", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("fingerprint", Key(64), nullable=False),
        sa.Column("body", LongText(), nullable=False),
        sa.Column("set_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("space", "number"),
    )
    create_table(
        "curator_space",
        sa.Column("space", Key(64), autoincrement=False, nullable=False),
        sa.Column("head", sa.BigInteger(), nullable=False),
        sa.Column("committed_at", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("space"),
    )
    create_table(
        "curator_task",
        sa.Column("space", Key(64), autoincrement=False, nullable=False),
        sa.Column("id", Key(128), autoincrement=False, nullable=False),
        sa.Column("document", Key(500), nullable=True),
        sa.Column("kind", Key(16), nullable=False),
        sa.Column("status", Key(24), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("summary", LongText(), nullable=False),
        sa.Column("doubts", sa.Integer(), nullable=False),
        sa.Column("updated_at", sa.BigInteger(), nullable=False),
        sa.Column("rejected", Key(64), nullable=True),
        sa.Column("path", LongText(), nullable=True),
        sa.Column("format", sa.Integer(), nullable=False),
        sa.Column("body", LongText(), nullable=False),
        sa.PrimaryKeyConstraint("space", "id"),
    )
    create_index("ix_task_document", "curator_task", ["space", "document"])
    create_index("ix_task_status", "curator_task", ["space", "status"])
    create_table(
        "curator_task_event",
        sa.Column("space", Key(64), autoincrement=False, nullable=False),
        sa.Column("task", Key(128), autoincrement=False, nullable=False),
        sa.Column("version", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("action", Key(24), nullable=False),
        sa.Column("status", Key(24), nullable=False),
        sa.Column("by", LongText(), nullable=False),
        sa.Column("reason", LongText(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("space", "task", "version"),
    )
