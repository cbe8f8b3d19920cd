"""From a tagger's guess for each piece of a word to whole names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

KINDS = {
    **dict.fromkeys(("PER", "PERSON"), ("person",)),
    **dict.fromkeys(("ORG", "ORGANIZATION"), ("organisation",)),
    **dict.fromkeys(("LOC", "LOCATION", "GPE", "FAC"), ("place",)),
    **dict.fromkeys(("MISC", "PRODUCT", "EVENT", "WORK_OF_ART", "LAW"), ("work", "thing")),
}
"""The kinds of thing that each tag of CoNLL and OntoNotes may stand for."""

_OUTSIDE = "O"

# "Bin-Sa'id", "AT&T" and "U.S" are one word each. The ending of "Acme's" and "Oslo-based" is a word of its own.
_WORD = re.compile(r"\w+(?:(?:[-&](?![a-z])|(?<=\b[A-Z])\.|['’](?![sS]\b))\w+)*|\S")
_INITIAL = re.compile(r".*\b[A-Z]|St|Mt|Ft")
_DOTTED = re.compile(r".*\.[A-Z]|[JS]r|Inc|Corp|Co|Ltd")
_SHOUTED = re.compile(r"[A-Z]{6,}")
_JOINERS = frozenset({"of", "and", "for", "in", "on", "the"})


class Piece(NamedTuple):
    """A word or a part of one, with the probability of each label, such as B-PER, I-PER and O."""

    start: int
    end: int
    labels: Mapping[str, float]


class Name(NamedTuple):
    start: int
    end: int
    tags: Mapping[str, float]
    """The probability of each tag, such as PER. They sum to the probability that this is a name at all."""

    @property
    def tag(self) -> str:
        return max(self.tags, key=self.tags.__getitem__)


class _Word(NamedTuple):
    start: int
    end: int
    text: str
    tags: Mapping[str, float]
    begins: bool

    @property
    def tag(self) -> str:
        return max(self.tags, key=self.tags.__getitem__)


def names(sentence: str, pieces: Sequence[Piece]) -> list[Name]:
    found = []
    for run in _runs(list(_words(sentence, pieces))):
        while run and _is_filler(run[-1]):
            run.pop()
        while run and _is_filler(run[0]):
            run.pop(0)
        if run:
            tags = _mean([word.tags for word in run if not _is_filler(word)])
            tags.pop(_OUTSIDE, None)
            dotted = bool(_DOTTED.fullmatch(run[-1].text)) and sentence.startswith(".", run[-1].end)
            found.append(Name(run[0].start, run[-1].end + dotted, tags))
    return found


def _words(sentence: str, pieces: Sequence[Piece]) -> Iterator[_Word]:
    """Taggers are trained on the first piece of a word, so that piece speaks for the word."""
    remaining = iter(pieces)
    piece = next(remaining, None)
    for word in _WORD.finditer(sentence):
        while piece and piece.end <= word.start():
            piece = next(remaining, None)
        if piece and piece.start < word.end():
            tags: dict[str, float] = defaultdict(float)
            for label, probability in piece.labels.items():
                tags[label.split("-", 1)[-1]] += probability
            best = max(piece.labels, key=piece.labels.__getitem__)
            yield _Word(word.start(), word.end(), word[0], tags, best.startswith("B-"))


def _runs(words: Sequence[_Word]) -> list[list[_Word]]:
    runs: list[list[_Word]] = []
    previous = -1
    for index, word in enumerate(words):
        if word.tag == _OUTSIDE or word.text in ".,;()":
            continue
        if runs and _continues(runs[-1], "".join(each.text for each in words[previous + 1 : index]), word):
            runs[-1].append(word)
        else:
            runs.append([word])
        previous = index
    return runs


def _continues(run: Sequence[_Word], gap: str, word: _Word) -> bool:
    last = run[-1]
    if gap == "." and _INITIAL.fullmatch(last.text):
        # Taggers lose the thread at the full stop in "John F. Kennedy".
        return not word.begins or (len(run) > 1 and last.tag == word.tag)
    # A name does not change to capitals half way.
    return not gap and not word.begins and (last.text.isupper() or not _SHOUTED.fullmatch(word.text))


def _is_filler(word: _Word) -> bool:
    return word.text in _JOINERS or not word.text[0].isalnum()


def _mean(rows: Sequence[Mapping[str, float]]) -> dict[str, float]:
    return {tag: sum(row[tag] for row in rows) / len(rows) for tag in rows[0]}
