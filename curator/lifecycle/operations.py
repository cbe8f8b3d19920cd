"""The journal as users see it."""

from collections.abc import Callable, Collection

from curator.model.plan import Operation, Plan, Result, Stage
from curator.storage.journal import UNFINISHED
from curator.storage.stores import Stores

from .execution import Executor


class Operations:
    def __init__(self, stores: Stores, executor: Executor, on_settled: Callable[[], None]) -> None:
        """`on_settled` lets review tasks follow their operations."""
        self._journal, self._executor, self._on_settled = stores.journal, executor, on_settled

    def get(self, id: str) -> Operation:
        return self._executor.operation(id)

    def plan(self, id: str) -> Plan | None:
        """The operation's frozen plan; None after a purge."""
        return self._journal.plan(self.get(id).id)

    def query(
        self,
        stages: Collection[Stage] | None = None,
        *,
        document: str | None = None,
        kind: str | None = None,
        limit: int | None = 100,
        offset: int = 0,
    ) -> list[Operation]:
        """Newest first."""
        return self._journal.query(stages, document=document, kind=kind, limit=limit, offset=offset)

    def recoverable(self) -> list[Operation]:
        """Those that were interrupted or failed, or are running now; oldest first."""
        return self._journal.in_stages([*UNFINISHED, "FAILED"])

    def counts(self) -> dict[str, int]:
        return self._journal.counts()

    def resume(self, id: str) -> Result:
        """Finishes an interrupted operation, or decides a failed one anew and runs it again."""
        result = self._executor.resume(id)
        self._on_settled()
        return result

    def abandon(self, id: str) -> Operation:
        """Gives up a failed operation, and puts what it touched back to what the ledger says."""
        operation = self._executor.abandon(id)
        self._on_settled()
        return operation
