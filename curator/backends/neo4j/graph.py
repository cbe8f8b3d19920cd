"""The backend itself: connections, batches, and Neo4j's faults put into plain words."""

import logging
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from neo4j import GraphDatabase, ManagedTransaction, Session
from neo4j.exceptions import AuthError, DriverError, Neo4jError

from curator.model.errors import CuratorError, GraphError, RefusedError
from curator.model.graph import Edge, EdgeKey, Mutation, Node
from curator.storage.address import Address

from . import cypher, values

# A transaction lives in the server's heap until it commits.
_PER_TRANSACTION = 5000
# No id or type holds it.
_GLUE = "\0"

_FAULTS = {
    "SyntaxError": "{} is too old. Curator needs Neo4j 5.26 or newer.",
    "DatabaseNotFound": "{} has no such database. Check the end of CURATOR_GRAPH_URL.",
    "Forbidden": "The user of {} may not do this. It needs to read, write and create constraints.",
    "CredentialsExpired": "The password for {} has expired. Set a new one in Neo4j, then in CURATOR_GRAPH_URL.",
}

# With no handler, Python would print each of the driver's retries.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class Neo4jGraph:
    def __init__(self, address: Address, key: Callable[[str], str]) -> None:
        """`key` gives the value that marks all nodes and edges of a space."""
        self.name = address.describe("Neo4j")
        self._database, self._key = address.database, key
        self._constrained = False
        self._driver = GraphDatabase.driver(
            f"{address.scheme}://{address.server}",
            auth=(address.user or "neo4j", address.password) if address.password else None,
            connection_timeout=4,
            connection_acquisition_timeout=5,
            max_transaction_retry_time=0.5,
            telemetry_disabled=True,
            notifications_min_severity="OFF",
        )

    def apply(self, space: str, mutation: Mutation) -> None:
        self._constrain()
        key = self._key(space)
        with self._session() as session:
            for batch in _batches(mutation):
                session.execute_write(_write, key, space, batch)

    def nodes(self, space: str, ids: Collection[str] | None = None) -> Iterator[Node]:
        return self._nodes(space, cypher.ALL_NODES if ids is None else cypher.GIVEN_NODES, ids)

    def edges(self, space: str, touching: Collection[str] | None = None) -> Iterator[Edge]:
        return self._edges(space, cypher.ALL_EDGES if touching is None else cypher.TOUCHING_EDGES, touching)

    def rivals(self, space: str, types: Collection[str]) -> Iterator[Edge]:
        return self._edges(space, cypher.RIVALS, types)

    def flagged(self, space: str) -> tuple[list[Node], list[Edge]]:
        return list(self._nodes(space, cypher.FLAGGED_NODES)), list(self._edges(space, cypher.FLAGGED_EDGES))

    def counts(self, space: str) -> dict[str, int]:
        return {"nodes": 0} | dict(self._read(space, cypher.COUNTS))

    def hubs(self, space: str, limit: int) -> list[tuple[str, int]]:
        return [(id, degree) for id, degree in self._read(space, cypher.HUBS, limit=limit)]

    def stamp(self, space: str) -> str | None:
        for (stamp,) in self._read(space, cypher.STAMP):
            return str(stamp)
        self._constrained = False  # The server may have been emptied.
        return None

    def set_stamp(self, space: str, stamp: str) -> None:
        self._run(cypher.SET_STAMP, graph=self._key(space), space=space, stamp=stamp)

    def close(self) -> None:
        self._driver.close()

    def _nodes(self, space: str, query: str, given: Collection[str] | None = None) -> Iterator[Node]:
        return (values.to_node(*row) for row in self._read(space, query, given))

    def _edges(self, space: str, query: str, given: Collection[str] | None = None) -> Iterator[Edge]:
        return (values.to_edge(*row) for row in self._read(space, query, given))

    def _read(self, space: str, query: str, given: Collection[str] | None = None, **more: Any) -> list[Any]:
        if given is not None and not given:
            return []
        parameters = {"graph": self._key(space), "ids": sorted(set(given or ())), **more}
        with self._session() as session:
            # In a cluster, only the leader is sure to have what another machine has just written.
            return session.execute_write(lambda transaction: list(transaction.run(query, parameters)))

    def _run(self, query: str, **parameters: Any) -> None:
        with self._session() as session:
            session.execute_write(lambda transaction: transaction.run(query, parameters).consume())

    def _constrain(self) -> None:
        if not self._constrained:
            for statement in cypher.CONSTRAINTS:
                self._run(statement)
            self._constrained = True

    @contextmanager
    def _session(self) -> Iterator[Session]:
        try:
            with self._driver.session(database=self._database, fetch_size=-1) as session:
                yield session
        except (Neo4jError, DriverError, OSError) as error:
            raise self._explain(error) from None

    def _explain(self, error: Exception) -> CuratorError:
        """The server's own words may quote a value, so only its code is passed on."""
        if isinstance(error, AuthError):
            return GraphError(f"{self.name} refused the user or password. Check CURATOR_GRAPH_URL.")
        if not isinstance(error, Neo4jError):
            return GraphError(
                f"{self.name} cannot be reached. Check that it runs, and CURATOR_GRAPH_URL. "
                "Nothing was lost: `curator recover` finishes what was under way."
            )
        code = str(error.code).rpartition(".")[2]
        if code == "ConstraintValidationFailed":
            return RefusedError(
                f"A constraint that was added to {self.name} forbids this change. "
                "SHOW CONSTRAINTS lists them; drop the one at fault, and run `curator recover`."
            )
        general = f"{{}} failed with {error.code}. See its log, then run `curator recover`."
        return GraphError(_FAULTS.get(code, general).format(self.name))


def _batches(mutation: Mutation) -> Iterator[Mutation]:
    """An everyday change is one batch, and so is never seen half made."""
    if sum(map(len, mutation)) <= _PER_TRANSACTION:
        yield mutation
        return
    for field in ("removed_edges", "removed_nodes", "nodes", "edges"):
        items = getattr(mutation, field)
        for start in range(0, len(items), _PER_TRANSACTION):
            yield Mutation(**{field: items[start : start + _PER_TRANSACTION]})


def _write(transaction: ManagedTransaction, graph: str, space: str, mutation: Mutation) -> None:
    def run(query: str, given: Collection[Any], **parameters: Any) -> list[Any]:
        return transaction.run(query, graph=graph, **parameters).value() if given else []

    def on_edges(query: str, edges: Mapping[EdgeKey, Any]) -> list[Any]:
        """Each source's edges are walked once, however many of them change."""
        by_text = {_text(key): stored for key, stored in edges.items()}
        return run(query, edges, ids=sorted({key.source for key in edges}), edges=by_text, glue=_GLUE)

    on_edges(cypher.REMOVE_EDGES, dict.fromkeys(mutation.removed_edges, True))
    run(cypher.STRIP_NODES, mutation.removed_nodes, ids=list(mutation.removed_nodes), fields=values.NODE_FIELDS)
    nodes = [{"id": node.id, "type": node.type, "values": values.from_node(space, node)} for node in mutation.nodes]
    run(cypher.PUT_NODES, nodes, rows=nodes)
    edges = {edge.key: values.from_edge(space, edge) for edge in mutation.edges}
    updated = set(on_edges(cypher.UPDATE_EDGES, edges))
    new = [key._asdict() | {"values": stored} for key, stored in edges.items() if _text(key) not in updated]
    run(cypher.CREATE_EDGES, new, rows=new)
    loosened = {*mutation.removed_nodes, *(end for key in mutation.removed_edges for end in (key.source, key.target))}
    run(cypher.DELETE_STUMPS, loosened, ids=sorted(loosened))


def _text(key: EdgeKey) -> str:
    return _GLUE.join(map(str, key))
