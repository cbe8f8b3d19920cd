"""What a plan would do if it ran now, and what a reviewer should know about it."""

from collections.abc import Sequence

from curator.extraction import quotes
from curator.extraction.pipeline import Pipeline
from curator.identity.near import LEAST_SCORE, NearIndex, similarity
from curator.model import collector
from curator.model.decisions import Fact, GraphDecision, Mention
from curator.model.graph import Conflict, Edge, EdgeKey
from curator.model.ledger import Claim
from curator.model.names import normalise
from curator.model.plan import NearMatch, Plan, Preview, Withdrawal
from curator.storage.stores import Stores

from . import changes
from .conflicts import conflicts
from .lineage import Lineage
from .objections import objected
from .rulings import decide_upkeep
from .verdicts import Judge, Verdict


class Previewer:
    def __init__(self, stores: Stores) -> None:
        self._stores = stores
        self._near = NearIndex()
        self._indexed: int | None = None

    def preview(self, plan: Plan, pipeline: Pipeline) -> Plan:
        """The plan with a fresh preview. It writes nothing, and raises what execution would refuse it for."""
        with self._stores.database.read():
            if plan.kind == "UPKEEP":
                verdict = decide_upkeep(self._stores, plan)
                return plan.replace(preview=self._describe(verdict, Preview(diff=verdict.diff)))
            judge = Judge(self._stores, pipeline, [plan], previewing=True)
            [verdict] = judge.decide()
            if verdict.error:
                raise verdict.error
            if verdict.outcome in ("unchanged", "skipped"):
                kind = plan.kind if plan.kind == "RETRACTION" or plan.extraction else "NO_OP"
                return plan.replace(kind=kind, note=verdict.note, preview=Preview(idle=True))
            nodes = {key: binding.node for key, binding in verdict.bindings.items()}
            statements = plan.extraction.statements if plan.extraction else ()
            edges = [
                EdgeKey(nodes[s.source], s.type, nodes[s.target], s.rank)
                if {s.source, s.target} <= nodes.keys()
                else None
                for s in statements
            ]
            made: dict[object, list[object]] = {}
            for claim in verdict.old:
                made.setdefault(judge.draft.lineage.subject(claim), []).append(claim.properties)
            preview = Preview(
                diff=verdict.diff,
                nodes=nodes,
                edges=tuple(edges),
                known=tuple(n for n, s in enumerate(statements) if s.properties in made.get(edges[n], ())),
                withdrawn=tuple(_withdrawn(verdict)),
                issues=tuple(verdict.issues),
                near_matches=tuple(self._near_matches(verdict, judge.draft.lineage)),
            )
            return plan.replace(preview=self._describe(verdict, preview))

    def _describe(self, verdict: Verdict, preview: Preview) -> Preview:
        found = self._conflicts(verdict)
        names = preview.diff.names | {match.node.id: match.node.name for match in preview.near_matches}
        wanted = changes.ends(edge for conflict in found for edge in conflict.edges)
        wanted.update(node for issue in preview.issues for node in issue.nodes)
        others = self._stores.graph.nodes(self._stores.space, wanted - names.keys())
        return preview.replace(conflicts=tuple(found), names=names | {node.id: node.name for node in others})

    def _conflicts(self, verdict: Verdict) -> list[Conflict]:
        schema = self._stores.schemas.current()
        single = {name for name, kind in schema.relations.items() if kind.cardinality == "one"} if schema else set()
        mine = [change for change in verdict.diff.edges if change.edge.type in single]
        asked = {change.edge[:2] for change in mine if change.kind in ("added", "changed", "kept")}
        stored = self._stores.graph.edges(self._stores.space, {source for source, _ in asked})
        edges: dict[EdgeKey, Edge | None] = {edge.key: edge for edge in stored}
        edges |= {change.edge.key: None if change.kind == "removed" else change.edge for change in mine}
        return conflicts((edge for edge in edges.values() if edge and edge[:2] in asked), schema)

    def _near_matches(self, verdict: Verdict, lineage: Lineage) -> list[NearMatch]:
        identities = verdict.plan.extraction.identities if verdict.plan.extraction else ()
        new = [i for i in identities if (b := verdict.bindings.get(i.key)) and not b.known and not i.apart]
        index = self._index() if new else NearIndex()
        hits = [(i, {lineage.node(id) for id in index.find(i.type, i.name)}) for i in new]
        ids = {id for _, found in hits for id in found}
        nodes = {node.id: node for node in self._stores.graph.nodes(self._stores.space, ids)}
        matches = []
        for identity, found in hits:
            # The index never forgets a name, so the score comes from the names that the node has now.
            near = [nodes[id] for id in sorted(found) if id in nodes]
            scored = [(max(similarity(identity.name, name) for name in (n.name, *n.aliases)), n) for n in near]
            scored.sort(key=lambda pair: -pair[0])
            matches += [NearMatch(identity.key, node, score) for score, node in scored[:3] if score >= LEAST_SCORE]
        return matches

    @collector.relaxed()
    def _index(self) -> NearIndex:
        """Built once, and then told only what later commits added."""
        stores = self._stores
        head = stores.ledger.head()
        if self._indexed is None:
            self._near.add(stores.names.keys())
        elif self._indexed < head:
            claims = stores.ledger.entity_claims_after(self._indexed)
            self._near.add((c.type, normalise(name or ""), c.source) for c in claims for name in (c.name, *c.aliases))
            renamed = (found.decision for found in stores.decisions.find(kinds=["rename"]))
            names = stores.names.find([normalise(str(d.value)) for d in renamed if isinstance(d, GraphDecision)])
            self._near.add((name.type, name.key, name.node) for name in names)
        self._indexed = head
        return self._near


def _withdrawn(verdict: Verdict) -> list[Withdrawal]:
    text = verdict.plan.extraction.document.text if verdict.plan.extraction else ""
    entities = {claim.source: claim for claim in verdict.old if claim.target is None}
    meant = objected(verdict.plan, verdict.old)
    gone: Sequence[Claim] = [
        c for _, ended in verdict.moves.values() for c, how in ended if c.target and how != "replaced"
    ]
    return [
        Withdrawal(
            claim,
            Fact(
                source=_mention(entities[claim.source]),
                type=claim.type,
                target=_mention(entities[str(claim.target)]),
                properties=claim.properties,
            ),
            claim.fact not in meant and bool(quotes.find(claim.quote or "", text)),
        )
        for claim in sorted(gone, key=lambda claim: claim[:2])
    ]


def _mention(claim: Claim) -> Mention:
    return Mention(type=claim.type, name=claim.name or "", aliases=claim.aliases)
