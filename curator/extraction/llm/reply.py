"""A model's reply, and whether the model itself ended it."""

from typing import Any, NamedTuple

from curator.model.errors import ChunkError

from .parser import storable

_CUT_OFF = "REPLY_CUT_OFF", "The model's reply was cut off at its limit. Use smaller chunks, or raise max_tokens."
_DECLINED = "MODEL_REFUSED", "The model or its content filter declined this text. Use another model for it."
_BROKEN_OFF = "CALL_FAILED", "The server broke off its reply. Try again."
_UNFINISHED = {
    **dict.fromkeys(("length", "max_tokens", "model_length"), _CUT_OFF),
    **dict.fromkeys(("refusal", "content_filter", "sensitive"), _DECLINED),
    **dict.fromkeys(("error", "abort", "insufficient_system_resource"), _BROKEN_OFF),
}
_OLLAMA_LIMITS = (2048, 4096, 8192, 16384, 32768)


class Reply(NamedTuple):
    text: str
    finish_reason: str = ""
    prompt_tokens: int = 0
    completion_tokens: int = 0
    from_ollama: bool = False

    @classmethod
    def of(cls, completion: Any) -> "Reply":
        """From a decoded chat completion. Any other shape raises one of Python's own errors."""
        choice, usage = completion["choices"][0], completion.get("usage") or {}
        refusal = choice["message"].get("refusal")
        content = refusal or choice["message"].get("content") or ""
        if isinstance(content, list):
            content = "".join(part["text"] for part in content if part["type"] == "text")
        return cls(
            str(content),
            "refusal" if refusal else str(choice.get("finish_reason")).lower(),
            int(usage.get("prompt_tokens") or 0),
            int(usage.get("completion_tokens") or 0),
            completion.get("system_fingerprint") == "fp_ollama",
        )

    def whole(self) -> str:
        """The text, if it answers the whole prompt to the end. Any other may be valid JSON and still lack facts."""
        # Ollama drops the start of a prompt that does not fit. The only sign is a count that stands at its limit.
        if self.from_ollama and any(abs(self.prompt_tokens - limit) <= 2 for limit in _OLLAMA_LIMITS):
            message = f"Ollama seems to have cut the prompt to {self.prompt_tokens:,} tokens."
            raise ChunkError("PROMPT_TOO_LONG", f"{message} Raise OLLAMA_CONTEXT_LENGTH.", storable(self.text))
        if self.finish_reason in _UNFINISHED:
            raise ChunkError(*_UNFINISHED[self.finish_reason], storable(self.text))
        return self.text
