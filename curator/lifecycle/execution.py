"""Executes lists of plans through the journal's stages, and finishes what a crash or a fault left undone."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress

from curator.extraction.pipeline import Pipeline
from curator.model import collector
from curator.model.errors import (
    CuratorError,
    GraphError,
    InputError,
    NotFoundError,
    OutdatedError,
    RefusedError,
    StorageError,
)
from curator.model.ledger import Entry
from curator.model.plan import Operation, Plan, Result, Stage
from curator.storage.journal import UNFINISHED, Frozen
from curator.storage.stores import Stores

from . import changes, report
from .draft import Draft
from .rulings import decide_upkeep
from .verdicts import Judge, Verdict

# More plans than this in one transaction gain little, and keep other writers waiting.
RUN = 250


class Executor:
    def __init__(self, stores: Stores, pipeline: Pipeline, on_stage: Callable[[Stage], None] | None = None) -> None:
        """`on_stage` is called once each stage is recorded. Drills and the tour use it to stop there."""
        self._stores, self._pipeline = stores, pipeline
        self.on_stage = on_stage

    @contextmanager
    def writing(self) -> Iterator[list[Result]]:
        """Holds the space's write lock, having first finished what an earlier writer left undone."""
        with self._stores.lock():
            yield self._finish()

    def catch_up(self) -> None:
        """Finishes what a crash left undone, and takes the lock only if there may be any."""
        if self._stores.journal.in_stages(UNFINISHED):
            with self.writing():
                pass

    def execute(self, plans: Sequence[Plan]) -> list[Result]:
        """The same result as running the plans one by one. A plan that fails does so alone."""
        results = []
        for run in _runs(plans):
            with self.writing(), collector.relaxed():
                results += self._run(run)
        return results

    def recover(self) -> list[Result]:
        """Finishes interrupted operations and retries failed ones. One that is outdated is abandoned."""
        with self.writing() as results:
            failed = self._stores.journal.in_stages(["FAILED"])
            for result in self._retry(failed):
                if isinstance(result.error, OutdatedError) and result.operation:
                    self.abandon(result.operation)
                    result = Result(result.document, "skipped", f"Abandoned. {result.message}", None, result.operation)
                results.append(result)
            return results

    def resume(self, id: str) -> Result:
        """Finishes or retries one operation."""
        with self.writing() as finished:
            operation = self.operation(id)
            if operation.stage == "FAILED":
                return self._retry([operation])[0]
            return next((result for result in finished if result.operation == id), None) or report.repeated(operation)

    def abandon(self, id: str) -> Operation:
        """Gives up a failed operation, and puts the keys that it touched back to what the ledger says."""
        with self.writing():
            if (operation := self.operation(id)).stage != "FAILED":
                raise RefusedError(f"Operation {id} is {operation.stage}. Only a FAILED one can be abandoned.")
            self._undo([id])
            self._stores.journal.advance([id], ["FAILED"], "ABANDONED", operation.error)
            return self.operation(id)

    def operation(self, id: str) -> Operation:
        if operation := self._stores.journal.find([id]).get(id):
            return operation
        raise NotFoundError(f"There is no operation {id!r}. `curator operations` lists them.")

    def _retry(self, operations: Sequence[Operation]) -> list[Result]:
        plans = [plan for operation in operations if (plan := self._stores.journal.plan(operation.id))]
        return [result for run in _runs(plans) for result in self._run(run, stored=True)]

    def _undo(self, ids: Sequence[str]) -> None:
        touched = changes.combined(entry.mutation for entry in self._stores.journal.entries(ids))
        restoring = changes.restoring(Draft(self._stores), touched)
        try:
            self._stores.graph.apply(self._stores.space, restoring)
        except Exception as error:  # A plugged-in backend raises what it likes.
            raise GraphError(str(error)) from error

    def _run(self, plans: Sequence[Plan], *, stored: bool = False) -> list[Result]:
        """`stored` plans come from the journal. An earlier release may have written them in other bytes."""
        known = self._stores.journal.find([plan.id for plan in plans])
        results: dict[str, Result] = {}
        todo: dict[str, Frozen] = {}
        for plan in plans:
            earlier = known.get(plan.id)
            try:
                frozen = self._freeze(plan, None if stored else earlier)
            except CuratorError as error:
                results[plan.id] = Result.failure(plan.document, error)
            else:
                if earlier and earlier.stage != "FAILED":
                    results[plan.id] = report.repeated(earlier)
                else:
                    todo[plan.id] = frozen
        try:
            verdicts = self._prepare(todo, retried=[id for id in todo if id in known])
        except StorageError as error:
            return [results.get(plan.id) or Result.failure(plan.document, error) for plan in plans]
        entries = [verdict.entry for verdict in verdicts if verdict.entry]
        fault = self._advance(entries, "PREPARED", announce=True) if entries else None
        # A backend that is up has refused something. Alone, only the plan at fault fails.
        singly = fault and len(entries) > 1 and not isinstance(fault, StorageError)
        for verdict in verdicts:
            results[verdict.plan.id] = self._run([verdict.plan])[0] if singly else report.result(verdict, fault)
        return [results[plan.id] for plan in plans]

    def _prepare(self, todo: Mapping[str, Frozen], retried: Sequence[str]) -> list[Verdict]:
        """Decides the plans, and stores each with what it will write. `retried` are those that had FAILED."""
        stores = self._stores
        if retried:
            self._undo(retried)
        verdicts = self._decide([frozen.plan for frozen in todo.values()])
        work = [(todo[v.plan.id], v.entry, v.message) for v in verdicts if v.entry]
        with stores.database.write():
            stores.schemas.create_space()
            stores.journal.prepare(work, [entry.operation for _, entry, _ in work if entry.operation in retried])
            for verdict in verdicts:
                if verdict.entry and verdict.plan.request.restore:
                    stores.tasks.forgive(verdict.plan)
                if verdict.plan.id in retried and not verdict.entry:
                    stage: Stage = "FAILED" if verdict.error else "ABANDONED"
                    stores.journal.advance([verdict.plan.id], ["FAILED"], stage, str(verdict.error or verdict.note))
            waits = stores.database.lock.waits.pop(stores.space, 0)
            stores.measures.add(report.measures(verdicts) | {"lock_conflicts": waits})
        return verdicts

    def _freeze(self, plan: Plan, known: Operation | None) -> Frozen:
        if plan.space != self._stores.space:
            raise RefusedError(f"The plan is for the space {plan.space!r}, not {self._stores.space!r}.")
        frozen = Frozen.of(plan)
        if known and known.fingerprint != frozen.fingerprint:
            raise RefusedError(f"Operation {plan.id} was already used for another plan. Give this one a new id.")
        return frozen

    def _decide(self, plans: Sequence[Plan]) -> list[Verdict]:
        with self._stores.database.read():
            if not plans or plans[0].kind != "UPKEEP":
                return Judge(self._stores, self._pipeline, plans).decide()
            try:
                return [decide_upkeep(self._stores, plans[0])]
            except (InputError, RefusedError) as error:
                return [Verdict(plans[0], error=error)]

    def _finish(self) -> list[Result]:
        journal = self._stores.journal
        results = []
        pending = journal.in_stages(UNFINISHED)
        for stage in reversed(UNFINISHED):
            if operations := [operation for operation in pending if operation.stage == stage]:
                entries = journal.entries([operation.id for operation in operations])
                fault = self._advance(entries or [Entry(operation.id, 0) for operation in operations], stage)
                results += [report.finished(operation, fault) for operation in operations]
        return results

    def _advance(self, entries: Sequence[Entry], stage: Stage, *, announce: bool = False) -> CuratorError | None:
        """Takes operations from `stage` to the end, one transaction a stage. Returns the fault that stopped them."""
        stores, ids = self._stores, [entry.operation for entry in entries]
        try:
            if announce:
                self._reached(stage)
            if stage == "PREPARED":
                with stores.database.repeatable():
                    stores.graph.apply(stores.space, changes.combined(entry.mutation for entry in entries))
                    stores.journal.advance(ids, [stage], "GRAPH_APPLIED")
                self._reached(stage := "GRAPH_APPLIED")
            if stage == "GRAPH_APPLIED":
                stores.commit(entries)
                self._reached(stage := "STATE_COMMITTED")
            with stores.database.repeatable():
                stores.journal.advance(ids, [stage], "COMPLETED")
            self._reached("COMPLETED")
        except Exception as error:  # A plugged-in backend raises what it likes.
            if stage == "STATE_COMMITTED":
                return None  # The change is in effect. The next writer records the last stage.
            fault = error if isinstance(error, CuratorError) else CuratorError(f"{type(error).__name__}: {error}")
            with suppress(StorageError):  # If even this fails, they stay where they are, and the next writer goes on.
                stores.journal.advance(ids, ["PREPARED", "GRAPH_APPLIED"], "FAILED", str(fault))
            return fault
        return None

    def _reached(self, stage: Stage) -> None:
        if self.on_stage:
            self.on_stage(stage)


def crash_after(wanted: str) -> Callable[[Stage], None]:
    """The drill: ends the process at once, as a power cut would."""

    def drill(stage: Stage) -> None:
        if stage == wanted:
            os._exit(70)

    return drill


def _runs(plans: Sequence[Plan]) -> Iterator[list[Plan]]:
    """Stretches that can be decided together: distinct documents and ids, or one upkeep plan."""
    run: list[Plan] = []
    seen: set[object] = set()
    for plan in plans:
        marks = {("document", plan.document), ("id", plan.id)}
        if run and (len(run) == RUN or seen & marks or "UPKEEP" in (plan.kind, run[0].kind)):
            yield run
            run, seen = [], set()
        run.append(plan)
        seen |= marks
    if run:
        yield run
