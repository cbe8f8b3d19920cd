"""Guesses which known document a new file is the next version of. The answer is only ever offered, never applied."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from pathlib import PurePosixPath

from curator.model.document import Document
from curator.model.names import normalise

from .terms import defined_terms

_MONTHS = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    "|nov(?:ember)?|dec(?:ember)?"
)
_EDITION = re.compile(
    rf"(?<![a-z])(?:(?:{_MONTHS}|final|draft|copy|new|old|latest|updated|revised|signed|amended|clean)"
    r"|(?:v|ver|version|rev|q)[ .]?\d+(?:\.\d+)*)(?![a-z])"
    r"|(?<!\d)(?:19|20)\d\d(?:[-_.]?\d\d){0,2}(?!\d)年?|\(\d\)"
    r"|第?[\d一二三四五六七八九十]+(?:月份?|日|版|季度|稿)|(?:最终|最新|修订|修改|更新|终|初|定|新|旧)[版稿]|修订|副本"
)
_KINDS = re.compile(
    r"\b(?:contract|agreement|supply|service|services|lease|nda|invoice|order|offer|letter|report|minutes|notes"
    r"|doc|document|scan|file|the|of|and|\d+)\b|合同|协议|采购|供货|服务|租赁|劳动|报告|纪要|订单|文档|扫描件"
)
_TOKEN = re.compile(r"[\u4e00-\u9fff]|[^\W_\u4e00-\u9fff]+")
_NAME_PART = re.compile(
    rf"\b(?!(?i:{_MONTHS})\b)[A-ZÀ-Þ]\w+|(?=((?:(?![年月日一二三四五六七八九十])[\u4e00-\u9fff]){{2}}))"
)

_MOST_CANDIDATES = 50
_MOST_SHARING_A_WORD = 3
_OPENING = 400


def likely_versions(new: Sequence[Document], known: Mapping[str, str], text_of: Callable[[str], str]) -> dict[str, str]:
    """For each new document that looks like the next version of a known one, that one's id. No id is given twice.

    `known` maps ids to titles. `text_of` is asked once for each known document whose name or title is alike.
    """
    arriving = {document.id for document in new}
    index: dict[tuple[str, str], list[str]] = defaultdict(list)
    for id, title in known.items():
        for clue in () if id in arriving else _keys(id, title):
            index[clue].append(id)
    content = cache(lambda id: _Content(text_of(id)))
    matches = []
    for document in new:
        if document.id in known:
            continue
        mine = _Content(document.text)
        for kind, key in _keys(document.id, document.title):
            group = index.get((kind, key), [])
            if len(group) > (_MOST_SHARING_A_WORD if kind == "word" else _MOST_CANDIDATES):
                continue
            subject = _KINDS.sub(" ", key).split() if kind in ("path", "name") else []
            ranked = sorted(((mine.likeness(content(id), subject), id) for id in group), reverse=True)
            if ranked and ranked[0][0]:
                # Two known documents that fit about equally well share a template, and neither is the one.
                if len(ranked) == 1 or 1 - ranked[0][0] < 0.8 * (1 - ranked[1][0]):
                    matches.append((ranked[0][0], document.id, ranked[0][1]))
                break
    taken: dict[str, str] = {}
    for _, id, old in sorted(matches, reverse=True):
        taken.setdefault(old, id)
    return {id: old for old, id in taken.items()}


def _keys(id: str, title: str) -> Iterator[tuple[str, str]]:
    """What two versions may have in common, the most telling first."""
    stem = re.sub(r"\.[a-z]{2,8}$", "", normalise(id))
    name = _words(PurePosixPath(stem).name)
    yield "path", _words(stem)
    yield "name", name
    if title:
        yield "title", _words(normalise(title))
    yield "series", " ".join(re.sub(r"\d", " ", name).split())
    for word in dict.fromkeys(_KINDS.sub(" ", name).split()):
        yield "word", word


def _words(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", _EDITION.sub(" ", name)))


class _Content:
    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def phrases(self) -> set[tuple[str, str]]:
        tokens = _TOKEN.findall(self.text.casefold())
        return set(zip(["", *tokens], tokens, strict=False))

    @cached_property
    def parties(self) -> dict[str, str]:
        return {term: normalise(name) for term, name in defined_terms(self.text).items()}

    @cached_property
    def names(self) -> Counter[str]:
        return Counter(_name_parts(self.text))

    def likeness(self, other: "_Content", subject: list[str]) -> float:
        """The share of wording in common, or 0 if the two are not versions of one document.

        `subject` holds the words of their common file name that might say whom they are about.
        """
        share = 2 * len(self.phrases & other.phrases) / (len(self.phrases) + len(other.phrases) or 1)
        if share < 0.4 or any(other.parties.get(term, name) != name for term, name in self.parties.items()):
            return 0
        if any(word in self.text.casefold() and word in other.text.casefold() for word in subject):
            return share
        return share if share >= 0.6 and not (self._has_own_lead(other) and other._has_own_lead(self)) else 0

    def _has_own_lead(self, other: "_Content") -> bool:
        """Whether a name that the other text lacks opens this one or runs through it, as in a filled-in template."""
        opening = set(_name_parts(self.text[:_OPENING]))
        return any(name in opening or self.names[name] > 2 for name in self.names.keys() - other.names.keys())


def _name_parts(text: str) -> Iterator[str]:
    """Capitalised words, and, as Chinese has no capitals, each pair of characters."""
    return (match[1] or match[0] for match in _NAME_PART.finditer(text))
