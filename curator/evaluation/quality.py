"""How good each extractor measured, in words for a page or a command. The figures are those of the docs."""

from curator.model.variant import ExtractorKind

_WORDS: dict[ExtractorKind, str] = {
    "rules": (
        "The rules extractor matches the schema's phrases. On 7 public test sets, 19% to 80% of its facts were right, "
        "and it found 6% to 46% of those labelled. For more, train it in the prompt lab or connect a language model in "
        "Settings."
    ),
    "local": (
        "The local extractor reads English with two small models. On 5 public test sets, 13% to 59% of its facts were "
        "right, and it found 12% to 68% of those labelled. For more, connect a language model in Settings."
    ),
    "llm": "How well a language model extracts depends on the model. Measure yours on your texts in the prompt lab.",
}


def describe(kind: ExtractorKind) -> str:
    return _WORDS[kind]
