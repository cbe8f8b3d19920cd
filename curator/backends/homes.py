"""A space's graph has one home. Any other backend would answer from an empty or outdated copy, so it is refused."""

import threading
import time
import uuid
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Protocol

from curator.model.errors import GraphError
from curator.model.graph import Edge, Mutation, Node
from curator.model.protocols import GraphBackend
from curator.model.value import digest
from curator.storage.database import Database
from curator.storage.homes import Home, Homes
from curator.storage.ledger import Ledger

from .sql import SqlGraph

_BUILT_IN = "the ledger's own database"
# A page reads many times a second, and looks this often whether another process has moved the graph.
_TRUSTED_SECONDS = 1.0


class GraphServer(GraphBackend, Protocol):
    name: str

    def stamp(self, space: str) -> str | None:
        """The stamp that was last set for the space on this server."""

    def set_stamp(self, space: str, stamp: str) -> None: ...


def graph_key(database: Database, space: str) -> str:
    """What tells this space's graph from all others on a server, those of a copied workspace included."""
    home = Homes(database, space).get()
    return digest(home.token if home else "", database.identity)


def moving(graph: GraphBackend, space: str) -> AbstractContextManager[None]:
    """For a rebuild, under the write lock. If it succeeds, this backend is the graph's home from then on."""
    return graph.moving(space) if isinstance(graph, GuardedGraph) else nullcontext()


class GuardedGraph:
    """The graph on a server, or with none in the ledger's database."""

    def __init__(self, database: Database, server: GraphServer | None) -> None:
        self.name = server.name if server else _BUILT_IN
        self._database, self._server = database, server
        self._backend: GraphBackend = server or SqlGraph(database)
        self._trusted_until: dict[str, float] = {}
        self._moving: set[tuple[int, str]] = set()

    def apply(self, space: str, mutation: Mutation) -> None:
        with nullcontext() if self._admit(space) else self.moving(space):
            self._backend.apply(space, mutation)

    def nodes(self, space: str, ids: Collection[str] | None = None) -> Iterator[Node]:
        return self._reading(space).nodes(space, ids)

    def edges(self, space: str, touching: Collection[str] | None = None) -> Iterator[Edge]:
        return self._reading(space).edges(space, touching)

    def rivals(self, space: str, types: Collection[str]) -> Iterator[Edge]:
        return self._reading(space).rivals(space, types)

    def flagged(self, space: str) -> tuple[list[Node], list[Edge]]:
        return self._reading(space).flagged(space)

    def counts(self, space: str) -> dict[str, int]:
        return self._reading(space).counts(space)

    def hubs(self, space: str, limit: int) -> list[tuple[str, int]]:
        return self._reading(space).hubs(space, limit)

    def close(self) -> None:
        self._backend.close()

    @contextmanager
    def moving(self, space: str) -> Iterator[None]:
        homes = Homes(self._database, space)
        if self._is_home(space, home := homes.get()):
            yield
            return
        if home is None:
            homes.put(home := Home(uuid.uuid4().hex, None, _BUILT_IN))
        self._moving.add(mover := (threading.get_ident(), space))
        try:
            yield
        finally:
            self._moving.remove(mover)
        stamp = None
        if self._server:
            self._server.set_stamp(space, stamp := uuid.uuid4().hex)
        with self._database.write():
            homes.put(Home(home.token, stamp, self.name))
            if self._server:  # A copy left behind would keep names that are later purged.
                SqlGraph(self._database).clear(space)

    def _reading(self, space: str) -> GraphBackend:
        if time.monotonic() > self._trusted_until.get(space, 0) and not self._moving_here(space) and self._admit(space):
            self._trusted_until[space] = time.monotonic() + _TRUSTED_SECONDS
        return self._backend

    def _admit(self, space: str) -> bool:
        """False for a space with nothing committed, whose graph may still make its home here."""
        if self._moving_here(space):
            return True
        # The head is read first, so that another writer's first commit cannot fall between the two.
        committed = self._server is None or Ledger(self._database, space).head()
        if self._is_home(space, home := Homes(self._database, space).get()):
            return True
        if not committed or not Ledger(self._database, space).head():
            return False
        place = home.place if home else _BUILT_IN
        if place == self.name:
            raise GraphError(
                f"{place} holds no graph for the space {space!r}: the server was emptied, or the workspace was "
                "moved or copied. Run `curator rebuild` to build it from the ledger."
            )
        raise GraphError(
            f"The graph of the space {space!r} is in {place}, not in {self.name}. "
            "Put CURATOR_GRAPH_URL back as it was, or run `curator rebuild` to move the graph."
        )

    def _moving_here(self, space: str) -> bool:
        return (threading.get_ident(), space) in self._moving

    def _is_home(self, space: str, home: Home | None) -> bool:
        stamp = home.stamp if home else None
        return stamp is None if self._server is None else stamp is not None and self._server.stamp(space) == stamp
