"""What in a space needs a person's attention, and what people have decided so far."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import NamedTuple

from curator.extraction.reader import Reader
from curator.lifecycle.changes import ends
from curator.lifecycle.conflicts import conflicts
from curator.lifecycle.lineage import Lineage, Subject
from curator.model.errors import InputError, NotFoundError
from curator.model.graph import Conflict, Edge, Node
from curator.queries.graph import GraphQueries
from curator.queries.sources import SourceQueries
from curator.storage.stores import Stores

from . import disputes, outdated
from .disputes import Dispute
from .outdated import Outdated


class Action(NamedTuple):
    """One executed upkeep plan."""

    operation: str
    at: datetime
    summary: str
    decisions: tuple[str, ...]
    """The labels of the decisions that it recorded."""
    reason: str
    undone: bool


class Findings:
    def __init__(
        self, stores: Stores, graph: GraphQueries, sources: SourceQueries, reader: Callable[..., Reader]
    ) -> None:
        self._stores, self._graph, self._sources, self._reader = stores, graph, sources, reader

    def attention(self) -> dict[str, int]:
        """How many `conflicts`, `stale` edges, `orphans` and `outdated` documents there are."""
        with self._stores.database.read():
            nodes, edges = self._flagged()
            disputed = sum(len(holder.disputed) for holder in _disputed(nodes, edges))
            return {
                "conflicts": len(self._rivalries()) + disputed,
                "stale": sum(edge.status == "stale" for edge in edges),
                "orphans": sum(not node.supported for node in nodes),
                "outdated": len(self._outdated_ids()),
            }

    def conflicts(self, *, limit: int | None = None, offset: int = 0) -> list[Dispute]:
        """On single-valued relations, then on properties. Only the claims of those asked for are read."""
        with self._stores.database.read():
            rivalries = self._rivalries()
            holders = [h._replace(disputed=(name,)) for h in _disputed(*self._flagged()) for name in h.disputed]
            every: list[Conflict | Node | Edge] = [*rivalries, *holders]
            page = every[offset : None if limit is None else offset + limit]
            rivalries = [item for item in page if isinstance(item, Conflict)]
            holders = [item for item in page if not isinstance(item, Conflict)]
            subjects: list[Subject] = [edge.key for conflict in rivalries for edge in conflict.edges]
            subjects += [holder.id if isinstance(holder, Node) else holder.key for holder in holders]
            claims = self._sources.claims(subjects)
            return disputes.describe(rivalries, holders, claims, self.names(subjects), self._lineage())

    def conflict(self, id: str) -> Dispute:
        for dispute in self.conflicts():
            if dispute.id == id:
                return dispute
        raise NotFoundError(f"There is no open conflict {id!r}. `curator conflicts` lists them.")

    def stale(self) -> list[Edge]:
        """The edges whose last claim an update withdrew."""
        return sorted((edge for edge in self._flagged()[1] if edge.status == "stale"), key=lambda edge: edge.key)

    def orphans(self) -> list[Node]:
        """The nodes that no document in force mentions."""
        found = (node for node in self._flagged()[0] if not node.supported)
        return sorted(found, key=lambda node: (node.type, node.name, node.id))

    def outdated(self, *, limit: int | None = None) -> list[Outdated]:
        """The active documents that were read with another schema, prompt, model or options."""
        with self._stores.database.read():
            ids = self._outdated_ids()[:limit]
            return outdated.explain(self._stores, self._reader(), ids) if ids else []

    def authorities(self) -> dict[str, float]:
        """The documents that rank above or below the default of 0."""
        return {document: level for document, level in sorted(self._lineage().authority.items()) if level}

    def record(self, *, limit: int | None = None, offset: int = 0) -> list[Action]:
        """The upkeep plans that took effect, newest first."""
        stores, actions = self._stores, []
        with stores.database.read():
            done = stores.journal.query(["STATE_COMMITTED", "COMPLETED"], kind="UPKEEP", limit=limit, offset=offset)
            for operation in done:
                made = stores.decisions.find(operation=operation.id, revoked=True)
                labels = tuple(str(found.decision) for found in made)
                reason = made[0].decision.reason if made else ""
                undone = bool(made) and not any(found.in_force for found in made)
                at = operation.committed_at or operation.updated_at
                actions.append(Action(operation.id, at, operation.summary, labels, reason, undone))
        return actions

    def names(self, subjects: Iterable[Subject]) -> dict[str, str]:
        """The names of these nodes, and of the ends of these edges."""
        ids = {id for subject in subjects for id in ([subject] if isinstance(subject, str) else ends([subject]))}
        return {id: node.name for id, node in self._graph.nodes(ids).items()}

    def _flagged(self) -> tuple[list[Node], list[Edge]]:
        return self._stores.graph.flagged(self._stores.space)

    def _rivalries(self) -> list[Conflict]:
        schema = self._stores.schemas.current()
        single = [name for name, kind in schema.relations.items() if kind.cardinality == "one"] if schema else []
        return conflicts(self._stores.graph.rivals(self._stores.space, single), schema) if single else []

    def _outdated_ids(self) -> list[str]:
        try:
            reader = self._reader()
        except InputError:  # With no schema or no usable extractor, nothing could be read again.
            return []
        return outdated.outdated_ids(self._stores, reader)

    def _lineage(self) -> Lineage:
        return Lineage(self._stores.decisions.space_wide())


def _disputed(nodes: Iterable[Node], edges: Iterable[Edge]) -> list[Node | Edge]:
    return [
        *sorted((node for node in nodes if node.disputed), key=lambda node: node.id),
        *sorted((edge for edge in edges if edge.disputed and edge.status == "supported"), key=lambda edge: edge.key),
    ]
