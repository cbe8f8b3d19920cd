"""A document's revisions, differences, and the way back."""

from typing import Annotated

import typer

from .. import output
from ..common import command, open_space
from .ingest import Review, Stale

app = typer.Typer()
PANEL = "History"

DryRun = Annotated[bool, typer.Option("--dry-run", help="Show the plan, and write nothing.")]


@command(app, panel=PANEL)
def history(
    document: str,
    text: Annotated[int | None, typer.Option(metavar="REVISION", help="Print this revision's text instead.")] = None,
) -> None:
    """List a document's revisions."""
    from curator.lifecycle.history import REVISION_COLUMNS

    with open_space() as space:
        if text is not None:
            revision = space.history.revision(document, text)
            return output.emit(revision._asdict(), revision.text or "This revision has no text.")
        rows = [
            {name: getattr(found, name) for name in REVISION_COLUMNS} for found in space.history.revisions(document)
        ]
        output.table(rows, ["number", "status", "committed_at", "source_time", "version", "model", "gaps"])


@command(app, panel=PANEL)
def diff(
    document: Annotated[str | None, typer.Argument(help="Compare two revisions of this document.")] = None,
    old: Annotated[int | None, typer.Argument(help="By default the one before NEW.")] = None,
    new: Annotated[int | None, typer.Argument(help="By default the current one.")] = None,
    since: Annotated[
        str | None, typer.Option(metavar="ISO", help="Or compare the whole graph from this moment.")
    ] = None,
    until: Annotated[str | None, typer.Option(metavar="ISO", help="By default now.")] = None,
) -> None:
    """Show what changed between two revisions, or two moments."""
    with open_space() as space:
        if document and not (since or until):
            old = space.history.revision(document, new).number - 1 if old is None else old
            output.diff(space.history.revision_diff(document, old, new))
        elif since and not document:
            output.diff(space.history.diff(since, until))
        else:
            raise typer.BadParameter("Give either a document or --since.")


@command(app, panel=PANEL)
def revert(
    document: str, revision: int, stale: Stale = "keep", review: Review = False, dry_run: DryRun = False
) -> None:
    """Return a document to an earlier revision, with no model call."""
    with open_space() as space:
        output.deliver(space, space.revert(document, revision, stale=stale), review=review, dry_run=dry_run)
