"""Tells the claims that a reviewer turned down from those that a new reading merely did not find."""

from collections import defaultdict
from collections.abc import Sequence

from curator.extraction.quotes import overlap_in_wording
from curator.model.candidates import EntityCandidate
from curator.model.ledger import Claim
from curator.model.names import normalise
from curator.model.plan import Plan


def objected(plan: Plan, old: Sequence[Claim]) -> set[str]:
    """The fact ids of the old claims whose finding is rejected, corrected or bound elsewhere, or no longer added."""
    objections = {decision.id for decision in plan.in_force if decision.kind in ("reject", "edit", "bind", "apart")}
    undone = {decision.quote for decision in plan.remembered if decision.id in plan.revoked}
    if (extraction := plan.extraction) is None or not (objections or undone):
        return set()
    touched = {key for key, ids in extraction.decided.items() if not objections.isdisjoint(ids)}
    names: dict[str, set[tuple[str, str]]] = defaultdict(set)
    for entity in (*(e for reading in extraction.readings for e in reading.entities), *extraction.edited_entities):
        names[entity.key] |= _names(entity)
    called: dict[str, set[tuple[str, str]]] = defaultdict(set)
    for claim in old:
        if claim.target is None:
            called[claim.source] |= _names(claim)
    relations = [
        r
        for r in (*(r for reading in extraction.readings for r in reading.relations), *extraction.edited_relations)
        if touched & {r.key, r.source, r.target}
    ]
    rejected = {name for i in extraction.dropped if i.code == "REJECTED" for name in names.get(i.candidate or "", ())}
    return {
        claim.fact
        for claim in old
        if (claim.quote and claim.quote in undone)
        or (claim.target is None and rejected & called[claim.source])
        or any(
            claim.target
            and r.type == claim.type
            and names[r.source] & called[claim.source]
            and names[r.target] & called[claim.target]
            and overlap_in_wording(claim.quote, r.quote, tuple(n for _, n in names[r.source] | names[r.target]))
            for r in relations
        )
    }


def _names(entity: EntityCandidate | Claim) -> set[tuple[str, str]]:
    return {(entity.type, normalise(name or "")) for name in (entity.name, *entity.aliases)}
