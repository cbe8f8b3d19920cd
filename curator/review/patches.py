"""Turns a patch, which points at one version of a plan, into decisions, which hold for any version."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import TypeVar

from curator.extraction import quotes
from curator.extraction.evidence import schema_spelling
from curator.extraction.mentions import Mentions
from curator.model.candidates import RelationCandidate
from curator.model.decisions import DocumentDecision, Edit, Fact, Mention
from curator.model.errors import PatchError
from curator.model.extraction import Extraction
from curator.model.graph import Node
from curator.model.plan import Plan, Preview
from curator.model.review import EntityEdit, Patch, Reference, RelationEdit
from curator.model.schema import Schema

T = TypeVar("T")
_CIRCUMSTANCES = {"id", "document", "by", "reason", "made_at"}


class Translation:
    def __init__(self, plan: Plan, schema: Schema, nodes: Mapping[str, Node], by: str, reason: str) -> None:
        """`nodes` holds those that the patch binds to, if they exist."""
        if plan.extraction is None:
            raise PatchError("Only a plan that reads a document can be patched. Accept this one, or reject it.")
        self._extraction: Extraction = plan.extraction
        self._preview, self._schema, self._nodes = plan.preview or Preview(), schema, nodes
        self._mentions, self._in_force = Mentions(plan.extraction), plan.in_force
        self._decision = partial(DocumentDecision, document=plan.extraction.document.id, by=by, reason=reason)

    def decisions(self, patch: Patch) -> Iterator[DocumentDecision]:
        """Entities are corrected last, since every other part of the patch uses their present names."""
        yield from self._saved(patch.decisions)
        for new in patch.add_entities:
            quote = self._quote(new.quote or new.name)
            yield self._decision(kind="add", entity=self._end(new), quote=quote)
        for key in patch.rescue:
            if key in self._extraction.all_entities:
                yield self._decision(kind="rescue", entity=self._entity(key))
            else:
                yield self._on_relation("rescue", self._relation(key))
        for added in patch.add_relations:
            type = schema_spelling(added.type, self._schema.relations)
            fact = Fact(source=self._end(added.source), type=type, target=self._end(added.target))
            yield self._decision(
                kind="add", fact=fact.replace(properties=added.properties), quote=self._quote(added.quote)
            )
        for position in patch.keep:
            claim, fact, _ = _at(self._preview.withdrawn, position, "withdrawn claim")
            yield self._decision(
                kind="keep", fact=fact, quote=claim.quote, claim=claim.fact, confidence=claim.confidence
            )
        for reference in patch.reject_relations:
            yield self._on_relation("reject", self._relation(reference))
        yield from map(self._relation_edit, patch.edit_relations)
        for reference in patch.reject_entities:
            yield self._decision(kind="reject", entity=self._entity(reference))
        for edit in patch.edit_entities:
            yield from self._entity_edit(edit)

    def _saved(self, decisions: Sequence[DocumentDecision]) -> Iterator[DocumentDecision]:
        """Each is made anew by whoever applies it, unless the plan has it already."""
        present = [decision.model_dump(exclude=_CIRCUMSTANCES) for decision in self._in_force] if decisions else []
        for decision in decisions:
            if decision.node and decision.node not in self._nodes:
                raise PatchError(f"Cannot {decision}: there is no node {decision.node!r}.")
            if (content := decision.model_dump(exclude=_CIRCUMSTANCES)) not in present:
                yield self._decision(**content, **({"reason": decision.reason} if decision.reason else {}))

    def _relation_edit(self, edit: RelationEdit) -> DocumentDecision:
        relation = self._relation(edit.relation)
        source = None if edit.source is None else self._end(edit.source)
        target = None if edit.target is None else self._end(edit.target)
        if edit.reverse:
            source, target = target or self._entity(relation.target), source or self._entity(relation.source)
        change = Edit(
            type=edit.type and schema_spelling(edit.type, self._schema.relations),
            source=source,
            target=target,
            properties=edit.properties,
            quote=edit.quote and self._quote(edit.quote),
        )
        if change == Edit():
            raise PatchError(f"The edit of relation {edit.relation!r} changes nothing.")
        # What the reviewer saw includes the values that an overlapping chunk added.
        seen = next((s.properties for s in self._extraction.statements if s.candidate == relation.key), None)
        return self._on_relation("edit", relation.replace(properties=seen or relation.properties)).replace(edit=change)

    def _entity_edit(self, edit: EntityEdit) -> Iterator[DocumentDecision]:
        mention = self._entity(edit.entity)
        type = edit.type and schema_spelling(edit.type, self._schema.entities)
        change = Edit(name=edit.name, type=type, properties=edit.properties, drop_aliases=edit.drop_aliases)
        if edit.bind and edit.apart:
            raise PatchError(f"{mention.name!r} cannot be both bound to a node and kept apart.")
        if edit.name is not None and not edit.name.strip():
            raise PatchError("A name cannot be empty.", "name")
        if edit.bind:
            if (node := self._nodes.get(edit.bind)) is None:
                raise PatchError(f"There is no node {edit.bind!r} to bind {mention.name!r} to.", "bind")
            if node.type != (type or mention.type):
                raise PatchError(f"{node.name!r} is a {node.type}. Change the type of {mention.name!r} first.", "bind")
            yield self._decision(kind="bind", entity=mention, node=node.id)
        elif edit.apart:
            yield self._decision(kind="apart", entity=mention)
        elif change == Edit():
            raise PatchError(f"The edit of entity {edit.entity!r} changes nothing.")
        if change != Edit():
            seen = {} if edit.properties is None else self._mentions.values(self._key(edit.entity))
            yield self._decision(kind="edit", entity=mention.replace(properties=seen), edit=change)

    def _on_relation(self, kind: str, relation: RelationCandidate) -> DocumentDecision:
        quote = relation.evidence.quote if relation.evidence else relation.quote
        return self._decision(kind=kind, fact=self._mentions.fact(relation), quote=quote)

    def _entity(self, reference: Reference) -> Mention:
        return self._mentions.entity(self._key(reference))

    def _key(self, reference: Reference) -> str:
        key = _at(self._extraction.identities, reference, "entity").key if isinstance(reference, int) else reference
        if key not in self._extraction.all_entities:
            raise PatchError(f"The plan has no entity candidate {key!r}. `curator review show` lists them.")
        return key

    def _relation(self, reference: Reference) -> RelationCandidate:
        statements = self._extraction.statements
        key = _at(statements, reference, "relation").candidate if isinstance(reference, int) else reference
        if key not in self._extraction.all_relations:
            raise PatchError(f"The plan has no candidate {key!r}. `curator review show` lists them.")
        return self._extraction.all_relations[key]

    def _end(self, end: Reference | Mention) -> Mention:
        if not isinstance(end, Mention):
            return self._entity(end)
        type = schema_spelling(end.type, self._schema.entities)
        return Mention(type=type, name=" ".join(end.name.split()), aliases=end.aliases, properties=end.properties)

    def _quote(self, quote: str) -> str:
        text = self._extraction.document.text
        for start, end in quotes.find(quote, text):
            return text[start:end]
        raise PatchError(f"The words {quote[:80]!r} do not stand in the text. Copy them as they are.", "quote")


def require_effect(plan: Plan, decisions: Sequence[DocumentDecision]) -> None:
    """Whatever a patch corrects or asks for must pass the validator, or the patch is refused whole."""
    if plan.extraction is None:
        return
    dropped = {issue.candidate: issue for issue in plan.extraction.dropped}
    rejections = {decision.id for decision in decisions if decision.kind == "reject"}
    for decision in decisions:
        keys = [key for key, ids in plan.extraction.decided.items() if decision.id in ids]
        if not keys and decision.kind != "keep":
            raise PatchError(f"Cannot {decision}: the plan has nothing that it applies to.")
        # A saved patch may correct a fact and then reject it after all.
        if keys and plan.extraction.decided[keys[0]][-1] in rejections:
            continue
        if keys and decision.kind != "reject" and all(key in dropped for key in keys):
            issue = dropped[keys[0]]
            relation = plan.extraction.all_relations.get(keys[0])
            if relation and issue.code == "END_DROPPED":
                issue = dropped.get(relation.source) or dropped.get(relation.target) or issue
            raise PatchError(f"Cannot {decision}: {issue.message}", issue.field)


def _at(items: Sequence[T], position: int, what: str) -> T:
    if not 0 <= position < len(items):
        known = f"Positions run from 0 to {len(items) - 1}." if items else "It has none."
        raise PatchError(f"The plan has no {what} at position {position}. {known}")
    return items[position]
