"""What in a space needs a person's attention, and what people have decided so far."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from curator.extraction.reader import Reader
from curator.lifecycle.changes import ends
from curator.lifecycle.conflicts import conflicts
from curator.lifecycle.draft import lineage_at
from curator.lifecycle.lineage import Subject
from curator.model import collector
from curator.model.decisions import GraphDecision
from curator.model.errors import InputError, NotFoundError
from curator.model.graph import Conflict, Edge, EdgeKey, Node
from curator.model.ledger import Claim
from curator.model.names import normalise
from curator.model.plan import Plan
from curator.queries.graph import GraphQueries
from curator.queries.sources import SourceQueries
from curator.storage.stores import Stores

from . import disputes, duplicates, outdated, wording
from .disputes import Dispute
from .duplicates import Duplicate
from .outdated import Outdated

_QUOTES = 2


class Action(NamedTuple):
    """One executed upkeep plan."""

    operation: str
    at: datetime
    summary: str
    decisions: tuple[str, ...]
    """The labels of the decisions that it recorded."""
    reason: str
    undone: bool
    can_undo: bool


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

    @collector.relaxed()
    def duplicates(self, *, limit: int | None = None, quotes: bool = True) -> list[Duplicate]:
        """Likely duplicates, best first. This reads the whole graph."""
        found = self.undecided(duplicates.suggest(*self._graph.whole(), self._documents_of))[:limit]
        return self.with_quotes(found) if quotes else found

    def undecided(self, pairs: Iterable[Duplicate]) -> list[Duplicate]:
        """Those of which neither node has been merged away, and that nobody has split or marked as different."""
        lineage = lineage_at(self._stores)
        parted = (found.decision for found in self._stores.decisions.find(kinds=["distinct", "split"]))
        apart = {
            frozenset((lineage.node(str(decision.node)), lineage.node(str(decision.other))))
            for decision in parted
            if isinstance(decision, GraphDecision)
        }
        ids = ((pair, frozenset((pair.node.id, pair.into.id))) for pair in pairs)
        return [pair for pair, both in ids if both not in apart and all(lineage.node(id) == id for id in both)]

    def with_quotes(self, pairs: Sequence[Duplicate]) -> list[Duplicate]:
        """Each side gets a claim from each of its first two documents: a relation if it has one, else a mention."""
        with self._stores.database.read():
            lineage = lineage_at(self._stores)
            chosen: dict[Subject, dict[str, Claim]] = defaultdict(dict)
            for claim in self._sources.claims({node.id for pair in pairs for node in (pair.node, pair.into)}):
                if len(own := chosen[lineage.subject(claim)]) < _QUOTES:
                    own.setdefault(claim.document, claim)
            claims = self._stores.ledger.claims_by({id for own in chosen.values() for id in own}, "in_force")
        for claim in reversed(claims):
            for end in (claim.source, claim.target) if claim.target and claim.quote else ():
                if claim.document in (own := chosen[lineage.node(end, claim.document)]):
                    own[claim.document] = claim
        return [
            p._replace(quotes=(tuple(chosen[p.node.id].values()), tuple(chosen[p.into.id].values()))) for p in pairs
        ]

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
            return disputes.describe(rivalries, holders, claims, self.names(subjects), lineage_at(self._stores))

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
        return {document: level for document, level in sorted(lineage_at(self._stores).authority.items()) if level}

    def record(self, *, limit: int | None = None, offset: int = 0) -> list[Action]:
        """The upkeep plans that took effect, newest first."""
        stores = self._stores
        with stores.database.read():
            done = stores.journal.query(["STATE_COMMITTED", "COMPLETED"], kind="UPKEEP", limit=limit, offset=offset)
            actions = []
            for operation in done:
                made = stores.decisions.find(operation=operation.id, revoked=True)
                labels = tuple(str(found.decision) for found in made)
                reason = made[0].decision.reason if made else ""
                standing = any(found.in_force for found in made)
                can_undo = standing or (not made and bool(self._taken_back(stores.journal.plan(operation.id))))
                at = operation.committed_at or operation.updated_at
                undone = bool(made) and not standing
                actions.append(Action(operation.id, at, operation.summary, labels, reason, undone, can_undo))
        return actions

    def edge(self, source: str, type: str, target: str, rank: int | None = None) -> EdgeKey:
        """The key of the edge between two nodes, given by name, alias or id."""
        one, other = self._graph.one(source), self._graph.one(target)
        found = [
            edge
            for edge in self._graph.edges([one.id])
            if (edge.source, normalise(edge.type), edge.target) == (one.id, normalise(type), other.id)
            and rank in (None, edge.rank)
        ]
        if not found:
            raise NotFoundError(f"There is no edge {one.name} {type} {other.name}. See `curator neighbours`.")
        if len(found) > 1:
            ranks = "; ".join(f"{edge.rank} for {wording.value(edge.properties)}" for edge in found)
            raise InputError(f"{len(found)} such edges join them. Give the rank of one: {ranks}")
        return found[0].key

    def names(self, subjects: Iterable[Subject]) -> dict[str, str]:
        """The names of these nodes, and of the ends of these edges."""
        ids = {id for subject in subjects for id in ([subject] if isinstance(subject, str) else ends([subject]))}
        return {id: node.name for id, node in self._graph.nodes(ids).items()}

    def _taken_back(self, plan: Plan | None) -> list[GraphDecision]:
        """The decisions that an executed plan revoked, and that have not been made again."""
        decisions = self._stores.decisions
        ended = [found.decision for found in decisions.find(ids=plan.revoked if plan else (), revoked=True)]
        ended_here = [decision for decision in ended if isinstance(decision, GraphDecision)]
        subjects = {decision.edge.id if decision.edge else str(decision.node) for decision in ended_here}
        standing = set(map(_gist, [*decisions.space_wide(), *decisions.on(subjects)])) if ended_here else set()
        return [decision for decision in ended_here if _gist(decision) not in standing]

    def _documents_of(self, nodes: Collection[str]) -> dict[str, set[str]]:
        lineage, found = lineage_at(self._stores), defaultdict(set)
        for claim in self._sources.claims(nodes):
            found[lineage.node(claim.source, claim.document)].add(claim.document)
        return found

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


def _disputed(nodes: Iterable[Node], edges: Iterable[Edge]) -> list[Node | Edge]:
    return [
        *sorted((node for node in nodes if node.disputed), key=lambda node: node.id),
        *sorted((edge for edge in edges if edge.disputed and edge.status == "supported"), key=lambda edge: edge.key),
    ]


def _gist(decision: GraphDecision) -> str:
    return decision.model_dump_json(exclude={"id", "made_at", "added", "names"})
