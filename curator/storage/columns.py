"""Column types that behave alike in every database."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import BigInteger, Dialect, String, Text, TypeDecorator
from sqlalchemy.types import TypeEngine

from curator.model.record import decoder, to_json

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


_ESCAPE = re.compile("\x01([\x01\x02])")


class _Escaped(TypeDecorator[str]):
    """PostgreSQL's text cannot hold NUL. This way of writing it keeps the order of texts."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\x01", "\x01\x02").replace("\0", "\x01\x01")

    def process_result_value(self, value: str | None, dialect: Dialect) -> str | None:
        return _ESCAPE.sub(lambda match: chr(ord(match[1]) - 1), value) if value and "\x01" in value else value


def _exact(dialect: Dialect) -> str:
    """MySQL's usual collations ignore case, accents and trailing spaces, and take all emoji for one."""
    return "utf8mb4_nopad_bin" if getattr(dialect, "is_mariadb", False) else "utf8mb4_0900_bin"


class Key(TypeDecorator[str]):
    """Short text that can be indexed, and that equals only itself."""

    impl = String
    cache_ok = True

    def load_dialect_impl(self, dialect: Dialect) -> TypeEngine[Any]:
        if dialect.name == "postgresql":
            return _Escaped(collation="C")
        if dialect.name == "mysql":
            return String(self.length, collation=_exact(dialect))
        return self.impl_instance


class LongText(TypeDecorator[str]):
    """Any text, of any length."""

    impl = Text
    cache_ok = True

    def load_dialect_impl(self, dialect: Dialect) -> TypeEngine[Any]:
        if dialect.name == "postgresql":
            return _Escaped(collation="C")
        if dialect.name == "mysql":
            from sqlalchemy.dialects.mysql import LONGTEXT

            return LONGTEXT(collation=_exact(dialect))
        return self.impl_instance


class Packed(TypeDecorator[Any]):
    """A value of this `kind` as JSON. Most are empty: those are NULL, and `empty` makes them again."""

    impl = LongText
    cache_ok = True

    def __init__(self, kind: Any, empty: Callable[[], Any]) -> None:
        super().__init__()
        self.kind, self.empty = kind, empty

    # A claim has five of these, so they skip the layers of calls behind TypeDecorator's usual hooks.

    def bind_processor(self, dialect: Dialect) -> Callable[[Any], str | None]:
        return lambda value: to_json(value) if value else None

    def result_processor(self, dialect: Dialect, coltype: Any) -> Callable[[Any], Any]:
        decode, empty = decoder(self.kind), self.empty
        return lambda value: decode(value) if value else empty()


class Time(TypeDecorator[datetime]):
    """Microseconds since 1970, because databases differ on zones and on fractions of a second."""

    impl = BigInteger
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> int | None:
        return None if value is None else microseconds(value)

    def process_result_value(self, value: int | None, dialect: Dialect) -> datetime | None:
        return None if value is None else _EPOCH + value * _MICROSECOND


def microseconds(moment: datetime) -> int:
    return (moment - _EPOCH) // _MICROSECOND
