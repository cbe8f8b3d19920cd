"""Makes plans. It changes neither the graph, the registry nor any document's state."""

import uuid
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from curator.extraction.pipeline import Pipeline
from curator.extraction.reader import Reader
from curator.model.decisions import DocumentDecision, GraphDecision
from curator.model.document import Document, Request, StalePolicy
from curator.model.errors import CuratorError, DocumentError, NotFoundError, RefusedError, StorageError
from curator.model.extraction import Extraction, Reading
from curator.model.ledger import DocumentState, Revision
from curator.model.plan import Plan
from curator.model.value import digest, now
from curator.storage.stores import Stores
from curator.storage.tasks import rejection_key

from . import memory, rules
from .previews import Previewer


class Planner:
    def __init__(self, stores: Stores, pipeline: Pipeline) -> None:
        self._stores, self._pipeline = stores, pipeline
        self._previewer = Previewer(stores)

    def preview(self, plan: Plan) -> Plan:
        return self._previewer.preview(plan, self._pipeline)

    def screen(self, documents: Sequence[Document], request: Request, reader: Reader) -> list[Plan | CuratorError]:
        """A NO_OP for each document that needs no reading; for the others, a plan that still lacks its extraction."""
        stores, ids = self._stores, [document.id for document in documents]
        with stores.database.read():
            states, rejected = stores.ledger.documents(ids), stores.tasks.rejected(ids)
            decisions = memory.remembered(stores, [document for document in documents if document.id in states])
        shared = reader.pipeline.fingerprint(reader.schema, reader.options)
        plans: list[Plan | CuratorError] = []
        for document in documents:
            if request.content_hash and request.content_hash.lower().removeprefix("sha256:") != document.content_hash:
                message = f"The content hash given for {document.id} is wrong: its text has {document.content_hash}."
                plans.append(DocumentError(message))
                continue
            state = states.get(document.id)
            plan = Plan(
                space=stores.space,
                kind="INGESTION",
                document=document.id,
                base=state.revision if state else 0,
                request=request,
                options=reader.options,
                schema_fingerprint=reader.schema.fingerprint,
                content_hash=document.content_hash,
                fingerprint=fingerprint(shared, request, document),
                path=document.path,
                remembered=decisions.get(document.id, ()),
            )
            if reason := rules.late(state, request):
                plan = _no_op(plan, reason)
            elif state and rules.is_current(state, plan) and not state.gaps:
                plan = _no_op(plan, "Nothing has changed.")
            elif rejected and not request.restore and (task := rejected.get(rejection_key(plan))):
                note = (
                    f"This text was rejected in review (task {task}). To take it, use the restore option (--restore)."
                )
                plan = _no_op(plan, note).replace(skip=True)
            plans.append(plan)
        return plans

    def ingestions(self, documents: Sequence[Document], request: Request, reader: Reader) -> list[Plan | CuratorError]:
        """Plans for distinct documents, without previews. No lock is held while the extractor reads."""
        plans = self.screen(documents, request, reader)
        todo = {n: plan for n, plan in enumerate(plans) if isinstance(plan, Plan) and plan.kind == "INGESTION"}
        read = reader.read([documents[n] for n in todo], force=request.force)
        for (n, plan), readings in zip(todo.items(), read, strict=True):
            plans[n] = readings if isinstance(readings, CuratorError) else _read(plan, documents[n], readings, reader)
        self._measure([plan.extraction for plan in plans if isinstance(plan, Plan) and plan.extraction])
        return plans

    def retractions(self, ids: Sequence[str], request: Request) -> list[Plan]:
        states = self._stores.ledger.documents(ids)
        return [
            Plan(
                space=self._stores.space,
                kind="RETRACTION",
                document=id,
                base=states[id].revision if id in states else 0,
                request=request,
            )
            for id in ids
        ]

    def upkeep(self, note: str, rulings: Sequence[GraphDecision] = (), revoked: Sequence[str] = ()) -> Plan:
        plan = Plan(space=self._stores.space, kind="UPKEEP", note=note, rulings=tuple(rulings), revoked=tuple(revoked))
        return self.preview(plan)

    def refresh(self, plan: Plan) -> Plan:
        """The plan made anew on the present revision, schema and decisions, with its patch. It calls no model."""
        stores = self._stores
        with stores.database.read():
            if plan.document and (state := stores.ledger.documents([plan.document]).get(plan.document)):
                if plan.is_amendment and state.status == "ACTIVE" and state.revision != plan.base:
                    patch = {"decisions": plan.decisions, "revoked": plan.revoked, "note": plan.note}
                    plan = self._stored(self.revision(state.id), stale="delete", force=True).replace(**patch)
                plan = plan.replace(base=state.revision)
            if plan.extraction:
                plan = self._redecided(plan, plan.extraction)
            return self.preview(plan.replace(id=uuid.uuid4().hex, made_at=now(), reviewer=None))

    def _redecided(self, plan: Plan, extraction: Extraction) -> Plan:
        stores, document = self._stores, extraction.document.id
        schema = stores.schemas.require()
        remembered = memory.remembered(stores, [extraction.document]).get(document, ())
        recorded = {r.decision.id for r in stores.decisions.find(ids=[d.id for d in plan.decisions], revoked=True)}
        plan = plan.replace(
            schema_fingerprint=schema.fingerprint,
            remembered=remembered,
            decisions=tuple(decision for decision in plan.decisions if decision.id not in recorded),
            revoked=tuple(decision.id for decision in remembered if decision.id in plan.revoked),
        )
        return plan.replace(extraction=self._pipeline.reassemble(extraction, schema, plan.options, plan.in_force))

    def reversion(self, document: str, number: int, stale: StalePolicy) -> Plan:
        """A plan that returns to a revision, from its stored reading."""
        if (revision := self.revision(document, number)).status == "RETRACTED":
            return self.preview(self.retractions([document], Request())[0])
        return self.refresh(self._stored(revision, stale=stale, restore=True))

    def amendment(self, document: str) -> Plan:
        """A plan that states the current revision again, for a person to correct."""
        if (revision := self.revision(document)).status == "RETRACTED":
            raise RefusedError(f"{document} is retracted. Revert to one of its revisions first.")
        return self.refresh(self._stored(revision, stale="delete", force=True))

    def _stored(self, revision: Revision, *, stale: StalePolicy, force: bool = False, restore: bool = False) -> Plan:
        if (old := self._stores.journal.plan(revision.operation)) is None:
            raise RefusedError(f"{revision.document} was purged, so revision {revision.number} is gone.")
        request = old.request.replace(stale=stale, force=force, restore=restore, batch=None)
        return old.replace(
            request=request, replay=True, base=revision.number, decisions=(), revoked=(), path=None, note=""
        )

    def revocation(self, ids: Sequence[str]) -> Plan:
        """A plan that takes back decisions: either on the graph, or on one document."""
        found = [recorded.decision for recorded in self._stores.decisions.find(ids=ids)]
        if missing := set(ids) - {decision.id for decision in found}:
            raise NotFoundError(f"No decision {min(missing)!r} is in force. `curator decisions` lists those that are.")
        documents = {d.document if isinstance(d, DocumentDecision) else None for d in found}
        if len(documents) != 1:
            raise RefusedError("One plan can revoke the decisions on one document, or decisions on the graph.")
        note = f"Undo: {found[0]}." if len(found) == 1 else f"Undo {len(found)} decisions."
        document = documents.pop()
        if document is None or self.state(document).status == "RETRACTED":
            return self.upkeep(note, revoked=ids)
        return self.refresh(without(self.amendment(document), ids).replace(note=note))

    def state(self, document: str) -> DocumentState:
        if state := self._stores.ledger.documents([document]).get(document):
            return state
        raise NotFoundError(f"There is no document {document!r}. `curator documents` lists the ids.")

    def revision(self, document: str, number: int | None = None) -> Revision:
        last = self.state(document).revision
        for revision in self._stores.ledger.revisions([document], last if number is None else number):
            return revision
        raise NotFoundError(f"{document} has no revision {number}. Its revisions are 1 to {last}.")

    def _measure(self, extractions: Sequence[Extraction]) -> None:
        totals: dict[str, float] = defaultdict(float)
        for extraction in extractions:
            for issue in extraction.issues:
                totals[f"issue:{issue.code}"] += 1
            for reading in extraction.readings:
                totals["chunks_cached" if reading.cached else "chunks_read"] += 1
                if usage := reading.usage:
                    totals["model_calls"] += usage.calls
                    totals["model_seconds"] += usage.seconds
                    totals["prompt_tokens"] += usage.prompt_tokens
                    totals["completion_tokens"] += usage.completion_tokens
        # Execution will meet any fault that this does, and report it.
        with suppress(StorageError), self._stores.database.repeatable():
            self._stores.measures.add(totals)


def fingerprint(shared: str, request: Request, document: Document | None = None) -> str:
    """The pipeline's fingerprint, joined by what the caller adds."""
    own = [request.fingerprint or "", *(f"{c.id}:{c.start}:{c.end}" for c in (document.chunks if document else ()))]
    return digest(shared, *own) if any(own) else shared


def without(plan: Plan, ids: Sequence[str]) -> Plan:
    """The plan with these decisions taken back, and the acceptances that would restate them."""
    touched = plan.extraction.decided.values() if plan.extraction else ()
    beside = {id for together in touched if not set(together).isdisjoint(ids) for id in together}
    remembered = {decision.id for decision in plan.remembered}
    gone = {*ids, *(d.id for d in plan.remembered if d.kind == "accept" and d.id in beside and remembered & {*ids})}
    return plan.replace(
        decisions=tuple(decision for decision in plan.decisions if decision.id not in gone),
        revoked=tuple(dict.fromkeys([*plan.revoked, *sorted(gone & remembered)])),
    )


def _read(plan: Plan, document: Document, readings: Sequence[Reading], reader: Reader) -> Plan:
    pipeline, made = reader.pipeline, str(plan.fingerprint)
    extraction = pipeline.assemble(
        document, readings, reader.schema, reader.options, plan.remembered, model=pipeline.model, fingerprint=made
    )
    return plan.replace(extraction=extraction)


def _no_op(plan: Plan, note: str) -> Plan:
    return plan.replace(kind="NO_OP", note=note, remembered=())
