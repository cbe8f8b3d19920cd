"""A name in a sentence, and a sentence whose names are known."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from .lexicon import FIRST_MARK, NAME, is_chinese

Odds = Mapping[str, float]
"""How well a name would suit each kind of thing, from 0 to 1. From SURE on, that is more than a guess."""

SURE = 0.9
PERSON: Odds = {"person": 1.0}
ORGANISATION: Odds = {"organisation": 1.0}
PLACE: Odds = {"place": 1.0}
WORK: Odds = {"work": 1.0, "thing": 0.85}
UNKNOWN: Odds = dict.fromkeys(("person", "organisation", "place", "work", "thing"), 0.8)

_MOST_NAMES = 6000  # The private area has no more characters.


@dataclass(eq=False, slots=True)
class Mention:
    start: int
    end: int
    name: str
    odds: Odds
    sort: str = ""
    """A finer kind, such as `school` or `country`."""
    type: str = ""
    """The schema's type, where that is settled."""
    aliases: tuple[str, ...] = ()
    written: str = ""
    """The pronoun, short form or defined term that stands for the name here."""
    clarity: float = 1.0
    """How clear it is that `written` means this name."""
    possessive: bool = False

    @property
    def kind(self) -> str:
        """The kind of thing that this is, or nothing if that is a guess."""
        best = max(self.odds, key=self.odds.__getitem__, default="")
        return best if self.odds.get(best, 0) >= SURE else ""


@dataclass(eq=False)
class Sentence:
    text: str
    mentions: list[Mention]
    topic: Mention | None = None
    """The subject of the sentence before."""
    masked: str = field(init=False)
    """The text with one mark in place of each name, so that patterns can step over names."""
    places: list[int] = field(init=False)
    """Where each mention's mark stands."""
    chinese: bool = field(init=False)

    def __post_init__(self) -> None:
        self.mentions = sorted(self.mentions, key=lambda mention: mention.start)[:_MOST_NAMES]
        self.chinese = is_chinese(self.text)
        self.masked, self.places, done = "", [], 0
        for index, mention in enumerate(self.mentions):
            self.masked += self.text[done : mention.start]
            self.places.append(len(self.masked))
            plural = self.text.startswith("s' ", mention.end - 1)
            self.masked += chr(FIRST_MARK + index) + ("'s" if mention.possessive or plural else "")
            done = mention.end + plural
        self.masked += self.text[done:]

    def at(self, place: int) -> Mention:
        return self.mentions[ord(self.masked[place]) - FIRST_MARK]

    def between(self, start: int, end: int) -> list[int]:
        return [place for place in self.places if start <= place < end]

    def unmask(self, text: str) -> str:
        return re.sub(NAME, lambda mark: self.mentions[ord(mark[0]) - FIRST_MARK].name, text)


def free(mentions: Iterable[Mention], start: int, end: int) -> bool:
    return all(mention.end <= start or end <= mention.start for mention in mentions)
