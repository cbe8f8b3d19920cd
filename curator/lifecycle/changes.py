"""Names the difference between two states of a node or edge, and what the graph must be told."""

from collections.abc import Collection, Iterable

from curator.model.graph import ChangeKind, Diff, Edge, EdgeChange, EdgeKey, Mutation, Node, NodeChange

from .draft import Draft
from .lineage import Subject


def node_change(before: Node | None, after: Node | None) -> NodeChange | None:
    if after is None:
        return before and NodeChange("removed", before, before)
    if before is None:
        return NodeChange("added", after)
    if before.supported and not after.supported:
        return NodeChange("stale", after, before)
    return NodeChange("kept" if before[:5] == after[:5] else "changed", after, before)


def edge_change(before: Edge | None, after: Edge | None, *, withdrawn: bool = False) -> EdgeChange | None:
    """`withdrawn`: the document at hand claimed the edge and no longer does."""
    if after is None:
        return before and EdgeChange("removed", before, before)
    kind: ChangeKind
    if after.status != "supported":
        kind = after.status
    elif before is None or before.status != "supported":
        kind = "added"
    elif withdrawn:
        kind = "spared"
    else:
        kind = "kept" if before.properties == after.properties else "changed"
    return EdgeChange(kind, after, before)


def between(before: Draft, after: Draft, subjects: Collection[Subject], *, kept: bool = False) -> Diff:
    """What differs between two drafts, for these subjects. With `kept`, also the edges that do not."""
    keys = sorted(subject for subject in subjects if not isinstance(subject, str))
    named = {subject for subject in subjects if isinstance(subject, str)}
    for draft in (before, after):
        draft.load([*subjects, *ends(keys)])
    edges = [
        change
        for key in keys
        if (change := edge_change(before.edge(key), after.edge(key))) and (kept or before.edge(key) != after.edge(key))
    ]
    needed = ends(change.edge for change in edges)
    ids = sorted(id for id in named | needed if id in needed or before.node(id) != after.node(id))
    return Diff(tuple(filter(None, (node_change(before.node(id), after.node(id)) for id in ids))), tuple(edges))


def ends(edges: Iterable[Edge | EdgeKey]) -> set[str]:
    return {end for edge in edges for end in (edge.source, edge.target)}


def mutation(diff: Diff) -> Mutation:
    return Mutation(
        tuple([change.node for change in diff.nodes if change.node != change.before]),
        tuple([change.edge for change in diff.edges if change.edge != change.before]),
        tuple([change.node.id for change in diff.nodes if change.kind == "removed"]),
        tuple([change.edge.key for change in diff.edges if change.kind == "removed"]),
    )


def combined(mutations: Iterable[Mutation]) -> Mutation:
    """One mutation with the effect of these in order."""
    nodes: dict[str, Node | None] = {}
    edges: dict[tuple[str, str, str, int], Edge | None] = {}
    for one in mutations:
        nodes.update(dict.fromkeys(one.removed_nodes))
        nodes.update([(node.id, node) for node in one.nodes])
        edges.update(dict.fromkeys(one.removed_edges))
        edges.update([(edge[:4], edge) for edge in one.edges])
    return Mutation(
        tuple(filter(None, nodes.values())),
        tuple(filter(None, edges.values())),
        tuple([id for id, node in nodes.items() if node is None]),
        tuple([EdgeKey(*key) for key, edge in edges.items() if edge is None]),
    )


def restoring(draft: Draft, touched: Mutation) -> Mutation:
    """The mutation that puts every key of another back to what the ledger says."""
    keys = [*touched.removed_edges, *(edge.key for edge in touched.edges)]
    ids = {*touched.removed_nodes, *(node.id for node in touched.nodes), *ends(keys)}
    draft.load([*ids, *keys])
    return Mutation(
        tuple(filter(None, map(draft.node, ids))),
        tuple(filter(None, map(draft.edge, keys))),
        tuple(id for id in ids if draft.node(id) is None),
        tuple(key for key in keys if draft.edge(key) is None),
    )
