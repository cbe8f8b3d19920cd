"""Turns what a caller gives (files, folders, documents) into documents with the right ids."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from curator.documents.files import find_files, read_file
from curator.model.document import Document
from curator.model.errors import CuratorError, DocumentError, InputError
from curator.model.plan import Result
from curator.storage.stores import Stores

Source = str | os.PathLike[str] | Document
Sources = Source | Iterable[Source]
Recheck = Callable[[Iterable[str]], dict[str | None, Result]]


class File(NamedTuple):
    path: Path
    id: str
    chosen: bool = False
    """The caller gave the id."""


def gather(sources: Sources, stores: Stores, id: str | None = None) -> list[Document | File | Result]:
    """Lists the files without reading them. A source that cannot be used becomes a failed result."""
    items: list[Document | File | Result] = []
    for source in [sources] if isinstance(sources, str | os.PathLike | Document) else sources:
        if isinstance(source, Document):
            items.append(source)
        elif isinstance(source, str | os.PathLike):
            try:
                items += [File(path, name) for path, name in find_files(Path(source))]
            except CuratorError as error:
                items.append(Result.failure(str(source), error))
        else:
            raise InputError(f"Give paths or curator.Document values, not {type(source).__name__}.")
    if id is None:
        return identified(items, stores)
    if len(items) != 1:
        raise InputError(f"An id names one document, and {len(items)} were given.")
    if isinstance(item := items[0], Document):
        return [Document(**{**dict(item), "id": id})]
    return [item._replace(id=id, chosen=True) if isinstance(item, File) else item]


def load(items: Iterable[Document | File | Result], encoding: str | None = None) -> Iterator[Document | Result]:
    """Reads each file when its turn comes."""
    holders: dict[str, Path] = {}
    for item in items:
        if not isinstance(item, File):
            yield item
            continue
        try:
            documents = read_file(item.path, id=item.id, encoding=encoding)
            if item.chosen:
                require_id(documents, item.path.name, item.id)
        except CuratorError as error:
            yield Result.failure(item.id, error)
            continue
        for document in documents:
            # Rows of JSON Lines bring their own ids, and two files often both count from 1.
            if is_another(holder := str(holders.setdefault(document.id, item.path)), item.path):
                clash = (
                    f"{item.path} and {holder} both hold a document {document.id!r}. "
                    "Change one id, or ingest this file alone if it holds the newer version."
                )
                yield Result.failure(document.id, DocumentError(clash))
            else:
                yield document


def require_id(documents: Sequence[Document], name: str, id: str) -> None:
    if [document.id for document in documents] != [id]:
        raise DocumentError(f"{name} brings documents with ids of their own, so it is no version of {id}.")


def identified(items: list[Document | File | Result], stores: Stores) -> list[Document | File | Result]:
    """A file seen before keeps its id however it is reached, and no other file may take that id while it exists."""
    # A link stands for its target, but is read under its own name, whose suffix says what kind of file it is.
    real = {item: _real(item.path) for item in items if isinstance(item, File)}
    if not real:
        return items
    states = [
        *stores.ledger.documents([file.id for file in real]).values(),
        *stores.ledger.documents_from(list(real.values())),
    ]
    states.sort(key=lambda state: (state.status == "ACTIVE", str(state.committed_at)))
    paths = {state.id: state.path for state in states if state.path} | stores.tasks.open_paths()
    ids = stores.tasks.rejected_files() | {path: id for id, path in paths.items()}
    seen: set[str] = set()
    found: list[Document | File | Result] = []
    for item in items:
        if isinstance(item, File):
            if (path := real[item]) in seen:
                continue
            seen.add(path)
            id = item.id if paths.get(item.id) == path else ids.get(path, item.id)
            if is_another(holder := paths.setdefault(id, path), item.path):
                error = DocumentError(
                    f"{path} would take the id {id!r}, which belongs to {holder}. "
                    f"Give it another id (--id) to add it, or the id {id!r} if it is a new version of that document."
                )
                item = Result.failure(id, error)
            else:
                item = File(item.path, id)
        found.append(item)
    return found


def rechecking(items: Iterable[Document | File | Result], stores: Stores) -> Recheck:
    """Ids are given when an import starts. This refuses those that another writer has since given to other files."""
    named = {item.id: item for item in items if isinstance(item, File) and not item.chosen}

    def recheck(ids: Iterable[str]) -> dict[str | None, Result]:
        found = identified([named[id] for id in ids if id in named], stores)
        return {item.document: item for item in found if isinstance(item, Result)}

    return recheck


def _real(path: Path) -> str:
    """As a document records it. Unlike `Path.resolve`, this does not raise on a link that leads to itself."""
    return os.path.realpath(path).encode(errors="replace").decode()


def is_another(holder: str, path: Path) -> bool:
    try:
        return holder != str(path) and not path.samefile(holder)
    except OSError:  # The earlier file is gone, so this is the same document in a new place.
        return False
