"""Applies a reviewer's decisions to the candidates of any version of a document.

Decisions apply in the order in which they were made, so each meets the names that its maker saw.
"""

import bisect
from collections import defaultdict
from collections.abc import Sequence

from curator.model.candidates import NAME, Candidate, EntityCandidate, Evidence, RelationCandidate
from curator.model.decisions import DocumentDecision, Edit, Fact, Mention
from curator.model.document import Document
from curator.model.extraction import Reading
from curator.model.names import normalise
from curator.model.properties import Violation, conform
from curator.model.protocols import Resolver
from curator.model.schema import RelationType, Schema
from curator.model.value import Properties

from . import quotes
from .paragraphs import Paragraphs

# Asking for a candidate overrides an earlier rejection of it.
_WANTED = ("add", "keep", "rescue")


class Decided:
    """The candidates after the decisions."""

    def __init__(
        self,
        document: Document,
        readings: Sequence[Reading],
        decisions: Sequence[DocumentDecision],
        schema: Schema,
        resolver: Resolver,
    ) -> None:
        self.entities = {entity.key: entity for reading in readings for entity in reading.entities}
        self.relations = {relation.key: relation for reading in readings for relation in reading.relations}
        self.rejected: set[str] = set()
        self.pinned: dict[str, DocumentDecision] = {}
        """The `bind` or `apart` decision of an entity candidate."""
        self.touched: dict[str, list[str]] = defaultdict(list)
        self._document, self._readings, self._schema, self._resolver = document, readings, schema, resolver
        self._paragraphs = Paragraphs(document.text)
        self._spans: dict[str, dict[str | None, list[quotes.Span]]] = {}
        self._groups: dict[tuple[str, str], list[str]] | None = None
        self._from: dict[str, list[str]] = defaultdict(list)
        if decisions:
            for relation in self.relations.values():
                self._from[relation.source].append(relation.key)
        for decision in decisions:
            if decision.entity:
                self._on_entity(decision, decision.entity)
            elif decision.fact:
                self._on_fact(decision, decision.fact)
        # An entity takes its relations with it, also those that were added after its rejection.
        for relation in self.relations.values() if self.rejected else ():
            for end in self.rejected & {relation.source, relation.target}:
                self.rejected.add(relation.key)
                self.touched[relation.key].append(self.touched[end][-1])

    def _on_entity(self, decision: DocumentDecision, mention: Mention) -> None:
        stating = decision.kind in ("add", "accept")
        for key in self._state_entity(decision, mention) if stating else self._meant(decision, mention):
            entity = self.entities[key]
            if decision.kind in _WANTED:
                self.rejected.discard(key)
            if decision.kind == "reject":
                self.rejected.add(key)
            elif decision.kind in ("bind", "apart"):
                self.pinned[key] = decision
            elif decision.edit:
                self.entities[key] = _edited(entity, mention, decision.edit)
                self._groups = None
            elif decision.kind == "add" and mention.properties:
                properties = entity.properties | mention.properties
                self.entities[key] = entity.replace(vouched=True, properties=properties, decided=(*mention.properties,))
            else:
                self._vouch(key, mention.properties)
            self.touched[key].append(decision.id)

    def _state_entity(self, decision: DocumentDecision, mention: Mention) -> list[str]:
        keys = self._named(mention)
        spans = self._places(decision)
        if decision.kind == "add":
            return keys or ([self._add_entity(decision, mention, spans[0])] if spans else [])
        found = [key for key in keys for span in spans if _is_at(self.entities[key].evidence, span)]
        return found or [self._add_entity(decision, mention, span) for span in spans[:1]]

    def _on_fact(self, decision: DocumentDecision, fact: Fact) -> None:
        if decision.kind == "accept" and not (self._is_named(fact.source) and self._is_named(fact.target)):
            return  # "She joined Acme." reads as before, but is now said of someone else.
        keys = self._stating(decision, fact)
        if decision.kind in ("add", "keep", "accept"):
            keys = [
                found
                for span in self._places(decision)
                for found in [key for key in keys if _is_at(self.relations[key].evidence, span)]
                or [self._add_relation(decision, fact, span)]
            ]
        else:
            names = (fact.source.name, fact.target.name)
            places = self._places(decision) if keys else []
            keys = [
                key
                for key in keys
                if any(_is_at(self.relations[key].evidence, span) for span in places)
                or quotes.overlap_in_wording(decision.quote, _words(self.relations[key]), names)
            ]
        for key in keys:
            relation = self.relations[key]
            if decision.kind in _WANTED:
                self.rejected.discard(key)
            if decision.kind == "reject":
                self.rejected.add(key)
            elif decision.edit:
                self._edit_relation(decision, relation, fact, decision.edit)
            else:
                if not relation.vouched or fact.properties:
                    properties = fact.properties | relation.properties
                    self.relations[key] = relation.replace(vouched=True, properties=properties)
                for end in {relation.source, relation.target} & self.entities.keys():
                    self._vouch(end, {})
            self.touched[key].append(decision.id)

    def _edit_relation(self, decision: DocumentDecision, relation: RelationCandidate, fact: Fact, edit: Edit) -> None:
        changes: dict[str, object] = {"vouched": True}
        near = relation.evidence.span if relation.evidence else (0, 0)
        if edit.quote and (spans := quotes.find(edit.quote, self._document.text)):
            near = min(spans, key=lambda span: abs(span[0] - near[0]))
            changes |= {"quote": edit.quote, "evidence": self._evidence(near)}
        if edit.type:
            changes["type"] = edit.type
        if edit.properties is not None:
            changes |= _corrected(relation, fact.properties, edit.properties)
        for name, mention in (("source", edit.source), ("target", edit.target)):
            if mention:
                changes[name] = self._end(decision, mention, near)
            elif (end := getattr(relation, name)) in self.entities:
                self._vouch(end, {})
        self._from[relation.source].remove(relation.key)
        self.relations[relation.key] = relation = relation.replace(**changes)
        self._from[relation.source].append(relation.key)

    def _vouch(self, key: str, properties: Properties) -> None:
        entity = self.entities[key]
        if not entity.vouched or properties:
            self.entities[key] = entity.replace(vouched=True, properties=properties | entity.properties)

    def _named(self, mention: Mention) -> list[str]:
        """Every candidate of the entity that has this name, whatever each is called."""
        if self._groups is None:
            self._groups = {}
            for identity in self._resolver.resolve(list(self.entities.values())):
                keys = list(identity.candidates)
                self._groups.update(((identity.type, normalise(n)), keys) for n in (identity.name, *identity.aliases))
        names = (mention.name, *mention.aliases)
        return list(next(filter(None, (self._groups.get((mention.type, normalise(name))) for name in names)), ()))

    def _meant(self, decision: DocumentDecision, mention: Mention) -> list[str]:
        """What was turned down is so under each of its names, also where this text does not say that they are one."""
        if not (mention.aliases and decision.turned_down):
            return self._named(mention)
        each = [Mention(type=mention.type, name=name) for name in (mention.name, *mention.aliases)]
        return list(dict.fromkeys(key for one in each for key in self._named(one)))

    def _is_named(self, mention: Mention) -> bool:
        texts, names = (self._document.text, self._document.title), (mention.name, *mention.aliases)
        return bool(self._named(mention)) or any(quotes.find(name, text) for text in texts for name in names)

    def _stating(self, decision: DocumentDecision, fact: Fact) -> list[str]:
        targets, kind = self._meant(decision, fact.target), self._schema.relations.get(fact.type)
        return [
            relation.key
            for source in self._meant(decision, fact.source)
            for relation in map(self.relations.__getitem__, self._from[source])
            if relation.type == fact.type
            and relation.target in targets
            and not (kind and kind.identity and _rank(kind, relation.properties) != _rank(kind, fact.properties))
        ]

    def _places(self, decision: DocumentDecision) -> list[quotes.Span]:
        # A name that recurs has an acceptance for each mention, and is searched for once.
        if (quote := decision.quote or "") not in self._spans:
            spans = quotes.find(quote, self._document.text)
            self._spans[quote] = {None: spans}
            for span in spans:
                self._spans[quote].setdefault(self._paragraphs.around(span), []).append(span)
        return self._spans[quote].get(decision.paragraph, [])

    def _end(self, decision: DocumentDecision, mention: Mention, near: quotes.Span) -> str:
        if keys := self._named(mention):
            key = min(keys, key=lambda key: abs(e.span[0] - near[0]) if (e := self.entities[key].evidence) else 1e18)
            self._vouch(key, {})
            return key
        spans = [span for name in (mention.name, *mention.aliases) for span in quotes.find(name, self._document.text)]
        return self._add_entity(decision, mention, min(spans, key=lambda span: abs(span[0] - near[0]), default=None))

    def _add_entity(self, decision: DocumentDecision, mention: Mention, span: quotes.Span | None) -> str:
        key = f"+{decision.id}.{len(self.entities)}"
        self.entities[key] = EntityCandidate(
            key=key,
            type=mention.type,
            name=mention.name,
            aliases=mention.aliases,
            properties=mention.properties,
            confidence=decision.confidence,
            evidence=span and self._evidence(span),
            vouched=True,
        )
        if self._groups is not None and not mention.aliases:
            self._groups.setdefault((mention.type, normalise(mention.name)), []).append(key)
        else:
            self._groups = None
        return key

    def _add_relation(self, decision: DocumentDecision, fact: Fact, span: quotes.Span) -> str:
        key = f"+{decision.id}>{span[0]}"
        self.relations[key] = relation = RelationCandidate(
            key=key,
            type=fact.type,
            source=self._end(decision, fact.source, span),
            target=self._end(decision, fact.target, span),
            properties=fact.properties,
            confidence=decision.confidence,
            quote=decision.quote,
            evidence=self._evidence(span),
            decided=tuple(fact.properties) if decision.kind == "add" else (),
        )
        self._from[relation.source].append(key)
        return key

    def _evidence(self, span: quotes.Span) -> Evidence:
        index = bisect.bisect_right(self._readings, span[0], key=lambda reading: reading.start)
        chunk, offset = (self._readings[index - 1].chunk, self._readings[index - 1].start) if index else ("", 0)
        return Evidence(
            document=self._document.id,
            chunk=chunk,
            quote=self._document.text[span[0] : span[1]],
            start=span[0] - offset,
            end=span[1] - offset,
            offset=offset,
            metadata=self._document.metadata,
        )


def _is_at(evidence: Evidence | None, span: quotes.Span) -> bool:
    return evidence is not None and quotes.intersect(evidence.span, span)


def _words(relation: RelationCandidate) -> str | None:
    return relation.evidence.quote if relation.evidence else relation.quote


def _rank(kind: RelationType, properties: Properties) -> int:
    """A model writes 2024年5月 where the plan shows 2024-05."""
    naming = {name: kind.properties[name] for name in kind.identity}
    values = conform({name: properties.get(name) for name in naming}, naming)
    return kind.rank(properties if isinstance(values, Violation) else values)


def _corrected(candidate: Candidate, seen: Properties, wanted: Properties) -> dict[str, object]:
    """Only what the reviewer changed or removed is decided. The other values go on following the text."""
    changed = {name: value for name, value in wanted.items() if name not in seen or seen[name] != value}
    left = {name: value for name, value in candidate.properties.items() if name in wanted or name not in seen}
    return {"properties": left | changed, "decided": tuple(dict.fromkeys([*candidate.decided, *changed]))}


def _edited(entity: EntityCandidate, mention: Mention, edit: Edit) -> EntityCandidate:
    unwanted = set(map(normalise, edit.drop_aliases))
    aliases = [alias for alias in entity.aliases if normalise(alias) not in unwanted]
    if normalise(entity.name) in unwanted:
        # This mention joined the entity only through the wrong alias. It is not the one edited.
        return entity.replace(aliases=tuple(a for a in aliases if normalise(a) != normalise(mention.name)))
    if edit.name:
        # Its other mentions keep their own wording, as aliases of the new name.
        aliases += [entity.name] if normalise(entity.name) != normalise(mention.name) else []
        entity = entity.replace(name=" ".join(edit.name.split()), decided=(*entity.decided, NAME))
    if edit.properties is not None:
        entity = entity.replace(**_corrected(entity, mention.properties, edit.properties))
    return entity.replace(type=edit.type or entity.type, aliases=tuple(aliases), vouched=True)
