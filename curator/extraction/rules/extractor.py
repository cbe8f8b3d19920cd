"""The offline extractor: names, linked by the schema's phrases."""

from curator.model.candidates import Candidates, EntityCandidate, Passage, RelationCandidate
from curator.model.names import MAX_NAME, normalise
from curator.model.schema import Schema

from .kinds import Kinds
from .lexicon import pattern
from .mentions import Mention
from .pairs import Judge
from .reading import Reader, Reading
from .trained import Trained

VERSION = 3
"""Raise it when a change to the rules or word lists changes what is found."""

_CONTRADICTED = 0.45


class RulesExtractor:
    """Reads English and Chinese with no model. With `trained`, what was learned from examples has the last word."""

    name = "rules"

    def __init__(self, trained: Trained | None = None) -> None:
        self.trained = trained
        self.fingerprint = f"rules:{VERSION}:{trained.fingerprint}" if trained else f"rules:{VERSION}"
        self._prepared: tuple[Reader, Judge | None] | None = None

    def extract(self, passage: Passage) -> Candidates:
        reader, judge = self._prepare(passage.schema)
        readings = [judge.revise(reading) if judge else reading for reading in reader.read(passage.chunk)]
        return candidates(readings, reader.linker.kinds)

    def _prepare(self, schema: Schema) -> tuple[Reader, Judge | None]:
        prepared = self._prepared
        if not prepared or prepared[0].linker.schema.fingerprint != schema.fingerprint:
            reader = Reader(schema)
            prepared = self._prepared = reader, Judge(self.trained, reader.linker) if self.trained else None
        return prepared


def candidates(readings: list[Reading], kinds: Kinds) -> Candidates:
    """The entities and relations of a chunk's readings."""
    entities: dict[tuple[str, str], EntityCandidate] = {}
    settled: dict[str, str] = {}

    def add(mention: Mention, type: str, confidence: float) -> str:
        identity = normalise(mention.name), type
        entity = entities.get(identity) or EntityCandidate(
            key=f"e{len(entities) + 1}", type=type, name=mention.name, confidence=0, quote=mention.written or None
        )
        entities[identity] = entity.replace(
            aliases=tuple(dict.fromkeys((*entity.aliases, *mention.aliases))),
            confidence=max(entity.confidence, confidence),
            quote=entity.quote if mention.written else None,
        )
        return entity.key

    relations: dict[int, RelationCandidate] = {}
    facts = [(reading.quote, fact) for reading in readings for fact in reading.facts]
    # A name has one type, which its firmest fact decides.
    for index, (quote, fact) in sorted(enumerate(facts), key=lambda item: -item[1][1].confidence):
        keys, confidence = [], round(fact.confidence, 3)
        definition = kinds.schema.relations[fact.relation]
        ends = []
        for mention, type, allowed in zip(
            (fact.source, fact.target), fact.types, (definition.source, definition.target), strict=True
        ):
            first = settled.setdefault(normalise(mention.name), type)
            ends.append((mention, first if first in allowed else type))
            confidence = confidence if first in allowed else min(confidence, _CONTRADICTED)
        keys = [add(mention, type, confidence) for mention, type in ends]
        relations[index] = RelationCandidate(
            type=fact.relation,
            source=keys[0],
            target=keys[1],
            quote=quote,
            confidence=confidence,
            properties=fact.properties,
        )
    for mention in (mention for reading in readings for mention in reading.sentence.mentions):
        if len(mention.name) <= MAX_NAME and not mention.written:
            evident = kinds.evident(mention)
            if type := settled.get(normalise(mention.name), evident):
                add(mention, type, _alone(mention) if type == evident else 0.0)
    return Candidates(
        entities=tuple(entities.values()), relations=tuple(relations[index] for index in sorted(relations))
    )


def _alone(mention: Mention) -> float:
    """The confidence in a name that takes part in no fact. Most only look like names: MIT, Open Source Software."""
    if mention.type:
        return 1.0
    unmistakable = {
        "person": r"(?=.(?-i:[a-z]))<given> (?:\S+ ){0,2}(?!<site,company,body,given>$)\S\S+",
        "organisation": (
            r".+ (?:inc|corp|ltd|llc|plc|gmbh|university"
            r"|college)\.?|university of .+|..+(?:<zh_legal>|大学)"
        ),
        "place": "<country,state,city,zh_country>",
    }
    return 0.6 if pattern(unmistakable.get(mention.kind, "(?!)")).fullmatch(mention.name) else 0.35
