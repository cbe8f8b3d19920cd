"""Calls to an OpenAI-compatible server, from many threads: retries, refused parameters, and the stop on a bad key."""

import json
import random
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

from curator.model.errors import ChunkError, ModelAccessError
from curator.model.protocols import Message

from . import dialect
from .endpoint import is_local, owns_environment
from .failures import Failure, redact
from .keys import clean, find_key

if TYPE_CHECKING:
    import openai

TRIES = 6
TRIES_WITHOUT_RESPONSE = 3
FIRST_WAIT = 0.5
LONGEST_WAIT = 120.0

_PLAIN_HEADERS = {"host", "content-length"}


class Reply(NamedTuple):
    text: str
    finish_reason: str | None = None
    prompt_tokens: int = 0
    completion_tokens: int = 0


class Server:
    def __init__(
        self, endpoint: str, model: str, api_key: str | None, timeout: float, parameters: Mapping[str, Any]
    ) -> None:
        self.endpoint = endpoint
        self.model = model
        self.parameters = parameters
        self.refused: frozenset[str] = frozenset()
        """The formats and parameters that are no longer sent."""
        self._given_key = clean(api_key or "")
        self._key: str | None = None
        self._timeout = timeout
        self._client: openai.OpenAI | None = None
        self._format_works = False
        self._lock = threading.Lock()
        self._callers = 0
        self._stop = threading.Event()
        self._stop_reason = ""

    @contextmanager
    def session(self) -> Iterator[None]:
        """Surrounds a caller's calls. A ModelAccessError stops all callers, until the last of them has left."""
        with self._lock:
            if not self._callers and self._stop.is_set():
                self._stop.clear()
                self._client = None  # The key may have been corrected since.
            self._callers += 1
        try:
            yield
        finally:
            with self._lock:
                self._callers -= 1

    def complete(self, messages: list[Message], reply_schema: Mapping[str, Any] | None = None) -> Reply:
        guessed: frozenset[str] = frozenset()
        tries = 0
        while True:
            fields = dialect.fields(self.parameters, reply_schema, self.refused | guessed)
            outcome = self._post({**fields, "model": self.model, "messages": messages})
            if isinstance(outcome, Reply):
                self._format_works |= "response_format" in fields
                self._remember(guessed)
                return outcome
            if outcome.about_request and (name := dialect.blamed(fields, outcome.said, self.parameters)):
                self._remember(frozenset({name}))
            elif outcome.passing and (wait := _wait(outcome, tries := tries + 1)) is not None:
                self._stop.wait(wait)
            elif outcome.about_request and "response_format" in fields and not (guessed or self._format_works):
                # Some servers refuse structured output without naming it. That is believed only if leaving it out helps.
                guessed = dialect.FORMATS
            else:
                error = outcome.error(self.endpoint, self.model, bool(self._key))
                if isinstance(error, ModelAccessError):
                    self._stop_reason = str(error)
                    self._stop.set()
                raise error

    def _remember(self, refused: frozenset[str]) -> None:
        with self._lock:
            self.refused |= refused

    def _post(self, body: dict[str, Any]) -> Reply | Failure:
        import openai

        client = self._connect()
        if self._stop.is_set():
            raise ModelAccessError(self._stop_reason)
        try:
            # The typed `chat.completions.create` would trust the response's shape, at several times the CPU.
            return _read(client.post("/chat/completions", body=body, cast_to=bytes), self._key)
        except openai.APIStatusError as error:
            return Failure.of(error.status_code, error.response.text, error.response.headers, self._key)
        except openai.APIConnectionError as error:
            cause = type(error.__cause__).__name__
            timed_out = isinstance(error, openai.APITimeoutError) and cause != "ConnectTimeout"
            return Failure(0, redact(str(error.__cause__) or cause, self._key), timed_out=timed_out)

    def _connect(self) -> "openai.OpenAI":
        import openai

        with self._lock:
            if self._client is None:
                self._key = self._given_key or find_key(self.endpoint)
                transport = openai.DefaultHttpxClient(
                    # A redirect or a proxy would take the text somewhere that `destination` does not name.
                    follow_redirects=False,
                    trust_env=not is_local(self.endpoint),
                    event_hooks={"request": [self._sign if owns_environment(self.endpoint) else self._sign_alone]},
                )
                self._client = openai.OpenAI(
                    base_url=self.endpoint,
                    api_key="unused",
                    max_retries=0,
                    timeout=openai.Timeout(self._timeout, connect=min(self._timeout, 10)),
                    http_client=transport,
                )
            return self._client

    def _sign(self, request: Any) -> None:
        if self._key:
            request.headers["Authorization"] = f"Bearer {self._key}"
        elif request.headers.get("Authorization") == "Bearer unused":
            del request.headers["Authorization"]

    def _sign_alone(self, request: Any) -> None:
        """The openai package adds an organisation, a project and any headers from the environment, for every host."""
        for name in set(request.headers) - _PLAIN_HEADERS:
            del request.headers[name]
        request.headers.update({"Content-Type": "application/json", "User-Agent": "curator"})
        self._sign(request)


def _wait(failure: Failure, tries: int) -> float | None:
    """Seconds until the next try, or None to give up."""
    if tries >= (TRIES if failure.status else TRIES_WITHOUT_RESPONSE) or (failure.wait or 0) > LONGEST_WAIT:
        return None
    # Threads that were refused together should not come back together.
    return max(failure.wait or 0, FIRST_WAIT * 2.0 ** (tries - 1)) * random.uniform(1, 1.25)


def _read(body: bytes, key: str | None) -> Reply | Failure:
    try:
        data = json.loads(body)
        choice = data["choices"][0]
        content = choice["message"].get("content") or ""
        if isinstance(content, list):
            content = "".join(part["text"] for part in content if part["type"] == "text")
        usage = data.get("usage") or {}
        tokens = (int(usage.get(name) or 0) for name in ("prompt_tokens", "completion_tokens"))
        reply = Reply(str(content), str(choice.get("finish_reason")), *tokens)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError):
        # Gateways report an upstream failure with status 200. Anything but JSON is some other kind of server.
        status = 502 if body.lstrip()[:1] in (b"{", b"") else 200
        return Failure.of(status, body.decode(errors="replace"), {}, key)
    if refusal := choice["message"].get("refusal"):
        raise ChunkError("MODEL_REFUSED", f"The model declined to read this text: {redact(str(refusal), key)}")
    return reply
