"""GraphML, for Gephi, yEd and Cytoscape. It is streamed, since NetworkX's writer holds the whole tree in memory."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, BinaryIO

from curator.model.graph import Edge, Node
from curator.model.ledger import Claim

from . import records
from .records import PROPERTY, Record, joined, legal
from .snapshot import Snapshot

_COMMON = {"label": "string", "type": "string", "disputed": "boolean", "disputed_properties": "string"}
_NODE = _COMMON | {"name": "string", "aliases": "string", "supported": "boolean"}
_EDGE = _COMMON | {"rank": "long", "status": "string", "confidence": "double", "documents": "string"}
_SOURCE = {
    **dict.fromkeys(("document", "title", "version", "content_hash", "model", "operation"), "string"),
    **dict.fromkeys(("source_time", "committed_at", "about", "fact", "quote", "place", "assertion"), "string"),
    **dict.fromkeys(("revision", "start", "end"), "long"),
    "confidence": "double",
}
_SPECIAL = re.compile('[\x00-\x1f&<>"\ufffe\uffff]')
# A parser would turn a bare line end or tab into something else.
_ENTITIES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;", "\n": "&#10;", "\t": "&#9;"}
)


def write_graphml(snapshot: Snapshot, file: BinaryIO) -> None:
    stating: list[Node | Claim] = [*snapshot.nodes.values(), *(source.claim for source in snapshot.sources or ())]
    fields = {
        "node": _NODE | (_SOURCE if snapshot.sources else {}) | _property_types(stating),
        "edge": _EDGE | _property_types(snapshot.edges),
    }
    keys = {tag: {name: f"{tag[0]}{index}" for index, name in enumerate(names)} for tag, names in fields.items()}
    head = ['<?xml version="1.0" encoding="UTF-8"?>', '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">']
    head += [
        f'<key id="{keys[tag][name]}" for="{tag}" attr.name="{_escaped(name)}" attr.type="{kind}"/>'
        for tag, names in fields.items()
        for name, kind in names.items()
    ]
    file.write("\n".join([*head, '<graph edgedefault="directed">\n']).encode())
    for node in records.nodes(snapshot):
        id, node["label"] = _escaped(node.pop("id")), node.get("name")
        file.write(f'<node id="{id}">{_data(node, keys["node"])}</node>\n'.encode())
    for edge in records.edges(snapshot):
        ends = f'id="{edge.pop("id")}" source="{_escaped(edge.pop("source"))}" target="{_escaped(edge.pop("target"))}"'
        if "status" in edge:
            edge["label"] = edge["type"]
        file.write(f"<edge {ends}>{_data(edge, keys['edge'])}</edge>\n".encode())
    file.write(b"</graph>\n</graphml>\n")


def _data(record: Record, keys: Mapping[str, str]) -> str:
    if properties := record.pop("properties", None):
        record |= {PROPERTY + name: value for name, value in properties.items()}
    return "".join(
        [
            f'<data key="{keys[name]}">{_escaped(value) if type(value) is str else _text(value)}</data>'
            for name, value in record.items()
            if value or value == 0
        ]
    )


def _text(value: Any) -> str:
    return _escaped(joined(value)) if isinstance(value, list) else _escaped(str(value).lower())


def _escaped(text: str) -> str:
    return legal(text).translate(_ENTITIES) if _SPECIAL.search(text) else text


def _property_types(items: Iterable[Node | Edge | Claim]) -> dict[str, str]:
    """GraphML gives a name one type, and two entity types may each have their own for it."""
    found: defaultdict[str, set[str]] = defaultdict(set)
    for item in items:
        for name, value in item.properties.items():
            found[PROPERTY + name].add({bool: "boolean", int: "long", float: "double"}.get(type(value), "string"))
    return {
        name: min(kinds) if len(kinds) == 1 or kinds == {"double", "long"} else "string"
        for name, kinds in sorted(found.items())
    }
