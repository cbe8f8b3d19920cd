"""What a node or edge is, given its claims and the decisions on it. Nothing else shapes the graph."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from curator.model.candidates import NAME
from curator.model.decisions import GraphDecision
from curator.model.graph import Edge, EdgeKey, Node
from curator.model.ledger import Claim, Ending, Name
from curator.model.names import normalise
from curator.model.value import Properties

from .lineage import Lineage

Ended = Sequence[tuple[Claim, Ending]]


@dataclass(slots=True)
class Grounds:
    """What the ledger holds on one node or edge."""

    claims: list[Claim] = field(default_factory=list)
    """Those in force, oldest first."""
    last: Sequence[Claim] = ()
    """Those withdrawn by the latest commit that withdrew any."""
    decisions: Sequence[GraphDecision] = ()

    def add(self, claim: Claim) -> None:
        latest = (self.last[0].ended or 0) if self.last else 0
        if claim.ended is None:
            self.claims.append(claim)
        elif claim.ending != "replaced" and claim.ended >= latest:
            self.last = [*self.last, claim] if claim.ended == latest else [claim]

    def change(self, added: Sequence[Claim], ended: Ended, commit: int) -> None:
        for claim, ending in ended:
            self.claims.remove(claim)
            self.add(claim._replace(ended=commit, ending=ending))
        self.claims += added

    @property
    def cleared(self) -> bool:
        """Whether a person removed it after it lost its last claim."""
        return not self.last or any(d.kind == "remove" and d.added > (self.last[0].ended or 0) for d in self.decisions)


def project_node(id: str, grounds: Grounds, lineage: Lineage) -> tuple[Node | None, Sequence[Name]]:
    """The node, and its entries in the registry."""
    claims = grounds.claims
    if not claims and grounds.cleared:
        return None, ()
    ranked = _ranked(claims or grounds.last, NAME, lineage)
    if lineage.involves(id):
        # The node that lives on after a merge keeps its name.
        ranked = sorted(ranked, key=lambda claim: claim.source != id)
    first = ranked[0]
    chosen = [str(d.value) for d in grounds.decisions if d.kind == "rename" and d.node == id]
    name = chosen[-1] if chosen else first.name or ""
    names = {normalise(name): (name, id if chosen else first.source)}
    for claim in ranked if claims else ():
        for spelling in (claim.name or "", *claim.aliases):
            names.setdefault(normalise(spelling), (spelling, claim.source))
    for spelling, origin in lineage.merged_names(id) if lineage.involves(id) else ():
        names.setdefault(normalise(spelling), (spelling, origin))
    properties, disputed = _properties(claims, grounds.decisions, lineage)
    aliases = tuple(sorted(spelling for spelling, _ in names.values() if spelling != name)) if len(names) > 1 else ()
    node = Node(id, first.type, name, aliases, properties, bool(claims), disputed)
    return node, [
        Name(id, key, node.type, spelling == name, origin, node if claims and spelling == name else None)
        for key, (spelling, origin) in names.items()
    ]


def leaves_alone(entry: Name, added: Sequence[Claim], ended: Ended, lineage: Lineage) -> bool:
    """Whether a node stays as its registry entry has it, whatever its other claims say. This keeps hubs cheap.

    `ended` must be none or all of the document's claims on the node.
    """
    if (node := entry.state) is None:
        return False
    for claim in added:
        if (
            claim.source != entry.origin
            or claim.decided
            or not agrees(node, claim.name, claim.aliases, claim.properties)
        ):
            return False
        if claim.aliases and lineage.involves(node.id):  # It might change an alias's origin.
            return False
    return not ended or all(any(_succeeds(new, old, lineage) for new in added) for old, _ in ended)


def agrees(node: Node, name: str | None, aliases: Iterable[str], properties: Properties) -> bool:
    """Whether a mention says only what the node already shows, in the same spelling."""
    if name != node.name or (aliases and not all(alias in node.aliases for alias in aliases)):
        return False
    return not properties or all(repr(node.properties.get(key)) == repr(value) for key, value in properties.items())


def _succeeds(new: Claim, old: Claim, lineage: Lineage) -> bool:
    """It says the same, and wins wherever the old one did."""
    said = [(claim.source, claim.name, claim.aliases, repr(claim.properties)) for claim in (new, old)]
    fields = (NAME, *old.properties)
    return said[0] == said[1] and all(rank(new, field, lineage) <= rank(old, field, lineage) for field in fields)


def project_edge(key: EdgeKey, grounds: Grounds, lineage: Lineage, tombstones: Mapping[str, int]) -> Edge | None:
    """`tombstones` holds the commit that last retracted each document."""
    if claims := grounds.claims:
        properties, disputed = _properties(claims, grounds.decisions, lineage)
        overruled = any(decision.kind == "overrule" for decision in grounds.decisions)
        documents = tuple(sorted({claim.document for claim in claims}))
        confidence = max([claim.confidence for claim in claims])
        return Edge(*key, "overruled" if overruled else "supported", properties, documents, confidence, disputed)
    if grounds.cleared:
        return None
    last = min(grounds.last, key=lambda claim: claim[:2])
    if last.ending != "keep" or tombstones.get(last.document, 0) > (last.ended or 0):
        return None
    identity = {name: last.properties[name] for name in last.identity if name in last.properties}
    return Edge(*key, "stale", identity, (), 0.0)


def _ranked(claims: Sequence[Claim], field: str, lineage: Lineage) -> Sequence[Claim]:
    return claims if len(claims) == 1 else sorted(claims, key=lambda claim: (rank(claim, field, lineage), claim[:2]))


def rank(claim: Claim, field: str, lineage: Lineage) -> tuple[float, ...]:
    """The lowest wins: a person's choice; then authority, source time, confidence, and who first stated the value."""
    return (
        field not in claim.decided,
        -lineage.authority.get(claim.document, 0),
        math.inf if claim.source_time is None else -claim.source_time,
        -claim.confidence,
        claim.since.get(field, claim.added),
    )


def _properties(
    claims: Sequence[Claim], decisions: Iterable[GraphDecision], lineage: Lineage
) -> tuple[Properties, tuple[str, ...]]:
    stating = [claim for claim in claims if claim.properties]
    ruled = {d.property: d.value for d in decisions if d.kind == "set" and d.property and claims}
    if not stating and not ruled:
        return {}, ()
    values, disputed = dict(ruled), []
    for name in sorted({name for claim in stating for name in claim.properties} - ruled.keys()):
        ranked = _ranked([claim for claim in stating if name in claim.properties], name, lineage)
        values[name] = ranked[0].properties[name]
        if name not in ranked[0].decided and len({comparable(claim.properties[name]) for claim in ranked}) > 1:
            disputed.append(name)
    return {name: values[name] for name in sorted(values) if values[name] is not None}, tuple(disputed)


def comparable(value: Any) -> object:
    """Two values that differ only as spellings of a name do are the same value."""
    if isinstance(value, list):
        return frozenset(map(comparable, value))
    return normalise(value) if isinstance(value, str) else repr(value)
