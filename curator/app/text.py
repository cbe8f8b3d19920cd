"""Users' text in the app."""

import re
import string
from collections.abc import Iterable
from datetime import datetime

from curator.views.highlight import Span, excerpt, highlight

from .components import component, safe_key

_ESCAPES = {ord(mark): f"\\{mark}" for mark in string.punctuation}
# Streamlit finds links, :emoji: and arrows after it has undone escapes, but not across an empty directive.
_WITHIN_PATTERN = re.compile(r"(?<=:)(?=//|[\w+-]+:)|(?<=www)(?=\.)|(?<=\S)(?=@)|(?<=[-<>~])(?=[->=])", re.IGNORECASE)
_BREAK = ":red[]"
# A long text is shown only this far around its quote, since every run may send it again.
_AROUND = 30_000


def plain(text: object) -> str:
    """The text on one line, escaped so that a Markdown label or body shows exactly these characters."""
    parts = _WITHIN_PATTERN.split(" ".join(str(text).split()))
    return _BREAK.join(part.translate(_ESCAPES) for part in parts)


def when(moment: datetime) -> str:
    """Local time. A date that was stated with no time of day stays a date."""
    return f"{moment.astimezone():%Y-%m-%d %H:%M:%S}".removesuffix(" 00:00:00")


def quote_in_text(text: str, start: int, end: int, *, key: str, height: int = 260) -> None:
    """Shows a document's text, scrolled to the highlighted quote, in a box at most `height` pixels tall."""
    component("text")(key=safe_key(key), data={"html": excerpt(text, start, end, _AROUND), "height": height})


def marked_text(text: str, spans: Iterable[Span | tuple[int, int]] = (), *, key: str, height: int = 420) -> None:
    """Shows a whole text with any number of highlights, scrolled to the first."""
    component("text")(key=safe_key(key), data={"html": highlight(text, spans), "height": height})
