"""The store of decisions."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, or_

from curator.model.decisions import Decision, DocumentDecision, GraphDecision
from curator.model.ledger import Entry
from curator.model.value import digest

from .store import Store
from .tables import DECISIONS

_WHOLE_SPACE = "*"
_SPACE_WIDE = ("merge", "split", "authority")
c = DECISIONS.c


class Recorded(NamedTuple):
    decision: Decision
    operation: str
    in_force: bool


class Decisions(Store):
    def of_documents(self, documents: Collection[str]) -> dict[str, list[DocumentDecision]]:
        """The reviewers' decisions in force, oldest first."""
        found = defaultdict(list)
        for row in _in_order(self._among(c.subject, map(_document_key, documents), *_in_force(None))):
            found[row.document].append(DocumentDecision.model_validate_json(row.body))
        return found

    def space_wide(self, at: int | None = None) -> list[GraphDecision]:
        """The merges, splits and authorities in force, oldest first. They bear on every claim."""
        return self.on([_WHOLE_SPACE], at)

    def on(self, subjects: Collection[str] | None, at: int | None = None) -> list[GraphDecision]:
        """The other decisions in force on these nodes and edges (None: on all), oldest first."""
        every = [c.document.is_(None), c.subject != _WHOLE_SPACE] if subjects is None else []
        rows = _in_order(self._among(c.subject, subjects, *_in_force(at), *every))
        return [GraphDecision.model_validate_json(row.body) for row in rows]

    def find(
        self,
        *,
        ids: Collection[str] | None = None,
        document: str | None = None,
        operation: str | None = None,
        kinds: Collection[str] | None = None,
        revoked: bool = False,
    ) -> list[Recorded]:
        """Decisions of either sort, oldest first; with `revoked`, also those no longer in force."""
        where = [] if revoked else list(_in_force(None))
        where += [] if document is None else [c.subject == _document_key(document)]
        where += [] if operation is None else [c.operation == operation]
        where += [] if kinds is None else [c.kind.in_(kinds)]
        return [
            Recorded(
                (GraphDecision if row.document is None else DocumentDecision).model_validate_json(row.body),
                row.operation,
                row.ended is None,
            )
            for row in _in_order(self._among(c.id, ids, *where))
        ]

    def commit(self, entries: Sequence[Entry]) -> None:
        rows = [
            (d.id, _subject(d), d.kind, getattr(d, "document", None), e.operation, e.commit, n, None, _body(d))
            for e in entries
            for n, d in enumerate(e.decisions)
        ]
        self._insert(DECISIONS, rows)
        for entry in entries:
            if entry.revoked:
                self._update(DECISIONS, {"id": entry.revoked}, *_in_force(None), ended=entry.commit)


def _body(decision: Decision) -> str:
    return decision.model_dump_json(exclude_defaults=True)


def _document_key(document: str) -> str:
    return f"/{digest(document)}"


def _subject(decision: Decision) -> str:
    if isinstance(decision, DocumentDecision):
        return _document_key(decision.document)
    if decision.kind in _SPACE_WIDE:
        return _WHOLE_SPACE
    return decision.edge.id if decision.edge else str(decision.node)


@lru_cache(maxsize=4)
def _in_force(at: int | None) -> Sequence[ColumnElement[bool]]:
    return [c.ended.is_(None)] if at is None else [c.added <= at, or_(c.ended.is_(None), c.ended > at)]


def _in_order(rows: Sequence[Any]) -> list[Any]:
    return sorted(rows, key=lambda row: (row.added, row.number))
