"""A snapshot as plain records, which every format names alike."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from curator.model.document import place
from curator.model.graph import Edge, Node
from curator.model.ledger import Claim, Revision

from .snapshot import Snapshot, Source

Record = dict[str, Any]

# In a flat format this keeps a property called "id" or "type" apart from the field of that name.
PROPERTY = "properties."

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def node_record(node: Node) -> Record:
    return {
        "id": node.id,
        "type": node.type,
        "name": node.name,
        "aliases": list(node.aliases),
        "supported": node.supported,
        "disputed": bool(node.disputed),
        "disputed_properties": list(node.disputed),
        "properties": node.properties,
    }


def edge_record(edge: Edge, snapshot: Snapshot) -> Record:
    return {
        "id": edge.key.id,
        "source": edge.source,
        "type": edge.type,
        "target": edge.target,
        "rank": edge.rank,
        "status": edge.status,
        "confidence": edge.confidence,
        "documents": list(edge.documents),
        "disputed": snapshot.disputed(edge),
        "disputed_properties": list(edge.disputed),
        "properties": edge.properties,
    }


def version_record(revision: Revision) -> Record:
    return {
        "id": version_id(revision),
        "type": "DocumentVersion",
        "name": f"{revision.document} (revision {revision.number})",
        "document": revision.document,
        "revision": revision.number,
        "title": revision.title,
        "version": revision.version,
        "content_hash": revision.content_hash,
        "model": revision.model,
        "operation": revision.operation,
        "source_time": revision.source_time and revision.source_time.isoformat(),
        "committed_at": revision.committed_at and revision.committed_at.isoformat(),
    }


def fact_record(source: Source) -> Record:
    """`about` is the id of the node or edge that the fact backs."""
    subject, claim, revision = source
    return {
        "id": fact_id(claim),
        "type": "Fact",
        "about": subject if isinstance(subject, str) else subject.id,
        "fact": claim.fact,
        "quote": claim.quote,
        "start": claim.start,
        "end": claim.end,
        "place": place(revision.sections, claim.start) if revision.sections else None,
        "confidence": claim.confidence,
        "assertion": claim.assertion,
        "properties": claim.properties,
    }


def version_id(revision: Revision) -> str:
    return f"version-{revision.commit}"


def fact_id(claim: Claim) -> str:
    return f"fact-{claim.added}-{claim.number}"


def nodes(snapshot: Snapshot) -> Iterator[Record]:
    """The entities, then any sources as nodes."""
    yield from map(node_record, snapshot.nodes.values())
    yield from map(version_record, snapshot.revisions)
    yield from map(fact_record, snapshot.sources or ())


def edges(snapshot: Snapshot) -> Iterator[Record]:
    """The relations, then the links from each fact to its document and to what it is about."""
    for edge in snapshot.edges:
        yield edge_record(edge, snapshot)
    for subject, claim, revision in snapshot.sources or ():
        fact = fact_id(claim)
        yield {"id": f"{fact}-in", "source": fact, "type": "STATED_IN", "target": version_id(revision)}
        if isinstance(subject, str):
            yield {"id": f"{fact}-s", "source": fact, "type": "SUBJECT", "target": subject}
        else:
            yield {"id": f"{fact}-s", "source": fact, "type": "SUBJECT", "target": subject.source}
            yield {"id": f"{fact}-o", "source": fact, "type": "OBJECT", "target": subject.target}


def property_names(items: Iterable[Node | Edge | Claim]) -> list[str]:
    return sorted({name for item in items for name in item.properties})


def joined(values: Iterable[object]) -> str:
    """A list as the one text that a flat format has room for."""
    return "; ".join(map(str, values))


def legal(text: str) -> str:
    """The text with a visible symbol, such as ␁, for each character that XML and Excel forbid."""
    return _FORBIDDEN.sub(_symbol, text)


def _symbol(match: re.Match[str]) -> str:
    return chr(0x2400 + ord(match[0])) if match[0] < " " else "\ufffd"
