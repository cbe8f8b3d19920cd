"""What training has learned: weights under hashed features, so that it holds no readable text."""

import math
import zlib
from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from pydantic import FiniteFloat, ValidationError

from curator.model.errors import InputError
from curator.model.value import Value, digest

Weights = dict[int, FiniteFloat]


class Trained(Value):
    format: Literal[2] = 2
    """Raise it when features change their meaning, since old weights would then be misread."""
    types: tuple[str, ...]
    relations: tuple[str, ...]
    """The types that the examples showed. The rules alone still judge the others."""
    known: tuple[int, ...]
    """The hashes of the examples' names, each with its type."""
    names: Weights
    pairs: Weights

    def to_json(self) -> str:
        return self.model_dump_json()

    @classmethod
    def from_json(cls, text: str) -> "Trained":
        try:
            return cls.model_validate_json(text)
        except ValidationError:
            raise InputError(
                "The trained model is damaged, or is from another version of Curator. Run `curator train` again."
            ) from None

    @cached_property
    def fingerprint(self) -> str:
        return digest(self.to_json())


def hashed(feature: str) -> int:
    return zlib.crc32(feature.encode("utf-8", "replace"))


def probability(weights: Weights, features: Iterable[str]) -> float:
    total = sum(weights.get(key, 0.0) for key in set(map(hashed, features)))
    return 1 / (1 + math.exp(-max(total, -30)))
