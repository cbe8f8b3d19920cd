"""Reads a chunk as the rules do, with its terms, short forms and pronouns, but with the tagger's names."""

from collections.abc import Iterator, Mapping

from curator.model.document import Chunk
from curator.model.schema import Schema

from ..rules import english_names
from ..rules.discourse import Discourse
from ..rules.linking import Linker
from ..rules.mentions import Mention, free
from ..rules.reading import Reader, Reading, _statements
from .mentions import Tag, add_title, combine


class TaggingReader(Reader):
    def __init__(self, schema: Schema, tag: Tag) -> None:
        super().__init__(schema)
        self._tag = tag

    def read(self, chunk: Chunk) -> Iterator[Reading]:
        discourse = _TaggingDiscourse(self.linker, self._terms, chunk.terms, self._tag)
        for quote in _statements(chunk.context):
            self._read(quote, discourse)
        for quote in _statements(chunk.text):
            yield self._read(quote, discourse)


class _TaggingDiscourse(Discourse):
    def __init__(self, linker: Linker, terms: Mapping[str, Mention], defined: Mapping[str, str], tag: Tag) -> None:
        super().__init__(linker, terms, defined)
        self._tag = tag
        self._chosen: list[Mention] = []

    def names(self, text: str) -> list[Mention]:
        found = super().names(text)
        # The rules also make names of the capitalised words that are left over.
        starts = {mention.start for mention in self._chosen}
        found = [mention for mention in found if mention.start in starts]
        for mention in found:
            add_title(text, mention)
        return found

    def _listed(self, text: str) -> Iterator[Mention]:
        listed = list(super()._listed(text))
        guessed = english_names.find(text, listed, self._linker.cues, self._works)
        tagged = combine(text, self._tag(text), guessed)
        self._chosen = listed + [mention for mention in tagged if free(listed, mention.start, mention.end)]
        return iter(self._chosen)
