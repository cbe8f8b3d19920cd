"""Links the names of a sentence through the schema's phrases."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from curator.model.schema import Schema
from curator.model.value import Properties

from . import chinese, english
from .doubt import doubted
from .kinds import Kinds
from .lexicon import HAN, pattern, words
from .mentions import SURE, Mention, Sentence
from .phrases import Form, forms
from .values import value_of

_STATED = 0.95
_LOOSE = 0.4
"""The firmness of a link to the nearest name, where grammar gives none."""
_GUESSED = 0.55
_POSSIBLE = 0.6
_LIST = r" @(?: in @|(?:, @)*,? (?:and|or) (?:the )?@)"
_FLOOR = 0.15
_SIZE = {"city": 1, "state": 2, "country": 3}


class Fact(NamedTuple):
    relation: str
    source: Mention
    target: Mention
    types: tuple[str, str]
    confidence: float
    properties: Properties
    phrase: str = ""

    @property
    def key(self) -> tuple[str, str, str]:
        return self.source.name, self.relation, self.target.name


class Linker:
    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self.kinds = Kinds(schema)
        self.forms = [form for name, relation in schema.relations.items() for form in forms(name, relation)]
        literals = " ".join(form.literal for form in self.forms)
        self.cues = frozenset(re.findall(rf"[a-z]{{3,}}|[{HAN}]{{2,}}", literals)) - words("preposition")
        """The words of the phrases."""

    def link(self, sentence: Sentence) -> list[Fact]:
        lower = sentence.masked.lower()
        facts = [
            fact
            for form in (self.forms if sentence.mentions else ())
            if form.key in lower and (form.literal or form.chinese == sentence.chinese) and not _only_adds(form)
            for match in pattern(form.core).finditer(sentence.masked)
            for fact in self._read(sentence, form, match)
        ]
        return settle(facts)

    def fact(self, relation: str, source: Mention, target: Mention, firmness: float, bare: bool = False) -> Fact:
        definition = self.schema.relations[relation]
        one, other = self.kinds.best(source, definition.source), self.kinds.best(target, definition.target)
        fits, types = (one[0], other[0]), (one[1], other[1])
        confidence = firmness * fits[0] * fits[1] * source.clarity * target.clarity
        if bare and source.kind == target.kind == "place" and _SIZE.get(source.sort, 0) >= _SIZE.get(target.sort, 2):
            confidence = 0.0  # Oslo, Paris and Rome are a list, and none lies in the next.
        elif bare and (min(fits) < 0.82 or max(fits) < SURE - 0.02):
            confidence *= 0.55
        elif min(fits) < 0.7:
            confidence *= 0.75
        return Fact(relation, source, target, types, confidence * (source.name != target.name), {})

    def _read(self, sentence: Sentence, form: Form, match: re.Match[str]) -> Iterator[Fact]:
        relation = self.schema.relations[form.relation]
        grammar = chinese if form.chinese else english
        start, end = match.span()
        places = {
            name: sentence.between(*match.span(name)) for name in ("source", "target") if name in match.re.groupindex
        }
        if form.last:
            places[form.last] = list(grammar.objects(sentence, form, end, self.cues, self._fits(form, form.last)))
        listed = form.shape == "tight" and pattern(_LIST).match(sentence.masked, end)
        if listed and sentence.at(end + 1).sort not in ("state", "country"):
            return
        if not all(places.values()) or doubted(sentence.masked, start, end, form):
            return
        ends = {name: [sentence.at(place) for place in found] for name, found in places.items()}
        if len(places.get("target", ())) == 1 and form.shape != "tight":
            wider = self._wider(sentence, places["target"][0])
            ends["target"] += wider if relation.cardinality == "many" else []
        firmness = 1.0
        if form.first:
            fits = self._fits(form, form.first)
            ends[form.first], firmness = grammar.subjects(sentence, form, start, end, fits)
            if not ends[form.first] and form.shape in ("verb", "noun", "inverted") and _is_loose(sentence, start):
                nearest = [mention for mention in map(sentence.at, sentence.between(0, start)) if fits(mention)]
                ends[form.first], firmness = nearest[-1:], _LOOSE
            if form.first == "target" and form.shape == "tight" and relation.cardinality == "many":
                inner = pattern(r"(@), @ ?$").search(sentence.masked[:start])
                if (
                    inner
                    and ends["target"]
                    and all(each.kind == "place" for each in (sentence.at(inner.start()), *ends["target"]))
                ):
                    ends["target"].append(sentence.at(inner.start()))
        properties = self._added(sentence, form, start, end) | self._captured(sentence, form, match)
        for source, target in product(ends["source"], ends["target"]):
            fact = self.fact(form.relation, source, target, firmness * (0.9 if form.bare else _STATED), form.bare)
            if self._is_guess(form, fact, match[0]):
                fact = fact._replace(confidence=fact.confidence * _GUESSED)
            yield fact._replace(properties=properties, phrase=f"{form.shape} {form.first} {form.literal}")

    def _is_guess(self, form: Form, fact: Fact, wording: str) -> bool:
        """Whether a title is all that gives its owner a kind, where that title shows too little."""
        if form.chinese or form.shape not in ("owner", "inverted", "noun"):
            return False
        first = (form.first == "source") == (form.shape == "owner")
        owner, type = (fact.source, fact.types[0]) if first else (fact.target, fact.types[1])
        if owner.kind or owner.possessive:
            return False
        if self.kinds.of[type].kind == "place":
            # Tudor king Henry; the president of Norvik.
            return form.shape != "noun" or form.literal in words("role")
        # Renowned architect Alice; a Java developer; a professor of Sanskrit.
        return not form.literal and bool(pattern(r"\b<profession>s?(?: of)?$").search(wording))

    def _fits(self, form: Form, end: str) -> english.Fits:
        types = getattr(self.schema.relations[form.relation], end)
        return lambda mention: self.kinds.best(mention, types)[0] >= _POSSIBLE

    @staticmethod
    def _wider(sentence: Sentence, place: int) -> list[Mention]:
        """Who lives in `Bergen, Norway` lives in Norway too."""
        chain = pattern(r"(?:, @)+(?!'s|,? and @| in @| <auxiliary,verb>\b| \w+ed\b)").match(sentence.masked, place + 1)
        found = [sentence.at(each) for each in sentence.between(place, chain.end() if chain else place)]
        return found[1:] if all(mention.kind == "place" for mention in found) else []

    def _captured(self, sentence: Sentence, form: Form, match: re.Match[str]) -> Properties:
        definitions = self.schema.relations[form.relation].properties
        values = {
            name: value_of(sentence.unmask(match[f"p{index}"]), definitions[name])
            for index, name in enumerate(form.properties)
        }
        return {name: value for name, value in values.items() if value is not None}

    def _added(self, sentence: Sentence, form: Form, start: int, end: int) -> Properties:
        """The properties that `+` phrases find in the fact's own clause, or in the words that open the sentence."""
        text = sentence.masked
        border = pattern(r"[;；，。]|,(?!\d| \d{4})| (?:and|but|which|who|after|before|while) (?!@)|并")
        borders = [0, *(match.end() for match in border.finditer(text)), len(text)]
        clause = max(at for at in borders if at <= start), min(at for at in borders if at >= end)
        opening = (0, borders[1] if not sentence.between(0, borders[1]) and len(borders) > 2 else 0)
        added: Properties = {}
        for extra in self.forms:
            if extra.relation == form.relation and _only_adds(extra):
                for low, high in (clause, opening):
                    if len(matches := list(pattern(extra.core).finditer(text, low, high))) == 1:
                        added = self._captured(sentence, extra, matches[0]) | added
        return added


def _only_adds(form: Form) -> bool:
    return not (form.first or form.last or "(?P<source>" in form.core)


def _is_loose(sentence: Sentence, start: int) -> bool:
    """Whether a name might be the subject, since nothing else plainly is."""
    other = (
        r"(?:\b(?:<relative>s?|to|they|we|i|he|she|it)|'s \w+)"
        r"(?: <auxiliary,adverb>)* $|<zh_relative>[^，]{0,6}$|(?:对|@的\w+)$"
    )
    return not pattern(other).search(sentence.masked[:start])


def settle(facts: list[Fact]) -> list[Fact]:
    """One fact for each statement: the firmest reading, with the properties of all that agree with it."""
    kept: dict[tuple[str, str, str], list[Fact]] = {}
    for fact in sorted(facts, key=lambda fact: -fact.confidence):
        if fact.confidence < _FLOOR:
            break
        same = kept.setdefault(fact.key, [])
        for index, other in enumerate(same):
            if all(_agree(other.properties.get(name, value), value) for name, value in fact.properties.items()):
                if fact.confidence >= min(0.5, other.confidence):
                    longer = {
                        name: max(value, other.properties.get(name, value), key=lambda each: len(str(each)))
                        for name, value in fact.properties.items()
                    }
                    same[index] = other._replace(properties=other.properties | longer)
                break
        else:
            same.append(fact)
    return [fact for same in kept.values() for fact in same]


def _agree(one: object, other: object) -> bool:
    """`officer` and `chief executive officer` are two readings of one title."""
    return one == other or (
        isinstance(one, str) and isinstance(other, str) and (f" {one}" in f" {other} " or f" {other}" in f" {one} ")
    )
