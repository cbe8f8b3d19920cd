"""Opens the graph backend that the settings name."""

from curator.model.errors import InputError
from curator.model.protocols import GraphBackend
from curator.storage.database import Database

from .sql import SqlGraph


def connect_graph(url: str | None, database: Database) -> GraphBackend:
    if url:
        raise InputError("CURATOR_GRAPH_URL names a backend that is not supported. Leave it unset.")
    return SqlGraph(database)
