"""Gold files: JSON Lines, one labelled example a line."""

from collections.abc import Iterable
from pathlib import Path

from pydantic import ValidationError

from curator.documents.data import load_lines, read_input
from curator.model.errors import InputError, explain
from curator.model.gold import Example

_FORM = (
    '{"text": "Ada works for Acme.", "entities": [{"type": "Person", "name": "Ada"}, {"type": "Company", "name": '
    '"Acme"}], "relations": [{"source": "Ada", "type": "WORKS_FOR", "target": "Acme"}]}'
)


def load_gold(source: str | Path) -> list[Example]:
    path = Path(source)
    return parse_gold(read_input(path, InputError), path.name)


def parse_gold(data: bytes, name: str) -> list[Example]:
    """The examples in a file's bytes; `name` names the file in errors. An example with no id is called by its line."""
    examples = []
    lines: dict[str, int] = {}
    for line, row in load_lines(data, name, InputError):
        place = f"{name}, line {line}"
        example = _example(row, place)
        if not example.id.strip():
            example = example.replace(id=f"line-{line}")
        if example.id in lines:
            raise InputError(f"{place}: the id {example.id!r} is also on line {lines[example.id]}. Change one of them.")
        lines[example.id] = line
        examples.append(example)
    if not examples:
        raise InputError(f"{name} holds no examples. Write one a line, like {_FORM}")
    return examples


def dump_gold(examples: Iterable[Example]) -> str:
    return "".join(f"{example.model_dump_json()}\n" for example in examples)


def _example(row: object, place: str) -> Example:
    if not isinstance(row, dict):
        raise InputError(f"{place} is not a JSON object. Write one example a line, like {_FORM}")
    try:
        return Example.model_validate(row)
    except ValidationError as error:
        raise InputError(f"{place}: {explain(error)} (an example looks like {_FORM})") from None
