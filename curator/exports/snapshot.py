"""What an export holds: the graph of one moment, and the claims that backed it then."""

from collections.abc import Collection
from datetime import UTC, datetime
from typing import NamedTuple

from curator.lifecycle.conflicts import conflicts
from curator.lifecycle.draft import lineage_at
from curator.lifecycle.lineage import Subject
from curator.model.graph import Edge, EdgeKey, Node
from curator.model.ledger import Claim, Revision
from curator.model.value import now, to_moment
from curator.queries.graph import GraphQueries
from curator.storage.stores import Stores

_END_OF_TIME = datetime(9999, 1, 1, tzinfo=UTC)


class Source(NamedTuple):
    """A claim, with the node or edge that it backs after merges and splits."""

    subject: Subject
    claim: Claim
    revision: Revision


class Snapshot(NamedTuple):
    space: str
    moment: datetime
    nodes: dict[str, Node]
    edges: list[Edge]
    rivals: set[EdgeKey]
    """The edges that conflict with another."""
    sources: list[Source] | None = None
    """None unless they were asked for."""

    @property
    def subjects(self) -> list[Subject]:
        return [*self.nodes, *(edge.key for edge in self.edges)]

    @property
    def revisions(self) -> list[Revision]:
        return list({source.revision.commit: source.revision for source in self.sources or ()}.values())

    def disputed(self, edge: Edge) -> bool:
        return bool(edge.disputed) or edge[:4] in self.rivals


def take(stores: Stores, graph: GraphQueries, *, all: bool, as_of: datetime | str | None) -> Snapshot:
    """Orphans come only with `all`, so that a retracted document's names are not passed on unasked."""
    # An operation that stopped halfway may have left facts in the graph that are not in effect. The ledger has none.
    half_done = as_of is None and stores.journal.in_stages(["PREPARED", "GRAPH_APPLIED", "FAILED"])
    nodes, edges = graph.whole(all=all, as_of=_END_OF_TIME if half_done else as_of)
    ends = {end for edge in edges for end in (edge.source, edge.target)}
    nodes.sort(key=lambda node: (node.type, node.name, node.id))
    kept = {node.id: node for node in nodes if all or node.supported or node.id in ends}
    # A graph server is read in two steps, between which a writer may have removed an end.
    edges = [edge for edge in edges if edge.source in kept and edge.target in kept]
    edges.sort(key=lambda edge: (kept[edge.source].name, edge.type, kept[edge.target].name, edge[:4]))
    rivals = {edge.key for conflict in conflicts(edges, stores.schemas.current()) for edge in conflict.edges}
    return Snapshot(stores.space, now() if as_of is None else to_moment(as_of), kept, edges, rivals)


def sources_of(stores: Stores, subjects: Collection[Subject], as_of: datetime | str | None = None) -> list[Source]:
    """The claims that were in force on these nodes and edges, oldest first."""
    ledger, wanted = stores.ledger, set(subjects)
    with stores.database.read():
        at = None if as_of is None else ledger.commit_at(to_moment(as_of))
        lineage = lineage_at(stores, at)
        # Past some thousands of subjects, one scan is quicker than looking each up.
        ids = {id for subject in wanted for id in lineage.stored_as(subject)} if len(wanted) < 10_000 else None
        claims = ledger.claims_on(ids, "in_force", at)
        revisions = {found.commit: found for found in ledger.revisions({c.document for c in claims}, text=False)}
    return [Source(s, claim, revisions[claim.added]) for claim in claims if (s := lineage.subject(claim)) in wanted]
