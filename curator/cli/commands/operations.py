"""The journal, recovery, and the health of the workspace."""

from pathlib import Path
from typing import Annotated

import typer

from .. import output
from ..common import command, open_space, open_workspace

app = typer.Typer()
PANEL = "Keep safe"


@command(app, panel=PANEL)
def operations(
    id: Annotated[str | None, typer.Argument(help="Show only this one.")] = None,
    recoverable: Annotated[bool, typer.Option("--recoverable", help="Only the interrupted and the failed.")] = False,
    document: Annotated[str | None, typer.Option(help="Only those on this document.")] = None,
    limit: Annotated[int, typer.Option(min=1)] = 50,
) -> None:
    """List executions and their stages, newest first."""
    with open_space() as space:
        journal = space.operations
        found = (
            [journal.get(id)]
            if id
            else journal.recoverable()
            if recoverable
            else journal.query(document=document, limit=limit)
        )
        columns = ["id", "started_at", "document", "stage", "summary", "error"]
        output.table([operation._asdict() for operation in found], columns)


@command(app, panel=PANEL)
def recover(id: Annotated[str | None, typer.Argument(help="Resume only this operation.")] = None) -> None:
    """Finish interrupted operations and retry failed ones, with no model call."""
    with open_space() as space:
        output.results([space.operations.resume(id)] if id else space.recover(), empty="Nothing to recover.")


@command(app, panel=PANEL)
def abandon(id: str) -> None:
    """Give up a failed operation, and undo what it wrote."""
    with open_space() as space:
        output.emit(space.operations.abandon(id)._asdict(), "Abandoned. The graph is as the ledger says.")


@command(app, panel=PANEL)
def check() -> None:
    """Compare the graph and the registry with the ledger."""
    with open_space() as space:
        found = space.check()
    advice = "`curator recover` finishes operations, and `curator rebuild` mends the graph and the registry."
    lines = [*found, f"{len(found)} found. {advice}"] if found else ["The graph, the registry and the ledger agree."]
    output.emit({"ok": not found, "differences": found}, "\n".join(lines))
    raise typer.Exit(bool(found))


@command(app, panel=PANEL)
def rebuild(every: Annotated[bool, typer.Option("--all-spaces", help="Every space, as after a move.")] = False) -> None:
    """Make the graph and the registry anew from the ledger."""
    with open_workspace() as workspace:
        names = workspace.spaces() if every else [workspace.settings.space]
        rows = [{"space": name} | workspace.space(name).rebuild()._asdict() for name in names]
    output.table(rows, ["space", "nodes", "edges", "mended"])


@command(app, panel=PANEL)
def backup(file: Path) -> None:
    """Write every space to one file, while work goes on."""
    with open_workspace() as workspace:
        rows = workspace.backup(file)
    output.emit({"file": file, "rows": rows}, f"Wrote {sum(rows.values())} rows to {file}.")


@command(app, panel=PANEL)
def restore(file: Path) -> None:
    """Fill an empty workspace from a backup."""
    with open_workspace() as workspace:
        rows = workspace.restore(file)
        spaces = workspace.spaces()
    output.emit({"spaces": spaces, "rows": rows}, f"Restored these spaces: {', '.join(spaces)}.")
