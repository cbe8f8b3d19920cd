"""What kind of thing each type of a schema is, and how well a name suits a type."""

import re
from typing import NamedTuple

from curator.model.schema import Schema

from .lexicon import HAN, is_chinese, words
from .mentions import SURE, Mention

WORKS = ("work_film", "work_book", "work_song", "work_album")
_KINDS = (
    *("person", "organisation", "organisation_company", "organisation_school"),
    *("place", "place_country", "place_state", "place_city", "work", *WORKS, "thing"),
)


class Kind(NamedTuple):
    kind: str
    sort: str = ""


def spoken(name: str) -> str:
    """WORKS_FOR or worksFor as `works for`."""
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", name).lower().split())


def kind_of_noun(noun: str) -> Kind | None:
    singular = {noun, noun.removesuffix("s"), re.sub("ies$", "y", noun)}
    # A Chinese compound is named by its end.
    for forms in [{noun[start:]} for start in range(len(noun))] if is_chinese(noun) else [singular]:
        for heading in _KINDS:
            if forms & words(heading):
                return Kind(*heading.split("_"))
    return None


def kind_of_type(name: str, description: str = "") -> Kind:
    """Goes by the last word of the name that says anything, else by the first such word of the description."""
    for noun in reversed(spoken(name).split()):
        if kind := kind_of_noun(noun):
            return kind
    nouns = re.findall(rf"[a-z]+|[{HAN}]+", description.lower())
    return next(filter(None, map(kind_of_noun, nouns)), Kind("thing"))


class Kinds:
    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self.of = {name: kind_of_type(name, entity.description) for name, entity in schema.entities.items()}
        self._nouns = {name: spoken(name) for name in schema.entities}

    def fit(self, mention: Mention, type: str) -> float:
        if mention.type:
            return float(mention.type == type)
        kind, sort = self.of[type]
        if kind == "thing" and self._nouns[type] in mention.name.lower().split():
            return 1.0
        odds = mention.odds.get(kind, 0.0)
        if sort == mention.sort:
            return odds
        if not sort:
            return odds * 0.99
        if mention.sort:
            # Companies go by all sorts of names, such as Meridian Network.
            return odds * 0.9 if (sort, mention.sort) == ("company", "body") else 0.0
        # Countries are all listed, and a school or state nearly always shows what it is.
        return odds * {"country": 0.4, "state": 0.6, "school": 0.75}.get(sort, 0.97)

    def best(self, mention: Mention, types: tuple[str, ...]) -> tuple[float, str]:
        return max(((self.fit(mention, type), type) for type in types), key=lambda pair: pair[0])

    def evident(self, mention: Mention) -> str:
        """The type that the name shows by itself, if there is exactly one."""
        fits = sorted(((self.fit(mention, type), type) for type in self.of), reverse=True)
        return fits[0][1] if fits[0][0] >= SURE and (len(fits) == 1 or fits[1][0] < fits[0][0]) else ""
