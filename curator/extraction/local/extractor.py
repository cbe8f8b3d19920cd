"""The `local` extractor: one model finds the names, and another judges what each sentence says of them."""

import logging
import threading
from collections.abc import Mapping, Sequence
from functools import lru_cache

from curator.documents.sentences import sentences
from curator.model.candidates import Candidates, Issue, Passage
from curator.model.errors import ChunkError

from ..rules import extractor as rules
from ..rules.kinds import Kinds
from . import hub
from .claims import Claim, claims, weigh
from .hypotheses import fill, templates, typing
from .language import is_foreign
from .models import Judge, Tagger
from .reading import TaggingReader

VERSION = 2
"""Raise it when a change to this package changes what is found."""

MOST_CLAIMS = 150
"""For one sentence. Claims grow with the square of its names, and each costs a run of the model."""

# A sentence seldom says outright what a thing is, so only a clear no counts against a type.
_TYPE_SLACK = 3.0

_log = logging.getLogger(__name__)
# All extractors share the loaded models, and a tokenizer serves one thread at a time.
_turn = threading.Lock()


class LocalExtractor:
    """Reads English on this machine. Each model is a name on Hugging Face, or a folder."""

    name = "local"
    cached = True

    def __init__(self, ner_model: str = hub.NER_MODEL, nli_model: str = hub.NLI_MODEL) -> None:
        self.ner_model = ner_model
        self.nli_model = nli_model
        self.fingerprint = f"local:{VERSION}:{rules.VERSION}:{hub.version(ner_model)}:{hub.version(nli_model)}"
        self._told = False
        self._reader: TaggingReader | None = None

    def pending_download(self) -> str | None:
        """A sentence to show first: which models the first reading would download, and their size."""
        self._told = True
        return hub.notice(missing) if (missing := self._missing()) else None

    def download(self) -> None:
        """Fetches the models that are not yet on this machine."""
        if not self._told and (notice := self.pending_download()):
            _log.warning(notice)
        for model in self._missing():
            hub.fetch(model)

    def extract(self, passage: Passage) -> Candidates:
        _require_english(passage.chunk.text)
        wordings = {name: templates(name, relation) for name, relation in passage.schema.relations.items()}
        with _turn:
            self.download()
            tagger, judge = _models(self.ner_model, self.nli_model, self.fingerprint)
            if not self._reader or self._reader.linker.schema.fingerprint != passage.schema.fingerprint:
                self._reader = TaggingReader(passage.schema, tagger)
            linker = self._reader.linker
            readings = list(self._reader.read(passage.chunk))
            possible = [claims(reading, linker) for reading in readings]
            asked = [each[:MOST_CLAIMS] for each in possible]
            pairs = [pair for each in asked for claim in each for pair in _pairs(claim, wordings)]
            pairs += [pair for each in asked for claim in each for pair in _type_pairs(claim, linker.kinds)]
            odds = dict(zip(pairs, judge(pairs), strict=True))

        judged = []
        for reading, each in zip(readings, asked, strict=True):
            entailed = []
            for claim in each:
                stated = max(odds[pair] for pair in _pairs(claim, wordings))
                typed = [odds[pair] + _TYPE_SLACK for pair in _type_pairs(claim, linker.kinds)]
                entailed.append(min([stated, *typed]))
            judged.append(reading._replace(facts=weigh(each, entailed, reading.facts)))
        issues = [
            _crowded(reading.quote) for reading, each in zip(readings, possible, strict=True) if len(each) > MOST_CLAIMS
        ]
        return rules.candidates(judged, linker.kinds).replace(issues=tuple(issues))

    def _missing(self) -> list[str]:
        return [model for model in dict.fromkeys((self.ner_model, self.nli_model)) if hub.folder(model) is None]


@lru_cache(maxsize=1)
def _models(ner_model: str, nli_model: str, fingerprint: str) -> tuple[Tagger, Judge]:
    """The app builds a new extractor on every click, and loading takes seconds."""
    return Tagger(ner_model), Judge(nli_model)


def _pairs(claim: Claim, wordings: Mapping[str, Sequence[str]]) -> list[tuple[str, str]]:
    source, relation, target = claim.key
    return [(claim.premise, fill(template, source, target)) for template in wordings[relation]]


def _type_pairs(claim: Claim, kinds: Kinds) -> list[tuple[str, str]]:
    """The tagger has one tag for films, awards, products and the like, so the judge is asked which a name is."""
    hypotheses = [
        typing(mention.name, type)
        for mention, type in zip((claim.fact.source, claim.fact.target), claim.fact.types, strict=True)
        if not mention.type and not mention.kind and kinds.of[type].kind in ("work", "thing")
    ]
    return [(claim.premise, hypothesis) for hypothesis in hypotheses if hypothesis]


def _require_english(text: str) -> None:
    if any(is_foreign(text[start:end]) for start, end in sentences(text)):
        raise ChunkError(
            "unsupported_language",
            "The local extractor reads only English, and this text has Chinese or another script. "
            "Use the `rules` extractor, which reads Chinese, or connect a language model.",
        )


def _crowded(quote: str) -> Issue:
    return Issue(
        code="too_many_names",
        message=f"The sentence that begins {quote[:40]!r} has so many names that only the nearest pairs were judged.",
    )
