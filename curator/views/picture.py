"""What to draw for a graph, a difference or a schema. How it looks is up to assets/canvas.js."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from curator.model.graph import Diff, Edge, EdgeKey, Node
from curator.model.schema import Property, Schema
from curator.model.value import Properties, digest

Kind = Literal["supported", "added", "changed", "kept", "spared", "stale", "removed", "overruled", "disputed"]

WORDS: dict[Kind, str] = {
    "supported": "Supported",
    "added": "Added",
    "changed": "Changed",
    "kept": "Kept",
    "spared": "Spared by another source",
    "stale": "Stale",
    "removed": "Removed",
    "overruled": "Overruled",
    "disputed": "Disputed",
}
PENDING = "Preview: not yet in effect"
MAX_NODES = 250
EDGES_PER_NODE = 3
PALETTE = ("#4e8fdb", "#d9b83c", "#e377ae", "#f0954a", "#7fb353", "#b08968", "#35b3a8", "#8794ad", "#9b7be0")

_QUIET = ("supported", "kept")


class Dot(NamedTuple):
    """A drawn node. `details` are the lines of its tooltip."""

    id: str
    label: str
    type: str
    kind: Kind
    details: tuple[str, ...] = ()


class Line(NamedTuple):
    """A drawn edge. `change` is a short form of what changed, shown below the label."""

    id: str
    source: str
    target: str
    label: str
    kind: Kind
    details: tuple[str, ...] = ()
    change: str = ""


class Picture(NamedTuple):
    nodes: tuple[Dot, ...]
    edges: tuple[Line, ...]
    colours: dict[str, str]
    """The colour of each entity type that is drawn."""
    legend: dict[Kind, str]
    """The words for each kind that is drawn."""
    banner: str = ""
    left_out: str = ""

    @property
    def ids(self) -> set[str]:
        return {dot.id for dot in self.nodes} | {line.id for line in self.edges}


def graph_picture(
    nodes: Iterable[Node],
    edges: Iterable[Edge],
    *,
    disputed: Collection[EdgeKey] = (),
    focus: Collection[str] = (),
    types: Iterable[str] = (),
    words: Mapping[Kind, str] | None = None,
    banner: str = "",
    limit: int = MAX_NODES,
) -> Picture:
    """A graph as it stands. An edge is drawn if both its ends are among `nodes`.

    Past `limit` nodes, what is nearest to the ids in `focus` is drawn, or else the best connected part.
    Pass the schema's entity types as `types`, and each has the same colour in every picture.
    """
    contested = set(disputed)
    dots = [_dot(node, "disputed" if node.disputed else "supported" if node.supported else "stale") for node in nodes]
    lines = [_line(edge, "disputed" if _is_disputed(edge, contested) else edge.status) for edge in edges]
    return _picture(dots, lines, list(focus), types, words, banner, limit)


def diff_picture(
    diff: Diff,
    *,
    pending: bool = True,
    disputed: Collection[EdgeKey] = (),
    focus: Collection[str] = (),
    types: Iterable[str] = (),
    words: Mapping[Kind, str] | None = None,
    banner: str = "",
    limit: int = MAX_NODES,
) -> Picture:
    """A difference. It says that it is not yet in effect unless `pending` is False. Changes are drawn first."""
    contested = set(disputed)
    dots = [_dot(change.node, change.kind, change.before) for change in diff.nodes]
    lines = []
    for kind, edge, before in diff.edges:
        line = _line(edge, kind, before)
        if kind in ("added", "changed", "kept") and edge.key in contested:
            line = line._replace(kind="disputed", details=((words or {}).get(kind, WORDS[kind]), *line.details))
        lines.append(line)
    lines.sort(key=lambda line: line.kind in _QUIET)
    changed = [line.id for line in lines if line.kind not in _QUIET] + [d.id for d in dots if d.kind not in _QUIET]
    return _picture(dots, lines, [*focus, *changed], types, words, banner or (PENDING if pending else ""), limit)


def schema_picture(schema: Schema) -> Picture:
    """Entity types, whose ids are their names, and a line for each pair of ends that a relation permits."""
    dots = [
        Dot(name, name, name, "supported", _definition(entity.description, entity.properties))
        for name, entity in schema.entities.items()
    ]
    lines = []
    for name, relation in schema.relations.items():
        details = _definition(relation.description, relation.properties)
        if relation.cardinality == "one":
            details += ("One target at a time",)
        for source in dict.fromkeys(relation.source):
            for target in dict.fromkeys(relation.target):
                lines.append(Line(EdgeKey(source, name, target).id, source, target, name, "supported", details))
    return _picture(dots, lines, [], schema.entities, None, "", MAX_NODES)._replace(legend={})


def uncrowded(picture: Picture, most: int = 12) -> Picture:
    """Without the nodes that have no edge, where more than `most` would crowd out those that have one.

    A few that changed stay. A long text names far more things than it relates.
    """
    linked = {end for line in picture.edges for end in (line.source, line.target)}
    lone = [dot for dot in picture.nodes if dot.id not in linked]
    if not linked or len(lone) <= most:
        return picture
    changed = {dot.id for dot in lone if dot.kind not in _QUIET}
    nodes = tuple(dot for dot in picture.nodes if dot.id in linked or (dot.id in changed and len(changed) <= most))
    types = {dot.type for dot in nodes}
    return picture._replace(
        nodes=nodes,
        colours={name: colour for name, colour in picture.colours.items() if name in types},
        left_out=f"{picture.left_out} Nodes with no edge, not drawn: {len(picture.nodes) - len(nodes):,}.".strip(),
    )


def type_colours(types: Iterable[str]) -> dict[str, str]:
    """A colour for each type, chosen by its name. Where two would share one, the later takes the next free one."""
    slots: dict[str, int] = {}
    for name in dict.fromkeys(types):
        slot = int(digest(name), 16) % len(PALETTE)
        while len(slots) < len(PALETTE) and slot in slots.values():
            slot = (slot + 1) % len(PALETTE)
        slots[name] = slot
    return {name: PALETTE[slot] for name, slot in slots.items()}


def _picture(
    dots: Sequence[Dot],
    lines: Sequence[Line],
    first: Sequence[str],
    types: Iterable[str],
    words: Mapping[Kind, str] | None,
    banner: str,
    limit: int,
) -> Picture:
    known = {dot.id: dot for dot in dots}
    lines = list({line.id: line for line in lines if line.source in known and line.target in known}.values())
    chosen = _most_relevant(known, lines, first, limit) if len(known) > limit else known.keys()
    wanted = set(first)
    nodes = tuple(dot for dot in known.values() if dot.id in chosen)
    within = [line for line in lines if line.source in chosen and line.target in chosen]
    within.sort(key=lambda line: (line.id not in wanted, wanted.isdisjoint((line.source, line.target))))
    edges = tuple(within[: limit * EDGES_PER_NODE])

    left_out = ""
    if len(nodes) < len(known) or len(edges) < len(lines):
        left_out = (
            f"Showing the most relevant {len(nodes):,} of {len(known):,} nodes "
            f"and {len(edges):,} of {len(lines):,} edges."
        )
    present = sorted({dot.type for dot in nodes})
    colours = type_colours([*sorted(types), *present])
    kinds = {line.kind for line in edges} | {dot.kind for dot in nodes if dot.kind not in _QUIET}
    legend = {kind: word for kind, word in {**WORDS, **(words or {})}.items() if kind in kinds}
    return Picture(nodes, edges, {name: colours[name] for name in present}, legend, banner, left_out)


def _most_relevant(nodes: Collection[str], lines: Sequence[Line], first: Sequence[str], limit: int) -> set[str]:
    """The items in `first`, then outwards from them, so that what is drawn hangs together."""
    neighbours: defaultdict[str, list[str]] = defaultdict(list)
    for line in lines:
        neighbours[line.source].append(line.target)
        neighbours[line.target].append(line.source)
    ends = {line.id: (line.source, line.target) for line in lines}
    seeds = [node for item in first for node in ends.get(item, (item,)) if node in nodes]
    frontier = [(0, position, node) for position, node in enumerate(seeds)]
    hubs = iter(sorted(nodes, key=lambda node: -len(neighbours[node])))
    chosen: set[str] = set()
    while len(chosen) < limit:
        distance, _, node = heapq.heappop(frontier) if frontier else (0, 0, next(hubs))
        if node not in chosen:
            chosen.add(node)
            for other in neighbours[node]:
                heapq.heappush(frontier, (distance + 1 if seeds else 0, -len(neighbours[other]), other))
    return chosen


def _is_disputed(edge: Edge, contested: Collection[EdgeKey]) -> bool:
    return edge.status == "supported" and (bool(edge.disputed) or edge.key in contested)


def _dot(node: Node, kind: Kind, before: Node | None = None) -> Dot:
    details = [f"Was called {before.name}"] if before and before.name != node.name else []
    if node.aliases:
        details.append(f"Also called {', '.join(node.aliases)}")
    if before and (dropped := [alias for alias in before.aliases if alias not in (node.name, *node.aliases)]):
        details.append(f"No longer called {', '.join(dropped)}")
    details += _values(node, before)
    return Dot(node.id, node.name, node.type, kind, tuple(details))


def _line(edge: Edge, kind: Kind, before: Edge | None = None) -> Line:
    details = _values(edge, before)
    if edge.documents:
        more = f" and {len(edge.documents) - 3} more" if len(edge.documents) > 3 else ""
        details.append(f"From {', '.join(edge.documents[:3])}{more}")
    changes = _changes(before.properties, edge.properties) if before and kind == "changed" else {}
    return Line(edge.key.id, edge.source, edge.target, edge.type, kind, tuple(details), "; ".join(changes.values()))


def _values(item: Node | Edge, before: Node | Edge | None) -> list[str]:
    shown = {name: _shown(value) for name, value in item.properties.items()}
    if before:
        shown |= _changes(before.properties, item.properties)
    return [f"{name}: {value}{' (disputed)' if name in item.disputed else ''}" for name, value in shown.items()]


def _changes(old: Properties, new: Properties) -> dict[str, str]:
    names = [name for name in old | new if old.get(name) != new.get(name)]
    return {name: f"{_shown(old.get(name))} → {_shown(new.get(name))}" for name in names}


def _shown(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value))
    return "(none)" if value is None else str(value)


def _definition(description: str, properties: Mapping[str, Property]) -> tuple[str, ...]:
    fields = [f"{name}: {field.type}{', required' if field.required else ''}" for name, field in properties.items()]
    return tuple(filter(None, (description, *fields)))
