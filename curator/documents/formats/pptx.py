"""PowerPoint decks: the text, tables and speaker's notes of each slide."""

import io
from typing import Any

from pptx import Presentation
from pptx.shapes.group import GroupShape

from .archive import open_archive
from .reading import Reading, Source, one_line
from .regions import sheet_lines


def read(source: Source) -> Reading:
    open_archive(source)
    reading = Reading(source)
    for number, slide in enumerate(Presentation(io.BytesIO(source.data)).slides, 1):
        if slide.element.get("show") in ("0", "false"):
            reading.notes.append(f"The hidden slide {number} was not read.")
            continue
        reading.section(f"slide {number}")
        title = slide.shapes.title
        if title is not None and title.has_text_frame and (heading := one_line(title.text)):
            reading.add(f"# {heading}")
            reading.title = heading if number == 1 else reading.title
        for shape in slide.shapes:
            if shape != title:
                _add_shape(reading, shape)
        if slide.has_notes_slide and slide.notes_slide.notes_placeholder is not None:
            _add_shape(reading, slide.notes_slide.notes_placeholder)
    return reading


def _add_shape(reading: Reading, shape: Any) -> None:
    if isinstance(shape, GroupShape):
        for member in shape.shapes:
            _add_shape(reading, member)
    elif shape.has_text_frame:
        for paragraph in shape.text_frame.paragraphs:
            reading.add(one_line(paragraph.text))
    elif getattr(shape, "has_table", False):
        cells = [list(row.cells) for row in shape.table.rows]
        rows = [["" if cell.is_spanned else one_line(cell.text) for cell in row] for row in cells]
        for index, row in enumerate(cells):
            for column, cell in enumerate(row):
                for below in rows[index + 1 : index + cell.span_height] if cell.is_merge_origin else ():
                    below[column] = rows[index][column]
        reading.add_lines(sheet_lines(rows))
