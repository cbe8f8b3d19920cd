"""Asking what is in the graph, and why."""

from typing import Annotated

import typer

from .. import output
from ..common import command, open_space, open_workspace

app = typer.Typer()
PANEL = "Ask"

AsOf = Annotated[str | None, typer.Option(metavar="ISO", help="As it was at this moment.")]
All = Annotated[bool, typer.Option("--all", help="Stale and overruled edges too.")]
_START = "Add a document with `curator ingest FILE`."


@command(app, panel="Documents")
def documents() -> None:
    """List the documents."""
    with open_space() as space:
        columns = ["id", "status", "revision", "partial", "committed_at"]
        output.table(space.graph.document_rows(), columns, empty=f"No documents. {_START}")


@command(app, panel=PANEL)
def nodes(as_of: AsOf = None) -> None:
    """List the nodes."""
    with open_space() as space:
        columns = ["type", "name", "aliases", "properties", "id"]
        output.table(space.graph.node_rows(as_of=as_of), columns, empty=f"No nodes. {_START}")


@command(app, panel=PANEL)
def edges(all: All = False, as_of: AsOf = None) -> None:
    """List the edges that documents support."""
    with open_space() as space:
        columns = ["source", "type", "target", "properties", "documents", "disputed", *(["status"] if all else [])]
        hint = (
            "With `curator ingest --review`, you see what was found and left out."
            if space.stores.ledger.head()
            else _START
        )
        output.table(space.graph.edge_rows(all=all, as_of=as_of), columns, empty=f"No edges. {hint}")


@command(app, panel=PANEL)
def why(
    source: Annotated[str, typer.Argument(help="A node's name, alias or id.")],
    type: Annotated[str | None, typer.Argument(help="With a target, for an edge.")] = None,
    target: Annotated[str | None, typer.Argument()] = None,
    history: Annotated[bool, typer.Option("--history", help="Past claims too.")] = False,
) -> None:
    """Show the quotes behind a node or an edge."""
    if type is not None and target is None:
        raise typer.BadParameter("Give NAME, or SOURCE TYPE TARGET. Put quotes around a name with spaces.")
    with open_space() as space:
        columns = ["document", "revision", "place", "quote", "confidence", *(["in_force"] if history else [])]
        empty = "No document ever claimed this." if history else "No document claims this now. Try --history."
        output.table(space.sources.why(source, type, target, history=history), columns, empty=empty)


@command(app, panel=PANEL)
def status() -> None:
    """Count what the space holds, and show its running measures."""
    with open_space() as space:
        totals = {name: round(total) for name, total in space.stores.measures.totals().items()}
        waiting = {
            "open_tasks": len(space.reviews.query()),
            "unfinished_operations": len(space.operations.recoverable()),
        }
        found = {"workspace": space.stores.database.name, "space": space.name} | space.graph.counts() | waiting | totals
        output.emit(found, "\n".join(f"{name.replace('_', ' ')}: {value}" for name, value in found.items()))


@command(app, panel=PANEL)
def spaces() -> None:
    """List the workspace's spaces."""
    with open_workspace() as workspace:
        rows = [{"space": name} | workspace.stores(name).ledger.document_counts() for name in workspace.spaces()]
        output.table(rows, ["space", "ACTIVE", "RETRACTED"], empty="No spaces. `curator schema set FILE` makes one.")
