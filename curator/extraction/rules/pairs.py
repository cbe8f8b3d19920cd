"""The facts that a trained model chooses among: each relation between two names of a sentence that could hold."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from .doubt import doubted_between
from .lexicon import pattern
from .linking import Fact, Linker, settle
from .mentions import Mention, Sentence
from .reading import Reading
from .spans import choose, units
from .trained import Trained, hashed, probability

FIRM, STATED, UNSTATED = "rule firm", "rule stated", "rule none"
_MOST_BETWEEN = 14
_DOUBTED = 0.4
_FIRM, _NEW = 0.3, 1.35
"""Powers of the model's chance. Labels miss true facts, so a phrase holds down to 0.1, while a new fact needs 0.6."""


class Pair(NamedTuple):
    facts: list[Fact]
    """The rules' findings for these ends, or one fact of no confidence."""
    features: list[str]
    doubted: bool
    firm: bool
    """The rules state it with their own names too."""


def pairs(
    sentence: Sentence,
    chances: Mapping[Mention, Mapping[str, float]],
    found: list[Fact],
    before: list[Fact],
    relations: Sequence[str],
    linker: Linker,
) -> Iterator[Pair]:
    """`found` holds what the phrases state of these names, and `before` what they stated of the rules' own."""

    def suits(mention: Mention, types: tuple[str, ...]) -> tuple[float, float, str]:
        return max((chances[mention].get(type, 0.0), linker.kinds.fit(mention, type), type) for type in types)

    stated = [fact for fact in found if fact.confidence >= 0.5]
    firm_keys = {fact.key for fact in before if fact.confidence >= 0.5}
    joined = [{fact.source.name, fact.target.name} for fact in stated]
    for relation in relations:
        definition = linker.schema.relations[relation]
        sources, targets = (
            {
                index: suit
                for index, mention in enumerate(sentence.mentions)
                if (suit := suits(mention, types))[0] > 0.25 or suit[1] > 0.6
            }
            for types in (definition.source, definition.target)
        )
        keys = {form.key for form in linker.forms if form.relation == relation and form.key and not form.bare}
        for one in sources:
            for other in targets:
                source, target = sentence.mentions[one], sentence.mentions[other]
                if source.name == target.name or abs(one - other) > _MOST_BETWEEN:
                    continue
                facts = [
                    fact for fact in found if (fact.relation, fact.source, fact.target) == (relation, source, target)
                ]
                if not facts and {source.name, target.name} in joined:
                    continue
                low, high = sorted((one, other))
                firm = bool(facts) and facts[0].key in firm_keys
                shared = [
                    *([FIRM] if firm else []),
                    f"chances {round(sources[one][0] * 4)} {round(targets[other][0] * 4)}",
                    f"least {round(min(sources[one][0], targets[other][0]) * 6)}",
                    f"fits {round(sources[one][1] * 5)} {round(targets[other][1] * 5)}",
                    f"rivals {min(len(sources), 3)} {min(len(targets), 3)}",
                    f"skipped {any(low < at < high for at in sources)} {any(low < at < high for at in targets)}",
                    *_findings(facts, stated, relation, source, target),
                    *_cues(sentence, one, other, keys),
                ]
                shared += [f"{one} & {other}" for one, other in combinations(_coarse(shared), 2)]
                own = [*shared, *_wording(sentence, one, other), f"kinds {source.sort} {target.sort}"]
                blank = Fact(relation, source, target, (sources[one][2], targets[other][2]), 0.0, {})
                doubted = not facts and doubted_between(sentence.masked, sentence.places[low], sentence.places[high])
                yield Pair(facts or [blank], [*shared, *(f"{relation}|{feature}" for feature in own)], doubted, firm)


def _coarse(features: list[str]) -> list[str]:
    """The features that mean most together: a cue counts for more where the names have no rivals."""
    return [feature for feature in features if feature.startswith(("least", "rivals", "skipped", "cue", UNSTATED))]


def _findings(facts: list[Fact], stated: list[Fact], relation: str, source: Mention, target: Mention) -> Iterator[str]:
    yield "bias"
    yield UNSTATED if not facts else STATED if facts[0].confidence >= 0.5 else "rule weak"
    for fact in facts:
        yield f"rule {round(fact.confidence * 5)}"
        yield f"phrase {fact.phrase} {fact.confidence >= 0.5}"
    for fact in stated if not facts else ():
        ends = [
            ("source" if end is source else "target" if end is target else "") for end in (fact.source, fact.target)
        ]
        if any(ends):
            yield f"taken {fact.relation == relation} {ends}"


def _cues(sentence: Sentence, one: int, other: int, keys: set[str]) -> Iterator[str]:
    text = sentence.masked.lower()
    source, target = sentence.places[one], sentence.places[other]
    reach = 6 if sentence.chinese else 25
    regions = {
        "anywhere": text,
        "between": text[min(source, target) : max(source, target)],
        "source": text[max(0, source - reach) : source + reach],
        "target": text[max(0, target - reach) : target + reach],
    }
    yield from (f"cue {name} {any(key in region for key in keys)}" for name, region in regions.items())


def _wording(sentence: Sentence, one: int, other: int) -> Iterator[str]:
    text, order = sentence.masked, one < other
    low, high = sorted((sentence.places[one], sentence.places[other]))
    # Each name of a list stands where the whole list does.
    between = units(text[low : high + 1])[1:-1]
    yield f"distance {order} {len(between).bit_length()}"
    yield f"names {order} {min(abs(one - other), 4)} {min(len(pattern('[,，;；]').findall(text[low:high])), 3)}"
    if len(between) <= 5:
        yield f"gap {order} {between}"
    if len(between) <= 12:
        yield from (f"between {order} {word}" for word in between)
    for end, index in (("source", one), ("target", other)):
        place = sentence.places[index]
        before = ["^", *units(text[max(0, place - 40) : place + 1])[:-1]]
        after = [*units(text[place : place + 40])[1:], "$"]
        yield from (f"{end} before {before[-size:]}" for size in (1, 2))
        yield from (f"{end} after {after[:size]}" for size in (1, 2))
        yield f"{end} {sentence.mentions[index].name.lower()}"
        yield f"{end} times {min(3, sum(each.name == sentence.mentions[index].name for each in sentence.mentions))}"
    yield f"first {order} {min(one, 2)} {min(other, 2)}"
    words = units(text[max(0, low - 80) : high + 80])
    grams = map("".join, pairwise(words)) if sentence.chinese else (word[:6] for word in words if len(word) > 3)
    yield from (f"around {gram}" for gram in grams)


class Judge:
    """Reads again, with a trained model, what the rules have read."""

    def __init__(self, trained: Trained, linker: Linker) -> None:
        self._trained, self._linker = trained, linker
        self._types = [type for type in trained.types if type in linker.schema.entities]
        self._relations = [relation for relation in trained.relations if relation in linker.schema.relations]
        self._known = frozenset(trained.known)

    def revise(self, reading: Reading) -> Reading:
        if reading.is_row:
            return reading
        sentence, chances = choose(reading.sentence, self._trained.names, self._types, self._linker.kinds, self._knows)
        found = self._linker.link(sentence)
        facts = [fact for fact in found if fact.relation not in self._relations]
        judged = set()
        for pair in pairs(sentence, chances, found, reading.facts, self._relations, self._linker):
            chance = min(probability(self._trained.pairs, pair.features), _DOUBTED if pair.doubted else 0.99)
            chance **= _FIRM if pair.firm else _NEW
            if pair.firm:
                judged.add(pair.facts[0].key)
            facts += [fact._replace(confidence=max(chance, min(fact.confidence, 0.2))) for fact in pair.facts]
        unjudged = [fact for fact in reading.facts if fact.confidence >= 0.5 and fact.key not in judged]
        facts += [fact for fact in unjudged if not _is_replaced(fact, sentence, facts)]
        return reading._replace(sentence=sentence, facts=settle(facts))

    def _knows(self, name: str, type: str) -> bool:
        return hashed(f"{type}|{name}") in self._known


def _is_replaced(fact: Fact, sentence: Sentence, facts: list[Fact]) -> bool:
    """Whether the model has changed a name of the rules' fact, and has accepted another fact in its place."""
    ends = {fact.source.name, fact.target.name}
    return not ends <= {mention.name for mention in sentence.mentions} and any(
        other.relation == fact.relation and other.confidence >= 0.5 and ends & {other.source.name, other.target.name}
        for other in facts
    )
