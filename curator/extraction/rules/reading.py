"""Reads a chunk sentence by sentence, with the rules alone."""

from collections.abc import Iterator
from typing import NamedTuple

from curator.documents.sentences import sentences
from curator.model.document import Chunk
from curator.model.names import normalise
from curator.model.schema import Schema

from . import rows
from .discourse import Discourse, plain
from .linking import Fact, Linker, settle
from .mentions import Mention, Sentence


class Reading(NamedTuple):
    quote: str
    sentence: Sentence
    facts: list[Fact]
    is_row: bool = False


class Reader:
    def __init__(self, schema: Schema) -> None:
        self.linker = Linker(schema)
        self.terms = {
            normalise(term): Mention(0, 0, term, {self.linker.kinds.of[type].kind: 1.0}, type=type)
            for type, entity in schema.entities.items()
            for term in entity.terms
            if term
        }

    def discourse(self, chunk: Chunk) -> Discourse:
        """What follows the chunk's names. A reader with another way of finding them overrides this."""
        return Discourse(self.linker, self.terms, chunk.terms)

    def read(self, chunk: Chunk) -> Iterator[Reading]:
        discourse = self.discourse(chunk)
        for quote in _statements(chunk.context):
            self._read(quote, discourse)
        for quote in _statements(chunk.text):
            yield self._read(quote, discourse)

    def _read(self, quote: str, discourse: Discourse) -> Reading:
        text = plain(quote)
        if rows.is_void(row := rows.cells(text)):
            return Reading(quote, Sentence(text, []), [], is_row=True)
        facts = settle(list(rows.link(row, self.linker, discourse.names)))
        is_row = bool(facts)
        sentence = Sentence(text, []) if is_row else discourse.read(text)
        facts = facts or self.linker.link(sentence)
        for fact in facts:
            if fact.confidence >= 0.5:
                discourse.learn(fact.source, fact.types[0])
                discourse.learn(fact.target, fact.types[1])
        return Reading(quote, sentence, facts, is_row)


def _statements(text: str) -> Iterator[str]:
    """Sentences, with each table row whole and by itself."""
    done = at = 0
    for line in text.splitlines(keepends=True):
        if rows.cells(plain(line)):
            yield from _sentences(text[done:at])
            yield line.strip()
            done = at + len(line)
        at += len(line)
    yield from _sentences(text[done:])


def _sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentences(text)]
