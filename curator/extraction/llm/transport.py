"""One HTTP call through the openai package, which is imported only when the first call is made."""

import json
import time
from collections.abc import Mapping
from typing import Any

import httpx2
import openai

from curator.model.errors import ChunkError, ModelAccessError

from .endpoint import is_local, owns_environment
from .failures import Failure, redact
from .reply import Reply

_CONNECT_TIMEOUT = 10
_MAX_RESPONSE_BYTES = 32 << 20
_NO_KEY = "none"


class Transport:
    def __init__(self, endpoint: str, key: str | None, timeout: float) -> None:
        self.key = key
        self._timeout = timeout
        self._owns_environment = owns_environment(endpoint)
        try:
            http = openai.DefaultHttpxClient(
                # A redirect, or a proxy on the way to this computer, would take the text to a host that nobody named.
                follow_redirects=False,
                trust_env=not is_local(endpoint),
                event_hooks={"request": [self._sign]},
            )
            self._client = openai.OpenAI(base_url=endpoint, api_key=_NO_KEY, max_retries=0, http_client=http)
        except (ImportError, OSError, ValueError, httpx2.InvalidURL) as error:
            advice = "Check the address, and the proxy and certificate settings of the environment."
            raise ModelAccessError(
                f"No connection to {endpoint} can be made ({type(error).__name__}). {advice}"
            ) from None

    def __del__(self) -> None:
        if hasattr(self, "_client"):
            self._client.close()

    def post(self, body: Mapping[str, Any]) -> Reply | Failure:
        try:
            return _read(self._fetch(body), self.key)
        except openai.APIStatusError as error:
            return Failure.of(error.status_code, error.response.text, error.response.headers, self.key)
        except (openai.APIConnectionError, httpx2.RequestError) as error:
            cause = error.__cause__ if isinstance(error, openai.APIConnectionError) else error
            timed_out = isinstance(cause, httpx2.ReadTimeout | httpx2.WriteTimeout)
            return Failure(0, redact(str(cause) or type(cause).__name__, self.key), timed_out=timed_out)

    def _fetch(self, body: Mapping[str, Any]) -> bytes:
        # The library's time-out starts anew with each byte, and a busy DeepSeek sends blank lines for half an hour.
        deadline = time.monotonic() + self._timeout
        timeout = httpx2.Timeout(self._timeout, connect=min(self._timeout, _CONNECT_TIMEOUT))
        response = self._client.post(
            "/chat/completions", body=body, cast_to=httpx2.Response, options={"timeout": timeout}, stream=True
        )
        content = bytearray()
        try:
            for piece in response.iter_bytes():
                content += piece
                if time.monotonic() > deadline:
                    raise httpx2.ReadTimeout("")
                if len(content) > _MAX_RESPONSE_BYTES:
                    raise ChunkError("REPLY_TOO_LARGE", "The server's response passed 32 MB. Set max_tokens.")
        finally:
            response.close()
        return bytes(content)

    def _sign(self, request: httpx2.Request) -> None:
        if not self._owns_environment:
            # The openai package adds an organisation, a project and any headers from the environment, for every host.
            for name in set(request.headers) - {"host", "content-length"}:
                del request.headers[name]
            request.headers.update({"Content-Type": "application/json", "User-Agent": "curator"})
        if self.key:
            request.headers["Authorization"] = f"Bearer {self.key}"
        elif request.headers.get("Authorization") == f"Bearer {_NO_KEY}":
            del request.headers["Authorization"]


def _read(body: bytes, key: str | None) -> Reply | Failure:
    try:
        reply = Reply.of(json.loads(body))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError):
        # Gateways report an upstream failure with status 200. Anything but JSON is some other kind of server.
        status = 502 if body.lstrip()[:1] in (b"{", b"") else 200
        return Failure.of(status, body.decode(errors="replace"), {}, key)
    # Replies are stored. A short key, such as "ollama", is no secret and may well be a word of the text.
    return reply._replace(text=reply.text.replace(key, "[key]")) if key and len(key) >= 16 else reply
