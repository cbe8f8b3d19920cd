"""The base of the values that an import makes by the million, and JSON for any value.

A record is made twenty times as quickly as a pydantic value, because it is checked only when it is read from JSON.
"""

from collections.abc import Callable
from typing import Any, Self, TypeVar

import msgspec
from pydantic import BaseModel
from pydantic_core import CoreSchema, core_schema

T = TypeVar("T")

_decoders: dict[type, Callable[[str], Any]] = {}


class Record(msgspec.Struct, frozen=True, kw_only=True):
    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        return msgspec.structs.replace(self, **changes)

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> CoreSchema:
        """Lets a record be a field of a pydantic value, such as a plan."""
        return core_schema.no_info_plain_validator_function(
            lambda value: value if isinstance(value, cls) else msgspec.convert(value, cls, dec_hook=_built),
            serialization=core_schema.plain_serializer_function_ser_schema(
                lambda record: msgspec.to_builtins(record, enc_hook=_plain)
            ),
        )


def to_json(value: object) -> str:
    return _encode(value).decode()


def decoder(kind: type[T]) -> Callable[[str], T]:
    """Reads JSON as this type. It raises ValueError, naming the place, where that does not fit."""
    if kind not in _decoders:
        _decoders[kind] = msgspec.json.Decoder(kind, strict=False, dec_hook=_built).decode
    return _decoders[kind]


def _plain(value: Any) -> Any:
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json")
    # Users' own extractors hand in subclasses of these, and NumPy's numbers.
    for kind, method in ((str, "isalpha"), (int, "__index__"), (float, "__float__")):
        if hasattr(value, method):
            return kind(value)
    raise TypeError(f"A value of type {type(value).__name__} cannot be stored.")


def _built(kind: type[BaseModel], data: object) -> BaseModel:
    return kind.model_validate(data)


_encode: Callable[[object], bytes] = msgspec.json.Encoder(enc_hook=_plain).encode
