"""Plain text, Markdown and reStructuredText. They stay as written, so that offsets agree with the user's file."""

import re
from collections.abc import Iterator

from curator.model.document import Section

from .reading import MAX_LABEL, Reading, Source, one_line

_FRONT_MATTER = re.compile(r"---[ \t]*\n(?=[\w-]+:)(.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.S)
_TITLE = re.compile(r"^title:(.*)", re.M | re.I)
_MARKDOWN = re.compile(
    r"^ {0,3}(?:(?P<fence>`{3,}|~{3,})(?!.*`)|#{1,6}[ \t](?P<hashed>.*)"
    r"|(?<![^\n]\n)(?P<ruled>[^\s|>*-].*)\n(?:={2,}|-{2,})[ \t]*$)",
    re.M,
)
_RST = re.compile(r"^ *+(?=.*\w)(?P<ruled>.+)\n(?P<rule>([-=~^\"'#*+`])\3{2,})[ \t]*$", re.M)


def read(source: Source) -> Reading:
    reading, text = Reading(source), source.text()
    reading.add(text)
    if source.suffix in (".txt", ".text"):
        return reading
    front = _FRONT_MATTER.match(text)
    body = front.end() if front else 0
    headings = _RST.finditer(text) if source.suffix == ".rst" else _markdown_headings(text, body)
    for heading in headings:
        label = one_line(heading["ruled"] or heading["hashed"].rstrip().removesuffix(" #").split(" ##")[0])
        if label:
            reading.sections.append(Section(start=heading.start(), label=label[:MAX_LABEL]))
    if front and (stated := _TITLE.search(front[1])):
        reading.title = stated[1].strip().strip("\"'>|")
    elif reading.sections and not re.search(r"\w", text[body : reading.sections[0].start]):
        reading.title = reading.sections[0].label
    return reading


def _markdown_headings(text: str, start: int) -> Iterator[re.Match[str]]:
    fence = ""
    for match in _MARKDOWN.finditer(text, start):
        if not match["fence"]:
            if not fence:
                yield match
        elif not fence:
            fence = match["fence"]
        elif match["fence"].startswith(fence):
            fence = ""
