"""YAML without its traps: NO is a word, 1.10 keeps its zero, and no key is silently dropped."""

import re
from typing import NoReturn, cast

import yaml

from curator.model.errors import InputError

from .limits import MAX_DATA_DEPTH, MAX_DATA_VALUES

_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,17})(\.[0-9]{1,17})?")
_TOO_DEEP = f"it is nested more than {MAX_DATA_DEPTH} levels deep. Flatten it."


def load_yaml(text: str, name: str, error: type[InputError]) -> object:
    # Text pasted from a web page or typed with a Chinese keyboard is indented with spaces that YAML takes for letters.
    text = re.sub(r"(?m)^[ \xa0\u3000]+", lambda indent: " " * (len(indent[0]) + indent[0].count("\u3000")), text)
    text = text.replace(":\xa0", ": ")
    # Tabs are ambiguous only beside spaces.
    if not re.search(r"(?m)^\t* +\S", text):
        text = re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), text)
    try:
        _check_depth(text)
        roots = [root for root in yaml.compose_all(text, yaml.BaseLoader) if root.value != ""]
        if len(roots) > 1:
            _refuse(roots[1], "a second document begins here. Remove the '---' above it.")
        return _Builder().build(roots[0], 0) if roots else None
    except yaml.MarkedYAMLError as cause:
        mark = cause.context_mark if "simple key" in (cause.context or "") else cause.problem_mark
        line, column = (mark.line, mark.column) if mark else (0, 0)
        problem = cause.note or f"{cause.problem}. {_likely_fix(cause, text.splitlines()[max(0, line - 1) : line + 1])}"
        raise error(f"{name}, line {line + 1}, column {column + 1}: {problem}") from None
    except yaml.reader.ReaderError as cause:
        line = text.count("\n", 0, cause.position) + 1
        raise error(f"{name}, line {line} holds an invisible control character. Type the line again.") from None


def _check_depth(text: str) -> None:
    """Stops early, because the scanner's time grows with the square of the depth."""
    depth = 0
    for event in yaml.parse(text, yaml.BaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DATA_DEPTH:
            raise yaml.MarkedYAMLError(problem_mark=cast(yaml.Mark, event.start_mark), note=_TOO_DEEP)


class _Builder:
    def __init__(self) -> None:
        self.values = 0

    def build(self, node: yaml.Node, depth: int) -> object:
        self.values += 1
        if self.values > MAX_DATA_VALUES:
            _refuse(node, f"its aliases stand for more than {MAX_DATA_VALUES:,} values. Use fewer aliases.")
        if depth > MAX_DATA_DEPTH:
            _refuse(node, _TOO_DEEP)
        if isinstance(node, yaml.ScalarNode):
            return node.value if node.style else _plain(node.value)
        if isinstance(node, yaml.SequenceNode):
            return [self.build(item, depth + 1) for item in node.value]
        assert isinstance(node, yaml.MappingNode)
        own: dict[str, object] = {}
        merged: dict[str, object] = {}
        for key, child in node.value:
            if not isinstance(key, yaml.ScalarNode):
                _refuse(key, "a key must be a plain name. Put quotes around a text that begins with a bracket.")
            if key.value in own:
                _refuse(key, f"the key {key.value!r} stands twice. Remove or rename one.")
            # Inside braces, {type:date} would be a key with no value.
            if child.value == "" and node.flow_style and not key.style and re.search("[:：]", key.value):
                _refuse(key, f"{key.value!r} has no value. Write an ASCII colon and a space after the key.")
            value = self.build(child, depth + 1)
            if key.value != "<<":
                own[key.value] = value
                continue
            for base in value if isinstance(value, list) else [value]:
                if not isinstance(base, dict):
                    _refuse(key, "'<<' must be followed by the alias of a mapping.")
                merged = base | merged
        return merged | own


def _plain(word: str) -> object:
    """A number only where writing it out again gives the same word."""
    if number := _NUMBER.fullmatch(word):
        value = float(word) if number[1] else int(word)
        return value if str(value) == word else word
    return _WORDS.get(word.lower(), word)


def _refuse(node: yaml.Node, problem: str) -> NoReturn:
    raise yaml.MarkedYAMLError(problem_mark=node.start_mark, note=problem)


def _likely_fix(cause: yaml.MarkedYAMLError, lines: list[str]) -> str:
    near, problem = "\n".join(lines), cause.problem or ""
    if "\t" in near:
        return "Replace the tabs with spaces."
    if re.search(r"(?m)^[^:\n]*：", near):
        return "Replace the full-width ： with an ASCII colon and a space."
    if "simple key" in (cause.context or "") or re.search(r"(?m)^\s*\w+:\S", near):
        return "Write a colon and a space after each key."
    if cause.context_mark and re.search("flow|quoted", cause.context or ""):
        return (
            f"Close the bracket or quote opened on line {cause.context_mark.line + 1}, "
            "and put single quotes around a text that holds brackets or backslashes."
        )
    if "alias" in problem or "cannot start" in problem:
        return "Put quotes around a text that begins with a symbol."
    return "Indent the line like its neighbours, and put quotes around a text that holds ': ' or begins with a bracket."
