"""Terms that a document defines once and then uses in place of a name: Acme Ltd ("the Supplier").

A wrong name would put facts on the wrong party, while a missing one only loses a hint. So whatever is unclear binds
nothing.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import chain, islice

from curator.model.names import normalise

from .parties import CHINESE_ROLE, chinese_name_after, chinese_name_before, is_role, name_after, name_before

MAX_DEFINITIONS = 1000
_REACH = 500

_SIGNS = (*'(（"“‘:：称', "fter")
_QUOTED = re.compile(r"[\"“「‘'][*_]*(?:[Tt]he\s+)?([^\"“”「」‘’'()（）*_]{1,50})[*_]*[\"”」’']")
_HEREINAFTER = r"(?i:here(?:in)?after|referred\s+to\s+(?:herein\s+)?as)(?:\s+(?:referred|to|as|called|known|the))*"
_SHORT_FOR = r"(?:(?:以下|下文)?[简簡][称稱]|(?:以下|下文|下)[称稱])[为為]?[:：]?"
_BRACKETS = re.compile(r"[(（]([^()（）]{2,120})[)）]")
_LEAD = re.compile(rf"\s*(?:(?P<says>{_HEREINAFTER}|{_SHORT_FOR})|(?P<the>[Tt]he\b))?[\s,*_]*")
_TERM = r"[A-Z][\w-]*(?:\s[A-Z][\w-]*){0,3}"
_UNBRACKETED = re.compile(
    rf"(?:\s{_HEREINAFTER}\s+[\"“‘']?(?:[Tt]he\s+)?|,\s+(?:[\"“]the\s|the\s[\"“]))({_TERM})"
    rf"|[，,]{_SHORT_FOR}[\"“「]?(\w{{2,12}})"
)
_MEANS = re.compile(rf"{_QUOTED.pattern}[*_]*(?:\s+(?:shall\s+mean|means|refers\s+to)\s+|\s*(?:是|系)?指)")
_LABEL = re.compile(rf"^(?:\| )?[ \t*-]*(?:The )?({_TERM})\**:\**[ \t]+(?:\| )?", re.M)
_CHINESE_LABEL = re.compile(
    rf"(?<!\w)({CHINESE_ROLE})(?:名称)?(?:[(（](?:{_SHORT_FOR})?“?(\w{{1,8}})”?[)）])?\**[:：]\**[ \t\u3000]*(?:\| )?"
)

Definition = tuple[str, str | None]
"""A term and its name, or None where the name could not be made out."""


def defined_terms(text: str) -> dict[str, str]:
    """Each term with the name that it stands for. A term that is given two different names is left out."""
    if not any(sign in text for sign in _SIGNS):
        return {}
    names: dict[str, set[str | None]] = {}
    for term, name in islice(chain(_after_names(text), _before_names(text)), MAX_DEFINITIONS):
        names.setdefault(" ".join(term.split()), set()).add(name)
    agreed = {term: _agreed(found) for term, found in names.items()}
    return {term: name for term, name in agreed.items() if name and name not in names}


def used_terms(terms: Mapping[str, str], text: str) -> dict[str, str]:
    """The terms that a text uses as whole words, also in capitals or across a line break."""
    if not terms:
        return {}
    text = " ".join(text.split())
    return {
        term: name
        for term, name in terms.items()
        if (term in text or term.upper() in text)
        and (not term.isascii() or re.search(rf"\b(?:{re.escape(term)}|{re.escape(term.upper())})\b", text, re.ASCII))
    }


def _agreed(names: set[str | None]) -> str | None:
    """The one name that all definitions give, however they spell it."""
    spellings = sorted(name for name in names if name)
    distinct = {re.sub(r"\W", "", normalise(name)).replace("limited", "ltd") for name in spellings}
    return spellings[-1] if len(distinct) == 1 and None not in names else None


def _after_names(text: str) -> Iterator[Definition]:
    """Acme Ltd (the "Supplier"); Acme Ltd, hereinafter the Supplier; 星河科技（以下简称甲方）."""
    places = [(match.span(), terms) for match in _BRACKETS.finditer(text) if (terms := _bracketed_terms(match[1]))]
    places += [(match.span(), [match[1] or match[2]]) for match in _UNBRACKETED.finditer(text)]
    previous = 0
    for (start, end), terms in sorted(places):
        if start < previous:
            continue
        clause, previous = text[max(previous, start - _REACH) : start], end
        # 买方（甲方）：星河科技 names its party after the brackets.
        if text[end : end + 1] in (":", "：") and not terms[0].isascii():
            continue
        is_chinese = re.search(r"[\u4e00-\u9fff]", clause[-12:] + terms[0])
        for term in terms:
            yield term, chinese_name_before(clause) if is_chinese else name_before(clause, term)


def _bracketed_terms(inside: str) -> list[str]:
    lead = _LEAD.match(inside)
    assert lead
    rest = inside[lead.end() :].strip(" *_")
    if _QUOTED.match(rest):
        # In ("Acme" or the "Supplier" and, with Beta, the "Parties") the last term is not Acme's.
        own = re.split(r"\b(?:and|together|collectively|each)\b|[与合统]称?(?=[“\"])|合称|统称", rest)[0]
        return [term.strip(" ,.") for term in _QUOTED.findall(own) if not term[0].islower()]
    if lead["says"]:
        return [rest] if re.fullmatch(rf"{_TERM}|\w{{2,12}}", rest) else []
    return [rest] if (lead["the"] and re.fullmatch(_TERM, rest) and is_role(rest)) or _is_party(rest) else []


def _is_party(word: str | None) -> bool:
    return bool(word and re.fullmatch(CHINESE_ROLE, word))


def _before_names(text: str) -> Iterator[Definition]:
    """The "Supplier" means Acme Ltd; Supplier: Acme Ltd; 甲方：星河科技."""
    for match in _MEANS.finditer(text):
        read = name_after if match[1].isascii() else chinese_name_after
        if name := read(text[match.end() : match.end() + _REACH]):
            yield match[1], name
    for match in _LABEL.finditer(text):
        line = text[match.end() : match.end() + _REACH].partition("\n")[0]
        # "| Supplier: Acme |" is one row of a table, and says nothing about the rest of the document.
        is_row = match[0].startswith("|") and not match[0].endswith("| ")
        if not is_row and is_role(match[1], listed=True) and (name := name_after(line, least=2)):
            yield match[1], name
    for match in _CHINESE_LABEL.finditer(text):
        if name := chinese_name_after(text[match.end() : match.end() + _REACH]):
            yield from ((term, name) for term in match.groups() if _is_party(term))
