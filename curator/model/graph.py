"""The graph, which is a projection of the ledger, and differences between two states of it.

These are named tuples because an import makes millions of them.
"""

from collections import Counter
from typing import Literal, NamedTuple

from .value import Properties, digest

EdgeStatus = Literal["supported", "stale", "overruled"]
ChangeKind = Literal["added", "changed", "kept", "stale", "removed", "spared", "overruled"]


class EdgeKey(NamedTuple):
    source: str
    type: str
    target: str
    rank: int = 0

    @property
    def id(self) -> str:
        """A short id. It has no colon, so it is never a node's."""
        return digest(self.source, self.type, self.target, str(self.rank))


class Node(NamedTuple):
    id: str
    type: str
    name: str
    aliases: tuple[str, ...]
    properties: Properties
    supported: bool = True
    """False for an orphan: a node that no claim in force mentions."""
    disputed: tuple[str, ...] = ()
    """The properties on which sources disagree and nobody has ruled."""


class Edge(NamedTuple):
    source: str
    type: str
    target: str
    rank: int
    status: EdgeStatus
    properties: Properties
    documents: tuple[str, ...]
    """The documents whose claims in force back the edge."""
    confidence: float = 1.0
    disputed: tuple[str, ...] = ()

    @property
    def key(self) -> EdgeKey:
        return EdgeKey(self.source, self.type, self.target, self.rank)


class Mutation(NamedTuple):
    """Whole nodes and edges to write, and keys to delete. Applying it twice is the same as once."""

    nodes: tuple[Node, ...] = ()
    edges: tuple[Edge, ...] = ()
    removed_nodes: tuple[str, ...] = ()
    removed_edges: tuple[EdgeKey, ...] = ()


class NodeChange(NamedTuple):
    """`node` is the new state, or the last one if it is removed. A node that loses its last claim is `stale`."""

    kind: ChangeKind
    node: Node
    before: Node | None = None


class EdgeChange(NamedTuple):
    """`spared`: the document no longer claims the edge, and another one does."""

    kind: ChangeKind
    edge: Edge
    before: Edge | None = None


class Diff(NamedTuple):
    """`nodes` holds both ends of every edge in `edges`."""

    nodes: tuple[NodeChange, ...] = ()
    edges: tuple[EdgeChange, ...] = ()

    @property
    def names(self) -> dict[str, str]:
        return {change.node.id: change.node.name for change in self.nodes}

    @property
    def counts(self) -> Counter[str]:
        """Edges by kind of change."""
        return Counter([change.kind for change in self.edges])

    @property
    def summary(self) -> str:
        """One plain sentence on what the change does."""
        edges = self.counts
        nodes: list[str] = [change.kind for change in self.nodes]
        # The ends of new edges go without saying.
        if "added" in edges and "added" in nodes:
            ends = {end for change in self.edges for end in (change.edge.source, change.edge.target)}
            if all(change.node.id in ends for change in self.nodes if change.kind == "added"):
                nodes = [kind for kind in nodes if kind != "added"]
        told = [kind for kind in ("added", "changed", "removed") if kind in nodes]
        parts: list[str] = []
        for kind, phrase in _PHRASES.items():
            what = [_count(edges[kind], "edge") if told or not parts else str(edges[kind])] if kind in edges else []
            what += [_count(nodes.count(kind), "node")] if kind in told else []
            if what:
                parts.append(phrase.format(" and ".join(what), self._sparing() if kind == "spared" else ""))
        sentence = ", ".join(parts) or "changes nothing in the graph"
        return f"{sentence[0].upper()}{sentence[1:]}."

    def _sparing(self) -> str:
        others = sorted({name for change in self.edges if change.kind == "spared" for name in change.edge.documents})
        return f"{others[0]} also supports" if len(others) == 1 else f"{len(others)} other documents support"


_PHRASES: dict[ChangeKind, str] = {
    "added": "adds {}",
    "changed": "changes {}",
    "kept": "keeps {}",
    "stale": "leaves {} stale",
    "removed": "removes {}",
    "overruled": "overrules {}",
    "spared": "spares {} that {}",
}


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


class Conflict(NamedTuple):
    """Supported edges from one source to several targets, where the schema allows one at a time."""

    source: str
    type: str
    edges: tuple[Edge, ...]
