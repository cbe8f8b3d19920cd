"""Reads a chunk as the rules do, with its terms, short forms and pronouns, but with the tagger's names."""

from collections.abc import Mapping

from curator.model.document import Chunk
from curator.model.schema import Schema

from ..rules.discourse import Discourse
from ..rules.linking import Linker
from ..rules.mentions import Mention, free
from ..rules.reading import Reader
from .mentions import Tag, add_title, combine


class TaggingReader(Reader):
    def __init__(self, schema: Schema, tag: Tag) -> None:
        super().__init__(schema)
        self._tag = tag

    def discourse(self, chunk: Chunk) -> Discourse:
        return _TaggingDiscourse(self.linker, self.terms, chunk.terms, self._tag)


class _TaggingDiscourse(Discourse):
    def __init__(self, linker: Linker, terms: Mapping[str, Mention], defined: Mapping[str, str], tag: Tag) -> None:
        super().__init__(linker, terms, defined)
        self._tag = tag

    def find(self, text: str, listed: list[Mention]) -> list[Mention]:
        tagged = combine(text, self._tag(text), super().find(text, listed))
        return [mention for mention in tagged if free(listed, mention.start, mention.end)]

    def names(self, text: str) -> list[Mention]:
        found = super().names(text)
        for mention in found:
            add_title(text, mention)
        return found
