"""Documents that were read with another schema, prompt or model than the space now has."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from curator.extraction.reader import Reader, unread
from curator.lifecycle.planning import Planner, fingerprint
from curator.model.document import Document, Request
from curator.model.errors import CuratorError, RefusedError
from curator.model.plan import Plan, Result
from curator.storage.stores import Stores


class Outdated(NamedTuple):
    document: str
    revision: int
    model: str
    """What read it."""
    reason: str


def outdated_ids(stores: Stores, reader: Reader) -> list[str]:
    shared = reader.pipeline.fingerprint(reader.schema, reader.options)
    groups: dict[str, list[str]] = defaultdict(list)
    for id, found in stores.ledger.fingerprints(other_than=shared):
        groups[found].append(id)
    # A caller's own fingerprint or chunks count too. Documents that agree on the result agree on those.
    stale = []
    for found, ids in groups.items():
        revision = stores.ledger.revisions(ids[:1], text=False)[-1]
        plan = revision.schema_fingerprint == reader.schema.fingerprint and stores.journal.plan(revision.operation)
        if not (plan and plan.extraction) or fingerprint(shared, plan.request, plan.extraction.document) != found:
            stale += ids
    return sorted(stale)


def explain(stores: Stores, reader: Reader, ids: Sequence[str]) -> list[Outdated]:
    latest = {revision.document: revision for revision in stores.ledger.revisions(ids, text=False)}
    found = []
    for revision in map(latest.__getitem__, ids):
        reasons = ["The schema has changed."] if revision.schema_fingerprint != reader.schema.fingerprint else []
        if revision.model != reader.pipeline.model:
            reasons.append(f"The space now reads with {reader.pipeline.model}.")
        reason = " ".join(reasons) or "The prompt or the options have changed."
        found.append(Outdated(revision.document, revision.number, revision.model or "", reason))
    return found


def read_again(stores: Stores, planner: Planner, reader: Reader, ids: Sequence[str]) -> list[Plan | Result]:
    """A plan for each document from its stored text, under the versions and source time that it came with."""
    # A new plan would replace the one that waits, which may hold a newer text.
    results: dict[str, Plan | Result] = {
        id: Result(id, "skipped", "It has a task in review. Accept or reject that first.", task)
        for id, task in stores.tasks.open_for(ids).items()
    }
    groups: dict[str | None, list[tuple[Document, Request]]] = defaultdict(list)
    for id in [id for id in ids if id not in results]:
        try:
            old = stores.journal.plan(planner.revision(id).operation)
            if old is None or old.extraction is None:
                raise RefusedError(f"{id} is retracted, so there is no text to read. Restore it first.")
            groups[old.request.fingerprint].append((old.extraction.document, old.request))
        except CuratorError as error:
            results[id] = Result.failure(id, error)
    for own, group in groups.items():
        plans = planner.ingestions([document for document, _ in group], Request(fingerprint=own), reader)
        for (document, request), plan in zip(group, plans, strict=True):
            if isinstance(plan, CuratorError):
                results[document.id] = Result.failure(document.id, plan)
            elif plan.extraction and plan.extraction.errors and not plan.options.allow_errors:
                results[document.id] = Result.failure(document.id, unread(document.id, plan.extraction.errors))
            else:
                again = request.replace(force=False, restore=False, stale="keep")
                results[document.id] = plan.replace(request=again, replay=True, path=None)
    return [results[id] for id in ids]
