"""YAML, JSON and JSON Lines as people write them: schemas, patches and gold files."""

import json
import os
import re
import stat
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NoReturn

from curator.model.errors import InputError, SchemaError
from curator.model.schema import Schema

from .decoding import decode
from .limits import MAX_DATA, MAX_DATA_DEPTH, MAX_FILE, MB


def read_input(path: str | Path, error: type[InputError]) -> bytes:
    """The bytes of a file that the user named."""
    try:
        status = os.stat(path)  # noqa: PTH116 - a Path would turn "" into the current folder
        if stat.S_ISDIR(status.st_mode):
            raise error(f"{path} is a folder. Name a file in it.")
        check_size(status.st_size, MAX_FILE, str(path), error)
        return Path(path).read_bytes()
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise error(f"{path} does not exist. Check the name and the folder.") from None
    except PermissionError:
        raise error(
            f"{path} cannot be opened. Close it if it is open in Word, Excel or another program, "
            "and check that you have permission to read it."
        ) from None
    except OSError as cause:
        raise error(f"{path} cannot be read: {cause.strerror}. Check the name and the drive.") from None


def write_new(path: Path, text: str) -> None:
    """Never writes over a file, which may hold edits that took hours."""
    try:
        with path.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
    except OSError as cause:
        raise InputError(f"{path} cannot be written: {cause.strerror}. Name a new file, in a real folder.") from None


def check_size(size: int, limit: int, name: str, error: type[InputError]) -> None:
    if size > limit:
        raise error(f"{name} is larger than the limit of {limit // MB} MB. Split it into smaller files.")


def load_schema(source: Schema | Mapping[str, Any] | str | Path) -> Schema:
    """A schema from itself, from a mapping, or from the path of a YAML or JSON file."""
    if isinstance(source, Schema):
        return source
    if not isinstance(source, str | Path):
        return Schema.parse(source)
    if "\n" in str(source):
        return Schema.parse(load_data(str(source).encode(), "The schema", SchemaError))
    name = Path(source).name
    return Schema.parse(load_data(read_input(source, SchemaError), name, SchemaError), name)


def load_data(data: bytes, name: str, error: type[InputError]) -> object:
    """The one value in a YAML or JSON file."""
    from .yaml_values import load_yaml

    check_size(len(data), MAX_DATA, name, error)
    text = unfenced(decode(data, name, error))
    if not text.strip():
        raise error(f"{name} is empty. Check that it was saved.")
    is_json = name.lower().endswith(".json")
    if is_json or text.lstrip().startswith(("{", "[")):
        try:
            return _json(text, name, error)
        except error as cause:
            # The YAML reader reads JSON too, and it knows the line of a repeated key.
            if isinstance(cause.__context__, _RepeatedKeyError):
                load_yaml(text.replace("\t", " "), name, error)
            if is_json:
                raise
    return load_yaml(text, name, error)


def load_lines(
    data: bytes, name: str, error: type[InputError], encoding: str | None = None
) -> list[tuple[int, object]]:
    """Each value of a JSON Lines file, with the number of its line."""
    check_size(len(data), MAX_FILE, name, error)
    # Not splitlines(): U+2028 may stand inside a JSON string. A mark opens each of several files joined into one.
    lines = (line.removeprefix("\ufeff") for line in unfenced(decode(data, name, error, encoding)).split("\n"))
    rows = [(number, _json(line, name, error, number)) for number, line in enumerate(lines, 1) if line.strip()]
    if not rows:
        raise error(f"{name} is empty. It needs one JSON object a line.")
    return rows


def unfenced(text: str) -> str:
    """The text without the code fence that comes with a copy from a chat or a manual. Lines keep their numbers."""
    fenced = re.fullmatch(r"(\s*)```\w*(\n.*\n)```\s*", text, re.S)
    return fenced[1] + fenced[2] if fenced else text


class _RepeatedKeyError(ValueError):
    pass


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise _RepeatedKeyError(f"the key {key!r} stands twice. Remove or rename one")
    return fields


def _constant(word: str) -> NoReturn:
    raise ValueError(f"{word} is not a JSON value. Write null")


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_constant=_constant, strict=False)


def _json(text: str, name: str, error: type[InputError], line: int | None = None) -> object:
    place = f"{name}, line {line}" if line else name
    try:
        value = _DECODER.decode(text)
    except json.JSONDecodeError as cause:
        place = f"{name}, line {line or cause.lineno}, column {cause.colno}"
        raise error(f"{place} is not valid JSON. {_likely_fix(cause, bool(line))}") from None
    except ValueError as cause:
        raise error(f"{place}: {cause}.") from None
    except RecursionError:
        pass
    else:
        if text.count("[") + text.count("{") <= MAX_DATA_DEPTH or not _deeper_than(value, MAX_DATA_DEPTH):
            return value
    raise error(f"{place} is nested more than {MAX_DATA_DEPTH} levels deep. Flatten it.")


def _deeper_than(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_deeper_than(item, levels - 1) for item in items)


def _likely_fix(cause: json.JSONDecodeError, one_line: bool) -> str:
    before, after = cause.doc[: cause.pos].rstrip(), cause.doc[cause.pos :].strip()
    if cause.msg == "Extra data" or (one_line and not after):
        return "Put one whole object on each line, with no comma after it." if one_line else "Keep only one value."
    if not after or cause.msg.startswith("Unterminated"):
        return "A closing quote or bracket is missing; the file may be cut off."
    if "trailing comma" in cause.msg or (before.endswith(",") and after[0] in "]}"):
        return "Remove the comma before the closing bracket."
    if after[0] in "'“”‘’":
        return 'Use straight double quotes (").'
    if after[0] in "，：｛｝【】":
        return f"Replace the full-width {after[0]} with its ASCII form."
    if after[0] in "/#":
        return "Remove the comment."
    if "escape" in cause.msg:
        return "Write each backslash twice."
    if "delimiter" in cause.msg:
        return 'A comma or colon is missing here, or a quote inside a text needs a backslash (\\").'
    return "Put names and texts in double quotes, and write true, false and null in lower case."
