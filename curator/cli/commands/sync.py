"""Keeping a space in line with a folder."""

from typing import Annotated

import typer

from .. import output
from ..common import ChunkSize, Encoding, Extractor, Model, command, open_space
from .ingest import PANEL, SourceTime, Stale

app = typer.Typer()


@command(app, panel=PANEL)
def sync(
    folder: str,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only list what is new, changed or gone.")] = False,
    review: Annotated[bool, typer.Option(help="Updates wait in review. Retractions always do.")] = True,
    versions: Annotated[
        bool | None, typer.Option(help="Whether files that resemble known documents are their new versions.")
    ] = None,
    version_file: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="One such file that is a new version; those not named are not. Repeatable."),
    ] = None,
    stale: Stale = "keep",
    source_time: SourceTime = None,
    restore: Annotated[bool, typer.Option("--restore", help="Bring back what was retracted or rejected.")] = False,
    partial: Annotated[bool, typer.Option("--partial", help="Take what was read although a chunk failed.")] = False,
    chunk_size: ChunkSize = None,
    encoding: Encoding = None,
    model: Model = None,
    extractor: Extractor = None,
) -> None:
    """Plan a folder's new and changed files, and propose to retract those that are gone."""
    with open_space(model=model, extractor=extractor, chunk_size=chunk_size) as space:
        if dry_run:
            rows = [
                {"file": a.name, "change": a.change, "document": a.id, "resembles": a.resembles, "note": a.note}
                for a in space.sync.survey(folder, encoding=encoding)
            ]
            return output.table(rows, ["file", "change", "document", "resembles", "note"])
        output.announce_download(space.pipeline().extractor)
        with output.progress() as progress:
            results = space.sync(
                folder,
                versions=version_file or versions,
                review=review,
                encoding=encoding,
                partial=partial,
                progress=progress,
                stale=stale,
                source_time=source_time,
                restore=restore,
            )
    output.results(results)
