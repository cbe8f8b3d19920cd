"""The ledger's store: documents, revisions, claims and the commits that order them."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from operator import itemgetter
from typing import Literal

from sqlalchemy import ColumnElement, func, null, or_

from curator.model.errors import OutdatedError
from curator.model.ledger import Claim, DocumentState, DocumentStatus, Entry, Revision
from curator.model.value import digest, now

from .store import Store
from .tables import CLAIMS, DOCUMENTS, OPERATIONS, REVISIONS, SPACES

# `projected` adds the claims that ended without a successor, which stale edges and orphans rest on.
Reach = Literal["in_force", "projected", "history"]

_TOMBSTONE = REVISIONS.c.status == "RETRACTED"


class Ledger(Store):
    def head(self) -> int:
        """The number of the last commit. It changes whenever the graph may have."""
        rows = self._select(SPACES)
        return int(rows[0].head) if rows else 0

    def commit_at(self, moment: datetime) -> int:
        """The last commit made by that moment."""
        at = OPERATIONS.c.committed_at
        rows = self._select(OPERATIONS, at <= moment, columns=[OPERATIONS.c.commit], order=[at.desc()], limit=1)
        return int(rows[0][0]) if rows else 0

    def documents(self, ids: Collection[str] | None = None) -> dict[str, DocumentState]:
        return {row.id: DocumentState(*row[:-1]) for row in self._among(DOCUMENTS.c.id, ids)}

    def document_counts(self) -> dict[str, int]:
        status = DOCUMENTS.c.status
        return {row[0]: row[1] for row in self._select(DOCUMENTS, columns=[status, func.count()], group=[status])}

    def ids(self, status: DocumentStatus = "ACTIVE") -> list[str]:
        rows = self._select(DOCUMENTS, DOCUMENTS.c.status == status, columns=[DOCUMENTS.c.id])
        return sorted(row[0] for row in rows)

    def fingerprints(self, other_than: str) -> Sequence[Sequence[str]]:
        """The id and extraction fingerprint of each active document whose fingerprint is another."""
        c = DOCUMENTS.c
        return self._select(DOCUMENTS, c.status == "ACTIVE", c.fingerprint != other_than, columns=[c.id, c.fingerprint])

    def documents_from(self, paths: Collection[str]) -> list[DocumentState]:
        """The documents that were last read from these files."""
        return [DocumentState(*row[:-1]) for row in self._among(DOCUMENTS.c.path_key, map(digest, paths))]

    def revisions(self, documents: Collection[str], number: int | None = None, *, text: bool = True) -> list[Revision]:
        """All revisions of these documents, or the one with this number; oldest first."""
        columns = [column if text or column.name != "text" else null() for column in list(REVISIONS.c)[1:]]
        where = [] if number is None else [REVISIONS.c.number == number]
        rows = self._among(REVISIONS.c.document, documents, *where, columns=columns)
        return sorted(map(Revision._make, rows), key=lambda revision: revision.commit)

    def tombstones(self, documents: Collection[str] | None, at: int | None = None) -> dict[str, int]:
        """The commit that last retracted each of these documents."""
        c = REVISIONS.c
        where = [_TOMBSTONE, *([] if at is None else [c.commit <= at])]
        rows = self._among(c.document, documents, *where, columns=[c.document, c.commit])
        return dict(sorted(rows, key=lambda row: row[1]))

    def claims_on(self, subjects: Collection[str] | None, reach: Reach, at: int | None = None) -> list[Claim]:
        """The claims on these nodes and edges (None: on all), as they stood after commit `at`."""
        return _as_of(self._among(CLAIMS.c.subject, subjects, *_within(reach, at)), at)

    def claims_by(self, documents: Collection[str], reach: Reach, at: int | None = None) -> list[Claim]:
        return _as_of(self._among(CLAIMS.c.document, documents, *_within(reach, at)), at)

    def entity_claims_after(self, commit: int) -> list[Claim]:
        return list(map(Claim._make, self._select(CLAIMS, CLAIMS.c.added > commit, CLAIMS.c.target.is_(None))))

    def changed_between(self, after: int, until: int) -> set[str | None]:
        """The documents that these commits were about; None stands for upkeep."""
        c = OPERATIONS.c
        where = c.commit.between(after + 1, until), c.committed_at.is_not(None)
        return {row[0] for row in self._select(OPERATIONS, *where, columns=[c.document])}

    def commit(self, entries: Sequence[Entry]) -> datetime:
        """Appends consecutive entries. Returns the first one's commit time; each later one is a microsecond on."""
        with self.database.write():
            last = self._select(SPACES)[0].committed_at
            # Commit times only grow, also when the clock is set back.
            first = max(now(), last + timedelta(microseconds=1)) if last else now()
            times = [first + timedelta(microseconds=index) for index in range(len(entries))]
            expected = {"head": [entries[0].commit - 1]}
            if not self._update(SPACES, expected, head=entries[-1].commit, committed_at=times[-1]):
                raise OutdatedError("Another writer changed the space meanwhile. Retry the operation.")
            timed = list(zip(entries, times, strict=True))
            states = {e.state.id: e.state._replace(committed_at=e.state.committed_at or t) for e, t in timed if e.state}
            self._insert(DOCUMENTS, [(*s, s.path and digest(s.path)) for s in states.values()], replacing=True)
            self._insert(REVISIONS, [e.revision._replace(committed_at=t) for e, t in timed if e.revision])
            self._insert(CLAIMS, [claim for entry in entries for claim in entry.claims])
            for entry in entries:
                self._end_claims(entry)
        return first

    def _end_claims(self, entry: Entry) -> None:
        groups = defaultdict(list)
        for added, number, ending in entry.ended:
            groups[added, ending].append(number)
        for (added, ending), numbers in groups.items():
            self._update(CLAIMS, {"number": numbers, "added": [added]}, ended=entry.commit, ending=ending)


@lru_cache(maxsize=16)
def _within(reach: Reach, at: int | None) -> Sequence[ColumnElement[bool]]:
    c = CLAIMS.c
    known = [] if at is None else [c.added <= at]
    if reach == "history":
        return known
    in_force = c.ended.is_(None) if at is None else or_(c.ended.is_(None), c.ended > at)
    return [*known, in_force if reach == "in_force" else or_(in_force, c.ending != "replaced")]


def _as_of(rows: Sequence[Sequence[object]], at: int | None) -> list[Claim]:
    claims = sorted(map(Claim._make, rows), key=itemgetter(0, 1))
    if at is None:
        return claims
    return [claim._replace(ended=None, ending=None) if (claim.ended or 0) > at else claim for claim in claims]
