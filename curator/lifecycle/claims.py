"""The claims that a new revision makes, and what becomes of the old ones."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from curator.extraction.mapping import one_for_each_place
from curator.extraction.quotes import overlap_in_wording
from curator.model.candidates import NAME, Candidate, EntityCandidate, RelationCandidate
from curator.model.extraction import Extraction, Identity
from curator.model.graph import EdgeKey
from curator.model.ledger import Claim, Ending
from curator.model.plan import Plan
from curator.model.schema import Schema
from curator.model.value import digest

from .binding import Binding
from .projection import comparable

# The subject, its key if it is an edge, its identity if it is a node, and the candidate.
_Finding = tuple[str, EdgeKey | None, Identity | None, Candidate]


def new_claims(
    plan: Plan,
    extraction: Extraction,
    bindings: Mapping[str, Binding],
    old: Sequence[Claim],
    schema: Schema,
    commit: int,
) -> list[Claim]:
    space, document, revision = plan.space, extraction.document.id, plan.base + 1
    stated = plan.request.source_time.timestamp() if plan.request.source_time else None
    earlier: dict[str, list[Claim]] = defaultdict(list)
    for claim in old:
        earlier[claim.subject].append(claim)
    repeats: dict[tuple[str, str], int] = {}
    claims = []
    for number, (subject, key, identity, found) in enumerate(_findings(plan, extraction, bindings)):
        evidence = found.evidence
        words = " ".join(evidence.quote.split()) if evidence else ""
        repeats[subject, words] = repeat = repeats.get((subject, words), 0) + 1
        name = identity.name if identity else None
        claims.append(
            Claim(
                commit,
                number,
                digest(space, document, subject, words, str(repeat)),
                subject,
                document,
                revision,
                found.type,
                key.source if key else subject,
                key.target if key else None,
                key.rank if key else 0,
                name,
                bindings[identity.key].aliases if identity else (),
                found.properties,
                evidence.quote if evidence else None,
                evidence.offset + evidence.start if evidence else None,
                evidence.offset + evidence.end if evidence else None,
                evidence.chunk if evidence else None,
                found.confidence,
                getattr(found, "assertion", "EXPLICIT"),
                stated,
                _since(name, found, earlier[subject]) if subject in earlier else {},
                found.decided,
                kind.identity if key and (kind := schema.relations.get(found.type)) else (),
            )
        )
    return claims


def _findings(plan: Plan, extraction: Extraction, bindings: Mapping[str, Binding]) -> Iterator[_Finding]:
    """One for each fact and place, also where two of the document's entities turn out to be one node."""
    placed = plan.options.require_evidence
    mentions: dict[str, list[EntityCandidate]] = defaultdict(list)
    owners: dict[str, Identity] = {}
    entities = extraction.all_entities
    for identity in extraction.identities:
        if binding := bindings.get(identity.key):
            for key in identity.candidates:
                mentions[binding.origin].append(entities[key])
                owners[key] = identity
    for node, group in mentions.items():
        for entity in one_for_each_place(group, placed=placed):
            yield node, None, owners[entity.key], entity
    facts: dict[EdgeKey, list[RelationCandidate]] = defaultdict(list)
    for source, type, target, rank, properties, candidate in extraction.statements:
        if source in bindings and target in bindings:
            relation = extraction.all_relations[candidate]
            if (relation.type, relation.properties) != (type, properties):  # A custom mapper has had its say.
                relation = relation.replace(type=type, properties=properties)
            facts[EdgeKey(bindings[source].origin, type, bindings[target].origin, rank)].append(relation)
    for edge, relations in facts.items():
        for relation in one_for_each_place(relations, placed=placed):
            yield edge.id, edge, None, relation


def _since(name: str | None, found: Candidate, earlier: Sequence[Claim]) -> dict[str, int]:
    """A value keeps its seniority while the document goes on stating it."""
    since = {}
    for field, value in (found.properties | ({NAME: name} if name else {})).items():
        values = [(claim, claim.name if field == NAME else claim.properties.get(field)) for claim in earlier]
        if firsts := [claim.since.get(field, claim.added) for claim, v in values if comparable(v) == comparable(value)]:
            since[field] = min(firsts)
    return since


def endings(
    old: Sequence[Claim], new: Sequence[Claim], withdrawal: Ending, kept: Collection[str | None]
) -> list[tuple[Claim, Ending]]:
    """The old claims that end, and how. Those whose fact ids are `kept` end only if they were found again."""
    if not old:
        return []
    subjects = {claim.subject for claim in new}
    staying = [claim for claim in old if claim.fact in kept]
    again = _found_again(staying, new)
    stays = {claim[:2] for claim in staying} - again
    # A relation that stays needs its ends.
    ends = {end for claim in staying if claim.target and claim[:2] in stays for end in (claim.source, claim.target)}
    stays |= {claim[:2] for claim in old if claim.subject in ends and claim.subject not in subjects}
    return [(claim, "replaced" if claim.subject in subjects else withdrawal) for claim in old if claim[:2] not in stays]


def _found_again(old: Sequence[Claim], new: Sequence[Claim]) -> set[tuple[int, int]]:
    """Each new claim is the successor of at most one old one: the nearest in the same words, else in like words."""
    if not old:
        return set()
    waiting: dict[str, list[Claim]] = defaultdict(list)
    for claim in old:
        waiting[claim.subject].append(claim)
    names = {claim.source: claim.name for claim in (*old, *new) if claim.name}
    found, placed = set(), set()
    for exact in (True, False):
        for claim in new:
            if claim[:2] in placed:
                continue
            ends = tuple(names.get(end, "") for end in (claim.source, claim.target) if end in names)
            earlier = [
                other
                for other in waiting.get(claim.subject, ())
                if (other.quote == claim.quote if exact else overlap_in_wording(other.quote, claim.quote, ends))
                and _covers(claim, other)
            ]
            if earlier:
                nearest = min(earlier, key=lambda other: abs((other.start or 0) - (claim.start or 0)))
                waiting[claim.subject].remove(nearest)
                found.add(nearest[:2])
                placed.add(claim[:2])
    return found


def _covers(new: Claim, old: Claim) -> bool:
    """A name reads alike wherever it stands, so a bare mention is no successor to one that gave values or aliases."""
    says_all = old.properties.keys() <= new.properties.keys() and set(old.aliases) <= {new.name, *new.aliases}
    return says_all or new.target is not None or (new.start == old.start and old.start is not None)
