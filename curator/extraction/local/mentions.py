"""The names in a sentence: the tagger's, corrected by the word lists where those are sure."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from ..rules.english_names import classify
from ..rules.lexicon import words
from ..rules.mentions import SURE, Mention, free
from .tags import KINDS, Name, Piece, names

Tag = Callable[[str], Sequence[Piece]]

# What a tagger has no tag of its own for.
_UNTAGGED = {"work": 0.8, "thing": 0.8}
# Only a word list gives odds of 1, and it can outvote a tagger that is less sure than this.
_LISTED = 0.8
# The first group shows that the title is a part of a longer one, such as Vice President.
_TITLE = re.compile(r"(\b[A-Z][\w.]* |-)?\b([A-Z][a-z]+\.?) \Z")


def combine(text: str, pieces: Sequence[Piece], guessed: Sequence[Mention]) -> list[Mention]:
    """`guessed` holds the names that the rules find by their capitals."""
    tagged = [name for name in names(text, pieces) if _is_name(text, name, guessed)]
    found = [guess for guess in guessed if _overrules(guess, tagged)]
    for name in tagged:
        if free(found, name.start, name.end):
            found.extend(_mentions(text, name, guessed))
    for guess in guessed:
        if free(found, guess.start, guess.end):
            found.append(guess if guess.kind in ("organisation", "place") else replace(guess, odds=_UNTAGGED))
    return sorted(found, key=lambda mention: mention.start)


def add_title(text: str, mention: Mention) -> None:
    """A surname alone says little in a graph, so Dr. Moreno keeps her title, with Moreno as an alias."""
    title = _TITLE.search(text, max(0, mention.start - 30), mention.start)
    alone = mention.kind == "person" and " " not in mention.name and not mention.written and not mention.type
    if alone and title and not title[1] and title[2].lower() in words("honorific", "office") | {"president"}:
        mention.aliases = (*mention.aliases, mention.name)
        mention.start, mention.name = title.start(2), f"{title[2]} {mention.name}"


def _is_name(text: str, name: Name, guessed: Sequence[Mention]) -> bool:
    written = text[name.start : name.end]
    if name.start == 0 and " " not in written and free(guessed, name.start, name.end):
        return False  # A common word, with a capital because it comes first.
    return name.tag in KINDS and len(written) > 1 and not set(written.lower().split("-")) <= words("nationality")


def _is_listed(guess: Mention) -> bool:
    return guess.kind in ("organisation", "place") and guess.odds[guess.kind] == 1


def _overrules(guess: Mention, tagged: Iterable[Name]) -> bool:
    """A title, or a name that shows its kind by a word such as Ministry, of which the tagger saw only a part."""
    parts = [name for name in tagged if name.start < guess.end and guess.start < name.end]
    if guess.kind == "work":
        return True
    inside = all(guess.start <= name.start and name.end <= guess.end for name in parts)
    whole = any((name.start, name.end) == (guess.start, guess.end) and KINDS[name.tag][0] != "work" for name in parts)
    return _is_listed(guess) and inside and not whole and not any(KINDS[name.tag] == ("person",) for name in parts)


def _mentions(text: str, name: Name, guessed: Sequence[Mention]) -> Iterator[Mention]:
    parts = [guess for guess in guessed if name.start <= guess.start and guess.end <= name.end + 1]
    if (
        len(parts) > 1
        and all(part.kind for part in parts)
        and _is_listed(parts[0])
        and " of " not in text[parts[0].end : parts[1].start]
    ):
        # Two names side by side.
        yield from parts
        return
    odds: dict[str, float] = defaultdict(float)
    for tag, probability in name.tags.items():
        for kind in KINDS.get(tag, ()):
            odds[kind] += probability
    start, end = name.start, name.end
    for guess in parts:
        if guess.start == start and text[end : guess.end] in ("", ".") and guess.end >= end:
            end = guess.end
            if guess.kind:
                odds[guess.kind] += _LISTED * _is_listed(guess)
    # From even odds on, the tagger's first choice counts as more than a guess.
    best = max(odds.values())
    scale = (SURE + (1 - SURE) * (2 * min(best, 1) - 1)) / best
    scaled = {kind: share * scale for kind, share in odds.items()}
    if scaled.get("thing", 0) >= SURE:
        scaled |= _UNTAGGED
    mention = Mention(start, end, text[start:end], scaled)
    shown, sort = classify(mention.name)
    yield replace(mention, sort=sort) if shown.get(mention.kind, 0) >= SURE else mention
