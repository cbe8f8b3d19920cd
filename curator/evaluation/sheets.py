"""A variant as a person types it into a form. It need not be valid until it is used."""

import json
import re
from dataclasses import dataclass
from typing import Any, Self

from curator.documents.data import load_data
from curator.model.errors import InputError
from curator.model.variant import Variant, WorkedExample

from .variants import load_variant


@dataclass
class Sheet:
    fields: dict[str, Any]
    """The variant's own, but for `glossary`, which is lines of text, and each example's `reply`, which is JSON."""

    @classmethod
    def of(cls, variant: Variant) -> Self:
        glossary = "\n".join(f"{term} = {meaning}" for term, meaning in variant.glossary.items())
        sheet = cls(variant.model_dump() | {"glossary": glossary, "examples": []})
        for example in variant.examples:
            sheet.add_example(example)
        return sheet

    def add_example(self, example: WorkedExample | None = None) -> None:
        example = example or WorkedExample(text="", reply={"entities": [], "relations": []})
        self.fields["examples"].append({"text": example.text, "reply": json.dumps(example.reply, ensure_ascii=False)})

    def variant(self) -> Variant:
        examples = [_example(number, **typed) for number, typed in enumerate(self.fields["examples"], 1)]
        model = (self.fields["model"] or "").strip() or None
        glossary = _glossary(self.fields["glossary"])
        return load_variant(self.fields | {"glossary": glossary, "examples": examples, "model": model})


def _glossary(text: str) -> dict[str, str]:
    glossary = {}
    for number, line in enumerate(text.splitlines(), 1):
        parts = [
            part.strip() for part in re.split("[=＝]" if re.search("[=＝]", line) else "[:：\t]", line, maxsplit=1)
        ]
        if len(parts) == 2 and all(parts):
            glossary[parts[0]] = parts[1]
        elif line.strip():
            raise InputError(f"Line {number} of the glossary needs a term and its meaning, like: SPA = share purchase.")
    return glossary


def _example(number: int, text: str, reply: str) -> dict[str, object]:
    if not text.strip():
        raise InputError(f"Worked example {number} has no text. Type one, or remove the example.")
    return {"text": text, "reply": load_data(reply.encode(), f"The reply of worked example {number}", InputError)}
