"""The extractor that asks a language model: prompt, call, parse, and a split where the reply is cut off."""

import json
import time
from collections.abc import Mapping
from typing import Any

from curator.model.candidates import Candidates, Passage, Usage
from curator.model.errors import ChunkError, InputError
from curator.model.protocols import Message, Parser, PromptBuilder, fingerprint_of
from curator.model.value import digest

from . import endpoint
from .function import Chat, Function, identify
from .halves import join, split
from .loose_json import without_reasoning
from .parser import JsonParser, storable
from .presets import PRESETS
from .prompt import JsonPrompt
from .reply import Reply
from .server import Server

MAX_SPLITS = 2
"""How often a chunk is halved, so it is read in at most four parts."""

_HELPED_BY_SPLITTING = ("REPLY_CUT_OFF", "PROMPT_TOO_LONG")


class LlmExtractor:
    """Reads chunks with `model` on an OpenAI-compatible server, or with your own function `chat(messages) -> str`.

    `parameters` join every request; a value of None leaves one out. With `chat`, `model` only names the function's
    replies in the cache. Up to `concurrency` threads call the server or the function at once.
    """

    cached = True

    def __init__(
        self,
        chat: Chat | None = None,
        *,
        model: str | None = None,
        base_url: str | None = None,
        api_key: str | None = None,
        prompt: PromptBuilder | None = None,
        parser: Parser | None = None,
        concurrency: int = 16,
        timeout: float = 300.0,
        parameters: Mapping[str, Any] | None = None,
    ) -> None:
        model = (model or "").strip()
        if concurrency < 1 or timeout <= 0:
            raise InputError("The concurrency must be at least 1, and the timeout more than 0 seconds.")
        self.name = f"llm:{model}" if model else "llm"
        self.concurrency = concurrency
        self.prompt = prompt or JsonPrompt()
        self.parser = parser or JsonParser()
        self._model: Server | Function
        if chat is not None:
            if not callable(chat):
                raise InputError("The first argument is a chat function. To name a model, write model=...")
            if base_url or api_key or parameters:
                raise InputError("A chat function makes its own calls. Leave out base_url, api_key and parameters.")
            self._model = Function(chat)
            self._origin = digest("function", model or identify(chat))
            self.destination = "Your text goes to your own chat function, and wherever that sends it."
        elif model:
            url = endpoint.canonical(base_url) if base_url else endpoint.default()
            needed = next((preset.parameters for preset in PRESETS.values() if preset.base_url == url), {})
            parameters = {"temperature": 0, **needed, **(parameters or {})}
            self._model = Server(url, model, api_key, timeout, parameters)
            self._origin = digest(url, model, _as_json(parameters))
            self.destination = endpoint.destination(url)
        else:
            raise InputError("No model is named. Pass model=..., or a function chat(messages) that returns the reply.")

    @property
    def fingerprint(self) -> str:
        return digest(self._origin, fingerprint_of(self.prompt), fingerprint_of(self.parser))

    @property
    def refused(self) -> frozenset[str]:
        """The output formats and parameters that the server has refused so far."""
        return self._model.refused

    def messages(self, passage: Passage) -> list[Message]:
        """The exact prompt for a chunk."""
        return self.prompt.build(passage)

    def extract(self, passage: Passage) -> Candidates:
        started = time.perf_counter()
        replies: list[Reply] = []
        try:
            with self._model.in_use():
                found = self._read(passage, replies, MAX_SPLITS)
        except ChunkError as error:
            error.usage = _usage(replies, started)
            raise
        return found.replace(usage=_usage(replies, started))

    def ask(self, messages: list[Message]) -> str:
        """The model's whole answer to any messages, without its reasoning."""
        answer = without_reasoning(self.complete(messages).whole())
        if not answer.strip():
            raise ChunkError("EMPTY_REPLY", "The model's reply is empty. Try again, or use another model.")
        return storable(answer)

    def complete(self, messages: list[Message]) -> Reply:
        """The reply as it came, with its token counts, whole or not."""
        with self._model.in_use():
            return self._model.complete(messages)

    def _read(self, passage: Passage, replies: list[Reply], splits: int) -> Candidates:
        try:
            return self._read_whole(passage, replies)
        except ChunkError as error:
            if error.code not in _HELPED_BY_SPLITTING or not splits or not (halves := split(passage)):
                raise
        return join([self._read(half, replies, splits - 1) for half in halves])

    def _read_whole(self, passage: Passage, replies: list[Reply]) -> Candidates:
        describe = getattr(self.prompt, "reply_schema", None) if isinstance(self._model, Server) else None
        reply_schema = describe(passage.schema, passage.options) if describe else None
        replies.append(self._model.complete(self.messages(passage), reply_schema))
        text = replies[-1].whole()
        found = self.parser.parse(text, passage)
        return found if found.reply is not None else found.replace(reply=storable(text))


def _usage(replies: list[Reply], started: float) -> Usage:
    return Usage(
        calls=len(replies),
        prompt_tokens=sum(reply.prompt_tokens for reply in replies),
        completion_tokens=sum(reply.completion_tokens for reply in replies),
        seconds=time.perf_counter() - started,
    )


def _as_json(parameters: Mapping[str, Any]) -> str:
    if reserved := parameters.keys() & {"model", "messages", "stream"}:
        raise InputError(f"{min(reserved)!r} cannot be set among the model's parameters. Leave it out.")
    try:
        return json.dumps(parameters, sort_keys=True, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise InputError(f"The model's parameters must be JSON values: {error}.") from None
