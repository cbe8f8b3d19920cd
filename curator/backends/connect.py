"""Opens the graph backend that the settings name."""

from functools import partial

from curator.model.errors import InputError
from curator.model.protocols import GraphBackend
from curator.storage.database import Database

from .homes import GraphServer, GuardedGraph, graph_key

_NEO4J = ("bolt", "bolt+s", "bolt+ssc", "neo4j", "neo4j+s", "neo4j+ssc")


def connect_graph(url: str | None, database: Database) -> GraphBackend:
    return GuardedGraph(database, _connect_server(url, database) if url else None)


def describe_graph(graph: GraphBackend) -> str:
    """Where the graph is kept, without a password."""
    return str(getattr(graph, "name", type(graph).__name__))


def _connect_server(url: str, database: Database) -> GraphServer:
    from curator.storage.address import Address, require_driver

    example = "bolt://USER:PASSWORD@HOST:7687"
    address = Address.parse(url, "CURATOR_GRAPH_URL", example)
    if address.scheme not in _NEO4J or not address.host or address.options:
        raise InputError(f"CURATOR_GRAPH_URL must look like {example}, and begin with one of: {', '.join(_NEO4J)}.")
    require_driver("neo4j", "neo4j", "Neo4j")
    from .neo4j.graph import Neo4jGraph

    return Neo4jGraph(address, partial(graph_key, database))
