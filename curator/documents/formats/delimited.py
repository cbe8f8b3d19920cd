"""CSV and TSV. Every value stays the text that it is, so 00007 and NA survive."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from curator.model.errors import DocumentError

from ..data import unfenced
from ..limits import MAX_TEXT
from .reading import Reading, Source, one_line
from .regions import sheet_lines, stacked
from .tables import find_header, names_columns, width

_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.I)


def read(source: Source) -> Reading:
    text = unfenced(source.text())
    if len(text) > MAX_TEXT:
        raise source.too_long()
    csv.field_size_limit(max(csv.field_size_limit(), MAX_TEXT))
    if hint := _EXCEL_HINT.match(text):
        separator, text = hint[1], "\n" + text[hint.end() :]
    else:
        separator = max("\t,;|" if source.suffix == ".tsv" else ",;\t|", key=lambda mark: _fit(text, mark))
    lines, rows = _parse(source, text, separator)
    for top, end in stacked(rows):
        _check_widths(source, lines[top:end], rows[top:end], separator)
    reading = Reading(source)
    reading.add_lines(sheet_lines(rows))
    return reading


def _check_widths(source: Source, lines: list[int], rows: list[list[str]], separator: str) -> None:
    header = find_header(rows)
    if header is None:
        return
    # A first line that is one value short of all the others may be their header just as well as a title.
    if header == 1 and 1 < len(rows[0]) == len(rows[1]) - 1 and names_columns(rows[0]):
        header = 0
    for line, row in zip(lines[header:], rows[header:], strict=True):
        if width(row) > len(rows[header]):
            raise DocumentError(
                f"{source.name}, line {line} has {width(row)} values, but the header names {len(rows[header])} "
                f"columns. Put double quotes around a value that holds {separator!r}, or name the other columns."
            )


def _records(text: str, separator: str, *, strict: bool) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)
    return ((reader.line_num, row) for row in reader)


def _fit(text: str, separator: str) -> tuple[bool, int, int]:
    """How well a separator explains the first rows: whether most have the same width, how many, and that width."""
    rows = [row for _, row in islice(_records(text[:200_000], separator, strict=False), 100) if any(row)]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    count, columns = max(((count, columns) for columns, count in widths.items()), default=(0, 0))
    return count > 1, count, columns


def _parse(source: Source, text: str, separator: str) -> tuple[list[int], list[list[str]]]:
    records: list[tuple[int, list[str]]] = []
    with suppress(csv.Error):
        records.extend(_records(text, separator, strict=True))
        return _tidy(records)
    if separator == "\t":
        # Many programs write TSV with no quoting, so that a quote is an ordinary character.
        return _tidy([(number, line.split("\t")) for number, line in enumerate(text.split("\n"), 1)])
    # Text after a closing quote ("Acme" Ltd) is harmless, but a quote that is never closed swallows the rows below.
    line = records[-1][0] if records else 0
    for record in _records("".join(io.StringIO(text).readlines()[line:]) + "\n", separator, strict=False):
        if any("\n" in cell for cell in record[1]):
            raise DocumentError(
                f"{source.name}, line {records[-1][0] + 1 if records else 1} opens a quote that may not be closed. "
                'Close it, and write a quote inside a value as "".'
            )
        records.append((line + record[0], record[1]))
    return _tidy(records)


def _tidy(records: list[tuple[int, list[str]]]) -> tuple[list[int], list[list[str]]]:
    return [line for line, _ in records], [[one_line(cell) for cell in row] for _, row in records]
