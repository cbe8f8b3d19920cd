"""The part of a graph that a question is about: a moment, and a filter."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple, Protocol

from curator.lifecycle.changes import ends
from curator.lifecycle.conflicts import conflicts
from curator.model.errors import InputError, suggest
from curator.model.graph import Edge, EdgeKey, Node
from curator.model.names import normalise
from curator.model.schema import Schema
from curator.storage.stores import Stores

STATUSES = ("supported", "disputed", "stale", "overruled")


class Filter(NamedTuple):
    """An empty field lets everything through."""

    types: Sequence[str] = ()
    """Entity types, relation types, or both."""
    documents: Sequence[str] = ()
    confidence: float = 0.0
    """The least that an edge may have."""
    statuses: Sequence[str] = ("supported",)
    """Among STATUSES. The supported edges include the disputed ones."""


class Snapshot(Protocol):
    def nodes(self, ids: Collection[str] | None) -> Iterable[Node]: ...

    def edges(self, touching: Collection[str] | None) -> Iterable[Edge]: ...


class Present:
    def __init__(self, stores: Stores) -> None:
        self._graph, self._space = stores.graph, stores.space

    def nodes(self, ids: Collection[str] | None) -> Iterable[Node]:
        return self._graph.nodes(self._space, ids)

    def edges(self, touching: Collection[str] | None) -> Iterable[Edge]:
        return self._graph.edges(self._space, touching)


class Past:
    def __init__(self, nodes: Iterable[Node], edges: Sequence[Edge]) -> None:
        self._nodes, self._edges = {node.id: node for node in nodes}, edges
        self._at: dict[str, list[Edge]] = defaultdict(list)
        for edge in edges:
            self._at[edge.source].append(edge)
            self._at[edge.target].append(edge)

    def nodes(self, ids: Collection[str] | None) -> Iterable[Node]:
        return self._nodes.values() if ids is None else [self._nodes[id] for id in ids if id in self._nodes]

    def edges(self, touching: Collection[str] | None) -> Iterable[Edge]:
        if touching is None:
            return self._edges
        return {edge[:4]: edge for id in touching for edge in self._at.get(id, ())}.values()


class Scope:
    """Reads a snapshot through a filter, for the length of one question."""

    def __init__(self, snapshot: Snapshot, schema: Schema | None, only: Filter) -> None:
        self.snapshot, self._schema, self._only = snapshot, schema, only
        self._documents = set(_each(only.documents))
        self._statuses = set(_known(only.statuses, STATUSES, "status") or STATUSES)
        entities, relations = (schema.entities, schema.relations) if schema else ({}, {})
        types = _known(only.types, [*entities, *relations], "type")
        self.entity_types, self._relations = {*types} & {*entities}, {*types} & {*relations}
        self._single = {name for name, kind in relations.items() if kind.cardinality == "one"}

    def nodes(self, ids: Collection[str] | None) -> dict[str, Node]:
        return {node.id: node for node in self.snapshot.nodes(ids)}

    def edges(self, touching: Collection[str] | None, exempt: Collection[str] = ()) -> list[Edge]:
        """Those that pass the filter. The nodes in `exempt` may be of any type."""
        found = [edge for edge in self.snapshot.edges(touching) if self.admits(edge)]
        if "supported" not in self._statuses:
            disputed = self.disputed(found) if "disputed" in self._statuses else ()
            found = [edge for edge in found if edge.status in self._statuses or edge[:4] in disputed]
        if self.entity_types:
            fitting = {node.id for node in self.snapshot.nodes(ends(found)) if node.type in self.entity_types}
            fitting.update(exempt)
            found = [edge for edge in found if edge.source in fitting and edge.target in fitting]
        return found

    def admits(self, edge: Edge) -> bool:
        """What can be told from the edge alone."""
        return (
            (edge.status in self._statuses or (edge.status == "supported" and "disputed" in self._statuses))
            and edge.confidence >= self._only.confidence
            and (not self._relations or edge.type in self._relations)
            and not (self._documents and self._documents.isdisjoint(edge.documents))
        )

    def disputed(self, edges: Collection[Edge]) -> frozenset[EdgeKey]:
        """Those among the edges that are in a conflict, also with an edge that the filter hides."""
        supported = [edge for edge in edges if edge.status == "supported"]
        asked = {edge[:2] for edge in supported if edge.type in self._single}
        around = self.snapshot.edges({source for source, _ in asked}) if asked else ()
        found = conflicts((edge for edge in around if edge[:2] in asked), self._schema)
        rivals = {edge[:4] for conflict in found for edge in conflict.edges}
        return frozenset(edge.key for edge in supported if edge.disputed or edge[:4] in rivals)


def _each(given: Sequence[str]) -> Sequence[str]:
    return [given] if isinstance(given, str) else given


def _known(given: Sequence[str], choices: Sequence[str], noun: str) -> list[str]:
    spellings = {normalise(choice): choice for choice in choices}
    for word in _each(given):
        if normalise(word) not in spellings:
            hint = suggest(word, choices) or f" Use one of: {', '.join(choices)}."
            raise InputError(f"There is no {noun} {word!r}.{hint}")
    return [spellings[normalise(word)] for word in _each(given)]
