"""Why a node or edge is there: its claims, current or past."""

from collections.abc import Collection, Sequence

from curator.lifecycle.draft import lineage_at
from curator.lifecycle.lineage import Lineage, Subject
from curator.model.document import place
from curator.model.errors import InputError, NotFoundError, suggest
from curator.model.ledger import Claim
from curator.model.names import normalise
from curator.storage.ledger import Reach
from curator.storage.stores import Stores

from .graph import GraphQueries, Row

CLAIM_COLUMNS = (
    *("document", "revision", "quote", "start", "end", "place", "chunk", "operation", "confidence", "assertion"),
    *("source", "type", "target", "rank", "properties", "in_force", "fact", "subject", "committed_at", "metadata"),
)


class SourceQueries:
    """With `history`, answers also hold the claims that were replaced or withdrawn."""

    def __init__(self, stores: Stores, graph: GraphQueries) -> None:
        self._stores, self._graph = stores, graph

    def why(
        self, source: str, type: str | None = None, target: str | None = None, *, history: bool = False
    ) -> list[Row]:
        """The claims on a node, or on the edges of a type between two nodes. Nodes go by name, alias or id."""
        if (type is None) != (target is None):
            raise InputError("Give one name for a node, or a source, a type and a target for an edge.")
        sources = {node.id for node in self._graph.named(source)}
        if type is None or target is None:
            return self.rows(self.claims(sources, history=history))
        targets = {node.id for node in self._graph.named(target)}
        with self._stores.database.read():
            lineage = self._lineage()
            # Ranks are not known here, but whoever claims a relation claims both of its ends too.
            one, other = ({c.document for c in self.claims(ends, history=history)} for ends in (sources, targets))
            claims = [
                claim
                for claim in self._stores.ledger.claims_by(one & other, _reach(history))
                if not isinstance(key := lineage.subject(claim), str)
                and (key.source in sources and key.target in targets and normalise(key.type) == normalise(type))
            ]
            schema = self._stores.schemas.current()
            if not claims and schema and normalise(type) not in map(normalise, schema.relations):
                raise NotFoundError(f"The schema has no relation {type!r}.{suggest(type, schema.relations)}")
            return self.rows(claims)

    def claims(self, subjects: Collection[Subject] | None, *, history: bool = False) -> list[Claim]:
        """The claims on these node ids and edge keys (None: on all), oldest first."""
        with self._stores.database.read():
            if subjects is None:
                return self._stores.ledger.claims_on(None, _reach(history))
            lineage, wanted = self._lineage(), set(subjects)
            ids = {id for subject in wanted for id in lineage.stored_as(subject)}
            return [c for c in self._stores.ledger.claims_on(ids, _reach(history)) if lineage.subject(c) in wanted]

    def claims_by(self, document: str, *, history: bool = False) -> list[Claim]:
        return self._stores.ledger.claims_by([document], _reach(history))

    def rows(self, claims: Sequence[Claim]) -> list[Row]:
        """`subject` is the id of the node or edge that the claim now backs, after merges and splits."""
        with self._stores.database.read():
            lineage = self._lineage()
            found = self._stores.ledger.revisions({claim.document for claim in claims}, text=False)
            subjects = list(map(lineage.subject, claims))
            nodes = self._graph.nodes({end for s in subjects if not isinstance(s, str) for end in (s.source, s.target)})
        revisions = {revision.commit: revision for revision in found}
        rows = []
        for c, subject in zip(claims, subjects, strict=True):
            revision = revisions[c.added]
            if isinstance(subject, str):
                id, source, target = subject, c.name, None
            else:
                id = subject.id
                source, target = (nodes[end].name if end in nodes else end for end in (subject.source, subject.target))
            values = (
                *(c.document, c.revision, c.quote, c.start, c.end, place(revision.sections, c.start), c.chunk),
                *(revision.operation, c.confidence, c.assertion, source, c.type, target, c.rank, c.properties),
                *(c.ended is None, c.fact, id, revision.committed_at, revision.metadata),
            )
            rows.append(dict(zip(CLAIM_COLUMNS, values, strict=True)))
        return rows

    def _lineage(self) -> Lineage:
        return lineage_at(self._stores)


def _reach(history: bool) -> Reach:
    return "history" if history else "in_force"
