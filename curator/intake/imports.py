"""Takes documents through planning to execution or review, a batch at a time."""

from collections.abc import Iterable, Iterator, Sequence

from curator.extraction.reader import Reader, unread
from curator.lifecycle.execution import RUN, Executor
from curator.lifecycle.planning import Planner
from curator.model import collector
from curator.model.document import Document, Request
from curator.model.errors import CuratorError, LateError, OutdatedError
from curator.model.graph import Diff
from curator.model.plan import Plan, Result, Results
from curator.model.review import OPEN, Task
from curator.review.tasks import Reviews

from .files import Recheck

# With RUN, these bound the memory of an import of any size.
_BATCH_CHARACTERS = 2_000_000
_MOST_DIFFS = 250


class Importer:
    def __init__(self, planner: Planner, executor: Executor, reviews: Reviews) -> None:
        self._planner, self._executor, self._reviews = planner, executor, reviews

    def catch_up(self) -> None:
        """Call this before giving files their ids, since an interrupted operation may hold one."""
        self._executor.catch_up()

    def ingest(
        self,
        items: Iterable[Document | Result],
        request: Request,
        reader: Reader,
        *,
        review: bool,
        recheck: Recheck | None = None,
    ) -> Results:
        """A result among the items is a source that already failed; it keeps its place."""
        results = Results()
        for batch in _batches(items):
            with collector.relaxed():
                for result in self._take(batch, request, reader, review, recheck):
                    results.append(result if len(results) < _MOST_DIFFS else result._replace(diff=Diff()))
            reader.progress.documents_done = len(results)
            reader.progress.documents = max(reader.progress.documents, len(results))
            reader.progress.changed()
        return results

    def _take(
        self, batch: list[Document | Result], request: Request, reader: Reader, review: bool, recheck: Recheck | None
    ) -> Iterator[Result]:
        self._executor.catch_up()
        documents = [item for item in batch if isinstance(item, Document)]
        plans = iter(self._planner.ingestions(documents, request, reader))
        planned = [item if isinstance(item, Result) else _checked(item, next(plans), review) for item in batch]
        # After planning, since execution itself refuses a plan whose document changes from here on.
        if refused := recheck and recheck(document.id for document in documents):
            planned = [refused.get(plan.document, plan) for plan in planned]
        for item, result in zip(batch, self.deliver(planned, review=review), strict=True):
            yield self._concluded(item, result, request, reader) if isinstance(item, Document) else result

    def plan(self, documents: Sequence[Document], request: Request, reader: Reader) -> list[Plan | Result]:
        """A previewed plan for each of these distinct documents, or else its failure. Nothing is written."""
        self._executor.catch_up()
        planned = []
        for document, plan in zip(documents, self._planner.ingestions(documents, request, reader), strict=True):
            checked = _checked(document, plan, review=False)
            try:
                planned.append(self._planner.preview(checked) if isinstance(checked, Plan) else checked)
            except CuratorError as error:
                planned.append(Result.failure(document.id, error))
        return planned

    def deliver(self, plans: Sequence[Plan | Result], *, review: bool) -> Results:
        """Executes the plans, or submits those that would change something."""
        if review:
            plans = [self._submit(plan) if isinstance(plan, Plan) else plan for plan in plans]
        executed = iter(self._executor.execute([plan for plan in plans if isinstance(plan, Plan)]))
        results = Results(next(executed) if isinstance(plan, Plan) else plan for plan in plans)
        if review:
            idle = [p for p, r in zip(plans, results, strict=True) if isinstance(p, Plan) and r.outcome == "unchanged"]
            if tasks := self._reviews.overtake(idle):
                return Results(_overtaking(r, tasks[r.document]) if r.document in tasks else r for r in results)
        return results

    def _concluded(self, document: Document, result: Result, request: Request, reader: Reader) -> Result:
        if isinstance(result.error, OutdatedError):
            # Another writer came first. If it brought this very text or a later one, nothing has gone wrong.
            [plan] = self._planner.screen([document], request, reader)
            if isinstance(plan, Plan) and plan.kind == "NO_OP":
                [result] = self._executor.execute([plan])
        return result._replace(message=" ".join([result.message, *document.notes])) if document.notes else result

    def _submit(self, plan: Plan) -> Plan | Result:
        try:
            plan = plan if plan.preview or plan.kind == "NO_OP" else self._planner.preview(plan)
            if plan.preview is None or plan.preview.idle:
                return plan
            task = self._reviews.submit(plan)
        except LateError as error:
            return Result(plan.document, "skipped", str(error))
        except CuratorError as error:
            return Result.failure(plan.document, error)
        plan = task.plan
        return Result(plan.document, "in_review", plan.summary, task.id, diff=plan.diff, issues=tuple(plan.issues))


def _overtaking(result: Result, task: Task) -> Result:
    if task.status in OPEN:
        message = f"The text is the current one again, so only the edits wait in review. {task.plan.summary}"
        return result._replace(outcome="in_review", message=message, task=task.id, diff=task.plan.diff)
    return result._replace(message=f"{result.message} Task {task.id}, which offered another text, was closed.")


def _checked(document: Document, plan: Plan | CuratorError, review: bool) -> Plan | Result:
    """A reviewer may be shown a result with failed chunks, and then decides whether to go on."""
    if isinstance(plan, CuratorError):
        return Result.failure(document.id, plan)
    allowed = plan.options.allow_errors or (review and plan.options.keep_going)
    if plan.extraction and not allowed and (errors := plan.extraction.errors):
        return Result.failure(document.id, unread(document.id, errors))._replace(issues=tuple(errors))
    return plan


def _batches(items: Iterable[Document | Result]) -> Iterator[list[Document | Result]]:
    """A second version of a document starts a new batch, since it is planned on the first."""
    batch: list[Document | Result] = []
    ids: set[str] = set()
    size = 0
    for item in items:
        if isinstance(item, Document):
            if batch and (item.id in ids or len(ids) == RUN or size > _BATCH_CHARACTERS):
                yield batch
                batch, ids, size = [], set(), 0
            ids.add(item.id)
            size += len(item.text)
        batch.append(item)
    if batch:
        yield batch
