"""Where paragraphs, lines that stand alone, and sentences begin and end. Every span is trimmed of white space."""

import re
from collections.abc import Iterable

Span = tuple[int, int]

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\u2029")
_LINE = re.compile(r"[^\n]+")
_NUMERAL = "[0-9一二三四五六七八九十百零〇]{1,6}"
_ITEM = re.compile(
    r"[^\S\n]*(?:[-*+]\s|[•◦▪●■◆]|\d{1,3}(?:\.\d{1,3})*[.)]\s|\(?[a-z]\)\s|\((?:\d{1,2}|[ivx]{1,4})\)\s"
    rf"|{_NUMERAL}[、．]|（{_NUMERAL}）|第{_NUMERAL}[章节条]\s|[甲乙丙丁]方(?:（[^（）\n]{{1,8}}）)?：)"
)
# A heading, a table row, a code fence, or the rule under a title.
_ALONE = re.compile(r"[^\S\n]*(?:#{1,6}\s|\||```|([-=~^*_])\1{2,}\s*$)")
_STOP = re.compile(r"[.!?。！？｡।؟…](?:[.!?。！？…]*)[\"'”’」』）)\]*_]*(?:\[\d{1,3}\])*")
_NEXT = re.compile(r"\s+(\S\w{0,11})")
_LAST_WORD = re.compile(r"(?<![A-Za-z0-9_'’.])[A-Za-z][A-Za-z.]*\Z")

_NEVER_LAST = frozenset(
    """Mr Mrs Ms Mx Dr Prof Rev Hon Gen Col Lt Sgt Capt Sen Rep Gov Pres Messrs Mme Mt Ft
    vs v cf e.g i.e viz approx Fig fig Vol vol pp Art Sec Ch""".split()  # noqa: SIM905
)
_SELDOM_LAST = frozenset(
    """inc ltd co corp bros plc llc pty pte jr sr st ave rd dept univ assn no nos etc al
    jan feb apr aug sep sept oct nov dec""".split()  # noqa: SIM905
)
_OPENERS = frozenset(
    """The This That These Those There It Its He She His Her They Their We Our You In On At As For From But However
    After Before When While If Since Although Both Each An""".split()  # noqa: SIM905
)


def sentences(text: str) -> list[Span]:
    """The start and end of each sentence.

    A wrapped line does not end a sentence; a blank line, a heading, a list item and a table row do.
    """
    return [
        sentence
        for paragraph in paragraphs(text, 0, len(text))
        for block in blocks(text, *paragraph)
        for sentence in block_sentences(text, *block)
    ]


def paragraphs(text: str, start: int, end: int) -> list[Span]:
    return spans(text, start, end, (match.end() for match in _BLANK_LINE.finditer(text, start, end)))


def blocks(text: str, start: int, end: int) -> list[Span]:
    """The headings, list items, table rows and runs of prose of one paragraph."""
    cuts: list[int] = []
    for line in _LINE.finditer(text, start, end):
        if _ALONE.match(text, *line.span()):
            cuts += line.span()
        elif _ITEM.match(text, *line.span()):
            cuts.append(line.start())
    return spans(text, start, end, cuts)


def block_sentences(text: str, start: int, end: int) -> list[Span]:
    number = _ITEM.match(text, start, end)
    stops = _STOP.finditer(text, number.end() if number else start, end)
    return spans(text, start, end, (stop.end() for stop in stops if _ends_sentence(text, stop, end)))


def spans(text: str, start: int, end: int, cuts: Iterable[int]) -> list[Span]:
    """The stretches between ascending cuts, without the blank ones."""
    found = []
    for cut in (*cuts, end):
        piece = text[start:cut].lstrip()
        if piece:
            found.append((cut - len(piece), cut - len(piece) + len(piece.rstrip())))
        start = cut
    return found


def _ends_sentence(text: str, stop: re.Match[str], end: int) -> bool:
    mark, at = text[stop.start()], stop.start()
    if mark in "。！？｡":
        # A mark may also stand inside a title or an aside: 《你好！李焕英》.
        around = text[max(0, at - 30) : at]
        return text[stop.end() : stop.end() + 1] not in ("》", "，", "、") and around.rfind("《") <= around.rfind("》")
    following = _NEXT.match(text, stop.end(), end)
    if not following:
        return mark in "!?" and "\u4e00" <= text[stop.end() : stop.end() + 1] <= "\u9fff"
    word = following[1]
    if word.islower() and word[0].isalpha():
        return False
    last = _LAST_WORD.search(text, max(0, at - 8), at) if mark == "." else None
    if not last:
        return True
    if last[0] in _NEVER_LAST:
        return False
    initials = all(len(part) <= 2 for part in last[0].split(".")) if "." in last[0] else len(last[0]) == 1
    # "Acme Inc. Chairman Lee" goes on, and "Acme Inc. The firm" does not.
    return word in _OPENERS if initials or last[0].lower() in _SELDOM_LAST else True
