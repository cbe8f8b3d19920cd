"""The store of review tasks."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import ColumnElement, func

from curator.model.errors import OutdatedError
from curator.model.plan import Plan
from curator.model.review import OPEN, Task, TaskEvent, TaskStatus, TaskSummary
from curator.model.value import digest

from .formats import FORMAT, require_known
from .store import Store
from .tables import TASK_EVENTS, TASKS

c = TASKS.c
_REJECTED = c.rejected.is_not(None)
_SUMMARY = [c[name] for name in TaskSummary._fields]


class Tasks(Store):
    def get(self, id: str) -> Task | None:
        with self.database.read():
            for row in self._among(c.id, [id]):
                require_known(row.format, f"Task {id}")
                events = self._select(TASK_EVENTS, TASK_EVENTS.c.task == id, order=[TASK_EVENTS.c.version])
                return Task(
                    id=id,
                    status=row.status,
                    version=row.version,
                    plan=Plan.model_validate_json(row.body),
                    events=tuple(TaskEvent(*event[1:]) for event in events),
                )
        return None

    def summary(self, id: str) -> TaskSummary | None:
        return next(map(TaskSummary._make, self._among(c.id, [id], columns=_SUMMARY)), None)

    def query(
        self, statuses: Collection[TaskStatus] | None, document: str | None, limit: int | None, offset: int
    ) -> list[TaskSummary]:
        where: list[ColumnElement[bool]] = [] if statuses is None else [c.status.in_(statuses)]
        where += [] if document is None else [c.document == document]
        order: Sequence[Any] = [c.updated_at.desc(), c.id]
        rows = self._select(TASKS, *where, columns=_SUMMARY, order=order, limit=limit, offset=offset)
        return list(map(TaskSummary._make, rows))

    def counts(self) -> dict[str, int]:
        return {row[0]: row[1] for row in self._select(TASKS, columns=[c.status, func.count()], group=[c.status])}

    def open_for(self, documents: Collection[str]) -> dict[str, str]:
        """The id of each document's open task."""
        rows = self._among(c.document, documents, c.status.in_(OPEN), columns=[c.document, c.id])
        return dict(rows)

    def open_paths(self) -> dict[str, str]:
        """The file that each waiting document was read from."""
        rows = self._among(c.status, OPEN, c.path.is_not(None), columns=[c.document, c.path])
        return dict(rows)

    def rejected_files(self) -> dict[str, str]:
        """For each file whose text was rejected, the id that it last had."""
        where = c.status.in_(("REJECTED", "ARCHIVED")), _REJECTED, c.path.is_not(None)
        return dict(self._select(TASKS, *where, columns=[c.path, c.document], order=[c.updated_at]))

    def rejected(self, documents: Collection[str]) -> dict[str, str]:
        """For each `rejection_key` of these documents, the task that was rejected."""
        rows = self._among(c.document, documents, _REJECTED, columns=[c.rejected, c.id])
        return dict(rows)

    def forgive(self, plan: Plan) -> None:
        """Forgets that this text was once rejected."""
        self._update(TASKS, {"document": [plan.document], "rejected": [rejection_key(plan)]}, rejected=None)

    def save(self, task: Task, *, plan_changed: bool = True) -> None:
        """Stores the task and its last event, if the stored version is the one before."""
        event, plan = task.events[-1], task.plan
        values: dict[str, Any] = {"status": task.status, "version": task.version, "updated_at": event.at}
        if task.status == "REJECTED" and plan.kind == "INGESTION" and not plan.replay:
            values["rejected"] = rejection_key(plan)
        if plan_changed:
            values |= {"id": task.id, "document": plan.document, "kind": plan.kind, "path": plan.path}
            values |= {"summary": plan.summary, "doubts": plan.doubts, "format": FORMAT, "body": plan.model_dump_json()}
        with self.database.write():
            if task.version == 1:
                self._insert(TASKS, [[values.get(column.name) for column in list(c)[1:]]])
            elif not self._update(TASKS, {"id": [task.id], "version": [task.version - 1]}, **values):
                raise OutdatedError(f"Task {task.id} was changed elsewhere. Load it again and repeat your change.")
            self._insert(TASK_EVENTS, [(task.id, *event)])


def rejection_key(plan: Plan) -> str:
    return digest(str(plan.document), str(plan.content_hash), str(plan.fingerprint))
