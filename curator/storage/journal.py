"""The operation journal: each execution's stage, its frozen plan, and what it will write."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from functools import cache
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, bindparam, func, update

from curator.model.errors import OutdatedError
from curator.model.ledger import Entry
from curator.model.plan import Operation, Plan, Stage
from curator.model.record import to_json
from curator.model.value import digest, now

from .columns import microseconds
from .formats import FORMAT, require_known
from .store import Store
from .tables import ENTRIES, OPERATIONS, PLANS

UNFINISHED: tuple[Stage, ...] = ("PREPARED", "GRAPH_APPLIED", "STATE_COMMITTED")
c = OPERATIONS.c

_TIMING = (
    update(OPERATIONS)
    .where(c.space == bindparam("_space"), c.id.in_(bindparam("_ids", expanding=True)))
    .values(committed_at=c.commit + bindparam("_offset"))
)


class Frozen(NamedTuple):
    """A plan as it is stored. The preview is left out, since execution decides anew."""

    plan: Plan
    body: str
    fingerprint: str

    @classmethod
    def of(cls, plan: Plan) -> "Frozen":
        body = to_json({name: getattr(plan, name) for name in Plan.model_fields if name != "preview"})
        return cls(plan, body, digest(body))


class Journal(Store):
    def find(self, ids: Collection[str]) -> dict[str, Operation]:
        return {row.id: Operation._make(row) for row in self._among(c.id, ids)}

    def query(
        self,
        stages: Collection[Stage] | None = None,
        *,
        document: str | None = None,
        kind: str | None = None,
        limit: int | None = None,
        offset: int = 0,
    ) -> list[Operation]:
        """Newest first."""
        where: list[ColumnElement[bool]] = [] if stages is None else [c.stage.in_(stages)]
        where += [] if document is None else [c.document == document]
        where += [] if kind is None else [c.kind == kind]
        rows = self._select(OPERATIONS, *where, order=[c.started_at.desc(), c.id], limit=limit, offset=offset)
        return list(map(Operation._make, rows))

    def in_stages(self, stages: Collection[Stage]) -> list[Operation]:
        """Oldest first. Sorted here, so that the database uses its index of stages."""
        return sorted(map(Operation._make, self._among(c.stage, stages)), key=lambda operation: operation.started_at)

    def committed(self, commit: int) -> Operation | None:
        """The operation that made this commit."""
        rows = self._select(OPERATIONS, c.commit == commit, c.committed_at.is_not(None))
        return Operation._make(rows[0]) if rows else None

    def counts(self) -> dict[str, int]:
        return {row[0]: row[1] for row in self._select(OPERATIONS, columns=[c.stage, func.count()], group=[c.stage])}

    def plan(self, operation: str) -> Plan | None:
        """None if there is no such operation, or its document was purged."""
        for row in self._among(PLANS.c.operation, [operation]):
            require_known(row.format, f"The plan of operation {operation}")
            return Plan.model_validate_json(row.body)
        return None

    def entries(self, operations: Collection[str]) -> list[Entry]:
        entries = []
        for row in self._among(ENTRIES.c.operation, operations):
            require_known(row.format, f"Operation {row.operation}")
            entries.append(_entry_adapter().validate_json(row.body))
        return sorted(entries, key=lambda entry: entry.commit)

    def prepare(self, work: Sequence[tuple[Frozen, Entry, str]], retried: Collection[str]) -> None:
        """Stores operations with their plans, entries and summaries. `retried` are the ids that had FAILED."""
        moment = now()
        operations = [
            Operation(
                f.plan.id, f.plan.kind, f.plan.document, "PREPARED", f.fingerprint, summary, None, at, at, e.commit
            )
            for index, (f, e, summary) in enumerate(work)
            for at in [moment + timedelta(microseconds=index)]
        ]
        with self.database.write():
            self.advance(retried, ["FAILED"], "PREPARED")
            for column in (c.id, PLANS.c.operation, ENTRIES.c.operation):
                self._delete(column, retried)
            self._insert(OPERATIONS, operations)
            self._insert(PLANS, [(frozen.plan.id, FORMAT, frozen.body) for frozen, _, _ in work])
            self._insert(ENTRIES, [(entry.operation, FORMAT, to_json(entry)) for _, entry, _ in work])

    def advance(self, ids: Collection[str], old: Collection[Stage], new: Stage, error: str | None = None) -> None:
        """Compare-and-set for all of the operations, or for none."""
        with self.database.write():
            if self._update(OPERATIONS, {"id": ids, "stage": old}, stage=new, error=error, updated_at=now()) < len(ids):
                raise OutdatedError("Another writer moved this operation on. Look at its stage and try again.")
            if new in ("STATE_COMMITTED", "ABANDONED"):
                self._delete(ENTRIES.c.operation, ids)

    def commit(self, entries: Sequence[Entry], first: datetime) -> None:
        ids = [entry.operation for entry in entries]
        self.advance(ids, ["GRAPH_APPLIED"], "STATE_COMMITTED")
        offset = microseconds(first) - entries[0].commit
        with self.database.write() as connection:
            connection.execute(_TIMING, {"_space": self.space, "_ids": ids, "_offset": offset})


@cache
def _entry_adapter() -> TypeAdapter[Entry]:
    return TypeAdapter(Entry)
