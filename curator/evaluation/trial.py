"""One text read under a variant, with all that went in and came out."""

from typing import Any, NamedTuple

from msgspec.structs import asdict

from curator.extraction.reader import Reader
from curator.model.candidates import Passage
from curator.model.document import Document
from curator.model.extraction import Extraction
from curator.model.protocols import Message
from curator.model.variant import WorkedExample

from .measuring import read
from .runs import wording


class Find(NamedTuple):
    """A candidate. `dropped` says why it would not reach the graph, and is empty if it would."""

    key: str
    type: str
    names: tuple[str, ...]
    confidence: float
    span: tuple[int, int] | None
    dropped: str

    @property
    def fact(self) -> str:
        return wording(self.type, self.names)


class Trial(NamedTuple):
    extraction: Extraction
    prompts: dict[str, list[Message]]
    """The exact messages for each chunk. An offline extractor has none."""

    def __repr__(self) -> str:
        found = self.extraction
        return f"<Trial: {len(found.identities)} entities, {len(found.triples)} relations, {len(found.issues)} issues>"

    @property
    def finds(self) -> list[Find]:
        """Relations, then entities."""
        entities, relations = self.extraction.all_entities, self.extraction.all_relations
        reasons = {issue.candidate: issue.message for issue in self.extraction.dropped}
        names: dict[str, tuple[str, ...]] = {key: (entity.name,) for key, entity in entities.items()}
        for key, relation in relations.items():
            names[key] = (*names.get(relation.source, ("?",)), *names.get(relation.target, ("?",)))
        return [
            Find(
                c.key,
                c.type,
                names[c.key],
                c.confidence,
                c.evidence.span if c.evidence else None,
                reasons.get(c.key, ""),
            )
            for c in (*relations.values(), *entities.values())
        ]

    def worked_example(self) -> WorkedExample:
        """The text with what was kept, in the form of a model's reply."""
        found = self.extraction
        ids = {identity.key: f"e{number}" for number, identity in enumerate(found.identities, 1)}
        entities = [{"id": ids[i.key], "type": i.type, "name": i.name} for i in found.identities]
        relations = [
            {"source": ids[s.source], "type": s.type, "target": ids[s.target]}
            | {"quote": relation.evidence.quote if relation.evidence else relation.quote}
            | ({"properties": s.properties} if s.properties else {})
            for s, relation in zip(found.statements, found.relations, strict=True)
        ]
        return WorkedExample(text=found.document.text, reply={"entities": entities, "relations": relations})

    def to_dict(self) -> dict[str, Any]:
        return {
            "extractor": self.extraction.model,
            "prompts": self.prompts,
            "replies": self.extraction.replies,
            "candidates": [find._asdict() for find in self.finds],
            "issues": [issue.model_dump() for issue in self.extraction.issues],
            "usage": asdict(self.extraction.usage),
        }


def prompts(reader: Reader, document: Document) -> dict[str, list[Message]]:
    if (messages := getattr(reader.extractor, "messages", None)) is None:
        return {}
    chunks = reader.pipeline.chunks(document, reader.options)
    return {chunk.id: messages(Passage(chunk, document, reader.schema, reader.options)) for chunk in chunks}


def attempt(reader: Reader, document: Document) -> Trial:
    return Trial(read(reader, [document])[0], prompts(reader, document))
