"""YAML, JSON and JSON Lines as people write them: schemas, patches and gold files."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from curator.model.errors import InputError, SchemaError
from curator.model.schema import Schema

from .text import decode


def read_input(path: str | Path, error: type[InputError]) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as cause:
        raise error(f"{path} cannot be read: {cause.strerror}.") from None


def load_data(data: bytes, name: str, error: type[InputError]) -> object:
    import yaml

    try:
        return yaml.safe_load(decode(data, name, error))
    except yaml.YAMLError as cause:
        raise error(f"{name} is not valid: {cause}") from None


def load_lines(data: bytes, name: str, error: type[InputError]) -> list[tuple[int, object]]:
    rows = []
    for number, line in enumerate(decode(data, name, error).split("\n"), 1):
        try:
            if line.strip():
                rows.append((number, json.loads(line)))
        except ValueError as cause:
            raise error(f"{name}, line {number}: {cause}") from None
    return rows


def load_schema(source: Schema | Mapping[str, Any] | str | Path) -> Schema:
    if isinstance(source, Schema):
        return source
    if isinstance(source, Mapping):
        return Schema.parse(source)
    name = Path(source).name
    return Schema.parse(load_data(read_input(source, SchemaError), name, SchemaError), name)
