"""Passing the graph on as a file."""

from pathlib import Path
from typing import Annotated

import typer

from .. import output
from ..common import command, open_space
from .query import AsOf

app = typer.Typer()


@command(app, panel="Ask")
def export(
    file: Annotated[Path, typer.Argument(help="Ends with .graphml, .json, .csv, .xlsx, .ttl or .html.")],
    all: Annotated[bool, typer.Option("--all", help="Stale and overruled edges, and orphan nodes, too.")] = False,
    as_of: AsOf = None,
    sources: Annotated[bool, typer.Option("--sources", help="Add the document versions and quotes.")] = False,
) -> None:
    """Write the graph to one file, in the format of its extension."""
    from curator.exports.html import MOST_NODES

    with open_space() as space:
        written = space.export(file, all=all, as_of=as_of, sources=sources)
        if written.suffix.lower() == ".html" and space.graph.counts()["nodes"] > MOST_NODES:
            output.say(
                f"A page draws at most {MOST_NODES:,} nodes, the best connected. GraphML and JSON hold them all."
            )
    output.emit({"file": written, "bytes": written.stat().st_size}, f"Wrote {written}.")
