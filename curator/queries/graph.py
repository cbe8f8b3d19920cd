"""The documents, nodes and edges of a space."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from curator.lifecycle.conflicts import conflicts
from curator.lifecycle.history import History
from curator.model import collector
from curator.model.errors import NotFoundError
from curator.model.graph import Edge, Node
from curator.model.names import normalise
from curator.storage.stores import Stores

Row = dict[str, Any]

DOCUMENT_COLUMNS = ("id", "status", "revision", "title", "partial", "version", "source_time", "committed_at", "path")
NODE_COLUMNS = ("id", "type", "name", "aliases", "properties", "supported", "disputed_properties")
EDGE_COLUMNS = (
    *("source", "type", "target", "rank", "status", "properties", "documents"),
    *("confidence", "disputed", "disputed_properties", "source_id", "target_id"),
)


class GraphQueries:
    def __init__(self, stores: Stores, history: History) -> None:
        self._stores, self._history = stores, history

    @collector.relaxed()
    def whole(self, *, all: bool = False, as_of: datetime | str | None = None) -> tuple[list[Node], list[Edge]]:
        """Every node, and the supported edges; with `all`, the stale and overruled ones too."""
        stores = self._stores
        if as_of is None:
            with stores.database.read():
                edges = list(stores.graph.edges(stores.space))
                nodes = list(stores.graph.nodes(stores.space))
        else:
            nodes, edges = self._history.graph(as_of)
        return nodes, edges if all else [edge for edge in edges if edge.status == "supported"]

    def nodes(self, ids: Collection[str]) -> dict[str, Node]:
        return {node.id: node for node in self._stores.graph.nodes(self._stores.space, ids)}

    def edges(self, touching: Collection[str]) -> list[Edge]:
        """Edges of any status with an end among these nodes."""
        return list(self._stores.graph.edges(self._stores.space, touching))

    def named(self, name: str) -> list[Node]:
        """The nodes with this id, else this name, else this alias."""
        if found := self.nodes([name]):
            return list(found.values())
        entries = self._stores.names.find([normalise(name)])
        if ids := [entry.node for entry in entries if entry.primary] or [entry.node for entry in entries]:
            return list(self.nodes(ids).values())
        close = ", ".join(repr(node.name) for node in self.search(name, limit=3))
        raise NotFoundError(
            f"No node is called {name!r}. " + (f"Did you mean {close}?" if close else "See `curator nodes`.")
        )

    def one(self, name: str) -> Node:
        """Like `named`, for a name that must mean one node."""
        first, *others = self.named(name)
        if others:
            ids = ", ".join(sorted(node.id for node in (first, *others)))
            raise NotFoundError(f"{len(others) + 1} nodes are called {name!r}. Give one of their ids: {ids}")
        return first

    def search(self, text: str, *, limit: int = 20) -> list[Node]:
        """The nodes with the text in a name or alias, closest first."""
        entries = self._stores.names.containing(key, limit * 3) if (key := normalise(text)) else []
        ids = list(dict.fromkeys(entry.node for entry in entries))[:limit]
        nodes = self.nodes(ids)
        return [nodes[id] for id in ids if id in nodes]

    def counts(self) -> dict[str, int]:
        """`documents` that are active, those `retracted`, `nodes`, and edges by status."""
        documents = self._stores.ledger.document_counts()
        own = {"documents": documents.get("ACTIVE", 0), "retracted": documents.get("RETRACTED", 0)}
        return own | {"supported": 0, "stale": 0, "overruled": 0} | self._stores.graph.counts(self._stores.space)

    def document_rows(self) -> list[Row]:
        states = self._stores.ledger.documents()
        rows = (states[id]._asdict() | {"partial": bool(states[id].gaps)} for id in sorted(states))
        return [{column: row[column] for column in DOCUMENT_COLUMNS} for row in rows]

    def node_rows(self, *, as_of: datetime | str | None = None) -> list[Row]:
        stores = self._stores
        return node_rows(list(stores.graph.nodes(stores.space)) if as_of is None else self._history.graph(as_of)[0])

    def edge_rows(self, *, all: bool = False, as_of: datetime | str | None = None) -> list[Row]:
        return self.as_rows(*self.whole(all=all, as_of=as_of))

    @collector.relaxed()
    def as_rows(self, nodes: Collection[Node], edges: Collection[Edge]) -> list[Row]:
        """Edges with their ends named, sorted. An edge is `disputed` if it conflicts with another of these."""
        names = {node.id: node.name for node in nodes}
        rivals = {edge.key for conflict in conflicts(edges, self._stores.schemas.current()) for edge in conflict.edges}
        rows = [
            (
                *(names.get(e.source, e.source), e.type, names.get(e.target, e.target), e.rank, e.status, e.properties),
                *(list(e.documents), e.confidence, e[:4] in rivals, list(e.disputed), e.source, e.target),
            )
            for e in edges
        ]
        rows.sort(key=lambda row: (row[:4], row[-2:]))
        return [dict(zip(EDGE_COLUMNS, row, strict=True)) for row in rows]


def node_rows(nodes: Collection[Node]) -> list[Row]:
    return [
        dict(
            zip(
                NODE_COLUMNS,
                (n.id, n.type, n.name, list(n.aliases), n.properties, n.supported, list(n.disputed)),
                strict=True,
            )
        )
        for n in sorted(nodes, key=lambda node: (node.type, node.name, node.id))
    ]
