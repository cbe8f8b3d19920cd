"""The parts that turn a document into statements, any of which can be replaced."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields

from curator.documents.chunks import SentenceSplitter, with_context
from curator.identity.registry import HashIds, NameRegistryResolver
from curator.identity.resolver import NameResolver
from curator.model.candidates import Candidates
from curator.model.decisions import DocumentDecision
from curator.model.document import Chunk, Document
from curator.model.extraction import Extraction, Identity, Reading
from curator.model.options import Options
from curator.model.protocols import (
    Extractor,
    IdGenerator,
    Mapper,
    RegistryResolver,
    Resolver,
    Splitter,
    Validator,
    fingerprint_of,
)
from curator.model.schema import Schema
from curator.model.value import digest

from .decisions import Decided
from .mapping import StatementMapper
from .validation import SchemaValidator, dropped


@dataclass(frozen=True)
class Pipeline:
    extractor: Extractor | None = None
    """With None, the settings choose one."""
    splitter: Splitter = field(default_factory=SentenceSplitter)
    validator: Validator = field(default_factory=SchemaValidator)
    resolver: Resolver = field(default_factory=NameResolver)
    mapper: Mapper = field(default_factory=StatementMapper)
    registry_resolver: RegistryResolver = field(default_factory=NameRegistryResolver)
    ids: IdGenerator = field(default_factory=HashIds)

    @property
    def model(self) -> str:
        return str(getattr(self.extractor, "name", type(self.extractor).__name__))

    def fingerprint(self, schema: Schema, options: Options) -> str:
        """Covers the model, the prompt, the schema, the options and every other part."""
        parts = (fingerprint_of(getattr(self, part.name)) for part in fields(self))
        return digest(*parts, schema.fingerprint, options.fingerprint)

    def chunks(self, document: Document, options: Options) -> Sequence[Chunk]:
        if document.chunks:
            return with_context(sorted(document.chunks, key=lambda chunk: chunk.start), document, options)
        return self.splitter.split(document, options)

    def assemble(
        self,
        document: Document,
        readings: Sequence[Reading],
        schema: Schema,
        options: Options,
        decisions: Sequence[DocumentDecision] = (),
        *,
        model: str = "",
        fingerprint: str = "",
    ) -> Extraction:
        """Everything after the model's part: decisions, validation, identity and mapping."""
        decided = Decided(document, readings, decisions, schema, self.resolver)
        everything = decided.entities | decided.relations
        standing = Candidates(
            entities=tuple([e for e in decided.entities.values() if e.key not in decided.rejected]),
            relations=tuple([r for r in decided.relations.values() if r.key not in decided.rejected]),
        )
        valid = self.validator.validate(standing, schema, options)
        identities = [_pinned(identity, decided) for identity in self.resolver.resolve(valid.entities)]
        by_candidate = {key: identity for identity in identities for key in identity.candidates}
        # A custom validator may drop an entity and forget its relations.
        relations = [r for r in valid.relations if r.source in by_candidate and r.target in by_candidate]
        as_read = {id(found) for reading in readings for found in (*reading.entities, *reading.relations)}
        entities = decided.entities | {entity.key: entity for entity in valid.entities}
        all_relations = decided.relations | {relation.key: relation for relation in relations}
        rejections = [dropped(everything[key], "REJECTED", "Rejected in review.") for key in sorted(decided.rejected)]
        return Extraction(
            document=document,
            readings=tuple(readings),
            edited_entities=tuple([entity for entity in entities.values() if id(entity) not in as_read]),
            edited_relations=tuple([relation for relation in all_relations.values() if id(relation) not in as_read]),
            identities=tuple(identities),
            statements=tuple(self.mapper.map(relations, by_candidate, schema)),
            dropped=(*valid.issues, *rejections),
            decided={key: tuple(ids) for key, ids in decided.touched.items()},
            model=model,
            fingerprint=fingerprint,
        )

    def reassemble(
        self, old: Extraction, schema: Schema, options: Options, decisions: Sequence[DocumentDecision]
    ) -> Extraction:
        """The same readings under other decisions, options or schema. It calls no model."""
        return self.assemble(
            old.document, old.readings, schema, options, decisions, model=old.model, fingerprint=old.fingerprint
        )


def _pinned(identity: Identity, decided: Decided) -> Identity:
    for key in identity.candidates if decided.pinned else ():
        if decision := decided.pinned.get(key):
            return identity._replace(node=decision.node, apart=decision.kind == "apart" and decision.node is None)
    return identity
