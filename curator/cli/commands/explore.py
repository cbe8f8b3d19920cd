"""Finding one's way in the graph."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from .. import output
from ..common import command, open_space

if TYPE_CHECKING:
    from curator.queries.scope import Filter

app = typer.Typer()
PANEL = "Explore"

Name = Annotated[str, typer.Argument(help="A node's name, alias or id.")]
AsOf = Annotated[str | None, typer.Option(metavar="ISO", help="Ask about the graph as it was at this moment.")]
Limit = Annotated[int, typer.Option(min=1, help="The most rows.")]
Types = Annotated[list[str] | None, typer.Option("--type", help="Only this entity or relation type. Repeatable.")]
Documents = Annotated[list[str] | None, typer.Option("--document", help="Only edges that it supports. Repeatable.")]
Confidence = Annotated[float, typer.Option(min=0, max=1, help="Only edges that are at least this sure.")]
Statuses = Annotated[
    list[str] | None,
    typer.Option("--status", help="supported (the default), disputed, stale or overruled. Repeatable."),
]


@command(app, panel=PANEL)
def search(text: str, limit: Limit = 20, as_of: AsOf = None) -> None:
    """Find the nodes with a text in their name or an alias."""
    with open_space() as space:
        rows = [node._asdict() for node in space.explore.search(text, limit=limit, as_of=as_of)]
    output.table(rows, ["name", "type", "aliases", "id"], empty="No name or alias has that text.")


@command(app, panel=PANEL)
def neighbours(
    name: Name,
    depth: Annotated[int, typer.Option(min=1, max=6, help="How many steps to go.")] = 1,
    limit: Annotated[int | None, typer.Option(min=1, help="The most neighbours to follow from each node.")] = None,
    types: Types = None,
    documents: Documents = None,
    min_confidence: Confidence = 0,
    statuses: Statuses = None,
    as_of: AsOf = None,
) -> None:
    """List the edges around a node."""
    with open_space() as space:
        only = _filter(types, documents, min_confidence, statuses)
        view = space.explore.neighbourhood(name, depth, only=only, limit=limit, as_of=as_of)
        rows = space.explore.rows(view)
    columns = ["source", "type", "target", "status", "disputed", "properties", "documents"]
    output.table(rows, columns, empty="It has no such edges.")
    if view.left_out:
        output.say(f"Neighbours left out by --limit: {sum(view.left_out.values()):,}.")


@command(app, panel=PANEL)
def paths(
    source: Name,
    target: Name,
    limit: Limit = 5,
    max_length: Annotated[int, typer.Option(min=1, help="The most edges in a path.")] = 6,
    types: Types = None,
    documents: Documents = None,
    min_confidence: Confidence = 0,
    statuses: Statuses = None,
    as_of: AsOf = None,
) -> None:
    """Show the shortest ways between two nodes."""
    with open_space() as space:
        only = _filter(types, documents, min_confidence, statuses)
        found = space.explore.paths(source, target, limit=limit, max_length=max_length, only=only, as_of=as_of)
    rows = [
        {"length": len(path.nodes) - 1, "path": str(path), "nodes": [node.name for node in path.nodes]}
        | {"ids": [node.id for node in path.nodes], "edges": [edge._asdict() for edge in path.edges]}
        for path in found
    ]
    output.table(rows, ["length", "path"], empty=f"No path of up to {max_length} edges joins them.")


@command(app, panel=PANEL)
def hubs(
    limit: Limit = 10,
    by: Annotated[Literal["degree", "betweenness"], typer.Option(help="Most edges, or most paths through.")] = "degree",
    types: Types = None,
    documents: Documents = None,
    min_confidence: Confidence = 0,
    statuses: Statuses = None,
    as_of: AsOf = None,
) -> None:
    """List the most connected entities."""
    with open_space() as space:
        found = space.explore.hubs(limit, by=by, only=_filter(types, documents, min_confidence, statuses), as_of=as_of)
    rows = [{"id": n.id, "name": n.name, "type": n.type, "edges": edges, "score": score} for n, edges, score in found]
    output.table(rows, ["name", "type", "edges", *(["score"] if by != "degree" else [])], empty="There are no edges.")


def _filter(types: list[str] | None, documents: list[str] | None, least: float, statuses: list[str] | None) -> "Filter":
    from curator.queries.scope import Filter

    return Filter(tuple(types or ()), tuple(documents or ()), least, tuple(statuses or ("supported",)))
