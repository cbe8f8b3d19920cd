"""The tour's words in each language, and a scripted model that knows its sentences."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

from curator.model.candidates import Candidates, EntityCandidate, Passage, RelationCandidate
from curator.model.document import Chunk, Document
from curator.model.errors import ChunkError, InputError
from curator.model.value import Value
from curator.views.picture import Kind

LANGUAGES = ("english", "chinese")

_RELATIONS = {
    "works": ("person", "company"),
    "based": ("company", "town"),
    "supplies": ("company", "company"),
    "invested": ("company", "company"),
}
_FACTS = {
    "mira": ("mira", "works", "tern"),
    "mira_again": ("mira", "works", "tern"),
    "jonas": ("jonas", "works", "tern"),
    "rival": ("mira", "works", "ferries"),
    "oban": ("tern", "based", "oban"),
    "oban_again": ("tern", "based", "oban"),
    "mallaig": ("ferries", "based", "mallaig"),
    "kelp": ("tern", "supplies", "kelp"),
    "ferries": ("tern", "supplies", "ferries"),
    "skerry": ("skerry", "invested", "tern"),
}


class Texts(Value):
    name: str
    separator: str
    """What stands between two sentences."""
    types: dict[str, str]
    relations: dict[str, str]
    names: dict[str, str]
    documents: dict[str, str]
    sentences: dict[str, str]
    steps: dict[str, tuple[str, str]]
    """Each step's title and explanation."""
    crashes: dict[str, str]
    labels: dict[str, str]
    codes: dict[str, str]
    """Plain words for the kinds of plan, the stages and the statuses."""
    kinds: dict[Kind, str]

    def graph_schema(self) -> dict[str, Any]:
        relations = {
            self.relations[key]: {"source": self.types[source], "target": self.types[target]}
            | {"cardinality": "one" if key == "works" else "many"}
            for key, (source, target) in _RELATIONS.items()
        }
        return {"entities": {name: {} for name in self.types.values()}, "relations": relations}

    def document(self, key: str, *sentences: str) -> Document:
        """Each sentence is a chunk, so that one can fail alone."""
        text = self.separator.join(self.sentences[name] for name in sentences)
        chunks = [
            Chunk(id=name, text=self.sentences[name], start=text.index(self.sentences[name])) for name in sentences
        ]
        return Document(id=self.documents[key], text=text, chunks=tuple(chunks))


@cache
def texts(language: str) -> Texts:
    if (language := language.strip().lower()) not in LANGUAGES:
        raise InputError(f"The tour has no language {language!r}. Choose {' or '.join(LANGUAGES)}.")
    file = Path(__file__).with_name("texts") / f"{language}.yaml"
    return Texts.model_validate(yaml.safe_load(file.read_text(encoding="utf-8")))


class ScriptedModel:
    """Its replies are cached like a language model's. It times out on the sentence named in `fails_on`."""

    name = "scripted"
    cached = True

    def __init__(self, words: Texts) -> None:
        self._words = words
        self.fails_on: str | None = None
        self.calls = 0
        self.failures = 0

    def extract(self, passage: Passage) -> Candidates:
        self.calls += 1
        if passage.chunk.id == self.fails_on:
            self.failures += 1
            raise ChunkError("CALL_FAILED", "The model timed out.")
        words, (source, relation, target) = self._words, _FACTS[passage.chunk.id]
        ends = [
            EntityCandidate(key=end, type=words.types[type], name=words.names[end])
            for end, type in zip((source, target), _RELATIONS[relation], strict=True)
        ]
        found = RelationCandidate(
            type=words.relations[relation], source=source, target=target, quote=passage.chunk.text
        )
        return Candidates(entities=tuple(ends), relations=(found,))
