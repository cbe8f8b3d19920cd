"""Tables as text. Each row is one line that names its columns, so it can be understood wherever a chunk is cut."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

Row = Sequence[str]

_FIGURE = re.compile(r"[-+($€£¥]*\d[\d\s.,:/%)-]*")
_PERIOD = re.compile(r"(?:19|20)\d\d(?:[-/]\d\d){0,2}")
_LONGEST_NAME = 150
_ROWS_ABOVE_HEADER = 20


def table_lines(rows: Sequence[Row]) -> Iterator[str]:
    """The lines of a table that does not mark its header."""
    header = find_header(rows)
    if header is None:
        return row_lines(rows, ())
    return headed_lines(rows[:header], rows[header], rows[header + 1 :])


def headed_lines(above: Sequence[Row], header: Row, body: Sequence[Row]) -> Iterator[str]:
    # The header has a line of its own, so that nothing is lost if it is really the first row of data.
    yield from row_lines([*above, header], ())
    yield from row_lines([row for row in body if row != header], header)


def row_lines(rows: Sequence[Row], header: Row) -> Iterator[str]:
    for row in rows:
        named = zip_longest(header[: len(row)], row, fillvalue="")
        cells = [f"{name}: {value}" if name else value for name, value in named if value]
        if cells:
            yield f"| {' | '.join(cells)} |"


def find_header(rows: Sequence[Row]) -> int | None:
    """The index of the row of column names, below any title and notes; None if the table begins with data."""
    filled = [(index, row) for index, row in enumerate(rows) if any(row)]
    widths = Counter(width(row) for _, row in filled if sum(map(bool, row)) > 1)
    if not widths:
        return filled[0][0] if len(filled) > 1 and names_columns(filled[0][1]) else None
    usual = max(widths, key=lambda width: (widths[width], width))
    # Columns that no early row uses, such as those that space a table out, say nothing.
    used = {column for _, row in filled[: 5 * _ROWS_ABOVE_HEADER] for column in range(len(row[:usual])) if row[column]}
    for index, row in filled[:_ROWS_ABOVE_HEADER]:
        # A title fills few columns. A header may leave its corner empty, as it does above row numbers.
        if sum(map(bool, row)) + (not any(row[: min(used, default=0) + 1])) <= 0.7 * len(used):
            continue
        if names_columns(row):
            return index
        is_note = row[0].endswith((":", "：")) or (index + 1 < len(rows) and not any(rows[index + 1]))
        if not is_note:
            break
    return None


def width(row: Row) -> int:
    """The number of columns up to the last one that holds anything."""
    return next((index for index in range(len(row), 0, -1) if row[index - 1]), 0)


def is_figure(cell: str) -> bool:
    return _FIGURE.fullmatch(cell) is not None


def names_columns(row: Row) -> bool:
    figures = list(filter(is_figure, row))
    if figures and not (len(figures) > 1 and all(map(_PERIOD.fullmatch, figures))):
        return False
    # "Supplier: | Acme Ltd" is a line of a form.
    labels = [cell.endswith((":", "：")) for cell in row if cell]
    return any(row) and max(map(len, row)) <= _LONGEST_NAME and not (labels[0] and not all(labels))
