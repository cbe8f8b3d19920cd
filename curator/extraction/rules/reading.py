"""Reads a chunk sentence by sentence, with the rules alone."""

import re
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
        list(self._readings(chunk.context, discourse))
        yield from self._readings(chunk.text, discourse)

    def _readings(self, text: str, discourse: Discourse) -> Iterator[Reading]:
        for quote, row in _statements(text):
            for reading in self._row(quote, row, discourse) if row else [self._sentence(quote, discourse)]:
                for fact in reading.facts:
                    if fact.confidence >= 0.5:
                        discourse.learn(fact.source, fact.types[0])
                        discourse.learn(fact.target, fact.types[1])
                yield reading

    def _sentence(self, quote: str, discourse: Discourse) -> Reading:
        sentence = discourse.read(plain(quote))
        return Reading(quote, sentence, self.linker.link(sentence))

    def _row(self, quote: str, row: dict[str, str], discourse: Discourse) -> Iterator[Reading]:
        """What the columns state, and then what the prose in the cells does."""
        if rows.is_void(row):
            return
        if facts := settle(list(rows.link(row, self.linker, discourse.names))):
            yield Reading(quote, Sentence(plain(quote), []), facts, is_row=True)
        for cell in quote.strip("| ").split(" | "):
            if not facts or (cell != quote and re.search("[.!?。！？]", cell)):
                yield from (self._sentence(each, discourse) for each in _sentences(cell))


def _statements(text: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Sentences, and each table row whole, with its cells."""
    done = at = 0
    for line in text.splitlines(keepends=True):
        if row := rows.cells(plain(line)):
            yield from ((each, {}) for each in _sentences(text[done:at]))
            yield line.strip(), row
            done = at + len(line)
        at += len(line)
    yield from ((each, {}) for each in _sentences(text[done:]))


def _sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentences(text)]
