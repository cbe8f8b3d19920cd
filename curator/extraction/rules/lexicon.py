"""General word lists, kept as text under words/: a `# heading`, then words, with _ for a space within a word."""

import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

HAN = "㐀-鿿"
# While phrases are matched, each name in a sentence stands as one character of Unicode's private area.
FIRST_MARK = 0xE000
NAME = "[\ue000-\uf8ff]"

_has_han = re.compile(f"[{HAN}]").search


def is_chinese(text: str) -> bool:
    return _has_han(text) is not None


@cache
def _lists() -> dict[str, frozenset[str]]:
    lists = {}
    for file in files(__package__).joinpath("words").iterdir():
        for section in file.read_text(encoding="utf-8").split("# ")[1:]:
            heading, *entries = section.split()
            lists[heading] = frozenset(entry.replace("_", " ") for entry in entries)
    return lists


@cache
def words(*headings: str) -> frozenset[str]:
    return frozenset().union(*(_lists()[heading] for heading in headings))


def either(choices: Iterable[str]) -> str:
    """A pattern for any of the choices, which prefers the longest."""
    return f"(?:{'|'.join(map(re.escape, sorted(choices, key=lambda choice: (-len(choice), choice)))) or '(?!)'})"


@cache
def any_of(*headings: str) -> str:
    return either(words(*headings))


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Compiles on first use, with <heading> standing for any word of that list and @ for any name."""
    source = re.sub(r"(?<!\?P)<([a-z_,]+)>", lambda found: any_of(*found[1].split(",")), source.replace("@", NAME))
    return re.compile(source, re.IGNORECASE)
