"""RDF as Turtle, with sources in PROV-O. It is streamed, since rdflib takes minutes for a large graph."""

import json
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, BinaryIO
from urllib.parse import quote

from curator.model.document import place
from curator.model.graph import Edge, Node
from curator.model.ledger import Revision

from .records import fact_id, version_id
from .snapshot import Snapshot, Source

_VOCABULARIES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "prov": "http://www.w3.org/ns/prov#",
    "curator": "urn:curator:terms:",
}
_OWN = ("node", "edge", "type", "relation", "property", "document", "source", "operation")

# Every escape that JSON writes in a string means the same in Turtle.
_string = json.JSONEncoder(ensure_ascii=False).encode


def write_turtle(snapshot: Snapshot, file: BinaryIO) -> None:
    prefixes = _VOCABULARIES | {name: f"urn:curator:space:{_local(snapshot.space)}:{name}:" for name in _OWN}
    file.write("".join(f"@prefix {name}: <{address}> .\n" for name, address in prefixes.items()).encode() + b"\n")
    for statements in (
        map(_node, snapshot.nodes.values()),
        (_edge(edge, snapshot.disputed(edge)) for edge in snapshot.edges),
        map(_version, snapshot.revisions),
        map(_fact, snapshot.sources or ()),
    ):
        file.writelines(map(str.encode, statements))


def _node(node: Node) -> str:
    said = [f"a type:{_local(node.type)}", f"rdfs:label {_string(node.name)}"]
    said += _pairs({"skos:altLabel": node.aliases, "curator:supported": None if node.supported else False})
    said += _values(node, bool(node.disputed))
    return _about(f"node:{_local(node.id)}", said)


def _edge(edge: Edge, disputed: bool) -> str:
    """Every edge is described; only a supported one is also asserted."""
    source, type, target = f"node:{_local(edge.source)}", f"relation:{_local(edge.type)}", f"node:{_local(edge.target)}"
    said = [f"a rdf:Statement ; rdf:subject {source} ; rdf:predicate {type} ; rdf:object {target}"]
    said += [f'curator:status "{edge.status}" ; curator:rank {edge.rank} ; curator:confidence {edge.confidence:f}']
    asserted = f"{source} {type} {target} .\n" if edge.status == "supported" else ""
    return asserted + _about(f"edge:{edge.key.id}", [*said, *_values(edge, disputed)])


def _version(revision: Revision) -> str:
    document, operation = f"document:{_local(revision.document)}", f"operation:{_local(revision.operation)}"
    said = [f"a curator:DocumentVersion, prov:Entity ; prov:specializationOf {document}"]
    said += [f"prov:wasGeneratedBy {operation} ; curator:revision {revision.number}"]
    said += _pairs({"curator:title": revision.title or None, "curator:version": revision.version})
    said += _pairs({"curator:contentHash": revision.content_hash})
    times = {"prov:generatedAtTime": revision.committed_at, "curator:sourceTime": revision.source_time}
    said += [f'{name} "{time.isoformat()}"^^xsd:dateTime' for name, time in times.items() if time]
    return (
        _about(f"source:{version_id(revision)}", said)
        + _about(document, [f"a prov:Entity ; rdfs:label {_string(revision.document)}"])
        + _about(operation, ["a prov:Activity", *_pairs({"curator:model": revision.model})])
    )


def _fact(source: Source) -> str:
    subject, claim, revision = source
    fact = f"source:{fact_id(claim)}"
    said = [
        f"a curator:Fact, prov:Entity ; prov:wasQuotedFrom source:{version_id(revision)}",
        f'curator:fact "{claim.fact}" ; curator:assertion "{claim.assertion}"',
        f"curator:confidence {claim.confidence:f}",
    ]
    if claim.quote is not None:
        said.append(f"prov:value {_string(claim.quote)}")
    if claim.start is not None:
        said.append(f"curator:start {claim.start} ; curator:end {claim.end}")
    if claim.properties or revision.sections:
        said += [*_pairs({"curator:place": place(revision.sections, claim.start)}), *_properties(claim.properties)]
    backed = f"node:{_local(subject)}" if isinstance(subject, str) else f"edge:{subject.id}"
    return f"{backed} prov:wasDerivedFrom {fact} .\n{_about(fact, said)}"


def _values(item: Node | Edge, disputed: bool) -> Iterator[str]:
    yield from _properties(item.properties)
    if disputed:
        yield "curator:disputed true"
        yield from (f"curator:disputedProperty property:{_local(name)}" for name in item.disputed)


def _properties(properties: dict[str, Any]) -> list[str]:
    return _pairs({f"property:{_local(name)}": value for name, value in properties.items()})


def _pairs(values: dict[str, Any]) -> list[str]:
    return [
        f"{name} {_literal(item)}"
        for name, value in values.items()
        for item in (value if isinstance(value, list | tuple) else [value])
        if item is not None
    ]


def _literal(value: object) -> str:
    return f'"{value!r}"^^xsd:double' if isinstance(value, float) else _string(value)


def _about(subject: str, said: Iterable[str]) -> str:
    return subject + " " + " ;\n  ".join(said) + " .\n"


@lru_cache(maxsize=1 << 16)
def _local(name: str) -> str:
    """A name as the end of a prefixed name: percent-encoded, but for letters, digits and Chinese characters."""
    if name.isascii() and name.replace(":", "").replace("_", "").isalnum():
        return name
    marks = {".": "%2E", "-": "%2D", "~": "%7E"}
    return "".join(c if "\u4e00" <= c <= "\u9fff" else marks.get(c) or quote(c, safe=":") for c in name)
