"""Cuts a document into chunks that an edit elsewhere leaves alone.

Replies are cached by chunk, so the cuts must depend on the text near them and not on the distance from the start.
The text is taken apart only as far as needed (paragraphs, lines, cells, sentences, words). Each seam gets a strength
from its kind and a hash of the words after it, and whatever does not fit in a chunk is cut at its strongest seam.
"""

import re
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from curator.model.document import Chunk, Document
from curator.model.options import Options

from .sentences import Span, block_sentences, blocks, paragraphs, spans
from .terms import defined_terms, used_terms

_CELL = re.compile(r" \| ")
_SPACE = re.compile(r"\s+|[，、；：]")


class _Unit(NamedTuple):
    start: int
    end: int
    lead: int
    """Where a chunk that opens with this unit begins, overlap included."""
    depth: int
    """The kind of seam before the unit: 0 between paragraphs, and more for each finer kind."""


class SentenceSplitter:
    fingerprint: str = "sentences-1"

    def split(self, document: Document, options: Options) -> list[Chunk]:
        text, size = document.text, options.chunk_size
        if len(text) <= size:
            cuts = [(0, len(text))]
        else:
            units = list(_units(text, (0, len(text)), size, min(options.overlap, size // 4)))
            cuts = _divide(text, units, size)
        terms = defined_terms(text)
        return [
            Chunk(
                id=str(number),
                text=text[start:end],
                start=start,
                context=_context(text, start, options.context_size),
                terms=used_terms(terms, text[start:end]),
            )
            for number, (start, end) in enumerate(cuts, 1)
        ]


def with_context(chunks: Sequence[Chunk], document: Document, options: Options) -> list[Chunk]:
    """The caller's own chunks, with context and terms wherever the caller gave none."""
    terms = defined_terms(document.text)
    return [
        chunk.replace(
            context=chunk.context or _context(document.text, chunk.start, options.context_size),
            terms=used_terms(terms, chunk.text) | chunk.terms,
        )
        for chunk in chunks
    ]


def _context(text: str, start: int, size: int) -> str:
    return text[max(0, start - size) : start]


def _cells(text: str, start: int, end: int) -> list[Span]:
    return spans(text, start, end, (bar.start() for bar in _CELL.finditer(text, start, end) if text[start] == "|"))


_LEVELS: tuple[Callable[[str, int, int], list[Span]], ...] = (paragraphs, blocks, _cells, block_sentences)


def _units(text: str, span: Span, size: int, overlap: int, depth: int = 0, seam: int = 0) -> Iterator[_Unit]:
    """The largest parts of a span that fit in a chunk. `seam` is the depth of the seam before the span."""
    parts = _LEVELS[depth](text, *span) if depth < len(_LEVELS) else _fragments(text, *span, size // 5)
    first = 0
    for start, end in parts:
        if end - start > size:
            yield from _units(text, (start, end), size, overlap, depth + 1, seam)
        else:
            lead = start
            # Overlap is read and paid for twice, so it is spent only where a cut interrupts running prose.
            if depth >= len(_LEVELS) - 1:
                while parts[first][0] < max(start - overlap, end - size):
                    first += 1
                lead = parts[first][0]
            yield _Unit(start, end, lead, seam)
        seam = depth


def _fragments(text: str, start: int, end: int, size: int) -> list[Span]:
    """Short pieces of a sentence that is too long for any chunk, cut between words where it has any."""
    cuts = [start]
    while end - cuts[-1] > size:
        low, high = cuts[-1] + size // 4, cuts[-1] + size
        places = [space.end() for space in _SPACE.finditer(text, low, high)] or range(high, low, -1)
        cuts.append(max(places, key=lambda place: _hash(text[place : place + 24])))
    return spans(text, start, end, cuts)


def _hash(words: str) -> int:
    return zlib.crc32(words.encode())


def _strengths(text: str, units: list[_Unit]) -> list[tuple[int, bool, int]]:
    """How good a place to cut the seam before each unit is."""
    strengths, after_heading = [], False
    for unit in units:
        # The longest sentence seldom changes when another is added, not even at the start of the paragraph.
        longest = max(text[unit.start : unit.end].replace("。", ".").split("."), key=len)
        strengths.append((-unit.depth, not after_heading, _hash(longest.strip())))
        after_heading = text[unit.start] == "#"
    return strengths


def _divide(text: str, units: list[_Unit], size: int) -> list[Span]:
    strengths = _strengths(text, units)
    leads, ends = [unit.lead for unit in units], [unit.end for unit in units]
    # A larger margin gives fuller chunks, but lets one new sentence move more cuts.
    margin = size * 3 // 10
    cuts: list[Span] = []
    runs = [(0, len(units))]
    while runs:
        first, stop = runs.pop()
        start, end = leads[first], ends[stop - 1]
        if end - start <= size:
            if cuts and cuts[-1][0] == start:
                cuts.pop()  # The overlap takes in the whole of the last chunk.
            cuts.append((start, end))
            continue
        low = bisect_left(ends, start + margin, first, stop) + 1
        high = bisect_right(leads, end - margin, first, stop)
        if low >= high:
            low, high = first + 1, stop
        # Where text repeats and seams tie, starting from the middle keeps the halves even and the time low.
        middle = (low + high) // 2
        seam = max(chain(range(middle, high), range(middle - 1, low - 1, -1)), key=strengths.__getitem__)
        runs += [(seam, stop), (first, seam)]
    return cuts
