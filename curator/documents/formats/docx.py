"""Word documents, as they read with every tracked change accepted."""

import io

import mammoth

from .archive import open_archive
from .html import add_html
from .reading import Reading, Source


def read(source: Source) -> Reading:
    open_archive(source)
    converted = mammoth.convert_to_html(
        io.BytesIO(source.data),
        # Struck-out words must not read as if they were in force.
        style_map="p[style-name='Title'] => h1:fresh\nstrike => !",
        include_embedded_style_map=False,
        convert_image=lambda image: [],
    )
    reading = Reading(source)
    add_html(reading, converted.value)
    if converted.value.startswith("<h1>") and reading.sections and reading.sections[0].start == 0:
        reading.title = reading.sections[0].label
    return reading
