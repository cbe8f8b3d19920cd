"""Recognises a paragraph in a later version of a text."""

import bisect
import re
from functools import cached_property

from curator.model.value import digest

from .quotes import Span

# A blank line, or a line break after the end of a sentence: much Chinese text has no blank lines.
_BREAK = re.compile(r"\n[ \t\r]*\n|(?<=[.!?。！？」”])[ \t\r]*\n")


class Paragraphs:
    def __init__(self, text: str) -> None:
        self._text = text
        self._digests: dict[Span, str] = {}

    @cached_property
    def _bounds(self) -> list[int]:
        return [0, *(match.end() for match in _BREAK.finditer(self._text)), len(self._text)]

    def around(self, span: Span) -> str:
        """A digest of the paragraphs that the span touches. Wrapping the lines anew does not change it."""
        start, end = self._widened(span)
        if (start, end) not in self._digests:
            self._digests[start, end] = digest("".join(self._text[start:end].split()))
        return self._digests[start, end]

    def text(self, span: Span) -> str:
        """The paragraphs that the span touches."""
        return self._text[slice(*self._widened(span))]

    @cached_property
    def are_one(self) -> bool:
        return _BREAK.search(self._text.strip()) is None

    def _widened(self, span: Span) -> Span:
        bounds = self._bounds
        return bounds[bisect.bisect_right(bounds, span[0]) - 1], bounds[bisect.bisect_left(bounds, span[1])]
