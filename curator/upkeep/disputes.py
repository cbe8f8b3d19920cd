"""Conflicts with the claims on each side, and the decisions that settle them. The losing claims are always kept."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, Literal, NamedTuple

from curator.lifecycle.conflicts import conflicts
from curator.lifecycle.lineage import Lineage, Subject
from curator.lifecycle.projection import comparable
from curator.model.decisions import GraphDecision
from curator.model.errors import InputError
from curator.model.graph import Conflict, Edge, Node
from curator.model.ledger import Claim
from curator.model.names import normalise
from curator.model.schema import Schema
from curator.model.value import digest

from . import wording

Policy = Literal["authority", "latest"]
POLICIES: tuple[Policy, ...] = ("authority", "latest")


class Side(NamedTuple):
    """One of the answers that sources give."""

    label: str
    value: Any
    """The target's id, or the property's value."""
    edges: tuple[Edge, ...]
    claims: tuple[Claim, ...]
    authority: float
    """That of its highest source."""
    source_time: float | None
    """The latest that any of its sources states, as a POSIX timestamp."""

    @property
    def stated_at(self) -> datetime | None:
        return None if self.source_time is None else datetime.fromtimestamp(0, UTC) + timedelta(0, self.source_time)


class Dispute(NamedTuple):
    """Sources disagree on the target of a single-valued relation, or on a property of a node or edge."""

    kind: Literal["relation", "property"]
    subject: Subject
    field: str
    """The relation's type, or the property's name."""
    label: str
    """The subject in words."""
    sides: tuple[Side, ...]

    @property
    def id(self) -> str:
        return digest(self.kind, str(self.subject), self.field, length=10)

    def side(self, answer: object) -> Side:
        """The side with this label or value."""
        if answer in self.sides:
            return self.sides[self.sides.index(answer)]
        found = [s for s in self.sides if answer == s.value or normalise(str(answer)) == normalise(s.label)]
        if len(found) != 1:
            choices = ", ".join(repr(s.value if len(found) > 1 else s.label) for s in self.sides)
            raise InputError(f"Say which answer to keep for {self.label} {self.field}: one of {choices}.")
        return found[0]


def describe(
    rivalries: Sequence[Conflict],
    holders: Collection[Node | Edge],
    claims: Sequence[Claim],
    names: Mapping[str, str],
    lineage: Lineage,
) -> list[Dispute]:
    """`holders` have disputed properties; `claims` are those on them and on the rival edges."""
    grounds: dict[Subject, list[Claim]] = defaultdict(list)
    for claim in claims:
        grounds[lineage.subject(claim)].append(claim)

    def side(label: str, value: Any, edges: Sequence[Edge], backing: Sequence[Claim]) -> Side:
        authority = max((lineage.authority.get(claim.document, 0) for claim in backing), default=0)
        time = max((claim.source_time for claim in backing if claim.source_time is not None), default=None)
        return Side(label, value, tuple(edges), tuple(backing), authority, time)

    found = []
    for source, type, edges in rivalries:
        targets: dict[str, list[Edge]] = defaultdict(list)
        for edge in edges:
            targets[edge.target].append(edge)
        sides = [
            side(names.get(id, id), id, group, [claim for edge in group for claim in grounds[edge.key]])
            for id, group in targets.items()
        ]
        found.append(Dispute("relation", source, type, names.get(source, source), _in_order(sides)))
    for holder in holders:
        subject = holder.id if isinstance(holder, Node) else holder.key
        for name in holder.disputed:
            values: dict[object, list[Claim]] = defaultdict(list)
            for claim in grounds[subject]:
                if name in claim.properties:
                    values[comparable(claim.properties[name])].append(claim)
            stated = [(group[0].properties[name], group) for group in values.values()]
            sides = [side(wording.value(value), value, (), group) for value, group in stated]
            found.append(Dispute("property", subject, name, wording.subject(subject, names), _in_order(sides)))
    return sorted(found, key=lambda dispute: (dispute.label, dispute.field, dispute.id))


def in_favour(dispute: Dispute, winners: Sequence[Side], schema: Schema | None, reason: str) -> list[GraphDecision]:
    """A relation loses only the edges that clash with a winner's: those of other periods stay."""
    if dispute.kind == "property":
        return [wording.setting(dispute.subject, dispute.label, dispute.field, winners[0].value, reason)]
    return [
        GraphDecision(
            kind="overrule",
            edge=edge.key,
            label=f"Overrule {dispute.label} {dispute.field} {side.label} in favour of {winner.label}",
            reason=reason,
        )
        for side in dispute.sides
        if side not in winners
        for edge in side.edges
        if (winner := next((winner for winner in winners if _clash([edge], winner.edges, schema)), None))
    ]


def winners(dispute: Dispute, policy: Policy, schema: Schema | None) -> list[Side]:
    """The sides that a policy upholds. There are none after a tie, or if a source that it needs has no time."""
    scores = [side.authority if policy == "authority" else side.source_time for side in dispute.sides]
    ranked = [(score, side) for score, side in zip(scores, dispute.sides, strict=True) if score is not None]
    if len(ranked) < len(scores):
        return []
    upheld: list[tuple[float, Side]] = []
    for score, side in sorted(ranked, key=lambda pair: -pair[0]):
        above = [s for s, other in upheld if dispute.kind == "property" or _clash(side.edges, other.edges, schema)]
        if not above:
            upheld.append((score, side))
        elif max(above) == score:
            return []
    return [side for _, side in upheld]


def _clash(one: Sequence[Edge], other: Sequence[Edge], schema: Schema | None) -> bool:
    return bool(conflicts([*one, *other], schema))


def _in_order(sides: Sequence[Side]) -> tuple[Side, ...]:
    return tuple(sorted(sides, key=lambda side: (side.label, str(side.value))))
