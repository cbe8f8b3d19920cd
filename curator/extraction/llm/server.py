"""Calls to an OpenAI-compatible server, from many threads: retries, refused parameters, and the stop on a bad key."""

import random
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from curator.model.errors import ModelAccessError
from curator.model.protocols import Message

from . import dialect
from .failures import Failure
from .keys import clean, find_key
from .reply import Reply

if TYPE_CHECKING:
    from .transport import Transport

FIRST_WAIT = 0.5
LONGEST_WAIT = 120.0


class Server:
    def __init__(
        self, endpoint: str, model: str, api_key: str | None, timeout: float, parameters: Mapping[str, Any]
    ) -> None:
        self.refused: frozenset[str] = frozenset()
        """The formats and parameters that are no longer sent."""
        self._endpoint = endpoint
        self._model = model
        self._key = clean(api_key or "")
        self._timeout = timeout
        self._parameters = parameters
        self._transport: Transport | None = None
        self._format_works = False
        self._lock = threading.Lock()
        self._callers = 0
        self._stop = threading.Event()
        self._stop_reason = ""

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Surrounds a caller's calls. A ModelAccessError stops all callers, until the last of them has left."""
        with self._lock:
            if not self._callers and self._stop.is_set():
                self._stop.clear()
                self._transport = None  # The key may have been corrected since.
            self._callers += 1
        try:
            yield
        finally:
            with self._lock:
                self._callers -= 1

    def complete(self, messages: list[Message], reply_schema: Mapping[str, Any] | None = None) -> Reply:
        transport = self._connect()
        guessed: frozenset[str] = frozenset()
        tries = 0
        while not self._stop.is_set():
            refused = self.refused | guessed
            sent = dialect.request(messages, self._parameters, reply_schema, refused)
            outcome = transport.post({"model": self._model, **sent})
            if isinstance(outcome, Reply):
                if "response_format" in sent:
                    self._format_works = True
                elif not self._format_works:
                    self._remember(guessed)
                return outcome
            if outcome.about_request and (name := dialect.blamed(sent, outcome.said, self._parameters, refused)):
                self._remember(frozenset({name}))
            elif outcome.passing and (wait := _wait(outcome, tries := tries + 1)) is not None:
                self._stop.wait(wait)
            elif outcome.about_request and "response_format" in sent and not (guessed or self._format_works):
                # Some servers refuse structured output without naming it. That is believed if leaving it out helps.
                guessed = dialect.FORMATS
            else:
                error = outcome.error(self._endpoint, self._model, bool(transport.key))
                if not isinstance(error, ModelAccessError):
                    raise error
                self._stop_reason = str(error)
                self._stop.set()
        raise ModelAccessError(self._stop_reason)

    def _remember(self, refused: frozenset[str]) -> None:
        with self._lock:
            self.refused |= refused

    def _connect(self) -> "Transport":
        with self._lock:
            if self._transport is None:
                from .transport import Transport

                self._transport = Transport(self._endpoint, self._key or find_key(self._endpoint), self._timeout)
            return self._transport


def _wait(failure: Failure, tries: int) -> float | None:
    """Seconds until the next try, or None to give up."""
    if tries >= failure.tries or (failure.wait or 0) > LONGEST_WAIT:
        return None
    # Threads that were refused together should not come back together.
    return max(failure.wait or 0, FIRST_WAIT * 2.0 ** (tries - 1)) * random.uniform(1, 1.25)
