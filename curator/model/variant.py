"""A named way to extract, which the prompt lab compares and a space can adopt."""

from typing import Any, Literal

from .options import Options
from .value import Value

ExtractorKind = Literal["rules", "llm", "local"]


class WorkedExample(Value):
    text: str
    reply: dict[str, Any]
    """The reply that the model should give for the text."""


class Variant(Value):
    name: str = "default"
    extractor: ExtractorKind | None = None
    model: str | None = None
    """Where these two are None, the settings decide."""
    instructions: str = ""
    glossary: dict[str, str] = {}
    examples: tuple[WorkedExample, ...] = ()
    trained: str | None = None
    """The name of the saved training that `rules` uses."""
    options: Options = Options()

    @property
    def shapes_prompt(self) -> bool:
        return bool(self.instructions.strip() or self.glossary or self.examples)
