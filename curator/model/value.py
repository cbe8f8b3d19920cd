"""The base of every frozen value, and the hashes and times that values carry."""

import hashlib
from datetime import UTC, datetime
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict

from .errors import InputError

Properties = dict[str, Any]


def to_moment(value: datetime | str) -> datetime:
    """A time with no zone is the local time of whoever typed it."""
    try:
        return (value if isinstance(value, datetime) else datetime.fromisoformat(str(value).strip())).astimezone(UTC)
    except (ValueError, OverflowError, OSError):
        raise InputError(
            f"{str(value)!r} is not an ISO time. Write it like 2026-05-31 or 2026-05-31T14:30:00Z."
        ) from None


ANY_CASE = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)

Moment = Annotated[datetime, BeforeValidator(to_moment)]


class Value(BaseModel):
    # Validators are built on first use, so a command pays only for the values that it touches.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed. The changes are not validated."""
        copy = self.model_copy(update=changes)
        for cached in copy.__dict__.keys() - type(self).__pydantic_fields__.keys():
            del copy.__dict__[cached]
        return copy


def digest(*parts: str, length: int = 24) -> str:
    """The first `length` hex digits of a SHA-256 over the parts."""
    return hashlib.sha256("\x1f".join(parts).encode("utf-8", "surrogatepass")).hexdigest()[:length]


def now() -> datetime:
    return datetime.now(UTC)
