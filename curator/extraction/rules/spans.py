"""The names that a trained model chooses among: the rules' own, other ends for them, and names from its examples."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from curator.identity.generic import is_generic
from curator.model.names import normalise

from .kinds import Kinds
from .lexicon import HAN, is_chinese, pattern
from .mentions import Mention, Sentence, free
from .trained import Weights, probability

Knows = Callable[[str, str], bool]
"""Whether the examples have this normalised name with this type."""

_UNIT = re.compile(rf"[{HAN}]|[^\W_{HAN}]+|\S")
_LONGEST = 6
_ACCEPTED = 0.5


class Span(NamedTuple):
    mention: Mention
    origin: str
    """How the span relates to what the rules found; nothing if it is just that."""


@lru_cache(maxsize=1024)
def units(text: str) -> tuple[str, ...]:
    """Words, marks and Chinese characters, with all numbers alike, and all names and lists of names."""
    return tuple(_UNIT.findall(pattern("@(?:[、和]@)*").sub("@", re.sub(r"\d+", "0", text.lower()))))


def spans(sentence: Sentence, types: Sequence[str], knows: Knows) -> list[Span]:
    text = sentence.text
    found = {(mention.start, mention.end): Span(mention, "") for mention in sentence.mentions}
    for mention, following in zip(sentence.mentions, [*sentence.mentions[1:], None], strict=False):
        if text[mention.start : mention.end].endswith(mention.name) and not mention.written and not mention.type:
            for origin, start, end in _other_ends(text, mention, following):
                other = replace(mention, start=start, end=end, name=text[start:end])
                found.setdefault((start, end), Span(other, origin))
    edges = [match.span() for match in _UNIT.finditer(text)]
    for index, (start, _) in enumerate(edges):
        for _, end in edges[index : index + _LONGEST]:
            name = normalise(text[start:end])
            if (start, end) not in found and len(name) > 1 and any(knows(name, type) for type in types):
                inside = not free(sentence.mentions, start, end)
                found[start, end] = Span(Mention(start, end, text[start:end], {}), "within" if inside else "known")
    return [span for span in found.values() if not span.origin or not is_generic(span.mention.name)]


def _other_ends(text: str, mention: Mention, following: Mention | None) -> Iterator[tuple[str, int, int]]:
    start, end = mention.end - len(mention.name), mention.end
    if following and text[end : following.start] in ("", " ", ", ", " of ", " and ") and not following.written:
        yield f"joined {text[end : following.start]}", start, following.end
    if is_chinese(mention.name):
        if re.match(f"[{HAN}]", text[end : end + 1]):
            yield "longer", start, end + 1
        for cut in range(2, min(len(mention.name) - 1, 5)):
            if mention.kind != "person":
                yield "head", start, start + cut
                yield "tail", start + cut, end
        return
    if title := pattern(r"\b(?:<role,office,honorific>|the) $").search(text, max(0, start - 20), start):
        yield "titled", title.start(), end
    if len(parts := mention.name.split(" ", 1)) > 1:
        yield "head", start, start + len(parts[0])
        yield "tail", end - len(parts[1]), end


def features(text: str, span: Span, type: str, kinds: Kinds, knows: Knows) -> list[str]:
    mention = span.mention
    own = units(mention.name)
    before = ["^", "^", "^", *units(text[max(0, mention.start - 30) : mention.start])]
    after = [*units(text[mention.end : mention.end + 30]), "$", "$"]
    fit = f"fit {round(kinds.fit(mention, type) * 7)}"
    shape = re.sub(r"(.)\1+", r"\1", re.sub("[a-z]", "a", re.sub("[A-Z]", "A", re.sub(f"[{HAN}]", "c", mention.name))))
    shared = [
        "bias",
        f"{fit} {bool(span.origin)}",
        f"origin {span.origin}",
        f"known {knows(normalise(mention.name), type)} {span.origin}",
    ]
    typed = [
        *shared,
        f"kind {mention.kind} {mention.sort} {span.origin}",
        f"shape {shape} {min(len(own), 7)}",
        f"first {own[:1]} {span.origin}",
        f"last {own[-1:]} {span.origin}",
        f"ending {mention.name[-3 + is_chinese(mention.name) :]}",
        *(f"before {before[-size:]} {span.origin}" for size in (1, 2, 3)),
        *(f"after {after[:size]} {span.origin}" for size in (1, 2)),
        *(f"near {word}" for word in {*before[-8:], *after[:8]} if not span.origin),
    ]
    return [*shared, *(f"{type}|{feature}" for feature in typed)]


def choose(
    sentence: Sentence, weights: Weights, types: Sequence[str], kinds: Kinds, knows: Knows
) -> tuple[Sentence, dict[Mention, dict[str, float]]]:
    """The sentence with its likeliest names, and the chance of each name being of each type."""
    chances = {
        span: {type: probability(weights, features(sentence.text, span, type, kinds, knows)) for type in types}
        for span in spans(sentence, types, knows)
    }
    best = {span: max(each.values(), default=0.0) for span, each in chances.items()}
    chosen: dict[Mention, dict[str, float]] = {}
    # A name of the rules stays unless a likelier one takes its place.
    for span in sorted(chances, key=lambda span: -best[span] - 0.1 * bool(span.origin and best[span] >= _ACCEPTED)):
        mention = span.mention
        if (not span.origin or best[span] >= _ACCEPTED - 0.15) and free(chosen, mention.start, mention.end):
            if best[span] >= _ACCEPTED - 0.15 and not mention.type:
                kind, sort = kinds.of[max(chances[span], key=chances[span].__getitem__)]
                # The model cannot judge a kind of name that its examples lacked.
                taught = not mention.kind or any(kinds.of[type].kind == mention.kind for type in types)
                if taught and (kind != mention.kind or not mention.sort):
                    mention = replace(mention, odds={**mention.odds, kind: 1.0}, sort=sort)
            chosen[mention] = chances[span]
    return Sentence(sentence.text, list(chosen), sentence.topic), chosen
