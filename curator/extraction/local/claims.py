"""What a sentence might state, and how far to believe each claim once the model has judged it."""

import math
import re
from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

from ..rules.doubt import doubted
from ..rules.linking import Fact, Linker
from ..rules.mentions import Mention, Sentence
from ..rules.phrases import Form
from ..rules.reading import Reading

_LEAST_FIT = 0.55
_MOST_WORDS = 45
_MARGIN = 300
"""How many characters the model sees on each side of the names, where a sentence is longer than that."""

# The terms of a claim's log odds, which are 0 at a confidence of 0.5.
_BASE = 2.4
_ENTAILED = 0.3
_DISTANCE = -0.3
_BETWEEN = -1.2
_CROWD = -1.0
_FIT = 4.0
_RIVAL = -0.7
_REVERSED = -6.0
_DOUBTED = -1.5
_MATCHED = 3.0
_VETO = -5.5
"""Below this the model overrules even a phrase."""
_HOPELESS = -1.5
"""A claim that starts below this is hardly ever saved by the model's answer, so the model is not asked."""

_FLOOR = 0.25
_ANY_VERB = Form("", "", "", "source", "target", "verb", "")


class Claim(NamedTuple):
    fact: Fact
    """Its confidence says only how well the names suit the relation's ends."""
    premise: str
    distance: int
    """The number of words between the names."""
    between: int
    """The number of other names between them."""
    names: int
    """The number of names in the sentence."""
    doubted: bool
    matched: bool
    """One of the schema's phrases states it."""

    @property
    def key(self) -> tuple[str, str, str]:
        return self.fact.key


def claims(reading: Reading, linker: Linker) -> list[Claim]:
    """A claim for each relation and pair of names that suits it and has a chance, the likeliest first."""
    sentence = reading.sentence
    matched = {fact.key for fact in reading.facts if fact.confidence >= 0.5}
    found: dict[tuple[str, str, str], Claim] = {}
    pairs = [
        (_distance(sentence, source, target), one, other)
        for (one, source), (other, target) in permutations(enumerate(sentence.mentions), 2)
        if abs(one - other) <= _MOST_WORDS and source.name != target.name
    ]
    for distance, one, other in sorted(pairs):
        source, target = sentence.mentions[one], sentence.mentions[other]
        for name in linker.schema.relations:
            fact = _suit(linker, name, source, target)
            if fact and fact.key not in found and (distance <= _MOST_WORDS or fact.key in matched):
                place = sentence.places[max(one, other)]
                doubt = fact.key not in matched and doubted(sentence.masked, place, place + 1, _ANY_VERB)
                premise, between = _premise(sentence, source, target), abs(one - other) - 1
                found[fact.key] = Claim(
                    fact, premise, distance, between, len(sentence.mentions), doubt, fact.key in matched
                )
    return sorted(
        (claim for claim in found.values() if claim.matched or _prior(claim) >= _HOPELESS),
        key=lambda claim: not claim.matched,
    )


def weigh(claims: Sequence[Claim], entailed: Sequence[float], matched: Sequence[Fact]) -> list[Fact]:
    """The facts worth showing. `entailed` holds the model's log odds for each claim.

    `matched` holds what the schema's phrases found, which brings properties and table rows.
    """
    odds = {claim.key: each for claim, each in zip(claims, entailed, strict=True)}
    facts = [fact for fact in matched if fact.key not in odds]
    for claim in claims:
        confidence = 1 / (1 + math.exp(-_log_odds(claim, odds)))
        readings = [fact.properties for fact in matched if fact.key == claim.key] or [{}]
        facts += [claim.fact._replace(confidence=confidence, properties=properties) for properties in readings]
    return [fact for fact in facts if fact.confidence >= _FLOOR]


def _log_odds(claim: Claim, odds: Mapping[tuple[str, str, str], float]) -> float:
    source, relation, target = claim.key
    own = odds[claim.key]
    # The model lends what is said of one name to the others, takes a relation for a like one, and is careless of
    # direction. In each case the true claim is usually there too, with better odds.
    rival = max(each for key, each in odds.items() if key[2] == target and (key[0] == source or key[1] == relation))
    reverse = odds.get((target, relation, source), -math.inf) > own and not claim.matched
    total = _prior(claim) + _ENTAILED * own + _RIVAL * (rival - own) + _REVERSED * reverse
    # Nearness alone never makes a fact of what the model takes for false.
    return min(total, own - _VETO * claim.matched)


def _prior(claim: Claim) -> float:
    """The part of the log odds that is known before the model is asked."""
    return (
        _BASE
        + _DISTANCE * math.log1p(claim.distance)
        + _BETWEEN * math.log1p(claim.between)
        + _CROWD * math.log(claim.names)
        + _FIT * math.log(claim.fact.confidence)
        + _DOUBTED * claim.doubted
        + _MATCHED * claim.matched
    )


def _suit(linker: Linker, name: str, source: Mention, target: Mention) -> Fact | None:
    relation = linker.schema.relations[name]
    source_fit, source_type = linker.kinds.best(source, relation.source)
    target_fit, target_type = linker.kinds.best(target, relation.target)
    fits = source_fit * source.clarity, target_fit * target.clarity
    if min(fits) < _LEAST_FIT:
        return None
    return Fact(name, source, target, (source_type, target_type), fits[0] * fits[1], {})


def _distance(sentence: Sentence, one: Mention, other: Mention) -> int:
    return len(re.findall(r"\w+", sentence.text[min(one.end, other.end) : max(one.start, other.start)]))


def _premise(sentence: Sentence, *ends: Mention) -> str:
    """The sentence, with the name in place of a pronoun or short form that points outside it."""
    first, last = sorted(ends, key=lambda mention: mention.start)
    text = sentence.text[: last.end + _MARGIN]
    for mention in (last, first):
        if mention.written and mention.name not in sentence.text:
            text = text[: mention.start] + mention.name + "'s" * mention.possessive + text[mention.end :]
    return text[max(0, first.start - _MARGIN) :]
