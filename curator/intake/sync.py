"""Brings a space into line with a folder. It never retracts: a file that is gone becomes a task in review."""

import os
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Unpack

from curator.extraction.reader import Reader
from curator.lifecycle.planning import Planner
from curator.model.document import Request, RequestFields
from curator.model.errors import DocumentError, InputError, suggest
from curator.model.options import Options
from curator.model.plan import Result, Results
from curator.model.progress import Progress
from curator.review.tasks import Reviews
from curator.storage.stores import Stores

from .arrivals import Arrival, as_versions
from .imports import Importer
from .survey import GONE, SYNC, Surveyor


class Sync:
    def __init__(
        self,
        stores: Stores,
        planner: Planner,
        importer: Importer,
        reviews: Reviews,
        reader: Callable[[Options | None, bool, Progress | None], Reader],
    ) -> None:
        self._stores, self._planner, self._importer = stores, planner, importer
        self._reviews, self._reader = reviews, reader

    def survey(self, folder: str | os.PathLike[str], *, encoding: str | None = None) -> list[Arrival]:
        """What each file is to the space, and which are gone. It writes nothing and calls no model."""
        return Surveyor(self._stores, folder).survey(encoding)

    def __call__(
        self,
        folder: str | os.PathLike[str],
        *,
        versions: bool | Collection[str] | None = None,
        review: bool = True,
        encoding: str | None = None,
        options: Options | None = None,
        partial: bool = False,
        progress: Progress | None = None,
        **request: Unpack[RequestFields],
    ) -> Results:
        """Plans the new and changed files of a folder, for review. Without `review` it executes those plans.

        A file that looks like the next version of another document is skipped until `versions` says what it is:
        True for new versions, False for documents of their own, or the names of those that are new versions.
        """
        asked, reader = Request.of(request), self._reader(options, partial, progress)
        self._importer.catch_up()
        arrivals = self.survey(folder, encoding=encoding)
        if versions is None:
            arrivals = _held_back(arrivals)
        elif versions:
            names = {arrival.name for arrival in arrivals}
            if versions is not True and (unknown := set(versions) - names):
                raise InputError(f"The folder has no file {min(unknown)!r}.{suggest(min(unknown), names)}")
            arrivals = as_versions(arrivals, names if versions is True else set(versions))
        present = [arrival for arrival in arrivals if arrival.change != "gone"]
        self._call_off(arrival.id for arrival in present if arrival.change not in ("refused", "kept"))
        reader.progress.documents += len(present)
        items = [
            arrival.document if arrival.document and arrival.change != "refused" else _left(arrival)
            for arrival in present
        ]
        results = self._importer.ingest(items, asked, reader, review=review)
        for index, arrival in enumerate(present):
            if arrival.change == "renamed":
                results[index] = results[index]._replace(message=f"Now at {arrival.name}. {results[index].message}")
        if not reader.progress.cancelled:
            results += self._propose([arrival for arrival in arrivals if arrival.change == "gone"])
        return results

    def _propose(self, gone: Sequence[Arrival]) -> list[Result]:
        plans = self._planner.retractions([arrival.id for arrival in gone], Request())
        results = self._importer.deliver([plan.replace(note=GONE) for plan in plans], review=True)
        return [result._replace(message=f"{GONE} Retracting it: {result.message}") for result in results]

    def _call_off(self, documents: Iterable[str]) -> None:
        """Closes the proposals to retract documents whose files have come back."""
        ids = set(documents)
        for task in self._reviews.query():
            if task.kind == "RETRACTION" and task.document in ids and self._reviews.get(task.id).plan.note == GONE:
                self._reviews.reject(task.id, task.version, by=SYNC, reason="Its file is back.")


def _held_back(arrivals: Sequence[Arrival]) -> list[Arrival]:
    """Until a person has answered an offer, neither the look-alike nor the document that it resembles changes."""
    offers = {arrival.resembles: arrival.name for arrival in arrivals if arrival.resembles}
    held = []
    for arrival in arrivals:
        if arrival.resembles:
            note = (
                f"It looks like a new version of {arrival.resembles}. "
                "Say whether it is, with the versions option (--versions or --no-versions)."
            )
            arrival = Arrival(arrival.name, "kept", arrival.name, note=note)
        elif arrival.change == "gone" and arrival.id in offers:
            arrival = arrival._replace(change="kept", note=f"{GONE} {offers[arrival.id]} may be its new version.")
        held.append(arrival)
    return held


def _left(arrival: Arrival) -> Result:
    if arrival.change == "refused":
        return Result.failure(arrival.name, DocumentError(arrival.note))
    return Result(arrival.name, "skipped", arrival.note)
