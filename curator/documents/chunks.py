"""Cuts a document into chunks that an edit elsewhere leaves alone.

Replies are cached by chunk, so the cuts must depend on the text near them and not on the distance from the start.
The text is taken apart only as far as needed (paragraphs, lines, cells, sentences, words). Each seam gets a strength
from its kind and a hash of the words after it, and the seams are closed, weakest first, wherever the result still fits.
"""

import re
import zlib
from collections.abc import Callable, Iterator, Sequence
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
            cuts = _join(text, units, size)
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
        cuts.append(max(places, key=lambda place: _hash_at(text, place)))
    return spans(text, start, end, cuts)


def _hash_at(text: str, place: int) -> int:
    return zlib.crc32(text[place : place + 24].encode())


def _join(text: str, units: list[_Unit], size: int) -> list[Span]:
    # For the unit at either end of a run of joined units, the index of the unit at its other end.
    other = list(range(len(units)))
    for seam in sorted(range(1, len(units)), key=lambda i: (-units[i].depth, _hash_at(text, units[i].start))):
        first, last = other[seam - 1], other[seam]
        if units[last].end - units[first].lead <= size:
            other[first], other[last] = last, first
    cuts, first = [], 0
    while first < len(units):
        cuts.append((units[first].lead, units[other[first]].end))
        first = other[first] + 1
    return cuts
