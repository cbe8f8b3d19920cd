"""The backend itself: connections, batches, and Neo4j's faults put into plain words."""

import logging
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from neo4j import GraphDatabase, ManagedTransaction, Session
from neo4j.exceptions import AuthError, DriverError, Neo4jError

from curator.model.errors import CuratorError, GraphError, RefusedError
from curator.model.graph import Edge, Mutation, Node
from curator.storage.address import Address

from . import cypher, values

# A transaction lives in the server's heap until it commits.
_PER_TRANSACTION = 5000

_FAULTS = {
    "SyntaxError": "{} is too old. Curator needs Neo4j 5.26 or newer.",
    "DatabaseNotFound": "{} has no such database. Check the end of CURATOR_GRAPH_URL.",
    "Forbidden": "The user of {} may not do this. It needs to read, write and create constraints.",
    "CredentialsExpired": "The password for {} has expired. Set a new one in Neo4j, then in CURATOR_GRAPH_URL.",
}

# With no handler, Python would print each of the driver's retries.
logging.getLogger("neo4j").addHandler(logging.NullHandler())

_Step = tuple[str, Sequence[Any]]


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

        def run(transaction: ManagedTransaction, steps: list[_Step]) -> None:
            for query, rows in steps:
                transaction.run(query, graph=key, rows=rows, fields=values.NODE_FIELDS).consume()

        with self._session() as session:
            for steps in _transactions(_steps(space, mutation)):
                session.execute_write(run, steps)

    def nodes(self, space: str, ids: Collection[str] | None = None) -> Iterator[Node]:
        return self._nodes(space, cypher.ALL_NODES if ids is None else cypher.GIVEN_NODES, ids)

    def edges(self, space: str, touching: Collection[str] | None = None) -> Iterator[Edge]:
        return self._edges(space, cypher.ALL_EDGES if touching is None else cypher.TOUCHING_EDGES, touching)

    def rivals(self, space: str, types: Collection[str]) -> Iterator[Edge]:
        return self._edges(space, cypher.RIVALS, types)

    def flagged(self, space: str) -> tuple[list[Node], list[Edge]]:
        return list(self._nodes(space, cypher.FLAGGED_NODES)), list(self._edges(space, cypher.FLAGGED_EDGES))

    def counts(self, space: str) -> dict[str, int]:
        return dict(self._read(space, cypher.COUNTS))

    def hubs(self, space: str, limit: int) -> list[tuple[str, int]]:
        return [(id, degree) for id, degree in self._read(space, cypher.HUBS, limit=limit)]

    def stamp(self, space: str) -> str | None:
        return next((stamp for (stamp,) in self._read(space, cypher.STAMP)), None)

    def set_stamp(self, space: str, stamp: str) -> None:
        self._write(cypher.SET_STAMP, graph=self._key(space), space=space, stamp=stamp)

    def close(self) -> None:
        self._driver.close()

    def _nodes(self, space: str, query: str, given: Collection[str] | None = None) -> Iterator[Node]:
        return (values.to_node(*row) for row in self._read(space, query, given))

    def _edges(self, space: str, query: str, given: Collection[str] | None = None) -> Iterator[Edge]:
        return (values.to_edge(*row) for row in self._read(space, query, given))

    def _read(self, space: str, query: str, given: Collection[str] | None = None, **more: Any) -> list[Any]:
        if given is not None and not given:
            return []
        parameters = {"graph": self._key(space), "rows": sorted(set(given or ())), **more}
        with self._session() as session:
            # In a cluster, only the leader is sure to have what another machine has just written.
            return session.execute_write(lambda transaction: list(transaction.run(query, parameters)))

    def _write(self, query: str, **parameters: Any) -> None:
        with self._session() as session:
            session.execute_write(lambda transaction: transaction.run(query, parameters).consume())

    def _constrain(self) -> None:
        if not self._constrained:
            for statement in cypher.CONSTRAINTS:
                self._write(statement)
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


def _steps(space: str, mutation: Mutation) -> list[_Step]:
    nodes = [{"id": node.id, "type": node.type, "values": values.from_node(space, node)} for node in mutation.nodes]
    edges = [edge.key._asdict() | {"values": values.from_edge(space, edge)} for edge in mutation.edges]
    ends = [end for key in mutation.removed_edges for end in (key.source, key.target)]
    return [
        (cypher.REMOVE_EDGES, [key._asdict() for key in mutation.removed_edges]),
        (cypher.STRIP_NODES, mutation.removed_nodes),
        (cypher.PUT_NODES, nodes),
        (cypher.PUT_EDGES, edges),
        (cypher.DELETE_STUMPS, sorted({*mutation.removed_nodes, *ends})),
    ]


def _transactions(steps: list[_Step]) -> Iterator[list[_Step]]:
    """The steps in order. An everyday change fits in one transaction, and so is never seen half made."""
    batch: list[_Step] = []
    size = 0
    for query, rows in steps:
        for start in range(0, len(rows), _PER_TRANSACTION):
            part = rows[start : start + _PER_TRANSACTION]
            if size + len(part) > _PER_TRANSACTION:
                yield batch
                batch, size = [], 0
            batch.append((query, part))
            size += len(part)
    if batch:
        yield batch
