"""Finds a quote in a text, tolerating only white space, width, case and quotation marks."""

import unicodedata
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from functools import lru_cache

Span = tuple[int, int]

_MARKS = dict.fromkeys(map(ord, "'‘’‚‛“”„‟«»‹›「」『』`"), '"')
# Below this code point are the scripts that put spaces between words.
_UNSPACED = "\u0e00"


def find(quote: str, text: str) -> list[Span]:
    """Every place where the whole quote stands. Places with exactly its spelling, if any, are the only ones."""
    quote = quote.strip()
    exact = [(at, at + len(quote)) for at in _starts(quote, text) if _is_whole(text, at, at + len(quote))]
    return exact or _find_folded(quote, text)


def first(wordings: Iterable[str | None], text: str) -> Span | None:
    """The first place of the first wording that stands in the text."""
    for words in wordings:
        if not words or not (words := words.strip()):
            continue
        # Most names stand as they are, and then the rest of the text need not be searched.
        if (at := text.find(words)) >= 0 and _is_whole(text, at, end := at + len(words)):
            return at, end
        if spans := find(words, text):
            return spans[0]
    return None


def _find_folded(quote: str, text: str) -> list[Span]:
    needle = fold(quote)
    folded, origins = _fold_with_origins(text)
    spans = []
    for at in _starts(needle, folded):
        last = at + len(needle) - 1
        splits_a_character = (at and origins[at - 1] == origins[at]) or origins[last : last + 2] == [origins[last]] * 2
        if not splits_a_character and _is_whole(text, origins[at], origins[last] + 1):
            spans.append((origins[at], origins[last] + 1))
    return spans


def fold(text: str) -> str:
    return "".join(map(_fold_character, text))


def overlap_in_wording(one: str | None, other: str | None, names: tuple[str, ...] = ()) -> bool:
    """Whether two quotes for one fact are the same statement. Sharing only the `names` of its ends does not count."""
    if one is None or other is None or one == other:
        return True
    a, b = fold(one), fold(other)
    if a in b or b in a:
        return True
    for name in names:
        a, b = a.replace(fold(name), "\0"), b.replace(fold(name), "\0")
    match = SequenceMatcher(None, a, b, autojunk=False).find_longest_match()
    shared = a[match.a : match.a + match.size]
    return sum(map(str.isalnum, shared)) >= 2 and (match.size * 2 >= min(len(a), len(b)) or shared.count("\0") >= 2)


def intersect(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _starts(needle: str, text: str) -> Iterator[int]:
    at = text.find(needle) if needle else -1
    while at >= 0:
        yield at
        at = text.find(needle, at + len(needle))


def _is_whole(text: str, start: int, end: int) -> bool:
    """Ann is not in Annual."""
    before, after = text[start - 1] if start else " ", text[end : end + 1] or " "
    if before.isalnum() and _joins(before, text[start]):
        return False
    return not (unicodedata.combining(after) or (after.isalnum() and _joins(after, text[end - 1])))


def _joins(letter: str, other: str) -> bool:
    return other.isalnum() and letter < _UNSPACED and other < _UNSPACED


@lru_cache(maxsize=1 << 14)
def _fold_character(character: str) -> str:
    return "".join(unicodedata.normalize("NFKD", character).casefold().translate(_MARKS).split())


@lru_cache(maxsize=16)
def _fold_with_origins(text: str) -> tuple[str, list[int]]:
    parts = list(map(_fold_character, text))
    return "".join(parts), [index for index, part in enumerate(parts) for _ in part]
