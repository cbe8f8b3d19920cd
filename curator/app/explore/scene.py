"""What the canvas shows for a position, a filter and a time."""

from collections.abc import Iterable
from typing import NamedTuple

from curator.app.text import when
from curator.model.graph import Edge, EdgeKey, Node
from curator.queries.explore import View
from curator.queries.scope import Filter
from curator.space import Space
from curator.views.picture import MAX_NODES, Picture, diff_picture, graph_picture, uncrowded

from .state import Position
from .toolbar import Time


class Scene(NamedTuple):
    picture: Picture
    nodes: dict[str, Node]
    edges: dict[str, Edge]
    """By their ids in the picture."""
    disputed: frozenset[EdgeKey]
    left_out: dict[str, int]
    caption: str
    centres: tuple[str, ...] = ()


def scene(space: Space, at: Position, only: Filter, time: Time) -> Scene:
    explore, moment = space.explore, time.until
    types = space.schema.entities if space.schema else ()
    if time.since:
        diff = explore.difference(time.since, moment, only=only)
        picture = diff_picture(diff, pending=False, focus=at.centres, types=types, banner="What changed in between")
        view = View({c.node.id: c.node for c in diff.nodes}, [c.edge for c in diff.edges], frozenset(), {})
        return _scene(picture, view, diff.summary)

    centres = explore.locate(at.centres, as_of=moment)
    pair = explore.locate(at.pair or (), as_of=moment)
    ids = [node.id for node in centres]
    if len(pair) == 2:
        paths = explore.paths(pair[0].id, pair[1].id, only=only, as_of=moment)
        view = explore.along(paths, as_of=moment)
        view = _joined(view, explore.neighbourhood(ids, only=only, limit=at.limit, as_of=moment), pair)
        ends = f"{pair[0].name} and {pair[1].name}"
        shortest = " · ".join(node.name for node in paths[0].nodes) if paths else ""
        caption = f"Paths between {ends}. The shortest: {shortest}." if paths else f"No short path joins {ends}."
    elif centres:
        view = explore.neighbourhood(ids, only=only, limit=at.limit, as_of=moment)
        caption = f"Around {_names(centres)}."
    else:
        missing = "That node is not in the graph" + (" at this moment. " if moment else ". ")
        caption = missing if at.centres or at.pair else ""
        total = space.graph.counts()["nodes"]
        if total > MAX_NODES and only == Filter() and (hubs := explore.hubs(3, as_of=moment)):
            ids = [hub.node.id for hub in hubs]
            view = explore.neighbourhood(ids, limit=at.limit, as_of=moment)
            caption += f"The graph is too large to draw ({total:,} nodes now). "
            caption += f"This is around its most connected: {_names(hub.node for hub in hubs)}. Search to go elsewhere."
        else:
            view = explore.whole(only=only, as_of=moment)
            caption += (
                "All supported facts. Filters can add the stale and overruled."
                if only == Filter()
                else "All that passes the filters."
            )
    if only != Filter() and (centres or pair):
        caption += " Filters are on."
    if view.left_out:
        counts = (f"{number:,} of {view.nodes[id].name}" for id, number in view.left_out.items())
        caption += f" Neighbours left out: {', '.join(counts)}."
    banner = f"As of {when(moment)}" if moment else ""
    picture = graph_picture(
        view.nodes.values(),
        view.edges,
        disputed=view.disputed,
        focus=ids[::-1],
        types=types,
        words={"stale": "Stale or orphaned"},
        banner=banner,
    )
    if not (centres or pair) and only == Filter():
        picture = uncrowded(picture)
    return _scene(picture, view, caption)._replace(centres=tuple(ids))


def _scene(picture: Picture, view: View, caption: str) -> Scene:
    nodes = {dot.id: view.nodes[dot.id] for dot in picture.nodes}
    edges = {edge.key.id: edge for edge in view.edges if edge.source in nodes and edge.target in nodes}
    return Scene(picture, nodes, edges, view.disputed, view.left_out, caption)


def _joined(one: View, other: View, more: Iterable[Node]) -> View:
    nodes = one.nodes | other.nodes | {node.id: node for node in more}
    return View(nodes, [*one.edges, *other.edges], one.disputed | other.disputed, other.left_out)


def _names(nodes: Iterable[Node]) -> str:
    names = [node.name for node in nodes]
    return ", ".join(names[:4]) + (f" and {len(names) - 4} more" if len(names) > 4 else "")
