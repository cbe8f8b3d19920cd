"""A task as plain data: what `review show` prints, and what a patch's positions refer to."""

from typing import Any

from curator.extraction.mentions import Mentions
from curator.extraction.validation import FILTERS
from curator.model.candidates import Candidate
from curator.model.decisions import Decision
from curator.model.document import place
from curator.model.extraction import Extraction
from curator.model.plan import Plan, Preview
from curator.model.review import Patch, Task

Row = dict[str, Any]


def task_row(task: Task) -> Row:
    head = {"task": task.id, "status": task.status, "version": task.version}
    return head | plan_row(task.plan) | {"events": [event._asdict() for event in task.events]}


def plan_row(plan: Plan) -> Row:
    preview, names = plan.preview or Preview(), (plan.preview or Preview()).names
    remembered = {decision.id for decision in plan.remembered}
    return {
        "document": plan.document,
        "kind": plan.kind,
        "summary": plan.summary,
        "entities": _entities(plan, plan.extraction, preview) if plan.extraction else [],
        "relations": _relations(plan, plan.extraction, preview) if plan.extraction else [],
        "dropped": _dropped(plan, plan.extraction) if plan.extraction else [],
        "withdrawn": [
            {"source": fact.source.name, "type": fact.type, "target": fact.target.name}
            | {"quote": claim.quote, "quote_stands": stands}
            for claim, fact, stands in preview.withdrawn
        ],
        "changes": [
            {"change": kind, "source": names[edge.source], "type": edge.type, "target": names[edge.target]}
            | {"properties": edge.properties, "before": before.properties if before else None}
            for kind, edge, before in preview.diff.edges
        ],
        "conflicts": [
            {"source": names[source], "type": type, "targets": [names[edge.target] for edge in edges]}
            for source, type, edges in preview.conflicts
        ],
        "issues": [issue.model_dump() for issue in plan.issues if issue.severity == "ERROR" or issue.nodes],
        "decisions": [
            decision_row(d) | {"remembered": d.id in remembered} for d in plan.in_force if d.kind != "accept"
        ],
    }


def decision_row(decision: Decision) -> Row:
    row: Row = {"id": decision.id, "kind": decision.kind, "decision": str(decision)}
    row |= {name: getattr(decision, name, None) for name in ("document", "quote")}
    return row | decision.model_dump(include={"by", "reason", "made_at"})


def patch_text(plan: Plan) -> str:
    """A plan's edits as the text of a patch file."""
    patch = Patch(decisions=plan.decisions, undo=plan.revoked, allow_errors=plan.options.allow_errors)
    return patch.model_dump_json(indent=2, exclude_defaults=True, exclude={"decisions": {"__all__": {"id"}}})


def _entities(plan: Plan, extraction: Extraction, preview: Preview) -> list[Row]:
    changes = {change.node.id: change.kind for change in preview.diff.nodes}
    near: dict[str, list[Row]] = {}
    for key, node, score in preview.near_matches:
        near.setdefault(key, []).append({"node": node.id, "name": node.name, "score": round(score, 2)})
    marks = _Marks(plan, extraction)
    rows = []
    for identity in extraction.identities:
        mentions = [extraction.all_entities[key] for key in identity.candidates]
        node_id = preview.nodes.get(identity.key)
        rows.append(
            {"key": identity.key, "type": identity.type, "name": identity.name, "aliases": list(identity.aliases)}
            | {"node": node_id, "change": changes.get(node_id or ""), "near_matches": near.get(identity.key, [])}
            | marks.of(*mentions)
            | {"properties": {name: value for m in reversed(mentions) for name, value in m.properties.items()}}
        )
    return rows


def _relations(plan: Plan, extraction: Extraction, preview: Preview) -> list[Row]:
    names = {identity.key: identity.name for identity in extraction.identities}
    changes = {change.edge.key: change.kind for change in preview.diff.edges}
    edges = preview.edges or (None,) * len(extraction.statements)
    known, marks = set(preview.known), _Marks(plan, extraction)
    return [
        {"key": s.candidate, "source": names[s.source], "type": s.type, "target": names[s.target]}
        | marks.of(extraction.all_relations[s.candidate])
        | {"properties": s.properties, "change": changes.get(edge) if edge else None, "known": position in known}
        for position, (s, edge) in enumerate(zip(extraction.statements, edges, strict=True))
    ]


def _dropped(plan: Plan, extraction: Extraction) -> list[Row]:
    mentions, marks = Mentions(extraction), _Marks(plan, extraction)
    rows = []
    for issue in extraction.dropped:
        why = {"key": issue.candidate, "code": issue.code, "reason": issue.message, "rescuable": issue.code in FILTERS}
        if entity := extraction.all_entities.get(issue.candidate or ""):
            rows.append(why | {"type": entity.type, "name": entity.name} | marks.of(entity))
        elif relation := extraction.all_relations.get(issue.candidate or ""):
            fact = mentions.fact(relation)
            rows.append(
                why | {"source": fact.source.name, "type": fact.type, "target": fact.target.name} | marks.of(relation)
            )
    return rows


class _Marks:
    """What entities and relations have in common: evidence, confidence, and the decisions on them."""

    def __init__(self, plan: Plan, extraction: Extraction) -> None:
        self._extraction = extraction
        self._shown = {decision.id for decision in plan.in_force if decision.kind != "accept"}
        self._remembered = {decision.id for decision in plan.remembered}

    def of(self, *candidates: Candidate) -> Row:
        first = next((candidate for candidate in candidates if candidate.evidence), candidates[0])
        start, end = first.evidence.span if first.evidence else (None, None)
        ids = dict.fromkeys(id for c in candidates for id in self._extraction.decided.get(c.key, ()))
        return {
            "quote": first.evidence.quote if first.evidence else first.quote,
            "start": start,
            "end": end,
            "place": place(self._extraction.document.sections, start),
            "confidence": max(candidate.confidence for candidate in candidates),
            "properties": first.properties,
            "decisions": [id for id in ids if id in self._shown],
            "remembered": not self._remembered.isdisjoint(ids),
        }
