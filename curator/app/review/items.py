"""A plan as the things that a reviewer judges, each tied to its words in the text and its place in the graph."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from curator.extraction import quotes
from curator.extraction.mapping import one_for_each_place
from curator.extraction.mentions import Mentions
from curator.extraction.validation import FILTERS
from curator.lifecycle.lineage import Subject
from curator.model.candidates import Candidate, EntityCandidate, Issue, RelationCandidate
from curator.model.decisions import DocumentDecision, Fact
from curator.model.document import place
from curator.model.extraction import Extraction, errors
from curator.model.graph import EdgeChange, EdgeKey, NodeChange
from curator.model.ledger import Claim
from curator.model.names import normalise
from curator.model.plan import Plan, Preview

Item = dict[str, Any]
"""`sort` is fact, entity, claim (one that is withdrawn), edge, node, decision or gap (unread text). `state` is in,
rejected, dropped, withdrawn or fixed (nothing to decide). `figure` is its id in the graph, `key` its candidate's."""

# Most pressing first.
DOUBTS = ("Not read", "Ambiguous", "Conflict", "Still in the text", "Similar node", "Alias taken", "Low confidence")
SECTIONS = ("doubts", "changes", "withdrawn", "entities", "dropped", "remembered", "unchanged")


def items(plan: Plan, text: str, subject: Callable[[Claim], Subject]) -> list[Item]:
    """In the order of review. `subject` gives the edge that a claim backs, after any merges."""
    context = _Context(plan)
    found = list(_Candidates(context, plan.extraction).items()) if plan.extraction else []
    found += context.withdrawals(found, text, subject)
    found += context.rest(found)
    for item in found:
        item.setdefault("section", _section(item))
    found.sort(key=_urgency)
    return [{name: value for name, value in item.items() if value} for item in found]


def _section(item: Item) -> str:
    decisions = item.get("decisions", ())
    decided_now = any(not decision["remembered"] for decision in decisions)
    if item.get("doubts"):
        return "doubts"
    if decisions and not decided_now and (item.get("known") or item["state"] != "in"):
        return "remembered"
    if item["state"] == "dropped":
        return "dropped"
    if item.get("known") and not decided_now:
        return "unchanged"
    return {"entity": "entities", "node": "entities", "claim": "withdrawn"}.get(item["sort"], "changes")


def _urgency(item: Item) -> tuple[int, int, float]:
    doubt = min((DOUBTS.index(word) for word, _ in item.get("doubts", ())), default=0)
    return SECTIONS.index(item["section"]), doubt, item["spans"][0][0] if item.get("spans") else float("inf")


def _fact(fact: Fact) -> Item:
    ends = {"source": fact.source.name, "target": fact.target.name, "ends": [fact.source.type, fact.target.type]}
    return ends | {"type": fact.type, "properties": fact.properties}


class _Context:
    """What the preview says of each edge and node, and the items that stand for no candidate."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.preview = plan, plan.preview or Preview()
        self.edges = {change.edge.key: change for change in plan.diff.edges}
        self.nodes = {change.node.id: change for change in plan.diff.nodes}
        self.decisions = {decision.id: decision for decision in plan.in_force if decision.kind != "accept"}
        self._patch = {decision.id for decision in plan.decisions}
        self._conflicts = {edge.key: conflict for conflict in self.preview.conflicts for edge in conflict.edges}

    def decided(self, decisions: Iterable[DocumentDecision]) -> list[Item]:
        return [
            {"id": d.id, "kind": d.kind, "by": d.by, "reason": d.reason, "remembered": d.id not in self._patch}
            | {"on": d.entity.name if d.entity else None, "date": f"{d.made_at.astimezone():%Y-%m-%d}"}
            for d in decisions
        ]

    def of_edge(self, change: EdgeChange | None) -> Item:
        if change is None:
            return {"doubts": []}
        edge, names, doubts = change.edge, self.preview.names, []
        if conflict := self._conflicts.get(edge.key):
            rivals = (f"{names[e.target]} ({', '.join(e.documents[:3])})" for e in conflict.edges if e.key != edge.key)
            rule = f"{names[edge.source]} may have one {edge.type} at a time"
            step = "Reject this one, or accept both and settle it in Upkeep."
            doubts.append(("Conflict", f"{rule}, and also has {', '.join(rivals)}. {step}"))
        others = [document for document in edge.documents if document != self.plan.document]
        found: Item = {"figure": edge.key.id, "change": change.kind, "doubts": doubts, "others": others[:5]}
        if change.kind == "changed" and change.before:
            found["values"] = _differences(change.before.properties, edge.properties)
        return found

    def of_node(self, change: NodeChange | None) -> Item:
        if change is None:
            return {}
        found: Item = {"figure": change.node.id, "change": change.kind, "known": change.kind == "kept"}
        if change.kind == "changed" and change.before:
            old, new = ({"(name)": n.name, "(aliases)": n.aliases} | n.properties for n in (change.before, change.node))
            found["values"] = _differences(old, new)
        return found

    def withdrawals(self, candidates: list[Item], text: str, subject: Callable[[Claim], Subject]) -> list[Item]:
        claimed = {item.get("figure"): item for item in candidates if item["state"] == "in"}
        # What a reviewer rejected or corrected was not missed by the new reading.
        meant = {decision.quote for decision in self.decisions.values() if decision.kind in ("reject", "edit")}
        meant |= {item["quote"] for item in candidates if item["state"] == "rejected"}
        renamed = {d.entity.name for d in self.decisions.values() if d.entity and d.kind != "rescue"}
        found = []
        for claim, fact, stands in self.preview.withdrawn:
            key = subject(claim)
            item = self.of_edge(self.edges.get(key) if isinstance(key, EdgeKey) else None) | _fact(fact)
            if item.get("figure") in claimed and not stands:
                claimed[item["figure"]]["earlier"] = claim.quote
                continue
            missed = stands and claim.quote not in meant and renamed.isdisjoint((fact.source.name, fact.target.name))
            doubt = ("Still in the text", "Its words are still there, so the new reading may have missed it.")
            item |= {"id": f"claim:{claim.fact}", "sort": "claim", "quote": claim.quote, "doubts": [doubt] * missed}
            item |= {"state": "withdrawn" if self.plan.extraction else "fixed"}
            found.append(item | {"spans": quotes.find(claim.quote or "", text)})
        return list({item["id"]: item for item in found}.values())

    def rest(self, found: list[Item]) -> Iterator[Item]:
        """The changes and decisions that no other item shows, so that the list leaves nothing out."""
        shown, names = {item.get("figure") for item in found}, self.preview.names
        marked = {decision["id"] for item in found for decision in item.get("decisions", ())}
        for key, change in self.edges.items():
            if key.id not in shown:
                item = {"id": key.id, "sort": "edge", "state": "fixed", "known": change.kind == "kept"}
                item |= {"source": names[key.source], "type": key.type, "target": names[key.target]}
                yield item | self.of_edge(change) | {"properties": change.edge.properties}
        for id, node_change in self.nodes.items():
            if id not in shown and node_change.kind != "kept":
                node = node_change.node
                item = {"id": id, "sort": "node", "state": "fixed", "name": node.name, "type": node.type}
                yield item | self.of_node(node_change) | {"properties": node.properties}
        for decision in self.decisions.values():
            if decision.id not in marked:
                item = {"id": f"claim:{decision.claim}" if decision.claim else decision.id, "sort": "decision"}
                item |= {"state": "in" if decision.claim else "fixed", "known": True}
                item |= {"quote": decision.quote, "decisions": self.decided([decision])}
                if decision.entity:
                    item |= {"name": decision.entity.name, "type": decision.entity.type}
                yield item | (_fact(decision.fact) if decision.fact else {})


class _Candidates:
    def __init__(self, context: _Context, extraction: Extraction) -> None:
        self._context, self._extraction, self._mentions = context, extraction, Mentions(extraction)

    def items(self) -> Iterator[Item]:
        yield from self._facts()
        yield from self._entities()
        yield from self._left_out()
        for reading in self._extraction.readings:
            if faults := errors(reading.issues):
                words = " ".join(self._extraction.document.text[reading.start : reading.end].split())
                item: Item = {"id": f"gap:{reading.chunk}", "sort": "gap", "state": "fixed", "name": f"{words[:40]}…"}
                yield item | {"spans": [(reading.start, reading.end)], "doubts": [("Not read", faults[0].message)]}

    def _facts(self) -> Iterator[Item]:
        context, extraction = self._context, self._extraction
        known, edges = set(context.preview.known), dict(enumerate(context.preview.edges))
        kept: set[str] = set()
        for position, statement in enumerate(extraction.statements):
            relation, key = extraction.all_relations[statement.candidate], edges.get(position)
            item = self._marks(relation) | _fact(self._mentions.fact(relation))
            item |= context.of_edge(context.edges.get(key) if key else None)
            item |= {"sort": "fact", "state": "in", "properties": statement.properties}
            item["known"] = context.preview.idle or (position in known and item.get("change") != "changed")
            if item["known"]:
                item["doubts"] = []
            elif relation.unsure:
                item["doubts"].append(("Low confidence", f"The extractor was {relation.confidence:.0%} sure."))
            # A claim that is kept stays the item that it was while withdrawn.
            for mark in item["decisions"]:
                if (claim := context.decisions[mark["id"]].claim) and claim not in kept:
                    kept.add(claim)
                    item["id"] = f"claim:{claim}"
            yield item

    def _entities(self) -> Iterator[Item]:
        context, preview = self._context, self._context.preview
        doubts: dict[str | None, list[tuple[str, str]]] = defaultdict(list)
        nodes: dict[str | None, list[str]] = defaultdict(list)
        for issue in preview.issues:
            ambiguous = issue.severity == "ERROR"
            doubts[issue.candidate].append(("Ambiguous" if ambiguous else "Alias taken", issue.message))
            nodes[issue.candidate] += issue.nodes if ambiguous else issue.nodes[1:]
        for key, node, _ in preview.near_matches:
            doubts[key].append(("Similar node", f"It would be a new node, but the graph has {node.name}."))
            nodes[key].append(node.id)
        for identity in self._extraction.identities:
            item = self._entity([self._extraction.all_entities[key] for key in identity.candidates])
            item |= {"name": identity.name, "aliases": identity.aliases, "state": "in", "known": preview.idle}
            item |= context.of_node(context.nodes.get(preview.nodes.get(identity.key, "")))
            if (name := preview.names.get(item.get("figure", ""), identity.name)) != identity.name:
                item["node"] = name
            yield item | {"doubts": doubts[identity.key], "matches": nodes[identity.key]}

    def _left_out(self) -> Iterator[Item]:
        """Overlapping chunks find one thing several times. It is shown once."""
        extraction = self._extraction
        entities: dict[tuple[str, ...], list[EntityCandidate]] = defaultdict(list)
        relations: dict[tuple[str, ...], list[RelationCandidate]] = defaultdict(list)
        issues = {issue.candidate: issue for issue in extraction.dropped}
        standing = {(identity.type, normalise(identity.name)) for identity in extraction.identities}
        for key, entity in extraction.all_entities.items():
            if (issue := issues.get(key)) and (entity.type, normalise(entity.name)) not in standing:
                cause = extraction.decided[key][-1] if issue.code == "REJECTED" else normalise(entity.name)
                entities[issue.code, entity.type, cause].append(entity)
        for key, relation in extraction.all_relations.items():
            if issue := issues.get(key):
                relations[issue.code, str(self._mentions.fact(relation))].append(relation)
        for group in entities.values():
            yield self._entity(group) | _why(issues[group[0].key])
        for findings in relations.values():
            for relation in one_for_each_place(findings):
                item = self._marks(relation) | _fact(self._mentions.fact(relation)) | {"sort": "fact"}
                yield item | _why(issues[relation.key])

    def _entity(self, mentions: list[EntityCandidate]) -> Item:
        properties = {name: value for mention in reversed(mentions) for name, value in mention.properties.items()}
        own = {"sort": "entity", "name": mentions[0].name, "type": mentions[0].type, "properties": properties}
        return self._marks(*mentions) | own

    def _marks(self, *candidates: Candidate) -> Item:
        evidence = [candidate.evidence for candidate in candidates if candidate.evidence]
        ids = dict.fromkeys(id for candidate in candidates for id in self._extraction.decided.get(candidate.key, ()))
        decisions = self._context.decisions
        return {
            "id": candidates[0].key,
            "key": candidates[0].key,
            "quote": evidence[0].quote if evidence else candidates[0].quote,
            "spans": sorted({found.span for found in evidence}),
            "place": place(self._extraction.document.sections, evidence[0].span[0]) if evidence else None,
            "decisions": self._context.decided(decisions[id] for id in ids if id in decisions),
        }


def _why(issue: Issue) -> Item:
    if issue.code == "REJECTED":
        return {"state": "rejected"}
    return {"state": "dropped", "reason": issue.message, "rescuable": issue.code in FILTERS}


def _differences(old: dict[str, Any], new: dict[str, Any]) -> list[tuple[str, Any, Any]]:
    return [(name, old.get(name), new.get(name)) for name in old | new if old.get(name) != new.get(name)]
