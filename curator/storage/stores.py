"""All that is kept for one space."""

from collections.abc import Sequence
from contextlib import AbstractContextManager

from curator.model.ledger import Entry
from curator.model.protocols import GraphBackend

from .database import Database
from .decisions import Decisions
from .journal import Journal
from .ledger import Ledger
from .measures import Measures
from .names import Names
from .records import Records
from .replies import Replies
from .schemas import Schemas
from .tasks import Tasks


class Stores:
    def __init__(self, database: Database, graph: GraphBackend, space: str) -> None:
        self.database = database
        self.graph = graph
        self.space = space
        self.ledger = Ledger(database, space)
        self.decisions = Decisions(database, space)
        self.names = Names(database, space)
        self.journal = Journal(database, space)
        self.schemas = Schemas(database, space)
        self.tasks = Tasks(database, space)
        self.replies = Replies(database, space)
        self.records = Records(database, space)
        self.measures = Measures(database, space)

    def lock(self) -> AbstractContextManager[None]:
        return self.database.lock.hold(self.space)

    def commit(self, entries: Sequence[Entry]) -> None:
        """The ledger, the registry and the operations' stage change together or not at all."""
        with self.database.write():
            first = self.ledger.commit(entries)
            self.decisions.commit(entries)
            self.names.commit(entries)
            self.journal.commit(entries, first)
