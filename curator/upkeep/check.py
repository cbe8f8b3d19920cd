"""Compares the graph and the registry with what the ledger says, and mends them."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeVar

from curator.backends.homes import moving
from curator.lifecycle.draft import Draft
from curator.lifecycle.execution import Executor
from curator.model import collector
from curator.model.graph import Edge, EdgeKey, Mutation, Node
from curator.model.ledger import Name
from curator.storage.stores import Stores

K = TypeVar("K")
V = TypeVar("V", Node, Edge, dict[str, Name])


class Rebuilt(NamedTuple):
    nodes: int
    edges: int
    mended: int
    """How many nodes, edges and registry entries had to be written or deleted."""


class _Comparison:
    """Each difference is a key, with what the ledger says and what was found."""

    @collector.relaxed()
    def __init__(self, stores: Stores) -> None:
        with stores.database.read():
            draft = Draft(stores)
            draft.load(None)
            registry: dict[str, dict[str, Name]] = {}
            for name in stores.names.find(None):
                registry.setdefault(name.node, {})[name.key] = name
        self.due_nodes = {node.id: node for node in draft.nodes()}
        self.due_edges = {edge.key: edge for edge in draft.edges()}
        self.nodes = _differing(self.due_nodes, {node.id: node for node in stores.graph.nodes(stores.space)})
        self.edges = _differing(self.due_edges, {edge.key: edge for edge in stores.graph.edges(stores.space)})
        self.names = _differing(
            {id: {name.key: name for name in draft.named(id)[1]} for id in self.due_nodes}, registry
        )

    def explain(self) -> Iterator[str]:
        for id, (due, found) in self.nodes.items():
            yield _explain(f"The node {(due or found or self.due_nodes[id]).name!r} ({id})", due, found)
        for key, (due_edge, found_edge) in self.edges.items():
            yield _explain(f"The edge {self._describe(key)}", due_edge, found_edge)
        for id, pair in self.names.items():
            due_names, found_names = (sorted(names or ()) for names in pair)
            if due_names == found_names:
                yield f"The registry's entries {found_names} for {id} hold other values than the ledger says."
            else:
                yield f"The registry has {found_names} for {id}, where the ledger says {due_names}."

    def _describe(self, key: EdgeKey) -> str:
        source, target = (node.name if (node := self.due_nodes.get(end)) else end for end in (key.source, key.target))
        return f"{source} {key.type} {target}"


def check(stores: Stores) -> list[str]:
    """Each difference in words. It changes nothing, but takes the write lock, so that no write is half seen."""
    if not stores.database.exists:
        return []
    with stores.lock():
        waiting = stores.journal.in_stages(["PREPARED", "GRAPH_APPLIED", "FAILED"])
        unfinished = [f"Operation {o.id} on {o.document or 'the graph'} stopped at {o.stage}." for o in waiting]
        return [*unfinished, *_Comparison(stores).explain()]


def rebuild(stores: Stores, executor: Executor) -> Rebuilt:
    """Writes only what differs, so readers never meet an empty graph, and an interrupted rebuild loses nothing."""
    with stores.lock(), moving(stores.graph, stores.space), executor.writing():
        found = _Comparison(stores)
        mutation = Mutation(
            tuple(due for due, _ in found.nodes.values() if due),
            tuple(due for due, _ in found.edges.values() if due),
            tuple(id for id, (due, _) in found.nodes.items() if due is None),
            tuple(key for key, (due, _) in found.edges.items() if due is None),
        )
        stores.graph.apply(stores.space, mutation)
        stores.names.replace(found.names, [name for due, _ in found.names.values() for name in (due or {}).values()])
    return Rebuilt(len(found.due_nodes), len(found.due_edges), len(found.nodes) + len(found.edges) + len(found.names))


def _differing(due: Mapping[K, V], found: Mapping[K, V]) -> dict[K, tuple[V | None, V | None]]:
    return {key: (due.get(key), found.get(key)) for key in {**due, **found} if due.get(key) != found.get(key)}


def _explain(what: str, due: Node | Edge | None, found: Node | Edge | None) -> str:
    if found is None:
        return f"{what} follows from the ledger, and is missing from the graph."
    if due is None:
        return f"{what} is in the graph, and nothing in the ledger backs it."
    fields = zip(due._fields, due, found, strict=True)
    faults = [
        f"{name} {actual!r}, where the ledger says {wanted!r}" for name, wanted, actual in fields if wanted != actual
    ]
    return f"{what} has {'; '.join(faults)}."
