"""Which examples a variant has been shown with their answers. Those are never scored."""

from collections.abc import Collection, Iterable

from curator.documents.sentences import sentences
from curator.model.names import normalise
from curator.model.value import digest


def marks(texts: Iterable[str]) -> set[str]:
    """A hash of each sentence, which is enough to know the text again and does not give it away."""
    return {mark for text in texts for mark, _ in _sentences(text)}


def is_seen(text: str, trained: Collection[str], worked: Iterable[str]) -> bool:
    """Whether the text is mostly one that was trained on, or shares a whole text with a worked example.

    Most is enough for a document's next version to count, and a heading or footer that many share is not.
    """
    own = _letters(text)
    if any(shown and (shown in own or own in shown) for shown in map(_letters, worked)):
        return True
    parts = _sentences(text) if trained else []
    return 2 * sum(size for mark, size in parts if mark in trained) > sum(size for _, size in parts)


def _sentences(text: str) -> list[tuple[str, int]]:
    parts = (_letters(text[start:end]) for start, end in sentences(text))
    return [(digest(part, length=12), len(part)) for part in parts]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, normalise(text)))
