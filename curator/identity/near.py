"""Names that may mean the same thing. A near match is only ever a suggestion."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from curator.model.names import normalise

_LEGAL_FORM = re.compile(
    r"(?: (?:inc|incorporated|ltd|limited|llc|llp|plc|corp|corporation|co|company|gmbh|ag|sa|bv|pty|group|holdings))+$"
    r"|(?<=..)(?:集团|控股)?(?:股份)?(?:有限责任公司|有限公司|公司|集团)$"
)
_TITLE = re.compile(r"^(?:(?:the|mr|mrs|ms|dr|prof|professor|sir) )+|(?<=..)(?:先生|女士|教授|博士)$")
_SMALL_WORDS = {"of", "the", "and", "for", "de", "in", "at", "on", "to", "against"}
_ASIDE = re.compile(r"\(.*?\)|[:,].*")
_ACCENT = re.compile("[\u0300-\u036f]")
_PUNCTUATION = re.compile(r"[^\w\s]")
_HAN = re.compile("[\u3400-\u9fff]")
_NUMBER = re.compile(r"\d+|(?<= )(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})(?= |$)|第[一二三四五六七八九十百]+")

SAME = 0.97
"""The names differ only in punctuation, accents, titles or legal form."""
LEAST_SCORE = 0.8
"""Also the score of a name that is a part of another, such as a surname."""
HINT = 0.7
"""Too little alone, and enough where the two nodes have more in common."""


@lru_cache(maxsize=1 << 17)
def core(name: str) -> str:
    """A name without punctuation, accents, titles and legal forms."""
    plain = normalise(name)
    if not plain.isascii():
        plain = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", plain)))
    words = " ".join(_PUNCTUATION.sub(" ", plain.replace(".", "").replace("&", " and ")).split())
    return _LEGAL_FORM.sub("", _TITLE.sub("", words)) or words or plain


def short_forms(name: str) -> dict[str, float]:
    """The ways that people shorten the name, without spaces, each with how surely it means that name."""
    bare = core(name)
    words = bare.split()
    forms: list[tuple[float, Iterable[str]]] = []
    if len(words) > 1:
        main = [word for word in words if word not in _SMALL_WORDS]
        # What follows "of" or "in" is another thing: the Bank of England is not England.
        head = next((n for n, word in enumerate(words) if word in _SMALL_WORDS), len(words))
        forms += [(LEAST_SCORE if 2 * n >= len(words) else HINT, words[:n]) for n in range(1, len(words))]
        forms += [(LEAST_SCORE, words[n:]) for n in range(1, head)]
        for spelt in (main, words, normalise(name).split()):
            forms.append((0.85 if len(spelt) > 2 else LEAST_SCORE, [word[0] for word in spelt]))
        forms += [(0.85, words[:n] + words[n + 1 :]) for n in range(1, len(words) - 1)]
        if head == len(words):
            first, *middle, last = words
            letters = [word[0] for word in middle]
            forms += [(0.88, form) for form in ([first, last], [first[0], last], [first, *letters, last])]
            forms.append((0.88, [first[0], *letters, last]))
    elif _HAN.search(bare):
        forms += [
            (HINT if n == 2 else LEAST_SCORE, part) for n in range(2, len(bare)) for part in (bare[:n], bare[-n:])
        ]
    if (without := _ASIDE.sub(" ", plain := normalise(name))) != plain:
        forms.append((0.88, core(without).split()))
    found = {"".join(parts): score for score, parts in sorted(forms, key=lambda form: form[0])}
    return {form: score for form, score in found.items() if len(form) > 1 and not form.isdigit()}


def similarity(one: str, other: str) -> float:
    """From 0 to 1: how likely two names of one type are to mean the same thing."""
    a, b = core(one), core(other)
    # Apollo 11 is not a misspelling of Apollo 12, nor Henry VII of Henry VIII.
    numbers = _NUMBER.findall(a), _NUMBER.findall(b)
    if _joined(a) == _joined(b):
        return SAME if numbers[0] == numbers[1] or not all(numbers) else 0.0
    if numbers[0] != numbers[1]:
        return 0.0
    if sorted(a.split()) == sorted(b.split()):
        return 0.93
    if len(a) > len(b):
        one, other, a, b = other, one, b, a
    shortened = short_forms(other).get(_joined(a), 0.0) if len(a) < len(b) else 0.0
    return max(shortened, _misspelt(a, b), HINT if _abbreviates(a, b) else 0.0)


def _joined(bare: str) -> str:
    return bare.replace(" ", "")


def _misspelt(a: str, b: str) -> float:
    """The words that differ must themselves be alike: North Dakota State is not South Dakota State."""
    from rapidfuzz import fuzz

    left, right = ("".join(word for word in x.split() if word not in y.split()) for x, y in ((a, b), (b, a)))
    whole = fuzz.ratio(a, b) / 100
    return min(whole, 0.95) if whole >= 0.9 and fuzz.ratio(left, right) >= 75 else 0.0


def _abbreviates(short: str, long: str) -> bool:
    """As 北大 does 北京大学."""
    rest = iter(long)
    return len(short) > 1 and short[0] == long[0] and bool(_HAN.match(short)) and all(mark in rest for mark in short)


class NearIndex:
    """Finds near matches among many names by looking up their short forms, not by comparing each with each."""

    # A short form that more names share than this, such as "systems", says nothing about any of them.
    _COMMON = 30
    # More look-alikes than this are a family of names, such as product codes, and not slips of one.
    _MOST_SPELLINGS = 3
    _MOST_COMPARED = 500

    def __init__(self, entries: Iterable[Iterable[str]] = ()) -> None:
        self._nodes: dict[tuple[str, str], set[str]] = {}
        self._whole: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._shortened: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._spelt: dict[tuple[str, str], list[str]] = defaultdict(list)
        self.add(entries)

    def add(self, entries: Iterable[Iterable[str]]) -> None:
        """Each entry is a type, a normalised name and a node."""
        for type, name, node in entries:
            if (type, name) not in self._nodes:
                self._nodes[type, name] = set()
                bare = core(name)
                for key in _whole_keys(bare):
                    self._whole[type, key].append(name)
                for form in short_forms(name):
                    self._shortened[type, form].append(name)
                for key in _spelling_keys(bare):
                    self._spelt[type, key].append(_joined(bare))
            self._nodes[type, name].add(node)

    def find(self, type: str, name: str, least: float = LEAST_SCORE, *, shorter: bool = True) -> dict[str, float]:
        """The nodes that resemble the name, best first. To find each pair of a list once, leave out the `shorter`."""
        bare = core(name)
        keys = _whole_keys(bare) | self._spellings(type, bare)
        if shorter:
            keys.update(
                form for form in short_forms(name) if len(self._shortened.get((type, form), ())) <= self._COMMON
            )
        names = {other for key in keys for other in self._whole.get((type, key), ())}
        if len(longer := self._shortened.get((type, _joined(bare)), ())) <= self._COMMON:
            names.update(longer)
        scores: dict[str, float] = {}
        for other in names:
            if (score := similarity(name, other)) >= least:
                scores |= {node: max(score, scores.get(node, 0)) for node in self._nodes[type, other]}
        return dict(sorted(scores.items(), key=lambda item: (-item[1], item[0])))

    def _spellings(self, type: str, bare: str) -> set[str]:
        from rapidfuzz import fuzz, process

        joined, found = _joined(bare), set[str]()
        for key in _spelling_keys(bare):
            if 0 < len(block := self._spelt.get((type, key), ())) <= self._MOST_COMPARED:
                found.update(
                    hit[0] for hit in process.extract(joined, block, scorer=fuzz.ratio, score_cutoff=89, limit=9)
                )
        return found if len(found - {joined}) <= self._MOST_SPELLINGS else set()


def _whole_keys(bare: str) -> set[str]:
    return {_joined(bare), "".join(sorted(bare.split()))}


def _spelling_keys(bare: str) -> tuple[str, ...]:
    """One slip leaves the start or the end of a name as it was. Names with other numbers are never compared."""
    joined, numbers = _joined(bare), _NUMBER.findall(bare)
    return (f"{joined[:4]}-{numbers}", f"{numbers}-{joined[-5:]}") if len(joined) > 4 else ()
