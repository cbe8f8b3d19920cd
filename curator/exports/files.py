"""Writes a space to one file, in the format that its extension names."""

import shutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import BinaryIO, NamedTuple

from curator.model.collector import relaxed
from curator.model.errors import InputError, StorageError
from curator.queries.graph import GraphQueries
from curator.storage.stores import Stores

from .graphml import write_graphml
from .html import MOST_NODES, drawn, write_html
from .network import write_json
from .sheets import write_csv, write_xlsx
from .snapshot import Snapshot, sources_of, take
from .turtle import write_turtle


class Format(NamedTuple):
    name: str
    use: str
    media_type: str
    write: Callable[[Snapshot, BinaryIO], None]
    always_cites: bool = False


_EXCEL = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
FORMATS = {
    "html": Format(
        "Web page",
        f"Opens in any browser, offline, and a click shows the quotes. It draws up to {MOST_NODES:,} nodes.",
        "text/html",
        write_html,
        always_cites=True,
    ),
    "xlsx": Format("Excel", "One sheet of edges and one of nodes.", _EXCEL, write_xlsx),
    "csv": Format("CSV", "One row for each edge.", "text/csv", write_csv),
    "graphml": Format("GraphML", "For Gephi, yEd and Cytoscape.", "application/graphml+xml", write_graphml),
    "json": Format(
        "JSON", "Nodes and edges for your own programs, as NetworkX reads them.", "application/json", write_json
    ),
    "ttl": Format("Turtle", "RDF for a triple store, with its sources in PROV-O.", "text/turtle", write_turtle, True),
}


def export(
    stores: Stores,
    graph: GraphQueries,
    path: Path,
    *,
    all: bool = False,
    as_of: datetime | str | None = None,
    with_sources: bool = False,
) -> Path:
    extension = path.suffix.lower().removeprefix(".")
    if (format := FORMATS.get(extension)) is None:
        known = ", ".join(f".{name}" for name in FORMATS)
        raise InputError(f"The extension of {path.name!r} names no format. End the name with one of {known}.")
    with _replacing(path.expanduser()) as file, relaxed():
        with stores.database.read():
            snapshot = take(stores, graph, all=all, as_of=as_of)
            if not snapshot.nodes:
                when = "" if as_of is None else f" as of {snapshot.moment:%Y-%m-%d %H:%M:%S} UTC"
                step = "Check the workspace and the space, or add a document" if as_of is None else "Try a later moment"
                raise InputError(f"The space {stores.space!r} has nothing to export{when}. {step}.")
            if with_sources or format.always_cites:
                subjects = drawn(snapshot) if extension == "html" else snapshot.subjects
                snapshot = snapshot._replace(sources=sources_of(stores, subjects, as_of))
        format.write(snapshot, file)
    return path.expanduser()


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    """An existing file gives way only to a whole new one."""
    target = path.resolve()
    draft = target.with_name(f".curator-{uuid.uuid4().hex[:8]}.part")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):  # A private file stays private, on disks that know of modes.
                shutil.copymode(target, draft)
            yield file
        try:
            draft.replace(target)
        except PermissionError:
            raise StorageError(
                f"{path} is open in another program, such as Excel, or is read-only. Close it, or choose another name."
            ) from None
    except OSError as error:
        advice = "Check that its folder exists and can be written, and that the disk is not full."
        raise StorageError(f"{path} could not be written ({error.strerror}). {advice}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
