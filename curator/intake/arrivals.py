"""What each arriving document is to a space: new, changed, unchanged, or perhaps the next version of another."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from curator.documents.files import read_bytes
from curator.documents.versions import likely_versions
from curator.model.document import Document
from curator.model.errors import CuratorError
from curator.model.ledger import DocumentState
from curator.storage.stores import Stores

from .files import require_id

Change = Literal["new", "changed", "unchanged", "retracted", "renamed", "superseded", "gone", "kept", "refused"]


class Arrival(NamedTuple):
    name: str
    """The file's name or its path below the folder; for a row of JSON Lines, its id."""
    change: Change
    id: str
    """The document that it is."""
    document: Document | None = None
    """What there is to take in."""
    resembles: str | None = None
    """The known document that it looks like the next version of. This is an offer, which a person takes or leaves."""
    note: str = ""

    @classmethod
    def of(cls, name: str, document: Document, state: DocumentState | None) -> "Arrival":
        change: Change = "new"
        if state and state.status == "RETRACTED":
            change = "retracted"
        elif state:
            change = "unchanged" if state.content_hash == document.content_hash else "changed"
        return cls(name, change, document.id, document, note=" ".join(document.notes))

    @classmethod
    def refusal(cls, name: str, cause: CuratorError | str) -> "Arrival":
        return cls(name, "refused", name, note=str(cause))

    def taken_as(self, id: str, change: Change) -> "Arrival":
        document = self.document and self.document.replace(id=id)
        return self._replace(change=change, id=id, document=document, resembles=None)


def uploads(
    files: Iterable[tuple[str, bytes]], stores: Stores, *, id: str | None = None, encoding: str | None = None
) -> list[Arrival]:
    """Reads files given as name and bytes. One that cannot be read is refused alone. `id` is for a single file."""
    arrivals: list[Arrival] = []
    for name, data in files:
        try:
            documents = read_bytes(data, name, id=id, encoding=encoding)
            if id:
                require_id(documents, name, id)
        except CuratorError as error:
            arrivals.append(Arrival.refusal(name, error))
        else:
            arrivals += compared([(name if id else document.id, document) for document in documents], stores)
    return with_resemblances(distinct(arrivals), stores)


def compared(named: Sequence[tuple[str, Document]], stores: Stores) -> list[Arrival]:
    """Another text under the id of one that waits in review counts as `changed`, since it would take its place."""
    ids = [document.id for _, document in named]
    states, waiting = stores.ledger.documents(ids), stores.tasks.open_for(ids)
    arrivals = []
    for name, document in named:
        arrival = Arrival.of(name, document, states.get(document.id))
        task = stores.tasks.get(waiting[document.id]) if arrival.change == "new" and document.id in waiting else None
        replaces = task and task.plan.content_hash != document.content_hash
        arrivals.append(arrival._replace(change="changed") if replaces else arrival)
    return arrivals


def distinct(arrivals: Iterable[Arrival]) -> list[Arrival]:
    """Refuses the second of two with one id, which would silently replace the first."""
    seen: set[str] = set()
    checked = []
    for arrival in arrivals:
        if arrival.document and arrival.id in seen:
            arrival = Arrival.refusal(arrival.name, f"Two documents here are called {arrival.id}. Rename this one.")
        elif arrival.document:
            seen.add(arrival.id)
        checked.append(arrival)
    return checked


def with_resemblances(
    arrivals: Sequence[Arrival], stores: Stores, states: Mapping[str, DocumentState] | None = None
) -> list[Arrival]:
    """Fills in `resembles` for the new ones. A document that has a version of its own among them is not offered."""
    new = [a.document for a in arrivals if a.document and a.change == "new"]
    # For one that waits in review under its own id, the question was already answered.
    waiting = stores.tasks.open_for([document.id for document in new])
    if not (new := [document for document in new if document.id not in waiting]):
        return list(arrivals)
    states = stores.ledger.documents() if states is None else states
    busy = {arrival.id for arrival in arrivals if arrival.change in ("changed", "renamed")}
    known = {id: state.title for id, state in states.items() if state.status == "ACTIVE" and id not in busy}
    alike = likely_versions(new, known, lambda id: stores.ledger.revisions([id], states[id].revision)[0].text or "")
    return [a._replace(resembles=alike.get(a.id)) if a.change == "new" else a for a in arrivals]


def as_versions(arrivals: Sequence[Arrival], names: Collection[str]) -> list[Arrival]:
    """Takes the offer for the arrivals with these names. What came under the older document's id then gives way."""
    newer = {a.resembles: a.name for a in arrivals if a.resembles and a.name in names}
    return [
        arrival.taken_as(arrival.resembles, "changed")
        if arrival.resembles and arrival.name in names
        else superseded(arrival.name, arrival.id, newer[arrival.id])
        if arrival.id in newer
        else arrival
        for arrival in arrivals
    ]


def superseded(name: str, id: str, by: str) -> Arrival:
    return Arrival(name, "superseded", id, note=f"An earlier version of {id}, which now comes from {by}.")


def kept_apart(arrivals: Sequence[Arrival], stores: Stores) -> list[Arrival]:
    """Gives each arrival that would replace a document a free id instead, as in `report (2).pdf`."""
    taken = {arrival.id for arrival in arrivals}

    def free(id: str) -> str:
        suffix = PurePosixPath(id).suffix
        ids = (f"{id.removesuffix(suffix)} ({number}){suffix}" for number in count(2))
        return next(i for i in ids if not (i in taken or stores.ledger.documents([i]) or stores.tasks.open_for([i])))

    return [a.taken_as(free(a.id), "new") if a.change == "changed" else a for a in arrivals]
