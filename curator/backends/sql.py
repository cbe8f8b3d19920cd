"""The graph in two tables of the ledger's own database."""

from collections import Counter
from collections.abc import Collection, Iterator

from sqlalchemy import bindparam, delete, func, select, tuple_

from curator.model.graph import Edge, Mutation, Node
from curator.storage.database import Database
from curator.storage.store import Store
from curator.storage.tables import EDGES, NODES

_KEY = ("source", "type", "target", "rank")


class SqlGraph:
    def __init__(self, database: Database) -> None:
        self.database = database

    def apply(self, space: str, mutation: Mutation) -> None:
        _Tables(self.database, space).apply(mutation)

    def nodes(self, space: str, ids: Collection[str] | None = None) -> Iterator[Node]:
        return _Tables(self.database, space).nodes(ids)

    def edges(self, space: str, touching: Collection[str] | None = None) -> Iterator[Edge]:
        return _Tables(self.database, space).edges(touching)

    def rivals(self, space: str, types: Collection[str]) -> Iterator[Edge]:
        return _Tables(self.database, space).rivals(types)

    def flagged(self, space: str) -> tuple[list[Node], list[Edge]]:
        return _Tables(self.database, space).flagged()

    def counts(self, space: str) -> dict[str, int]:
        return _Tables(self.database, space).counts()

    def hubs(self, space: str, limit: int) -> list[tuple[str, int]]:
        return _Tables(self.database, space).hubs(limit)

    def clear(self, space: str) -> None:
        with self.database.write() as connection:
            for table in (NODES, EDGES):
                connection.execute(delete(table).where(table.c.space == space))

    def close(self) -> None:
        """The database belongs to the workspace, which closes it."""


class _Tables(Store):
    def apply(self, mutation: Mutation) -> None:
        with self.database.write() as connection:
            if keys := mutation.removed_edges:
                matches = [EDGES.c[name] == bindparam(f"_{name}") for name in _KEY]
                values = [{"_source": s, "_type": y, "_target": t, "_rank": r} for s, y, t, r in keys]
                connection.execute(delete(EDGES).where(EDGES.c.space == self.space, *matches), values)
            self._delete(NODES.c.id, mutation.removed_nodes)
            self._insert(NODES, mutation.nodes, replacing=True)
            self._insert(EDGES, mutation.edges, replacing=True)

    def nodes(self, ids: Collection[str] | None) -> Iterator[Node]:
        return map(Node._make, self._among(NODES.c.id, ids))

    def edges(self, touching: Collection[str] | None) -> Iterator[Edge]:
        if touching is None:
            return map(Edge._make, self._select(EDGES))
        ends = set(touching)
        with self.database.read():
            incoming = [row for row in self._among(EDGES.c.target, ends) if row[0] not in ends]
            return map(Edge._make, [*self._among(EDGES.c.source, ends), *incoming])

    def rivals(self, types: Collection[str]) -> Iterator[Edge]:
        c = EDGES.c
        where = c.status == "supported", c.type.in_(types)
        groups = select(c.source, c.type).where(c.space == self.space, *where).group_by(c.source, c.type)
        crowded = tuple_(c.source, c.type).in_(groups.having(func.count() > 1).correlate(None))
        return map(Edge._make, self._select(EDGES, c.status == "supported", crowded))

    def flagged(self) -> tuple[list[Node], list[Edge]]:
        with self.database.read():
            nodes = self._select(NODES, ~NODES.c.supported | NODES.c.disputed.is_not(None))
            edges = self._select(EDGES, (EDGES.c.status == "stale") | EDGES.c.disputed.is_not(None))
        return list(map(Node._make, nodes)), list(map(Edge._make, edges))

    def counts(self) -> dict[str, int]:
        rows = self._select(EDGES, columns=[EDGES.c.status, func.count()], group=[EDGES.c.status])
        return {"nodes": self._select(NODES, columns=[func.count()])[0][0]} | dict(rows)

    def hubs(self, limit: int) -> list[tuple[str, int]]:
        degrees: Counter[str] = Counter()
        for end in (EDGES.c.source, EDGES.c.target):
            rows = self._select(EDGES, EDGES.c.status == "supported", columns=[end, func.count()], group=[end])
            degrees.update(dict(rows))
        return sorted(degrees.items(), key=lambda item: (-item[1], item[0]))[:limit]
