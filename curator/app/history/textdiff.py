"""The difference between two texts, word by word. Sentences are matched first, which keeps long texts quick."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

from curator.views.highlight import Span, highlight

AROUND = 200
MOST_SHOWN = 60_000
"""Characters of the difference that go to the browser."""

_SENTENCE = re.compile(r"[^.!?。！？；\n]*[.!?。！？；\n]?")
_WORD = re.compile(r"([\u3400-\u9fff]+)|[^\W\u3040-\u30ff\u3400-\u9fff]+|\s+|.")
# Matching words takes a bit of memory for each pair, and a stretch this long was rewritten and not edited.
_MOST_PAIRS = 30_000**2


class Piece(NamedTuple):
    kind: Literal["same", "removed", "added"]
    text: str


def pieces(old: str, new: str) -> Iterator[Piece]:
    """Without the added pieces they make up the old text, and without the removed ones the new."""
    before, after = _SENTENCE.findall(old), _SENTENCE.findall(new)
    steps = Levenshtein.opcodes(*_numbered(before, after), score_hint=32)
    for same, group in groupby(steps, lambda step: step.tag == "equal"):
        run = list(group)
        was, now = (
            "".join(before[run[0].src_start : run[-1].src_end]),
            "".join(after[run[0].dest_start : run[-1].dest_end]),
        )
        yield from (piece for piece in ([Piece("same", was)] if same else _by_word(was, now)) if piece.text)


def diff_html(old: str, new: str) -> str:
    """Removed and added words marked in one text, with long unchanged stretches folded."""
    parts: list[str] = []
    room = MOST_SHOWN
    for kind, text in pieces(old, new):
        if kind == "same" and len(text) > 3 * AROUND:
            parts += [highlight(text[:AROUND], ()), _note(f"{len(text) - 2 * AROUND:,} unchanged characters")]
            text, room = text[-AROUND:], room - AROUND
        if kind == "same":
            parts.append(highlight(text, ()))
        else:
            tag = "del" if kind == "removed" else "ins"
            parts.append(f"<{tag}>{highlight(text[: max(room, 0)], [Span(0, len(text), kind=kind)])}</{tag}>")
        if (room := room - len(text)) < 0:
            parts.append(_note("the rest is too long to show"))
            break
    return "".join(parts)


def _by_word(old: str, new: str) -> Iterator[Piece]:
    if not (old and new) or len(old) * len(new) > _MOST_PAIRS:
        yield from (Piece("removed", old), Piece("added", new))
        return
    before, after = _words(old), _words(new)
    removed, added = "", ""
    for step in Indel.opcodes(*_numbered(before, after)):
        was, now = "".join(before[step.src_start : step.src_end]), "".join(after[step.dest_start : step.dest_end])
        # A space that two changes have in common would chop them into single words.
        if step.tag == "equal" and not (was == " " and (removed or added)):
            yield from (Piece("removed", removed), Piece("added", added), Piece("same", was))
            removed, added = "", ""
        else:
            removed, added = removed + was, added + now
    yield from (Piece("removed", removed), Piece("added", added))


def _words(text: str) -> list[str]:
    words: list[str] = []
    for match in _WORD.finditer(text):
        if match[1]:
            import rjieba  # Its dictionary is loaded only for Chinese.

            words += rjieba.cut(match[1])
        else:
            words.append(match[0])
    return words


def _numbered(one: Sequence[str], other: Sequence[str]) -> tuple[list[int], list[int]]:
    numbers: dict[str, int] = {}
    return [numbers.setdefault(s, len(numbers)) for s in one], [numbers.setdefault(s, len(numbers)) for s in other]


def _note(words: str) -> str:
    return f'<i style="display:block;text-align:center;color:var(--muted)">⋯ {words} ⋯</i>'
