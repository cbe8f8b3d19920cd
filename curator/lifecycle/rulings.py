"""Decides what an upkeep plan does: decisions on the graph itself, made or revoked."""

from collections.abc import Sequence

from curator.model.decisions import GraphDecision
from curator.model.errors import OutdatedError, RefusedError
from curator.model.graph import Diff
from curator.model.ledger import Entry
from curator.model.plan import Plan
from curator.storage.stores import Stores

from . import changes
from .draft import Draft
from .lineage import Subject
from .verdicts import Verdict


def decide_upkeep(stores: Stores, plan: Plan) -> Verdict:
    commit = stores.ledger.head() + 1
    before = Draft(stores)
    _require_subjects(plan.rulings, before)
    rulings = [ruling.replace(added=commit, names=_merged_names(ruling, before)) for ruling in plan.rulings]
    undone = [found.decision for found in stores.decisions.find(ids=plan.revoked)]
    if len(undone) < len(set(plan.revoked)):
        raise OutdatedError("A decision that the plan would revoke is no longer in force.")
    if stores.decisions.find(ids=[ruling.id for ruling in rulings], revoked=True):
        raise OutdatedError("The plan's decisions are already recorded. Make a new plan.")
    after = Draft(stores, rulings=rulings, revoked=set(plan.revoked))
    subjects = _touched([*rulings, *(d for d in undone if isinstance(d, GraphDecision))], stores, before, after)
    diff = changes.between(before, after, subjects, kept=True)
    _require_ends(diff, stores, before, after)
    ids = [subject for subject in subjects if isinstance(subject, str)]
    renamed = {id: after.named(id)[1] for id in ids if before.named(id)[1] != after.named(id)[1]}
    entry = Entry(
        plan.id,
        commit,
        decisions=tuple(rulings),
        revoked=plan.revoked,
        renamed=tuple(renamed),
        names=tuple(name for names in renamed.values() for name in names),
        mutation=changes.mutation(diff),
    )
    return Verdict(plan, "applied", plan.note, entry=entry, diff=diff)


def _merged_names(ruling: GraphDecision, before: Draft) -> dict[str, str]:
    ids = (ruling.node, ruling.other) if ruling.kind == "merge" else ()
    return {node.id: node.name for id in ids if id and (node := before.node(id))}


def _require_subjects(rulings: Sequence[GraphDecision], before: Draft) -> None:
    """The plan may have waited, and its nodes and edges may be other than they were."""
    before.load(subject for ruling in rulings for subject in (ruling.node, ruling.other, ruling.edge) if subject)
    merged: set[str | None] = set()
    born = {ruling.other for ruling in rulings if ruling.kind == "split"}
    for ruling in rulings:
        if ruling.kind == "rename" and ruling.node in born:
            continue
        node = before.node(ruling.node) if ruling.node else None
        other = before.node(ruling.other) if ruling.other else None
        edge = before.edge(ruling.edge) if ruling.edge else None
        if (ruling.node and not node) or (ruling.edge and not edge) or merged & {ruling.node, ruling.other} - {None}:
            raise OutdatedError(f"{ruling}: that is no longer in the graph. Make a new plan.")
        if ruling.kind in ("merge", "distinct") and not other:
            raise OutdatedError(f"{ruling}: the other node is no longer in the graph. Make a new plan.")
        if ruling.kind == "merge" and node and other:
            if node.id == other.id or node.type != other.type:
                raise RefusedError("Only two different nodes of one type can be merged.")
            merged.add(node.id)
        if ruling.kind == "split" and before.is_taken(str(ruling.other)):
            raise OutdatedError(f"{ruling}: the id of the new node has been taken. Make a new plan.")
        claims = before.grounds[node.id].claims if node else ()
        if ruling.kind == "split" and all(claim.document not in ruling.documents for claim in claims):
            raise OutdatedError(f"{ruling}: they no longer mention it. Make a new plan.")
        if ruling.kind == "remove" and ((node and node.supported) or (edge and edge.status != "stale")):
            raise OutdatedError(f"{ruling}: a document supports it. Make a new plan.")


def _touched(decisions: Sequence[GraphDecision], stores: Stores, before: Draft, after: Draft) -> set[Subject]:
    lineages = (before.lineage, after.lineage)
    moving = [d for d in decisions if d.kind in ("merge", "split")]
    moved = {id for d in moving for end in (d.node, d.other) for line in lineages for id in line.origins(str(end))}
    # A relation's ends are claimed by the same document, so these documents hold every relation that can move.
    documents = {claim.document for claim in stores.ledger.claims_on(moved, "projected")}
    ranked = {document for d in decisions if d.kind == "authority" for document in d.documents}
    claims = [
        claim
        for claim in stores.ledger.claims_by(documents | ranked, "projected")
        if claim.document in ranked or claim.source in moved or claim.target in moved
    ]
    direct = [d for d in decisions if d.node or d.edge]
    if moved:
        # Decisions on a node or edge follow it through a merge, so their subjects may change as well.
        direct += [d for d in stores.decisions.on({claim.subject for claim in claims}) if d.node or d.edge]
    return {
        *(line.subject(claim) for claim in claims for line in lineages),
        *(line.subject_of(decision) for decision in direct for line in lineages),
    }


def _require_ends(diff: Diff, stores: Stores, before: Draft, after: Draft) -> None:
    gone = {change.node.id for change in diff.nodes if change.kind == "removed"}
    documents = {claim.document for claim in stores.ledger.claims_on(gone, "projected")}
    nearby = {after.lineage.subject(claim) for claim in stores.ledger.claims_by(documents, "projected")}
    keys = [key for key in nearby if not isinstance(key, str) and gone & {key.source, key.target}]
    after.load(keys)
    for key in [*keys, *(change.edge.key for change in diff.edges)]:
        for end in (key.source, key.target) if after.edge(key) else ():
            if after.node(end) is None:
                name = node.name if (node := before.node(end)) else end
                raise RefusedError(
                    f"That would leave a {key.type} edge without its end {name!r}. "
                    "Remove the edge first, or undo the removal of the node."
                )
