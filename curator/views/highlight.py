"""Text with quotes marked in it, as HTML. Offsets count code points, end excluded."""

import json
from collections import defaultdict
from collections.abc import Iterable
from html import escape
from itertools import pairwise
from typing import NamedTuple, Self

AROUND = 160


class Span(NamedTuple):
    """`id` names the item that the words support; `kind`, one of a picture's kinds, colours them."""

    start: int
    end: int
    id: str | None = None
    kind: str | None = None


class Quote(NamedTuple):
    """A source's words, with a little of the text on either side."""

    document: str
    text: str
    before: str = ""
    after: str = ""
    note: str = ""

    @classmethod
    def within(cls, document: str, text: str, start: int, end: int, *, around: int = AROUND, note: str = "") -> Self:
        """The quote at that place in a document's whole text."""
        left, right = max(start - around, 0), end + around
        before = ("…" if left else "") + text[left:start].lstrip()
        after = text[end:right].rstrip() + ("…" if text[right : right + 2].strip() else "")
        return cls(document, text[start:end], before, after, note)


def highlight(text: str, spans: Iterable[Span | tuple[int, int] | tuple[int, int, str]]) -> str:
    """The text, escaped, with a `<mark>` around each stretch that the same spans cover.

    Marks never nest. Each has `data-start`, and where its spans have them `data-ids` (a JSON list, shortest
    span first) and `data-kind`. Show the result with `white-space: pre-wrap`, as the class `curator-text` does.
    """
    opening: defaultdict[int, list[Span]] = defaultdict(list)
    cuts = {0, len(text)}
    for span in (Span(*given) for given in spans):
        start, end = max(span.start, 0), min(span.end, len(text))
        if start < end:
            opening[start].append(span)
            cuts |= {start, end}
    parts: list[str] = []
    covering: list[Span] = []
    for start, end in pairwise(sorted(cuts)):
        covering = [span for span in (*covering, *opening[start]) if span.end > start]
        words = _escape(text[start:end])
        parts.append(f'<mark data-start="{start}"{_attributes(covering)}>{words}</mark>' if covering else words)
    return "".join(parts)


def excerpt(text: str, start: int, end: int, around: int = AROUND) -> str:
    """One marked quote with up to `around` characters on either side, as HTML."""
    quote = Quote.within("", text, start, end, around=around)
    return f"{_escape(quote.before)}<mark>{_escape(quote.text)}</mark>{_escape(quote.after)}"


def _attributes(spans: list[Span]) -> str:
    spans = sorted(spans, key=lambda span: span.end - span.start)
    ids = list(dict.fromkeys(span.id for span in spans if span.id))
    kind = next((span.kind for span in spans if span.kind), None)
    values = {"ids": json.dumps(ids) if ids else None, "kind": kind}
    return "".join(f' data-{name}="{escape(value)}"' for name, value in values.items() if value)


def _escape(text: str) -> str:
    # An HTML parser drops a bare CR or NUL, which would shift the offsets of a selection made in the browser.
    return escape(text).replace("\r", "&#13;").replace("\0", "\ufffd")
