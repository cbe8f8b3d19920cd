"""The past: revisions, the graph as of any moment, and the differences between them."""

from collections import defaultdict
from datetime import datetime

from curator.model import collector
from curator.model.graph import Diff, Edge, Node
from curator.model.ledger import Revision
from curator.model.value import to_moment
from curator.storage.stores import Stores

from . import changes
from .draft import Draft, lineage_at
from .lineage import Lineage, Subject
from .planning import Planner
from .projection import Grounds, project_edge, project_node

REVISION_COLUMNS = (
    *("number", "status", "committed_at", "source_time", "version", "model", "schema_fingerprint", "fingerprint"),
    *("content_hash", "batch", "stale", "gaps", "replaced", "operation"),
)


class History:
    def __init__(self, stores: Stores, planner: Planner) -> None:
        self._stores, self._planner = stores, planner

    def revisions(self, document: str) -> list[Revision]:
        """Oldest first, and without their text."""
        self._planner.state(document)
        return self._stores.ledger.revisions([document], text=False)

    def revision(self, document: str, number: int | None = None) -> Revision:
        """One revision with its text; by default the current one."""
        return self._planner.revision(document, number)

    @collector.relaxed()
    def graph(self, moment: datetime | str | None = None) -> tuple[list[Node], list[Edge]]:
        """The whole graph as the ledger had it at a moment, under the decisions then in force; by default now."""
        with self._stores.database.read():
            draft = Draft(self._stores, self._commit(moment))
            draft.load(None)
        return draft.nodes(), draft.edges()

    @collector.relaxed()
    def diff(self, since: datetime | str, until: datetime | str | None = None) -> Diff:
        """What changed in the graph between two moments."""
        ledger = self._stores.ledger
        with self._stores.database.read():
            commits = self._commit(since), self._commit(until)
            drafts = Draft(self._stores, commits[0]), Draft(self._stores, commits[1])
            documents = ledger.changed_between(min(commits), max(commits))
            subjects: set[Subject] = set()
            for draft, commit in zip(drafts, commits, strict=True):
                if None in documents:
                    draft.load(None)
                    subjects.update(draft.grounds)
                else:
                    claims = ledger.claims_by([str(document) for document in documents], "projected", commit)
                    subjects.update(map(draft.lineage.subject, claims))
            return changes.between(*drafts, subjects)

    def revision_diff(self, document: str, old: int, new: int | None = None) -> Diff:
        """What the document itself claimed at one revision against another. Revision 0 is before the first."""
        with self._stores.database.read():
            lineage = lineage_at(self._stores)
            nodes, edges = zip(*(self._claimed(document, number, lineage) for number in (old, new)), strict=True)
        return Diff(
            tuple(
                filter(None, (changes.node_change(nodes[0].get(id), nodes[1].get(id)) for id in nodes[0] | nodes[1]))
            ),
            tuple(filter(None, (changes.edge_change(edges[0].get(k), edges[1].get(k)) for k in edges[0] | edges[1]))),
        )

    def _claimed(
        self, document: str, number: int | None, lineage: Lineage
    ) -> tuple[dict[Subject, Node | None], dict[Subject, Edge | None]]:
        commit = 0 if number == 0 else self.revision(document, number).commit
        grounds: dict[Subject, Grounds] = defaultdict(Grounds)
        for claim in self._stores.ledger.claims_by([document], "in_force", commit):
            grounds[lineage.subject(claim)].add(claim)
        return (
            {s: project_node(s, found, lineage)[0] for s, found in grounds.items() if isinstance(s, str)},
            {s: project_edge(s, found, lineage, {}) for s, found in grounds.items() if not isinstance(s, str)},
        )

    def _commit(self, moment: datetime | str | None) -> int:
        ledger = self._stores.ledger
        return ledger.head() if moment is None else ledger.commit_at(to_moment(moment))
