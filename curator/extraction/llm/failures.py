"""What a server's error means: try again, change the request, give up on the chunk, or stop the batch."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple

from curator.model.errors import ChunkError, ExtractionError, ModelAccessError
from curator.model.value import now

from .parser import storable

_NO_CREDIT = re.compile(r"insufficient.(quota|balance)|arrearage", re.I)
_NO_MODEL = re.compile(
    r"model.not.(found|exist)|(unknown|invalid|no such) model|no models loaded|supported (API )?model names"
    r"|model \S+ (is |was )?(not found|does not exist)",
    re.I,
)
_BAD_KEY = re.compile(r"(invalid|incorrect).api.key|api key not valid|valid api key", re.I)
_TOO_LONG = re.compile(r"context.(length|size|window)|maximum context|(prompt|input) is too long|input length", re.I)
# A server may echo a key in part, as in sk-ab***yz.
_KEY_LIKE = re.compile(r"\bsk-[\w*.-]+|[\w-]{0,20}\*{3,}[\w-]*")


class Failure(NamedTuple):
    """A call that brought no reply. `status` is 0 if there was no HTTP response."""

    status: int
    said: str
    wait: float | None = None
    timed_out: bool = False

    @classmethod
    def of(cls, status: int, body: str, headers: Mapping[str, str], key: str | None) -> "Failure":
        return cls(status, redact(_complaint(body), key), _retry_after(headers.get("retry-after", "")))

    @property
    def passing(self) -> bool:
        """Whether the same request may succeed later."""
        return (self.status in (0, 408, 409, 429) or self.status >= 500) and not _NO_CREDIT.search(self.said)

    @property
    def tries(self) -> int:
        """How often a call that fails in this way is made."""
        return 6 if self.status == 429 else 2 if self.timed_out else 4 if self.status else 3

    @property
    def about_request(self) -> bool:
        """Whether a request with other parameters may succeed."""
        known = any(pattern.search(self.said) for pattern in (_NO_CREDIT, _NO_MODEL, _BAD_KEY, _TOO_LONG))
        return self.status in (400, 422, 500, 501) and not known

    def error(self, endpoint: str, model: str, has_key: bool) -> ExtractionError:
        said = f" It said: {self.said}" if self.said else ""
        if self.timed_out:
            return ChunkError("TIMEOUT", f"{endpoint} took too long. Raise the timeout, or lower the concurrency.")
        if not self.status:
            return ModelAccessError(f"{endpoint} cannot be reached ({self.said}). Check the address and the server.")
        if self.status == 402 or _NO_CREDIT.search(self.said):
            return ModelAccessError(f"The account at {endpoint} has no credit left. Add some and try again.{said}")
        if self.status in (401, 403) or _BAD_KEY.search(self.said):
            if has_key:
                return ModelAccessError(f"{endpoint} refused the API key. Check it, and its right to {model!r}.{said}")
            return ModelAccessError(
                f"{endpoint} needs an API key. Enter it in Settings, or set OPENAI_API_KEY and OPENAI_BASE_URL.{said}"
            )
        if self.status in (404, 405) or _NO_MODEL.search(self.said):
            return ModelAccessError(
                f"{endpoint} has no model {model!r}. Check the name, and the address, which often ends in /v1.{said}"
            )
        if self.status < 400:
            return ModelAccessError(f"{endpoint} does not answer as a model server. Check the address.{said}")
        if self.status == 429:
            return ChunkError("RATE_LIMITED", f"{endpoint} is busy. Try later, or lower the concurrency.{said}")
        if self.status == 413 or _TOO_LONG.search(self.said):
            return ChunkError("PROMPT_TOO_LONG", f"The prompt is too long for {model!r}. Use smaller chunks.{said}")
        return ChunkError("CALL_FAILED", f"{endpoint} answered with HTTP {self.status}. Try again.{said}")


def redact(text: str, key: str | None) -> str:
    """One short line, without the key or anything that looks like one."""
    if key:
        # A local server's key may be a few letters, which also stand inside ordinary words.
        text = re.sub(re.escape(key) if len(key) >= 8 else rf"(?<!\w){re.escape(key)}(?!\w)", "[key]", text)
    return storable(" ".join(_KEY_LIKE.sub("[key]", text[:2000]).split())[:400])


def _complaint(body: str) -> str:
    """The message, parameter and code of an error in OpenAI's form; any other body as it is."""
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        data: Any = json.loads(body)
        error = data.get("error", data)
        if isinstance(error, str):
            return error
        details = ", ".join(error[name] for name in ("param", "code") if isinstance(error.get(name), str))
        return f"{error['message']} ({details})" if details else str(error["message"])
    return body


def _retry_after(header: str) -> float | None:
    with suppress(ValueError):
        return max(0.0, float(header))
    with suppress(ValueError, TypeError):
        return max(0.0, (parsedate_to_datetime(header) - now()).total_seconds())
    return None
