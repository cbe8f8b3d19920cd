"""Groups one document's candidates into entities by their names and aliases."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import filterfalse
from operator import attrgetter

from curator.model.candidates import NAME, EntityCandidate
from curator.model.extraction import Identity
from curator.model.names import normalise

from .generic import is_generic

_KEY, _ALIASES = attrgetter("key"), attrgetter("aliases")


class NameResolver:
    """Candidates of one type are one entity when a chain of shared names and aliases joins them."""

    def resolve(self, entities: Sequence[EntityCandidate]) -> list[Identity]:
        leaders = list(range(len(entities)))

        def leader(index: int) -> int:
            while leaders[index] != index:
                leaders[index] = leaders[leaders[index]]
                index = leaders[index]
            return index

        first: dict[tuple[str, str], int] = {}
        for index, entity in enumerate(entities):
            for name in _names(entity):
                other = first.setdefault((entity.type, normalise(name)), index)
                if other != index:
                    low, high = sorted((leader(other), leader(index)))
                    leaders[high] = low
        groups = defaultdict(list)
        for index, entity in enumerate(entities):
            groups[leader(index)].append(entity)
        return [_identity(group) for group in groups.values()]


def _names(entity: EntityCandidate) -> Sequence[str]:
    return (entity.name, *filterfalse(is_generic, entity.aliases)) if entity.aliases else (entity.name,)


def _identity(group: list[EntityCandidate]) -> Identity:
    chosen = group[0]
    keys = tuple(map(_KEY, group))
    if not any(map(_ALIASES, group)):
        return Identity(keys[0], chosen.type, chosen.name, (), keys)
    # A name that another mention gives as a mere alias is the short form.
    short = {normalise(a) for entity in group for a in entity.aliases if normalise(a) != normalise(entity.name)}
    chosen = min(group, key=lambda entity: (NAME not in entity.decided, normalise(entity.name) in short))
    spellings = {normalise(chosen.name): chosen.name}
    for entity in group:
        for name in _names(entity):
            spellings.setdefault(normalise(name), name)
    return Identity(keys[0], chosen.type, chosen.name, tuple(spellings.values())[1:], keys)
