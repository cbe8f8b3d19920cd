"""One page that works offline, where a click shows the quotes behind a node or an edge."""

from collections import defaultdict
from collections.abc import Iterable
from typing import BinaryIO

from curator.lifecycle.lineage import Subject
from curator.model.document import place
from curator.views.highlight import Quote
from curator.views.page import page
from curator.views.picture import Picture, graph_picture

from .snapshot import Snapshot, Source

MOST_NODES = 1000
MOST_QUOTES = 20


def write_html(snapshot: Snapshot, file: BinaryIO) -> None:
    title = f"{snapshot.space} · {snapshot.moment:%Y-%m-%d %H:%M} UTC"
    file.write(page(_picture(snapshot), evidence(snapshot.sources or ()), title).encode())


def drawn(snapshot: Snapshot) -> list[Subject]:
    """The nodes and edges that the page has room for."""
    ids = _picture(snapshot).ids
    near = (edge.key for edge in snapshot.edges if edge.source in ids and edge.target in ids)
    return [*(id for id in snapshot.nodes if id in ids), *(key for key in near if key.id in ids)]


def evidence(sources: Iterable[Source], most: int = MOST_QUOTES) -> dict[str, list[Quote]]:
    """The quotes alone: the text around them may hold what its owner would not pass on."""
    groups: defaultdict[Subject, list[Source]] = defaultdict(list)
    for source in sources:
        groups[source.subject].append(source)
    found = {}
    for subject, group in groups.items():
        quotes = list(map(_quote, group[:most]))
        if len(group) > most:
            quotes.append(Quote(f"And {len(group) - most:,} more", ""))
        found[subject if isinstance(subject, str) else subject.id] = quotes
    return found


def _quote(source: Source) -> Quote:
    _, claim, revision = source
    note = " · ".join(filter(None, (f"revision {claim.revision}", place(revision.sections, claim.start))))
    return Quote(claim.document, claim.quote or claim.name or "", note=note)


def _picture(snapshot: Snapshot) -> Picture:
    return graph_picture(snapshot.nodes.values(), snapshot.edges, disputed=snapshot.rivals, limit=MOST_NODES)
