"""A space: one knowledge base, and the API that pages, commands and notebooks share."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, Unpack, overload

from . import extractors
from .extraction.pipeline import Pipeline
from .extraction.reader import Estimate, Reader, unread
from .intake import files
from .intake.files import Source, Sources
from .intake.imports import Importer
from .lifecycle.execution import RUN, Executor, crash_after
from .lifecycle.history import REVISION_COLUMNS, History
from .lifecycle.operations import Operations
from .lifecycle.planning import Planner
from .model.display import Displayed
from .model.document import Document, Request, RequestFields, StalePolicy
from .model.errors import CuratorError, InputError, RefusedError
from .model.options import Options
from .model.plan import Plan, Result, Results
from .model.progress import Progress
from .model.review import OPEN, Task
from .model.schema import Schema
from .model.variant import Variant
from .queries.graph import DOCUMENT_COLUMNS, EDGE_COLUMNS, NODE_COLUMNS, GraphQueries
from .queries.sources import CLAIM_COLUMNS, SourceQueries
from .review.tasks import Reviews
from .settings import Settings
from .storage.stores import Stores
from .upkeep.check import Rebuilt, check, rebuild

if TYPE_CHECKING:
    from networkx import MultiDiGraph
    from pandas import DataFrame

    from .evaluation.lab import Lab
    from .intake.sync import Sync
    from .queries.explore import Explorer
    from .schemas.designer import Designer
    from .upkeep.service import Upkeep


class Space(Displayed):
    """Open one with `curator.open`. Methods that return a plan change nothing until it is executed."""

    def __init__(
        self,
        stores: Stores,
        settings: Settings,
        pipeline: Pipeline,
        options: Options | None = None,
        on_close: Callable[[], None] | None = None,
    ) -> None:
        self.name, self.stores, self.settings = stores.space, stores, settings
        self._parts, self._options, self._on_close = pipeline, options, on_close
        self._built: tuple[Variant, Pipeline] | None = None
        self.planner = Planner(stores, pipeline)
        self.executor = Executor(stores, pipeline, crash_after(settings.crash_after) if settings.crash_after else None)
        self.reviews = Reviews(stores, self.planner, self.executor)
        self.operations = Operations(stores, self.executor, self.reviews.settle)
        self.history = History(stores, self.planner)
        self.graph = GraphQueries(stores, self.history)
        self.sources = SourceQueries(stores, self.graph)
        self.importer = Importer(self.planner, self.executor, self.reviews)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Space {self.name}>"

    def close(self) -> None:
        if self._on_close:
            self._on_close()

    # How documents are read

    @property
    def schema(self) -> Schema | None:
        return self.stores.schemas.current()

    def set_schema(self, schema: Schema | Mapping[str, Any] | str | Path) -> int:
        """Takes a YAML or JSON file, a dict or a Schema, and returns the number of the schema's version."""
        return self.schemas.save(schema)

    @property
    def variant(self) -> Variant:
        """How this space extracts: the variant that it adopted, under any flags and environment."""
        return extractors.in_effect(self.settings, self.stores.records.adopted())

    @property
    def options(self) -> Options:
        return self._options or self.variant.options

    def pipeline(self, variant: Variant | None = None) -> Pipeline:
        """The parts that read documents here, or those that would under another variant."""
        if (given := self._parts.extractor) and (variant is None or extractors.leaves_to(given, variant)):
            instructed = extractors.instructed(given, variant or self.variant)
            return self._parts if instructed is given else dataclasses.replace(self._parts, extractor=instructed)
        variant = variant or self.variant
        # The extractor is kept, since it remembers what its server refused, or holds a loaded model.
        if (built := self._built) is None or built[0] != variant or variant.trained:
            extractor = extractors.build(self.settings, variant, self.stores.records)
            self._built = built = (variant, dataclasses.replace(self._parts, extractor=extractor))
        return built[1]

    def reader(self, options: Options | None = None, partial: bool = False, progress: Progress | None = None) -> Reader:
        with self.stores.database.read():
            options, pipeline, schema = options or self.options, self.pipeline(), self.stores.schemas.require()
        if partial:
            options = options.replace(keep_going=True, allow_errors=True)
        return Reader(pipeline, schema, options, self.stores.replies, progress)

    # Plans

    def plan(
        self,
        document: Source,
        *,
        id: str | None = None,
        encoding: str | None = None,
        options: Options | None = None,
        partial: bool = False,
        progress: Progress | None = None,
        **request: Unpack[RequestFields],
    ) -> Plan:
        """Reads a document or file, and previews what it would change."""
        self.executor.catch_up()
        loaded = list(files.load(files.gather(document, self.stores, id), encoding))
        Results(item for item in loaded if isinstance(item, Result)).raise_for_failure()
        if len(loaded) != 1 or not isinstance(one := loaded[0], Document):
            raise InputError(f"A plan is for one document, and {len(loaded)} were given. Use `ingest` for several.")
        [plan] = self.planner.ingestions([one], Request.of(request), self.reader(options, partial, progress))
        if isinstance(plan, CuratorError):
            raise plan
        plan = self.planner.preview(plan)
        if plan.errors and not plan.options.allow_errors:
            raise unread(one.id, plan.errors)
        return plan

    def plan_retraction(self, document: str, **request: Unpack[RequestFields]) -> Plan:
        self.executor.catch_up()
        return self.planner.preview(self.planner.retractions([document], Request.of(request))[0])

    def revert(self, document: str, revision: int, *, stale: StalePolicy = "keep") -> Plan:
        """Plans a return to an earlier revision, with no model call."""
        self.executor.catch_up()
        return self.planner.reversion(document, revision, stale)

    def revoke(self, *decisions: str) -> Plan:
        """Plans to take back decisions, given by id."""
        self.executor.catch_up()
        return self.planner.revocation(decisions)

    def refresh(self, plan: Plan) -> Plan:
        """An outdated plan made anew on the present state, with its patch and no model call."""
        self.executor.catch_up()
        return self.planner.refresh(plan)

    # Changes

    @overload
    def execute(self, plans: Plan) -> Result: ...
    @overload
    def execute(self, plans: Sequence[Plan]) -> Results: ...
    def execute(self, plans: Plan | Sequence[Plan]) -> Result | Results:
        """One plan raises if it fails. In a list, each plan fails alone, and its result says why."""
        results = Results(self.executor.execute([plans] if isinstance(plans, Plan) else plans))
        return results.raise_for_failure()[0] if isinstance(plans, Plan) else results

    def ingest(
        self,
        sources: Sources,
        *,
        id: str | None = None,
        encoding: str | None = None,
        review: bool = False,
        options: Options | None = None,
        partial: bool = False,
        progress: Progress | None = None,
        **request: Unpack[RequestFields],
    ) -> Results:
        """Plans and executes files, folders or documents; with `review`, submits the plans instead.

        `partial` goes on after a failed chunk and takes the rest, withdrawing nothing.
        """
        asked, reader = Request.of(request), self.reader(options, partial, progress)
        self.importer.catch_up()
        items = files.gather(sources, self.stores, id)
        reader.progress.documents += len(items)
        recheck = files.rechecking(items, self.stores)
        return self.importer.ingest(files.load(items, encoding), asked, reader, review=review, recheck=recheck)

    def estimate(
        self,
        sources: Sources,
        *,
        id: str | None = None,
        encoding: str | None = None,
        options: Options | None = None,
        **request: Unpack[RequestFields],
    ) -> Estimate:
        """What `ingest` would have to read. It calls no model, and passes over files that cannot be read."""
        reader = self.reader(options)
        documents = [d for d in files.load(files.gather(sources, self.stores, id), encoding) if isinstance(d, Document)]
        plans = self.planner.screen(documents, Request.of(request), reader)
        todo = [d for d, plan in zip(documents, plans, strict=True) if isinstance(plan, Plan) and plan.kind != "NO_OP"]
        return reader.estimate(todo)

    def retract(
        self, documents: str | Iterable[str], *, review: bool = False, **request: Unpack[RequestFields]
    ) -> Results:
        """Withdraws documents, and leaves what others support. A single id raises if that fails."""
        self.executor.catch_up()
        ids = [documents] if isinstance(documents, str) else list(dict.fromkeys(documents))
        results = self.importer.deliver(self.planner.retractions(ids, Request.of(request)), review=review)
        return results.raise_for_failure() if isinstance(documents, str) else results

    def amend(self, document: str) -> Task:
        """Opens a document's current reading for review, to correct it with no model call."""
        self.executor.catch_up()
        for task in self.stores.tasks.open_for([document]).values():
            return self.reviews.get(task)
        return self.reviews.submit(self.planner.amendment(document))

    def retry(self, tasks: str | Iterable[str], *, progress: Progress | None = None) -> Results:
        """Reads waiting texts again, with the present schema and extractor. Each task keeps its patch.

        A single id raises if that fails. Of several, those that have no text waiting are passed over.
        """
        found = map(self.reviews.get, [tasks] if isinstance(tasks, str) else tasks)
        plans = (task.plan for task in found if task.status in OPEN and task.plan.has_new_text)
        results = Results()
        # Texts that were submitted together are read together, so that their model calls overlap.
        for (options, request), group in groupby(plans, lambda plan: (plan.options, plan.request)):
            documents = (plan.extraction.document for plan in group if plan.extraction)
            reader = self.reader(options.replace(keep_going=True), progress=progress)
            results += self.importer.ingest(documents, request, reader, review=True)
        if isinstance(tasks, str) and not results.raise_for_failure():
            raise RefusedError(f"Task {tasks} is not waiting with a text to read.")
        return results

    def reread(
        self, documents: str | Iterable[str] | None = None, *, review: bool = True, progress: Progress | None = None
    ) -> Results:
        """Reads documents again from their stored text; by default the outdated ones, and into review."""
        given = [found.document for found in self.upkeep.outdated()] if documents is None else documents
        ids = [given] if isinstance(given, str) else list(dict.fromkeys(given))
        batches = (self.upkeep.reread(ids[n : n + RUN], progress=progress) for n in range(0, len(ids), RUN))
        return Results(result for plans in batches for result in self.importer.deliver(plans, review=review))

    def recover(self) -> Results:
        """Finishes interrupted operations and retries failed ones, with no model call."""
        results = Results(self.executor.recover() if self.operations.recoverable() else ())
        self.reviews.settle()
        return results

    def check(self) -> list[str]:
        """Each way in which the graph or the registry differs from the ledger, in words."""
        return check(self.stores)

    def rebuild(self) -> Rebuilt:
        """Makes the graph and the registry what the ledger says."""
        return rebuild(self.stores, self.executor)

    # Tables, with the columns of the commands of the same names

    def documents(self) -> "DataFrame":
        return _frame(self.graph.document_rows(), DOCUMENT_COLUMNS)

    def nodes(self, *, as_of: datetime | str | None = None) -> "DataFrame":
        return _frame(self.graph.node_rows(as_of=as_of), NODE_COLUMNS)

    def edges(self, *, all: bool = False, as_of: datetime | str | None = None) -> "DataFrame":
        """The supported edges; with `all`, the stale and overruled ones too."""
        return _frame(self.graph.edge_rows(all=all, as_of=as_of), EDGE_COLUMNS)

    def why(
        self, source: str, type: str | None = None, target: str | None = None, *, history: bool = False
    ) -> "DataFrame":
        """The claims behind a node or an edge; with `history`, the past ones too."""
        return _frame(self.sources.why(source, type, target, history=history), CLAIM_COLUMNS)

    def claims(self, document: str | None = None, *, history: bool = False) -> "DataFrame":
        sources = self.sources
        found = (
            sources.claims(None, history=history) if document is None else sources.claims_by(document, history=history)
        )
        return _frame(sources.rows(found), CLAIM_COLUMNS)

    def revisions(self, document: str) -> "DataFrame":
        return _frame([revision._asdict() for revision in self.history.revisions(document)], REVISION_COLUMNS)

    # Parts that are imported on first use, to keep commands quick to start

    def export(
        self, path: str | Path, *, all: bool = False, as_of: datetime | str | None = None, sources: bool = False
    ) -> Path:
        """Writes one file, in the format of its extension. With `sources`, documents and facts become nodes too."""
        from .exports.files import export

        return export(self.stores, self.graph, Path(path), all=all, as_of=as_of, with_sources=sources)

    def to_networkx(self, *, all: bool = False, as_of: datetime | str | None = None) -> "MultiDiGraph[str]":
        from .exports.network import to_networkx

        return to_networkx(self.stores, self.graph, all=all, as_of=as_of)

    @cached_property
    def explore(self) -> "Explorer":
        from .queries.explore import Explorer

        return Explorer(self.stores, self.graph, self.history)

    @cached_property
    def upkeep(self) -> "Upkeep":
        from .upkeep.service import Upkeep

        return Upkeep(self.stores, self.planner, self.executor, self.graph, self.sources, self.reader)

    @cached_property
    def lab(self) -> "Lab":
        from .evaluation.lab import Lab

        return Lab(self.stores, self.pipeline, lambda: self.variant)

    @cached_property
    def schemas(self) -> "Designer":
        from .schemas.designer import Designer

        return Designer(self.stores, self.lab, self.executor.writing)

    @cached_property
    def sync(self) -> "Sync":
        from .intake.sync import Sync

        return Sync(self.stores, self.planner, self.importer, self.reviews, self.reader)


def _frame(rows: list[dict[str, Any]], columns: Sequence[str]) -> "DataFrame":
    from pandas import DataFrame

    return DataFrame(rows, columns=list(columns))
