"""Review tasks: a plan waits, is patched, and is accepted or rejected. Every change is compare-and-set."""

import getpass
import uuid
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from curator.documents.data import load_data, read_input
from curator.extraction.reader import unread
from curator.lifecycle.execution import Executor
from curator.lifecycle.planning import Planner, without
from curator.model.errors import LateError, NotFoundError, OutdatedError, PatchError, RefusedError
from curator.model.plan import Plan, Result, Results
from curator.model.review import OPEN, Patch, Task, TaskEvent, TaskStatus, TaskSummary
from curator.model.value import now
from curator.storage.stores import Stores

from .patches import Translation, require_effect

_RUNNING: tuple[TaskStatus, ...] = ("EXECUTING", "FAILED")

# What a person may do to a task: from which statuses, and to which. None leaves the status as it is.
_MOVES: dict[str, tuple[tuple[TaskStatus, ...], TaskStatus | None]] = {
    "patch": (OPEN, "PENDING_REVIEW"),
    "replace": (OPEN, "PENDING_REVIEW"),
    "refresh": (OPEN, None),
    "request changes": (OPEN, "CHANGES_REQUESTED"),
    "accept": (OPEN, "EXECUTING"),
    "reject": (OPEN, "REJECTED"),
    "resume": (_RUNNING, "EXECUTING"),
    "archive": (("COMPLETED", "REJECTED"), "ARCHIVED"),
}


class Reviews:
    """Where a method takes `version`, it refuses a task that has changed since. `by` defaults to the login name."""

    def __init__(self, stores: Stores, planner: Planner, executor: Executor) -> None:
        self._stores, self._planner, self._executor = stores, planner, executor

    def get(self, id: str) -> Task:
        if task := self._stores.tasks.get(id):
            return task
        raise NotFoundError(f"There is no task {id!r}. `curator review list` shows those that wait.")

    def query(
        self,
        statuses: Collection[TaskStatus] | None = OPEN,
        *,
        document: str | None = None,
        limit: int | None = None,
        offset: int = 0,
    ) -> list[TaskSummary]:
        """Last changed first. By default the open tasks; with None, all."""
        return self._stores.tasks.query(statuses, document, limit, offset)

    def counts(self) -> dict[str, int]:
        return self._stores.tasks.counts()

    def outdated(self, task: Task) -> str | None:
        """Why the task's plan needs a refresh before it can be accepted, if it does."""
        try:
            self._planner.preview(task.plan)
        except OutdatedError as error:
            return str(error)
        return None

    def submit(self, plan: Plan, *, by: str | None = None, reason: str = "") -> Task:
        """A document has one open task: a newer plan takes the place of the older and inherits its patch."""
        if plan.kind == "NO_OP" or plan.space != self._stores.space:
            raise RefusedError(f"There is nothing to review in this space. {plan.note}".strip())
        with self._stores.lock():
            self.settle()  # A crash may have left the document's task running, to be opened again.
            waiting = self._stores.tasks.open_for([plan.document] if plan.document else [])
            if not waiting:
                task = Task(id=uuid.uuid4().hex[:10], status="PENDING_REVIEW", version=0, plan=plan)
                plan = plan if plan.preview else self._planner.preview(plan)
                return self._save(task, "submit", "PENDING_REVIEW", by, reason, plan)
            task = self.get(waiting[str(plan.document)])
            if _same_work(task.plan, plan):
                return task
            if _is_late(plan, task.plan):
                raise LateError(f"Its source time is older than that of the version that waits in task {task.id}.")
            return self.replace_plan(task.id, plan, task.version, by=by, reason=reason)

    def overtake(self, unchanged: Sequence[Plan]) -> dict[str | None, Task]:
        """These documents are back at their current text, so no task may go on offering another.

        Such a task is closed or, if a reviewer has worked on it, keeps the edits for the current text.
        """
        plans = {plan.document: plan for plan in unchanged if plan.document and plan.content_hash}
        tasks: dict[str | None, Task] = {}
        if not plans:
            return tasks
        with self._stores.lock():
            for document, id in self._stores.tasks.open_for(plans).items():
                task, plan = self.get(id), plans[document]
                old = task.plan
                # An upload or a return to an old revision did not come from the file, so the file says nothing on it.
                foreign = old.replay or (plan.path and not old.path)
                if old.content_hash in (None, plan.content_hash) or foreign or _is_late(plan, old):
                    continue
                reason = "The document went back to its current text."
                if old.decisions or old.revoked:
                    tasks[document] = self.replace_plan(id, self._planner.amendment(document), reason=reason)
                else:
                    tasks[document] = self._save(task, "close", "ARCHIVED", None, reason)
        return tasks

    def replace_plan(
        self, id: str, plan: Plan, version: int | None = None, *, by: str | None = None, reason: str = ""
    ) -> Task:
        task = self._load(id, version, "replace")
        if (plan.space, plan.document) != (task.plan.space, task.document) or plan.kind == "NO_OP":
            raise RefusedError(f"Task {id} takes only a plan that changes {task.document or 'the graph'}.")
        # A retraction has no use for the patch, but carries it for the next version that may take its place.
        mine = {decision.id for decision in plan.decisions}
        decisions = (*(decision for decision in task.plan.decisions if decision.id not in mine), *plan.decisions)
        plan = plan.replace(decisions=decisions, revoked=tuple(dict.fromkeys([*task.plan.revoked, *plan.revoked])))
        return self._move(task, "replace", by, reason, self._planner.refresh(plan))

    def patch(
        self,
        id: str,
        patch: Patch | Mapping[str, Any] | str | Path,
        version: int,
        *,
        by: str | None = None,
        reason: str = "",
    ) -> Task:
        """Rebuilds the plan with no model call. `patch` may be the path of a JSON file."""
        patch = _load_patch(patch)
        task = self._load(id, version, "patch")
        plan, stores = task.plan, self._stores
        wanted = [*(edit.bind for edit in patch.edit_entities), *(decision.node for decision in patch.decisions)]
        bound = stores.graph.nodes(stores.space, list(filter(None, wanted)))
        translation = Translation(plan, stores.schemas.require(), {n.id: n for n in bound}, by or _login(), reason)
        decisions = tuple(translation.decisions(patch))
        if unknown := set(patch.undo) - {d.id for d in (*plan.decisions, *plan.remembered)}:
            raise PatchError(f"The plan has no decision {min(unknown)!r} to undo.")
        if (state := stores.ledger.documents([str(plan.document)])) and state[str(plan.document)].revision != plan.base:
            raise OutdatedError(f"{plan.document} has a newer revision than this plan was made on. Refresh the task.")
        plan = without(plan, patch.undo)
        options = plan.options.replace(allow_errors=True) if patch.allow_errors else plan.options
        plan = self._planner.refresh(plan.replace(decisions=(*plan.decisions, *decisions), options=options))
        require_effect(plan, decisions)
        return self._move(task, "patch", by, reason, plan)

    def refresh(self, id: str, version: int | None = None, *, by: str | None = None) -> Task:
        """Makes the plan anew on the present state, with its patch and no model call."""
        task = self._load(id, version, "refresh")
        return self._move(task, "refresh", by, "", self._planner.refresh(task.plan))

    def request_changes(self, id: str, version: int | None = None, *, by: str | None = None, reason: str = "") -> Task:
        return self._move(self._load(id, version, "request changes"), "request changes", by, reason)

    def reject(self, id: str, version: int | None = None, *, by: str | None = None, reason: str = "") -> Task:
        return self._move(self._load(id, version, "reject"), "reject", by, reason)

    def reject_all(self, versions: Mapping[str, int | None], *, by: str | None = None, reason: str = "") -> Results:
        """Rejects tasks, given as id and version. One that cannot be rejected fails alone."""
        results = Results()
        for id, version in versions.items():
            try:
                document = self.reject(id, version, by=by, reason=reason).document
                results.append(Result(document, "skipped", "Rejected. Nothing was written.", id))
            except (NotFoundError, RefusedError) as error:
                known = self._stores.tasks.summary(id)
                results.append(Result.failure(known.document if known else None, error)._replace(task=id))
        return results

    def archive(self, id: str, version: int | None = None, *, by: str | None = None, reason: str = "") -> Task:
        return self._move(self._load(id, version, "archive"), "archive", by, reason)

    def accept(self, id: str, version: int | None = None, *, by: str | None = None, reason: str = "") -> Result:
        """Executes the plan, and raises if that fails. A refused plan's task stays open."""
        return self.accept_all({id: version}, by=by, reason=reason).raise_for_failure()[0]

    def accept_all(self, versions: Mapping[str, int | None], *, by: str | None = None, reason: str = "") -> Results:
        """Accepts tasks, given as id and version, in one execution. One that fails does so alone."""
        results: dict[str, Result] = {}
        tasks = []
        with self._executor.writing():
            self.settle()
            with self._stores.database.write():
                for id, version in versions.items():
                    try:
                        tasks.append(self._start(self._load(id, version, "accept"), by, reason))
                    except (NotFoundError, RefusedError) as error:
                        known = self._stores.tasks.summary(id)
                        results[id] = Result.failure(known.document if known else None, error)._replace(task=id)
            results |= self._execute(tasks)
        return Results(results[id] for id in versions)

    def resume(self, id: str, version: int | None = None, *, by: str | None = None) -> Result:
        """Finishes a task whose execution failed or was interrupted."""
        with self._executor.writing():
            task = self._move(self._load(id, version, "resume"), "resume", by, "")
            return Results(self._execute([task]).values()).raise_for_failure()[0]

    def settle(self) -> None:
        """Brings each running task into line with its operation, after a crash or a recovery."""
        if not self.query(_RUNNING, limit=1):
            return
        with self._executor.writing():
            for task in [self.get(summary.id) for summary in self.query(_RUNNING)]:
                self._follow(task, "Its execution was interrupted or abandoned, and nothing was written.")

    def _start(self, task: Task, by: str | None, reason: str) -> Task:
        plan = task.plan
        if plan.extraction and plan.extraction.errors and not plan.options.allow_errors:
            raise RefusedError(str(unread(str(plan.document), plan.extraction.errors, reviewing=True)))
        return self._move(task, "accept", by, reason, plan.replace(reviewer=by or _login()))

    def _execute(self, tasks: list[Task]) -> dict[str, Result]:
        results = self._executor.execute([task.plan for task in tasks])
        with self._stores.database.write():
            for task, result in zip(tasks, results, strict=True):
                self._follow(task, result.message, done=result.ok)
        return {task.id: result._replace(task=task.id) for task, result in zip(tasks, results, strict=True)}

    def _follow(self, task: Task, message: str, *, done: bool = False) -> None:
        operation = self._stores.journal.find([task.plan.id]).get(task.plan.id)
        stage = operation.stage if operation else "ABANDONED"
        if done or stage in ("STATE_COMMITTED", "COMPLETED"):
            self._save(task, "complete", "COMPLETED", "", operation.summary if operation else message)
        elif stage == "ABANDONED" and task.document and self._stores.tasks.open_for([task.document]):
            self._save(task, "close", "ARCHIVED", "", f"{message} A newer task waits for the document.")
        elif stage == "ABANDONED":
            plan = task.plan.replace(id=uuid.uuid4().hex, reviewer=None)
            self._save(task, "reopen", "PENDING_REVIEW", "", message, plan)
        elif task.status != "FAILED":
            self._save(task, "fail", "FAILED", "", (operation and operation.error) or message)

    def _load(self, id: str, version: int | None, action: str) -> Task:
        task = self.get(id)
        if task.status not in _MOVES[action][0]:
            raise RefusedError(
                f"Task {id} is {task.status}, and to {action} it must be {' or '.join(_MOVES[action][0])}."
            )
        if version is not None and version != task.version:
            raise OutdatedError(f"Task {id} is at version {task.version}, not {version}. Look at it again first.")
        return task

    def _move(self, task: Task, action: str, by: str | None, reason: str, plan: Plan | None = None) -> Task:
        return self._save(task, action, _MOVES[action][1] or task.status, by, reason, plan)

    def _save(
        self, task: Task, action: str, status: TaskStatus, by: str | None, reason: str, plan: Plan | None = None
    ) -> Task:
        event = TaskEvent(task.version + 1, action, status, _login() if by is None else by, reason, now())
        task = task.replace(status=status, version=event.version, plan=plan or task.plan, events=(*task.events, event))
        self._stores.tasks.save(task, plan_changed=plan is not None)
        return task


def _same_work(waiting: Plan, new: Plan) -> bool:
    """Whether the new plan would only repeat the waiting one, whose reviewer should then not be disturbed."""
    fields = ("kind", "base", "content_hash", "fingerprint", "request", "path", "remembered")
    plain = not (waiting.errors or new.decisions or new.revoked or new.request.force)
    return plain and all(getattr(waiting, field) == getattr(new, field) for field in fields)


def _is_late(new: Plan, waiting: Plan) -> bool:
    stated, seen = new.request.source_time, waiting.request.source_time
    return bool(stated and seen and stated < seen and not new.replay)


def _load_patch(patch: Patch | Mapping[str, Any] | str | Path) -> Patch:
    if isinstance(patch, str | Path):
        return Patch.parse(load_data(read_input(patch, PatchError), str(patch), PatchError), str(patch))
    return patch if isinstance(patch, Patch) else Patch.parse(dict(patch))


def _login() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError):
        return "unknown"
