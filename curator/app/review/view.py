"""All that the workbench shows of one version of a task, as JSON."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from curator import configuration
from curator.app.plans import factless, preview
from curator.app.text import when
from curator.lifecycle.draft import lineage_at
from curator.model.errors import CuratorError
from curator.model.graph import Edge
from curator.model.plan import Plan
from curator.model.review import OPEN, Task
from curator.space import Space
from curator.views.drawing import payload
from curator.views.highlight import Span, highlight

from .items import items

# The workbench narrows a large graph to the selection's neighbours, so it can hold more than one picture shows.
_MOST_NODES = 800


def view(space: Space, task: Task, cards: dict[str, Any]) -> dict[str, Any]:
    """`cards` holds the node cards that earlier versions needed, and gains those that this one does."""
    plan, schema = task.plan, space.schema
    text = _text(space, plan)
    found = items(plan, text, lineage_at(space.stores).subject)
    cards |= node_cards(space, {id for item in found for id in item.get("matches", ())} - cards.keys())
    # Sorted, so that the marked text stays the same when a decision moves an item in the list.
    spans = sorted(Span(start, end, item["id"]) for item in found for start, end in item.pop("spans", ()))
    banner = "" if task.status in OPEN or _was_accepted(task) else "Not in effect"
    picture = preview.picture(space, plan, limit=_MOST_NODES, pending=task.status in OPEN, banner=banner)
    readable = task.status in OPEN and plan.has_new_text
    unread = plan.extraction.errors if plan.extraction else []
    return {
        "task": task.id,
        "version": task.version,
        "status": task.status,
        "open": task.status in OPEN,
        "editable": task.status in OPEN and plan.extraction is not None,
        "title": title(plan.document),
        "purpose": _purpose(plan),
        "note": plan.note if plan.note != plan.summary else "",
        "summary": plan.summary,
        "html": highlight(text, spans),
        "items": found,
        "picture": payload(picture),
        "cards": cards,
        # Pairs, since JavaScript reorders keys that look like numbers.
        "schema": {
            part: [(name, kind.model_dump()) for name, kind in getattr(schema, part, {}).items()]
            for part in ("entities", "relations")
        },
        "unread": {"chunks": len({issue.chunk for issue in unread}), "cause": _cause(plan)} if unread else None,
        "factless": factless.why(space, plan) if readable else "",
        "readable": readable,
        "destination": configuration.in_use(space.settings, space.variant).destination,
        "ambiguous": len(plan.errors) - len(unread),
        "partial": plan.options.allow_errors,
        "last": plan.decisions[-1].id if plan.decisions else None,
        "events": [event._asdict() | {"at": when(event.at)} for event in task.events[-50:]],
    }


def title(document: str | None) -> str:
    return document or "Upkeep of the graph"


def node_cards(space: Space, ids: Collection[str]) -> dict[str, Any]:
    """Enough about each node to tell it from a namesake: its values, a few of its facts, and its sources."""
    if not ids:
        return {}
    documents: dict[str, dict[str, None]] = defaultdict(dict)
    lineage = lineage_at(space.stores)
    for claim in space.sources.claims(ids):
        documents[str(lineage.subject(claim))][claim.document] = None
    edges = [edge for edge in space.graph.edges(ids) if edge.status == "supported"]
    own = {id: [edge for edge in edges if id in (edge.source, edge.target)][:2] for id in ids}
    nodes = space.graph.nodes({*ids, *(end for some in own.values() for e in some for end in (e.source, e.target))})

    def seen_from(id: str, edge: Edge) -> str:
        if edge.source == id:
            return f"{edge.type} → {nodes[edge.target].name}"
        return f"{nodes[edge.source].name} {edge.type} →"

    return {
        id: nodes[id]._asdict()
        | {"facts": [seen_from(id, edge) for edge in own[id]]}
        | {"documents": list(documents[id])[:3], "sources": len(documents[id])}
        for id in ids
        if id in nodes
    }


def _text(space: Space, plan: Plan) -> str:
    if plan.extraction:
        return plan.extraction.document.text
    try:
        return (space.planner.revision(plan.document, plan.base).text or "") if plan.document else ""
    except CuratorError:  # A document can be retracted before it ever arrives.
        return ""


def _purpose(plan: Plan) -> str:
    if plan.kind != "INGESTION":
        return plan.kind.capitalize()
    if plan.replay:
        return "Correction" if plan.request.force else "Return to an earlier version"
    return f"Update of revision {plan.base}" if plan.base else "New document"


def _cause(plan: Plan) -> str:
    return min(plan.errors, key=lambda issue: issue.code == "NOT_READ").message


def _was_accepted(task: Task) -> bool:
    return any(event.status == "COMPLETED" for event in task.events)
