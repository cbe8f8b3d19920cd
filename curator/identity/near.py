"""Names that may mean the same thing. A near match is only ever a suggestion."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from curator.model.names import normalise

_LEGAL_FORM = re.compile(
    r"(?: (?:inc|incorporated|ltd|limited|llc|llp|plc|corp|corporation|co|company|gmbh|ag|sa|bv|pty|group|holdings))+$"
    r"|(?<=..)(?:集团|控股)?(?:股份)?(?:有限责任公司|有限公司|公司|集团)$"
)
_TITLE = re.compile(r"^(?:the|mr|mrs|ms|dr|prof|professor|sir) |(?<=..)(?:先生|女士|教授|博士)$")
_SMALL_WORDS = {"of", "the", "and", "for", "de"}
_DIGITS = re.compile(r"\d+")

LEAST_SCORE = 0.8


@lru_cache(maxsize=1 << 17)
def core(name: str) -> str:
    """A name without punctuation, titles and legal forms."""
    words = " ".join(re.sub(r"[^\w\s]", " ", normalise(name).replace(".", "")).split())
    return _LEGAL_FORM.sub("", _TITLE.sub("", words)) or words


def initials(bare: str) -> str:
    words = [word for word in bare.split() if word not in _SMALL_WORDS]
    return "".join(word[0] for word in words) if len(words) > 1 else ""


def similarity(one: str, other: str) -> float:
    """From 0 to 1: how likely two names of one type are to mean the same thing."""
    from rapidfuzz import fuzz

    a, b = core(one), core(other)
    if a.replace(" ", "") == b.replace(" ", ""):
        return 0.97
    # Apollo 11 is not a misspelling of Apollo 12.
    if _DIGITS.findall(a) != _DIGITS.findall(b):
        return 0.0
    short, long = sorted((a, b), key=len)
    few, many = short.split(), long.split()
    if short == initials(long):
        return 0.85
    same_surname = len(few) > 1 and len(many) > 1 and few[-1] == many[-1]
    if same_surname and (few[0] == many[0][0] or set(few) < set(many)):
        return 0.88
    if len(short) >= 3 and len(few) < len(many) and few in (many[: len(few)], many[-len(few) :]):
        return 0.8
    if not short.isascii() and len(short) >= 3 and short in long:
        return 0.8
    ratio = max(fuzz.ratio(a, b), fuzz.token_sort_ratio(a, b)) / 100
    return min(ratio, 0.95) if ratio >= 0.9 else 0.0


class NearIndex:
    """Finds near matches among many names by comparing only those that share a fairly rare piece."""

    # A piece that more names share than this, such as "systems", says nothing about any of them.
    _COMMON = 60

    def __init__(self, entries: Iterable[Iterable[str]] = ()) -> None:
        self._blocks: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
        self._known: set[tuple[str, str, str]] = set()
        self.add(entries)

    def add(self, entries: Iterable[Iterable[str]]) -> None:
        """Each entry is a type, a normalised name and a node."""
        for type, name, node in entries:
            if (type, name, node) not in self._known:
                self._known.add((type, name, node))
                for piece in pieces(name):
                    self._blocks[type, piece].append((name, node))

    def find(self, type: str, name: str) -> dict[str, float]:
        """The nodes that resemble the name, best first."""
        blocks = (self._blocks.get((type, piece), ()) for piece in pieces(name))
        scores: dict[str, float] = {}
        for other, node in {entry for block in blocks if len(block) <= self._COMMON for entry in block}:
            if (score := similarity(name, other)) >= max(LEAST_SCORE, scores.get(node, 0)):
                scores[node] = score
        return dict(sorted(scores.items(), key=lambda item: (-item[1], item[0])))


def pieces(name: str) -> set[str]:
    """Keys that two near names are likely to share."""
    bare = core(name)
    joined = bare.replace(" ", "")
    edge = 6 if joined.isascii() else 3
    return {joined, f"{joined[:edge]}-", f"-{joined[-edge:]}", initials(bare), *bare.split()} - {""}
