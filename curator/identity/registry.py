"""Which existing node an entity is, and what a new one is called."""

from collections.abc import Sequence

from curator.model.extraction import Identity
from curator.model.names import normalise
from curator.model.protocols import Registry
from curator.model.value import digest


class NameRegistryResolver:
    """The name decides; failing that, the aliases."""

    def match(self, identity: Identity, registry: Registry) -> Sequence[str]:
        return registry.find(identity.type, identity.name) or sorted(
            {node for alias in identity.aliases for node in registry.find(identity.type, alias)}
        )


class HashIds:
    def generate(self, type: str, name: str) -> str:
        return f"{type.lower()}:{digest(type, normalise(name))}"
