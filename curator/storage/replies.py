"""The reply cache: what an extractor found in a chunk, under a key for all that shaped it."""

from collections.abc import Collection, Mapping

from curator.model.candidates import Candidates
from curator.model.record import decoder, to_json

from .store import Store
from .tables import REPLIES


class Replies(Store):
    def get(self, keys: Collection[str]) -> dict[str, Candidates]:
        return {row.key: decoder(Candidates)(row.body) for row in self._among(REPLIES.c.key, keys)}

    def put(self, replies: Mapping[str, tuple[str, Candidates]]) -> None:
        """Each value is the id of the document, which a purge needs, and its candidates."""
        rows = [(key, document, to_json(found.replace(usage=None))) for key, (document, found) in replies.items()]
        with self.database.repeatable():
            self._insert(REPLIES, rows, replacing=True)
