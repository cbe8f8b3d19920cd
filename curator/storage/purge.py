"""Erases what the other stores only ever append to. Nothing else deletes from the ledger."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any

from pydantic_core import from_json
from sqlalchemy import ColumnElement, select
from sqlalchemy.exc import DBAPIError

from curator.model.decisions import GraphDecision
from curator.model.errors import StorageError
from curator.model.ledger import Claim
from curator.model.plan import Plan

from .store import Store
from .tables import (
    CLAIMS,
    DECISIONS,
    DOCUMENTS,
    ENTRIES,
    OPERATIONS,
    PLANS,
    RECORDS,
    REPLIES,
    REVISIONS,
    TASK_EVENTS,
    TASKS,
)


class Eraser(Store):
    """Call its methods within one write, and `compact` after it."""

    def document(self, id: str) -> dict[str, int]:
        """Erases all that is filed under a document, but for its claims. Returns how much of each kind there was."""
        operations = self._values(OPERATIONS.c.id, OPERATIONS.c.document == id)
        tasks = self._values(TASKS.c.id, TASKS.c.document == id)
        plans = self._among(PLANS.c.operation, operations)
        bodies = [*(row.body for row in plans), *self._values(TASKS.c.body, TASKS.c.document == id)]
        replies = self._replies(id, bodies)
        decisions = self._values(DECISIONS.c.id, DECISIONS.c.document == id)
        r = RECORDS.c
        records = [row for row in self._select(RECORDS, columns=[r.kind, r.name, r.documents]) if id in row.documents]
        texts = self._values(REVISIONS.c.number, REVISIONS.c.document == id, REVISIONS.c.text.is_not(None))

        blank = {"title": "", "content_hash": None, "gaps": ()}
        self._update(DOCUMENTS, {"id": [id]}, **blank)
        self._update(REVISIONS, {"document": [id]}, text=None, meta={}, sections=(), replaced=(), **blank)
        self._update(OPERATIONS, {"document": [id]}, error=None)
        self._delete(PLANS.c.operation, operations)
        self._delete(ENTRIES.c.operation, operations)
        self.tasks(tasks)
        self._delete(REPLIES.c.key, replies)
        self._delete(DECISIONS.c.id, decisions)
        for kind, name, _ in records:
            self._delete(r.name, [name], r.kind == kind)
        found = {"texts": texts, "replies": replies, "plans": plans, "tasks": tasks, "decisions": decisions}
        return {kind: len(rows) for kind, rows in (found | {"records": records}).items()}

    def claims(self, document: str, kept: Sequence[Claim]) -> None:
        """`kept` take the place of all of the document's claims."""
        self._delete(CLAIMS.c.document, [document])
        self._insert(CLAIMS, kept)

    def decisions(self, reworded: Sequence[GraphDecision], dropped: Collection[str]) -> None:
        self._delete(DECISIONS.c.id, dropped)
        for decision in reworded:
            self._update(DECISIONS, {"id": [decision.id]}, body=decision.model_dump_json(exclude_defaults=True))

    def plans(self, operations: Collection[str], summary: str) -> None:
        """The operations stay, with this summary in place of their own."""
        self._delete(PLANS.c.operation, operations)
        self._update(OPERATIONS, {"id": operations}, summary=summary, error=None)

    def tasks(self, ids: Collection[str]) -> None:
        self._delete(TASKS.c.id, ids)
        self._delete(TASK_EVENTS.c.task, ids)

    def task_plans(self, wanted: Callable[[str], bool]) -> dict[str, Plan]:
        """The plans of the tasks whose stored JSON passes a test."""
        rows = self._scan(TASKS.c.id, TASKS.c.body)
        return {id: Plan.model_validate_json(body) for id, body in rows if wanted(body)}

    def replace_task_plans(self, plans: Mapping[str, Plan]) -> None:
        for id, plan in plans.items():
            self._update(TASKS, {"id": [id]}, body=plan.model_dump_json())

    def compact(self) -> None:
        """Deleted rows linger in SQLite's free pages and write-ahead log until the file is written anew."""
        if self.database.path is None:
            return
        advice = "Run the purge again to finish it"
        try:
            with self.database.engine.connect() as connection:
                connection.exec_driver_sql("VACUUM")
                blocked = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()[0]
        except DBAPIError as error:
            raise StorageError(
                f"The rows are erased, but {self.database.name} could not be rewritten ({error.orig}), so it may still "
                f"hold their bytes. {advice}; it needs free disk space of twice the file's size."
            ) from None
        if blocked:
            raise StorageError(f"The rows are erased, but another program is still reading their old bytes. {advice}.")

    def _replies(self, document: str, plans: Sequence[str]) -> list[str]:
        """A reply is filed under the first document that asked for it, so others' replies may hold this one's words."""
        readings = (reading for plan in plans for reading in (from_json(plan)["extraction"] or {}).get("readings", ()))
        shared = {r["reply"] for r in readings if r["reply"] and (r["entities"] or r["relations"])}
        own = self._values(REPLIES.c.key, REPLIES.c.document == document)
        rows = self._scan(REPLIES.c.key, REPLIES.c.body) if shared else ()
        return list({*own, *(key for key, body in rows if from_json(body)["reply"] in shared)})

    def _values(self, column: Any, *where: ColumnElement[bool]) -> list[Any]:
        return [row[0] for row in self._select(column.table, *where, columns=[column])]

    def _scan(self, key: Any, body: Any) -> Iterator[Any]:
        """Row by row, since the bodies together may not fit in memory."""
        with self.database.read() as connection:
            yield from connection.execute(select(key, body).where(key.table.c.space == self.space))
