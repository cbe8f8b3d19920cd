"""Excel workbooks, sheet by sheet."""

import io
import re
import zipfile
from datetime import datetime, time

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from ..limits import MAX_CELLS
from .archive import open_archive
from .reading import Reading, Source, one_line
from .regions import regions
from .tables import find_header, headed_lines, row_lines

_Range = tuple[tuple[int, int], tuple[int, int]]

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})(\d{1,7})"[^<>/]*>')


def read(source: Source) -> Reading:
    _check_extent(source, open_archive(source))
    reading = Reading(source)
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(source.data))
    for sheet in workbook.sheets_metadata:
        if sheet.visible != SheetVisibleEnum.Visible:
            reading.notes.append(f"The hidden sheet {sheet.name!r} was not read.")
            continue
        reading.section(f"sheet {sheet.name}")
        _add_sheet(reading, workbook.get_sheet_by_name(sheet.name, load_merged_cells=True))
    return reading


def _add_sheet(reading: Reading, sheet: CalamineSheet) -> None:
    rows = [[_text(value) for value in row] for row in sheet.to_python()]
    if sheet.start is None or not any(map(any, rows)):
        return
    reading.add(f"# {sheet.name}")
    merged = sheet.merged_cell_ranges or []
    for top, left, cells in regions(rows):
        _add_table(reading, [list(row) for row in cells], merged, sheet.start[0] + top, sheet.start[1] + left)


def _add_table(reading: Reading, rows: list[list[str]], merged: list[_Range], top: int, left: int) -> None:
    """`top` and `left` are the table's place on the sheet, and `merged` holds the ranges of the whole sheet."""
    merges = [
        (first[0] - top, min(last[0] - top + 1, len(rows)), first[1] - left, min(last[1] - left + 1, len(rows[0])))
        for first, last in merged
        if 0 <= first[0] - top < len(rows) and 0 <= first[1] - left < len(rows[0])
    ]
    header = find_header(rows)
    # A value merged down several rows belongs to each of them.
    for first, end, column, _ in merges:
        for row in rows[first + 1 : end]:
            row[column] = rows[first][column]
    if header is None:
        reading.add_lines(row_lines(rows, ()))
        return
    if any(first == header - 1 and end == header + 1 for first, end, _, _ in merges):
        header -= 1
    names, body = list(rows[header]), header + 1
    # A header of two levels: some cells are merged across, and the others down.
    if any(first == header and end == header + 2 for first, end, _, _ in merges):
        for first, _, column, end in merges:
            if first == header:
                names[column:end] = [names[column]] * (end - column)
        names = [one_line(f"{a} {b}") if a != b else a for a, b in zip(names, rows[body], strict=True)]
        body += 1
    reading.add_lines(headed_lines(rows[:header], names, rows[body:]))


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        # Excel shows 15 digits, so 0.1 + 0.2 reads as it does on the screen.
        return str(int(value)) if value.is_integer() else f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return one_line(str(value))


def _check_extent(source: Source, archive: zipfile.ZipFile) -> None:
    """The library fills the whole rectangle around the values, and ends the process if that does not fit in memory."""
    for name in archive.namelist():
        cells = _FILLED_CELL.findall(archive.read(name)) if name.endswith(".xml") else []
        if not cells:
            continue
        last = max({letters for letters, _ in cells}, key=lambda letters: (len(letters), letters))
        columns = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(last)))
        rows = max(int(row) for _, row in cells)
        if columns * rows > MAX_CELLS:
            raise source.refusal(
                f"has a sheet that reaches column {last.decode()} and row {rows}, past the limit of {MAX_CELLS:,} "
                "cells. Delete stray cells far from the table, or split the sheet."
            )
