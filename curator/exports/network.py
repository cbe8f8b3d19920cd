"""The graph for NetworkX, in memory or as its node-link JSON."""

from collections.abc import Iterable
from datetime import datetime
from typing import TYPE_CHECKING, BinaryIO

from pydantic_core import to_json

from curator.queries.graph import GraphQueries
from curator.storage.stores import Stores

from . import records
from .records import Record
from .snapshot import Snapshot, take

if TYPE_CHECKING:
    from networkx import MultiDiGraph


def to_networkx(
    stores: Stores, graph: GraphQueries, *, all: bool = False, as_of: datetime | str | None = None
) -> "MultiDiGraph[str]":
    """Nodes and edges are keyed by their ids."""
    from networkx import MultiDiGraph

    snapshot = take(stores, graph, all=all, as_of=as_of)
    network: MultiDiGraph[str] = MultiDiGraph(**_about(snapshot))
    network.add_nodes_from((node.pop("id"), node) for node in records.nodes(snapshot))
    for edge in records.edges(snapshot):
        network.add_edge(edge.pop("source"), edge.pop("target"), edge.pop("id"), **edge)
    return network


def write_json(snapshot: Snapshot, file: BinaryIO) -> None:
    """One record a line, so that two exports can be compared with a plain diff."""
    file.write(b'{"directed":true,"multigraph":true,"graph":%s,\n"nodes":[' % to_json(_about(snapshot)))
    _write_items(records.nodes(snapshot), file)
    file.write(b'\n],\n"edges":[')
    _write_items(({"key": edge.pop("id"), **edge} for edge in records.edges(snapshot)), file)
    file.write(b"\n]}\n")


def _write_items(items: Iterable[Record], file: BinaryIO) -> None:
    file.writelines((b",\n" if index else b"\n") + to_json(item) for index, item in enumerate(items))


def _about(snapshot: Snapshot) -> Record:
    return {"name": snapshot.space, "as_of": snapshot.moment.isoformat()}
