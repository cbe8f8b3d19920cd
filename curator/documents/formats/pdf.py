"""The text layer of a PDF, with its wrapped lines joined again."""

import re
import threading
import unicodedata
from contextlib import closing
from itertools import groupby
from typing import Any

import pypdfium2

from .reading import Reading, Source, one_line

# PDFium is not thread-safe, and the app reads uploads on a thread for each visitor.
_PDFIUM = threading.Lock()

_HYPHENATION = re.compile(r"[\ufffe\x02\xad]\s*(?=(\w?))")
# Ligatures, and the radicals that some fonts give in place of the Chinese characters that look the same.
_GLYPH = re.compile(r"[\ufb00-\ufb06\u2e80-\u2fd5]")
_UNMAPPED = re.compile(r"[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd\uffff]")
_WIDE = re.compile(r"[\u3000-\u9fff\uff00-\uffef]")
_FINISHED = re.compile(r"[.!?。！？][\"'”’」）)]*$")
_STAMP = 40
"""A picture that fills the page, with fewer characters than this, is a scan with a page number or watermark."""


def read(source: Source) -> Reading:
    with _PDFIUM:
        try:
            pdf = pypdfium2.PdfDocument(source.data)
        except pypdfium2.PdfiumError as cause:
            locks = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
            raise (source.locked() if cause.err_code in locks else source.damaged()) from None
        with closing(pdf):
            return _read_pages(source, pdf)


def _read_pages(source: Source, pdf: Any) -> Reading:
    reading = Reading(source)
    unread, legible, previous = [], False, ""
    for number in range(1, len(pdf) + 1):
        try:
            with closing(pdf[number - 1]) as page:
                text, is_unread = _page_text(page, number)
        except pypdfium2.PdfiumError:
            text, is_unread = "", True
        if is_unread:
            unread.append(number)
            reading.unread.append(f"page {number}")
        if text:
            legible = legible or not is_unread
            reading.section(f"page {number}")
            reading.add(text, "\n\n" if _FINISHED.search(previous[-5:]) else "\n")
            previous = text
    if unread and not legible:
        raise source.refusal("has no text layer that can be read; it looks like a scan. Run OCR on it first.")
    if unread:
        pages = "pages" if len(unread) > 1 else "page"
        reading.notes.append(f"No text layer could be read on {pages} {_ranges(unread)}. Run OCR to include it.")
    # The stored title is often a file name or a template's, so it counts only if the document shows it too.
    title = one_line(pdf.get_metadata_value("Title"))
    reading.title = title if title in one_line(reading.text[:2000]) else ""
    return reading


def _page_text(page: Any, number: int) -> tuple[str, bool]:
    """The text of a page, and whether the page shows something that could not be read."""
    with closing(page.get_textpage()) as layer:
        raw = layer.get_text_range()
    raw = _HYPHENATION.sub(lambda hyphen: "" if hyphen[1].islower() else "-", raw)
    raw = _GLYPH.sub(lambda glyph: unicodedata.normalize("NFKC", glyph[0]), raw)
    text, unmapped = _UNMAPPED.subn(" ", raw)
    letters = len("".join(text.split()))
    if unmapped > letters:
        return "", True
    if not letters:
        return "", next(page.get_objects(), None) is not None
    lines = [line for line in map(one_line, text.splitlines()) if line]
    # A page number would land in the middle of a sentence that runs over the page.
    for edge in (-1, 0):
        if len(lines) > 1 and lines[edge].strip("-–— ") == str(number):
            del lines[edge]
    return _unwrap(lines), letters < _STAMP and _is_picture(page)


def _is_picture(page: Any) -> bool:
    width, height = page.get_size()
    bounds = (image.get_bounds() for image in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
    return bool(sum((right - left) * (top - bottom) for left, bottom, right, top in bounds) > 0.7 * width * height)


def _unwrap(lines: list[str]) -> str:
    """Joins each line that is about as long as its neighbours to the next one."""
    widths = [len(line) + len(_WIDE.findall(line)) for line in lines]
    parts = []
    for index, line in enumerate(lines[:-1]):
        following = lines[index + 1]
        is_full = widths[index] >= 0.8 * max(widths[max(0, index - 2) : index + 3])
        if _FINISHED.search(line[-5:]):
            # A blank line ends a sentence, so none may follow a short form such as "Dr." or "Inc."
            is_last = not is_full and not following[0].islower() and not re.search(r"\b[A-Z]\w{0,3}\.$", line[-6:])
            joint = "\n\n" if is_last else "\n"
        elif not is_full:
            joint = "\n"
        else:
            unspaced = (_WIDE.match(line[-1]) and _WIDE.match(following)) or re.fullmatch(r"\w[-–]", line[-2:])
            joint = "" if unspaced else " "
        parts += [line, joint]
    return "".join([*parts, lines[-1]])


def _ranges(numbers: list[int]) -> str:
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
