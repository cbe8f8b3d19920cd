"""How good each extractor measured, in words for a page or a command."""

from curator.model.variant import ExtractorKind

_WORDS: dict[ExtractorKind, str] = {
    "rules": (
        "The rules extractor matches the schema's phrases on this computer, and misses many facts. "
        "For more, train it on your reviews, or connect a language model in Settings."
    ),
    "local": (
        "The local extractor runs two small English models on this computer. "
        "For more, and for other languages, connect a language model in Settings."
    ),
    "llm": "How well a language model extracts depends on the model. Measure yours on your texts in the prompt lab.",
}


def describe(kind: ExtractorKind) -> str:
    return _WORDS[kind]
