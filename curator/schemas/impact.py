"""What a new schema would mean for the facts and documents that a space has."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from curator.lifecycle.conflicts import conflicts
from curator.model.graph import Edge, Node
from curator.model.properties import Violation, conform
from curator.model.schema import EntityType, RelationType, Schema
from curator.storage.stores import Stores

from .changes import changes


class Affected(NamedTuple):
    fact: str
    reason: str
    documents: tuple[str, ...]


class Impact(NamedTuple):
    changes: tuple[str, ...]
    invalid: tuple[Affected, ...] = ()
    """Supported nodes and edges that fit the present schema, and that a reading under the new one would not keep."""
    conflicts: tuple[Affected, ...] = ()
    """Sources that would have several targets where only one is allowed."""
    outdated: tuple[str, ...] = ()
    """The active documents that were read under any other schema than the new one."""

    def __repr__(self) -> str:
        return f"<Impact: {self.summary}>"

    @property
    def urgent(self) -> list[str]:
        """The documents that back an invalid fact."""
        return sorted({document for affected in self.invalid for document in affected.documents})

    @property
    def summary(self) -> str:
        if not self.changes:
            return "This is the schema that the space has."
        said = [f"Facts that no longer fit: {len(self.invalid):,}." if self.invalid else "No fact becomes invalid."]
        if self.conflicts:
            said.append(f"New conflicts: {len(self.conflicts):,}.")
        if self.outdated:
            urgent = f" (with such a fact: {len(self.urgent):,})" if self.invalid else ""
            said.append(f"Documents that need a new reading: {len(self.outdated):,}{urgent}.")
            said.append("The graph stays as it is until they are read again.")
        return " ".join(said)

    def to_dict(self) -> dict[str, Any]:
        lists = {name: [found._asdict() for found in getattr(self, name)] for name in ("invalid", "conflicts")}
        return {"summary": self.summary, **self._asdict(), **lists, "urgent": self.urgent}


def impact(stores: Stores, new: Schema) -> Impact:
    old = stores.schemas.current()
    if not (changed := tuple(changes(old, new))) or old is None:
        return Impact(changed)
    active = [id for id, state in stores.ledger.documents().items() if state.status == "ACTIVE"]
    read_with = {r.document: r.schema_fingerprint for r in stores.ledger.revisions(active, text=False)}
    outdated = tuple(sorted(id for id, fingerprint in read_with.items() if fingerprint != new.fingerprint))
    entities, relations = _reshaped(old.entities, new.entities), _reshaped(old.relations, new.relations)
    if not entities and not relations:  # New words and new types can make nothing invalid, so the graph is not read.
        return Impact(changed, outdated=outdated)

    nodes = {node.id: node for node in stores.graph.nodes(stores.space)}
    unfit = {
        node.id: reason
        for node in nodes.values()
        if node.type in entities
        and node.supported
        and (reason := _node_fault(node, new))
        and not _node_fault(node, old)
    }
    backing: dict[str, set[str]] = {id: set() for id in unfit}
    for claim in stores.ledger.claims_on(unfit, "in_force"):
        backing[claim.subject].add(claim.document)
    invalid = [Affected(f"{nodes[id].name} ({nodes[id].type})", unfit[id], tuple(sorted(backing[id]))) for id in unfit]
    edges = [
        edge
        for edge in stores.graph.edges(stores.space)
        if edge.status == "supported" and (edge.type in relations or edge.source in unfit or edge.target in unfit)
    ]
    for edge in edges:
        ends = nodes[edge.source], nodes[edge.target]
        if (reason := _edge_fault(edge, ends, new) or _consequence(edge, ends, old, new, unfit)) and not _edge_fault(
            edge, ends, old
        ):
            invalid.append(Affected(f"{ends[0].name} {edge.type} {ends[1].name}", reason, edge.documents))
    known = {conflict[:2] for conflict in conflicts(edges, old)}
    clashes = [
        Affected(
            f"{nodes[source].name} {type} {' / '.join(sorted({nodes[edge.target].name for edge in rivals}))}",
            "Only one target is allowed at a time.",
            tuple(sorted({document for edge in rivals for document in edge.documents})),
        )
        for source, type, rivals in conflicts(edges, new)
        if (source, type) not in known
    ]
    return Impact(changed, tuple(sorted(invalid)), tuple(sorted(clashes)), outdated)


def _reshaped(old: Mapping[str, EntityType | RelationType], new: Mapping[str, EntityType | RelationType]) -> set[str]:
    words = {"description", "terms", "phrases", "templates"}
    return {n for n in old if n not in new or old[n].model_dump(exclude=words) != new[n].model_dump(exclude=words)}


def _node_fault(node: Node, schema: Schema) -> str:
    if node.type not in schema.entities:
        return f"The schema has no entity type {node.type!r}."
    return _value_fault(node, schema.entities[node.type])


def _edge_fault(edge: Edge, ends: tuple[Node, Node], schema: Schema) -> str:
    if (kind := schema.relations.get(edge.type)) is None:
        return f"The schema has no relation type {edge.type!r}."
    if ends[0].type not in kind.source or ends[1].type not in kind.target:
        return f"{edge.type} does not go from {ends[0].type} to {ends[1].type}."
    return _value_fault(edge, kind)


def _value_fault(fact: Node | Edge, kind: EntityType | RelationType) -> str:
    values = conform(fact.properties, kind.properties)
    return values.message if isinstance(values, Violation) else ""


def _consequence(edge: Edge, ends: tuple[Node, Node], old: Schema, new: Schema, unfit: Mapping[str, str]) -> str:
    """Why an edge that is valid in itself would not stay."""
    for end in ends:
        if end.id in unfit:
            return f"Its end {end.name!r} does not fit."
    before = old.relations.get(edge.type)
    if before and before.rank(edge.properties) != new.relations[edge.type].rank(edge.properties):
        return "Other properties now tell its events apart, so a new reading puts another edge in its place."
    return ""
