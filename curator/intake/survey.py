"""Compares a folder with the documents that a space has read."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from curator.documents.files import find_files, read_file
from curator.model.document import Document
from curator.model.errors import CuratorError, InputError
from curator.model.plan import Result
from curator.storage.stores import Stores

from . import files
from .arrivals import Arrival, distinct, superseded, with_resemblances

GONE = "Its file is gone."
SYNC = "sync"
"""Who a task's history names for what a sync did by itself."""


class Surveyor:
    """One look at one folder."""

    def __init__(self, stores: Stores, folder: str | os.PathLike[str]) -> None:
        self._stores = stores
        # An empty name would mean the current folder.
        if not os.fspath(folder).strip() or not os.path.isdir(path := os.path.expanduser(folder)):  # noqa: PTH111, PTH112
            raise InputError(f"{os.fspath(folder)!r} is not a folder. Check the name, and that its drive is connected.")
        self._folder = Path(path).resolve()
        self._states = stores.ledger.documents()
        # A waiting version says where a document's file is now.
        self._waiting = stores.tasks.open_paths()
        self._paths = {id: state.path for id, state in self._states.items() if state.path} | self._waiting
        self._lists: set[str] = set()
        """The files of JSON Lines that were read, whose rows can go while the file stays."""

    def survey(self, encoding: str | None) -> list[Arrival]:
        # A file that is linked twice goes by its first name.
        names: dict[Path, str] = {}
        links: dict[Path, Path] = {}
        for link, name in find_files(self._folder):
            names.setdefault(path := Path(os.path.realpath(link)), name)
            links.setdefault(path, link)
        if not names:
            raise InputError(
                f"{self._folder} holds no files, so nothing was changed. Check that its drive is connected. "
                "To withdraw the documents that came from it, retract them."
            )
        items = files.identified([files.File(path, name) for path, name in names.items()], self._stores)
        arrivals: list[Arrival] = []
        clashes: dict[str, str] = {}
        for (path, name), item in zip(names.items(), items, strict=True):
            try:
                id = item.id if isinstance(item, files.File) else name
                documents = read_file(links[path], id=id, encoding=encoding)
            except CuratorError as error:
                arrivals.append(Arrival.refusal(name, error))
                continue
            if documents and documents[0].path is None:
                self._lists.add(str(path))
                arrivals += [self._arrival(row.id, row.replace(path=str(path))) for row in documents]
            elif isinstance(item, Result):
                clashes[name] = item.message
                arrivals += [self._clashing(name, document, str(item.document)) for document in documents]
            else:
                arrivals += [self._arrival(name, document) for document in documents]
        arrivals = with_resemblances(distinct(self._renamed(arrivals, names)), self._stores, self._states)
        # Its id is taken, so such a file can come in as a new version and in no other way.
        arrivals = [
            a._replace(change="refused", note=clashes[a.name]) if a.name in clashes and a.change == "new" else a
            for a in arrivals
        ]
        return [*arrivals, *self._gone({arrival.id for arrival in arrivals if arrival.change != "refused"})]

    def _arrival(self, name: str, document: Document) -> Arrival:
        return Arrival.of(name, document, self._states.get(document.id))

    def _clashing(self, name: str, document: Document, id: str) -> Arrival:
        """A file whose id another file holds: last month's copy, left in place, or perhaps next month's."""
        holder = self._paths.get(id, "")
        read = {revision.content_hash for revision in self._stores.ledger.revisions([id], text=False)}
        if document.content_hash in read and self._is_within(holder):
            return superseded(name, id, Path(holder).name)
        return Arrival.of(name, document.replace(id=f"{self._folder.name}/{name}"), None)

    def _renamed(self, arrivals: Sequence[Arrival], listed: dict[Path, str]) -> list[Arrival]:
        """A new file with the text of a document whose file has left is that document."""
        here = {arrival.id for arrival in arrivals if arrival.document}
        left: dict[str | None, list[str]] = {}
        for id in sorted(self._paths.keys() - here):
            if self._is_within(self._paths[id]) or _is_missing(self._paths[id]):
                left.setdefault(self._content_hash(id), []).append(id)
        found = []
        for arrival in arrivals:
            document = arrival.document
            if (
                document
                and arrival.change == "new"
                and arrival.id not in self._paths
                and document.path not in self._lists
            ):
                twins = left.get(document.content_hash, [])
                if moved := next((id for id in twins if _has_moved(self._paths[id], document, listed)), None):
                    twins.remove(moved)
                    arrival = arrival.taken_as(moved, "renamed")
            found.append(arrival)
        return found

    def _content_hash(self, id: str) -> str | None:
        """Of the text that was last read from the document's file."""
        stores = self._stores
        if id in self._waiting and (task := stores.tasks.get(stores.tasks.open_for([id]).get(id, ""))):
            return task.plan.content_hash
        if self._states[id].status == "ACTIVE":
            return self._states[id].content_hash
        return next(
            (r.content_hash for r in reversed(stores.ledger.revisions([id], text=False)) if r.content_hash), None
        )

    def _gone(self, here: set[str]) -> Iterator[Arrival]:
        for id, path in sorted(self._paths.items()):
            if id in here or not self._is_within(path) or not (path in self._lists or _is_missing(path)):
                continue
            if id not in self._states:
                yield Arrival(id, "kept", id, note=f"{GONE} It still waits in review, where you can reject it.")
            elif self._states[id].status == "RETRACTED":
                continue
            elif task := self._declined(id):
                yield Arrival(id, "kept", id, note=f"{GONE} Its retraction was rejected in review (task {task}).")
            else:
                yield Arrival(id, "gone", id, note="Its retraction goes to review.")

    def _declined(self, id: str) -> str | None:
        """The task in which a person chose to keep this revision without its file."""
        for last in self._stores.tasks.query(None, id, 1, 0):
            task = self._stores.tasks.get(last.id) if last.kind == "RETRACTION" else None
            if (
                task
                and task.plan.base == self._states[id].revision
                and any(e.action == "reject" and e.by != SYNC for e in task.events)
            ):
                return task.id
        return None

    def _is_within(self, path: str) -> bool:
        return Path(path).is_relative_to(self._folder)


def _is_missing(path: str) -> bool:
    """A file that merely cannot be reached is not missing."""
    try:
        Path(path).lstat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def _has_moved(old: str, document: Document, listed: dict[Path, str]) -> bool:
    # Where letter case does not count, the old spelling of a renamed file still opens it.
    return _is_missing(old) or (Path(old) not in listed and not files.is_another(old, Path(str(document.path))))
