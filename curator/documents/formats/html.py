"""Web pages, and the HTML that DOCX and EPUB files come down to."""

import re
from collections.abc import Iterable, Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ..limits import MAX_CELLS, MAX_MARKUP, MAX_MARKUP_DEPTH, MB
from .reading import Reading, Source, one_line
from .regions import sheet_lines
from .tables import headed_lines, row_lines

_HEADINGS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6"))
_BLOCKS = frozenset(
    """address article aside blockquote caption center dd details div dl dt fieldset figcaption figure footer form
    header hr legend li main ol p section summary table td th tr ul""".split()  # noqa: SIM905
)
_UNSEEN = (
    "script,style,template,noscript,nav,svg,iframe,select,rt,rp,[hidden]:not([hidden=until-found]),[role=navigation],"
    "[style*='display:none' i],[style*='display: none' i]"
)
# HTML ignores the slash of <script/> or <title/>, and would take the rest of an XHTML page for its content.
_SELF_CLOSED = re.compile(r"<(script|style|title|textarea|iframe|a|div|span)(\s[^<>]*)?/>")
_CONTAINER_TAG = re.compile(r"<(/?)(?:div|section|blockquote|ul|ol|dl|table)\b", re.I)
_CHINESE_WRAP = re.compile(r"(?<=[\u3000-\u9fff\uff00-\uffef])[ \t]*\n\s*(?=[\u3000-\u9fff\uff00-\uffef])")


def read(source: Source) -> Reading:
    if len(source.data) > MAX_MARKUP:
        raise source.refusal(f"is larger than the limit of {MAX_MARKUP // MB} MB. Split it into smaller files.")
    reading = Reading(source)
    reading.title = add_html(reading, source.text())
    return reading


def add_html(reading: Reading, html: str) -> str:
    """Adds the text that a reader of the page would see, and returns the page's title."""
    _check_depth(reading.source, html)
    page = LexborHTMLParser(_SELF_CLOSED.sub(r"<\1\2></\1>", html))
    unseen = {node.mem_id for node in page.css(_UNSEEN)}
    if page.body:
        _Writer(reading, unseen).write(page.body, 0)
    title = page.css_first("head > title")
    return one_line(title.text()) if title else ""


def _check_depth(source: Source, html: str) -> None:
    """A rough count before parsing, because the parser's time grows with the square of the depth."""
    depth = 0
    for tag in _CONTAINER_TAG.finditer(html):
        depth = max(0, depth + (-1 if tag[1] else 1))
        if depth > 10 * MAX_MARKUP_DEPTH:
            raise source.too_deep()


class _Writer:
    def __init__(self, reading: Reading, unseen: set[int]) -> None:
        self.reading = reading
        self.unseen = unseen
        self.words: list[str] = []
        self.bullet = ""

    def write(self, node: LexborNode, depth: int) -> None:
        self._children(node, depth)
        self._end_paragraph()

    def _children(self, node: LexborNode, depth: int) -> None:
        if depth > MAX_MARKUP_DEPTH:
            raise self.reading.source.too_deep()
        for child in node.iter(include_text=True):
            tag = child.tag or ""
            if tag == "-text":
                self.words.append(_CHINESE_WRAP.sub("", child.text_content or "").replace("\n", " "))
            elif child.mem_id in self.unseen:
                continue
            elif tag == "br":
                self.words.append("\n")
            elif tag in _HEADINGS:
                self._end_paragraph()
                if label := self._flat(child, depth):
                    self.reading.section(label)
                    self.reading.add(f"{'#' * int(tag[1])} {label}")
            elif tag == "pre":
                self._end_paragraph()
                self.reading.add(child.text().strip("\n"))
            elif tag == "table" and (rows := self._data_rows(child)):
                self._end_paragraph()
                for caption in _elements(child, ("caption",)):
                    self.write(caption, depth + 1)
                self.reading.add_lines(self._table(rows, depth + 2))
            elif tag in _BLOCKS:
                self._end_paragraph()
                self.bullet = "- " if tag == "li" else self.bullet
                self._children(child, depth + 1)
                self._end_paragraph()
                self.bullet = "" if tag == "li" else self.bullet
            else:
                self._children(child, depth + 1)

    def _end_paragraph(self) -> None:
        text = "\n".join(map(one_line, "".join(self.words).replace("\xad", "").split("\n"))).strip()
        self.words.clear()
        if text:
            self.reading.add(self.bullet + text)
            self.bullet = ""

    def _flat(self, node: LexborNode, depth: int) -> str:
        inner = Reading(self.reading.source)
        _Writer(inner, self.unseen).write(node, depth + 1)
        return one_line(inner.text)

    def _data_rows(self, table: LexborNode) -> list[list[LexborNode]]:
        """The cells of each row, or nothing if the table only lays out the page."""
        groups = _elements(table, ("thead", "tbody", "tfoot"))
        rows = [row for group in groups for row in _elements(group, ("tr",)) if row.mem_id not in self.unseen]
        cells = [[cell for cell in _elements(row, ("td", "th")) if cell.mem_id not in self.unseen] for row in rows]
        is_layout = table.attributes.get("role") == "presentation" or len(rows) < 2 or max(map(len, cells)) < 2
        return [] if is_layout or table.css_first("td h1, td h2") else cells

    def _table(self, cells: list[list[LexborNode]], depth: int) -> Iterable[str]:
        rows, spread = self._grid(cells, depth)
        marked = [bool(row) and all(_is_header(cell) or not cell.text().strip() for cell in row) for row in cells]
        first = next((index for index, row in enumerate(rows) if sum(map(bool, row)) > 1), 0)
        if marked[first]:
            end = first + 1
            # Further levels of a header are tied to the one above by its wide cells.
            while end < len(rows) - 1 and marked[end] and rows[end - 1] != spread[end - 1]:
                end += 1
            levels = spread[first:end]
            names = [
                " ".join(dict.fromkeys(level[column] for level in levels if any(level[column : column + 1])))
                for column in range(max(map(len, levels)))
            ]
            return headed_lines(rows[:first], names, rows[end:])
        # A label at the start of each row, as in a fact box, means that no row names the columns.
        if len(cells[first]) == 2 and _is_header(cells[first][0]):
            return row_lines(rows, ())
        return sheet_lines(rows)

    def _grid(self, cells: list[list[LexborNode]], depth: int) -> tuple[list[list[str]], list[list[str]]]:
        """The text in each column of each row: with a wide cell once, and with it in every column that it covers."""
        grid: list[dict[int, tuple[str, bool]]] = [{} for _ in cells]
        size = 0
        for index, row in enumerate(cells):
            column = 0
            for cell in row:
                while column in grid[index]:
                    column += 1
                text, across = self._flat(cell, depth), _span(cell, "colspan")
                for covered in grid[index : index + _span(cell, "rowspan")]:
                    covered.update({column + step: (text, step == 0) for step in range(across)})
                    size += across
                column += across
                if max(size * 10, column * len(cells)) > MAX_CELLS:
                    raise self.reading.source.refusal("has a table with too many cells. Save the table as CSV.")
        full = [[row.get(column, ("", False)) for column in range(max(row, default=-1) + 1)] for row in grid]
        once = [[text if is_first else "" for text, is_first in row] for row in full]
        return once, [[text for text, _ in row] for row in full]


def _elements(node: LexborNode, tags: tuple[str, ...]) -> Iterator[LexborNode]:
    return (child for child in node.iter() if child.tag in tags)


def _is_header(cell: LexborNode) -> bool:
    if cell.tag == "th" or (cell.parent and cell.parent.parent and cell.parent.parent.tag == "thead"):
        return True
    bold = "".join(node.text() for node in cell.css("b, strong")).strip()
    return bool(bold) and bold == cell.text().strip()


def _span(cell: LexborNode, name: str) -> int:
    value = (cell.attributes.get(name) or "").strip()
    return min(max(int(value), 1), 1000) if value.isdecimal() and len(value) < 9 else 1
