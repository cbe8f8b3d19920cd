"""Finds edges that contradict each other. They are shown, and never settled silently."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from curator.model.graph import Conflict, Edge
from curator.model.schema import RelationType, Schema


def conflicts(edges: Iterable[Edge], schema: Schema | None) -> list[Conflict]:
    """Give it all edges from a source, or none."""
    single = {name: kind for name, kind in schema.relations.items() if kind.cardinality == "one"} if schema else {}
    groups: dict[tuple[str, str], list[Edge]] = defaultdict(list)
    for edge in edges if single else ():
        if edge.type in single and edge.status == "supported":
            groups[edge.source, edge.type].append(edge)
    found = []
    for (source, type), group in sorted(groups.items()):
        rivals = [a for a in group if any(a.target != b.target and _coincide(a, b, single[type]) for b in group)]
        if rivals:
            found.append(Conflict(source, type, tuple(sorted(rivals, key=lambda edge: edge.key))))
    return found


def _coincide(one: Edge, other: Edge, kind: RelationType) -> bool:
    return not any(
        _ends_by(first.properties.get(kind.end or ""), second.properties.get(kind.start or ""))
        for first, second in ((one, other), (other, one))
    )


def _ends_by(end: Any, start: Any) -> bool:
    """A period may begin in the year, or on the day, that another ends."""
    if isinstance(end, int | float) and isinstance(start, int | float):
        return end <= start
    if end is None or start is None:
        return False
    shared = min(len(str(end)), len(str(start)))
    return str(end)[:shared] <= str(start)[:shared]
