"""Nodes and edges as Neo4j properties, and back.

Curator's own properties are `name`, `aliases` and those that begin with one underscore. A schema's property that could
be taken for one gets two more underscores. `_properties` lists the schema's properties, so any that a user adds in
Neo4j are neither read nor removed.
"""

from collections.abc import Mapping
from typing import Any

from pydantic_core import from_json, to_json

from curator.model.graph import Edge, Node
from curator.model.value import Properties

Stored = Mapping[str, Any]

NODE_FIELDS = ["name", "aliases", "_space", "_type", "_supported", "_disputed", "_properties", "_json"]
"""All but `_graph` and `_id`, which a removed node keeps if it has to stay."""


def from_node(space: str, node: Node) -> dict[str, Any]:
    own = {"name": node.name, "aliases": list(node.aliases), "_type": node.type, "_supported": node.supported}
    return own | _shared(space, node)


def from_edge(space: str, edge: Edge) -> dict[str, Any]:
    own = {"_status": edge.status, "_documents": list(edge.documents), "_confidence": edge.confidence}
    return own | _shared(space, edge)


# Reading takes whatever it finds, so that `check` can report what was changed by hand.


def to_node(labels: list[str], stored: Stored) -> Node:
    return Node(
        stored["_id"],
        stored["_type"] if stored["_type"] in labels else "",
        str(stored.get("name", "")),
        _tuple(stored.get("aliases")),
        _properties(stored),
        bool(stored.get("_supported")),
        _tuple(stored.get("_disputed")),
    )


def to_edge(source: str, type: str, target: str, stored: Stored) -> Edge:
    return Edge(
        source,
        type,
        target,
        stored.get("_rank", 0),
        stored.get("_status", ""),
        _properties(stored),
        _tuple(stored.get("_documents")),
        stored.get("_confidence", 0.0),
        _tuple(stored.get("_disputed")),
    )


def _shared(space: str, item: Node | Edge) -> dict[str, Any]:
    named = {_stored_name(name): value for name, value in item.properties.items()}
    other = {name: value for name, value in named.items() if not _fits(value)}
    return {name: None if name in other else value for name, value in named.items()} | {
        "_space": space,
        "_disputed": list(item.disputed) or None,
        "_properties": list(named) or None,
        "_json": to_json(other).decode() if other else None,
    }


def _properties(stored: Stored) -> Properties:
    if "_json" in stored:
        stored = {**stored, **from_json(stored["_json"])}
    return {name.removeprefix("__"): stored[name] for name in _tuple(stored.get("_properties")) if name in stored}


def _stored_name(name: str) -> str:
    return f"__{name}" if name in ("", "name", "aliases") or name.startswith("_") else name


def _fits(value: Any) -> bool:
    """Neo4j holds scalars, and lists of scalars of one type."""
    items = value if isinstance(value, list) else [value]
    kinds = set(map(type, items))
    if kinds == {int}:
        return all(-(2**63) <= item < 2**63 for item in items)
    return len(kinds) <= 1 and kinds <= {str, float, bool}


def _tuple(value: Any) -> tuple[str, ...]:
    return tuple(map(str, value if isinstance(value, list) else [] if value is None else [value]))
