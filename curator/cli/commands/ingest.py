"""Bringing documents in, and taking them out."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from .. import output
from ..common import ChunkSize, Encoding, Extractor, Model, command, open_space

app = typer.Typer()
PANEL = "Documents"

Review = Annotated[bool, typer.Option("--review", help="Submit the plan for review, and write nothing yet.")]
Stale = Annotated[Literal["keep", "delete"], typer.Option(help="What becomes of an edge that loses its last claim.")]
SourceTime = Annotated[str | None, typer.Option(metavar="ISO", help="When the source made this change.")]


@command(app, panel=PANEL)
def ingest(
    paths: Annotated[list[Path], typer.Argument(help="Files or folders.")],
    id: Annotated[str | None, typer.Option(help="The document's id, for one file. By default its name.")] = None,
    stale: Stale = "keep",
    source_time: SourceTime = None,
    restore: Annotated[bool, typer.Option("--restore", help="Bring back what was retracted or rejected.")] = False,
    partial: Annotated[bool, typer.Option("--partial", help="Take what was read although a chunk failed.")] = False,
    review: Review = False,
    force: Annotated[bool, typer.Option("--force", help="Read again, past the cache, though unchanged.")] = False,
    estimate: Annotated[bool, typer.Option("--estimate", help="Only count the chunks and tokens to read.")] = False,
    chunk_size: ChunkSize = None,
    min_confidence: Annotated[float | None, typer.Option(min=0, max=1, help="0.5 by default.")] = None,
    encoding: Encoding = None,
    model: Model = None,
    extractor: Extractor = None,
    document_version: Annotated[str | None, typer.Option(help="Your own name for this version.")] = None,
    schema_version: Annotated[str | None, typer.Option(help="Your own name for the schema's version.")] = None,
    batch: Annotated[str | None, typer.Option(help="A label that the revisions record.")] = None,
    content_hash: Annotated[str | None, typer.Option(help="Refuse the text unless it has this SHA-256.")] = None,
) -> None:
    """Add documents to the graph, or update them."""
    with open_space(model=model, extractor=extractor, chunk_size=chunk_size) as space:
        options = space.options if min_confidence is None else space.options.replace(min_confidence=min_confidence)
        if estimate:
            found = space.estimate(paths, id=id, encoding=encoding, options=options)
            return output.table([found._asdict()], found._fields)
        output.announce_download(space.pipeline().extractor)
        with output.progress() as progress:
            results = space.ingest(
                paths,
                id=id,
                encoding=encoding,
                review=review,
                options=options,
                partial=partial,
                progress=progress,
                stale=stale,
                source_time=source_time,
                restore=restore,
                force=force,
                version=document_version,
                schema_version=schema_version,
                batch=batch,
                content_hash=content_hash,
            )
    output.results(results, empty="No files were found.")


@command(app, panel=PANEL)
def retract(
    ids: Annotated[list[str], typer.Argument(help="As `curator documents` lists them.")],
    review: Review = False,
    source_time: SourceTime = None,
) -> None:
    """Withdraw documents, and leave what others support."""
    with open_space() as space:
        output.results(space.retract(ids, review=review, source_time=source_time))


@command(app, panel=PANEL)
def text(file: Path, encoding: Encoding = None) -> None:
    """Print the text that extraction would see in a file."""
    from curator.documents.files import read_file

    documents = read_file(file, encoding=encoding)
    for note in (note for document in documents for note in document.notes):
        typer.echo(note, err=True)
    rows = [document.model_dump(include={"id", "title", "text", "sections", "notes"}) for document in documents]
    output.emit(rows, "\n\n".join(document.text for document in documents))
