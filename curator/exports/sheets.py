"""CSV and Excel. No text of a user's ever becomes a formula."""

import csv
import io
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, BinaryIO, NamedTuple

from curator.lifecycle.lineage import Subject
from curator.model.document import place

from .records import PROPERTY, joined, legal, property_names, version_record
from .snapshot import Snapshot, Source

MOST_ROWS = 1_048_576
MOST_IN_A_CELL = 32_767
_SURELY_FITS = MOST_IN_A_CELL // 2
_CUT = "… [cut]"
# Excel in East Asia takes the full-width signs for the start of a formula too.
_SIGNS = tuple("=+-@＝＋－＠")
_CITED = ("document", "revision", "place", "quote")


class Sheet(NamedTuple):
    columns: Sequence[str]
    rows: Iterable[Sequence[Any]]


def write_csv(snapshot: Snapshot, file: BinaryIO) -> None:
    """A row for each edge; with sources, for each claim on an edge."""
    columns, rows = _edges(snapshot)
    if snapshot.sources is not None:
        cited: defaultdict[Subject, list[Sequence[Any]]] = defaultdict(list)
        for source in snapshot.sources:
            if not isinstance(source.subject, str):
                cited[source.subject].append(_cited(source))
        columns, blank = [*columns, *_CITED], [[None] * len(_CITED)]
        rows = ([*row, *one] for e, row in zip(snapshot.edges, rows, strict=True) for one in cited.get(e.key, blank))
    # Without the byte order mark, Excel reads the file in the system's own encoding and garbles Chinese.
    text = io.TextIOWrapper(file, encoding="utf-8-sig", newline="")
    writer = csv.writer(text)
    writer.writerow(map(_inert, columns))
    writer.writerows(map(_inert, row) for row in rows)
    text.detach()


def write_xlsx(snapshot: Snapshot, file: BinaryIO) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    sheets = {"Edges": _edges(snapshot), "Nodes": _nodes(snapshot)}
    if snapshot.sources is not None:
        sheets |= {"Facts": _facts(snapshot), "Documents": _versions(snapshot)}
    with tempfile.TemporaryDirectory(prefix="curator-export-", ignore_cleanup_errors=True) as folder:
        book = Workbook(file, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        for name, sheet in sheets.items():
            _fill(book, name, sheet)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None


def _edges(snapshot: Snapshot) -> Sheet:
    nodes, names = snapshot.nodes, property_names(snapshot.edges)
    columns = ["source", "type", "target", *(PROPERTY + name for name in names), "status", "disputed"]
    columns += ["disputed_properties", "documents", "confidence", "source_type", "target_type"]
    rows = (
        (
            *(nodes[e.source].name, e.type, nodes[e.target].name, *map(e.properties.get, names), e.status),
            *(snapshot.disputed(e), e.disputed, e.documents, e.confidence, nodes[e.source].type, nodes[e.target].type),
            *(e.source, e.target, e.key.id),
        )
        for e in snapshot.edges
    )
    return Sheet([*columns, "source_id", "target_id", "id"], rows)


def _nodes(snapshot: Snapshot) -> Sheet:
    names = property_names(snapshot.nodes.values())
    columns = ["name", "type", "aliases", *(PROPERTY + name for name in names), "supported", "disputed_properties"]
    rows = (
        (n.name, n.type, n.aliases, *map(n.properties.get, names), n.supported, n.disputed, n.id)
        for n in snapshot.nodes.values()
    )
    return Sheet([*columns, "id"], rows)


def _facts(snapshot: Snapshot) -> Sheet:
    """The claims on edges, and those that give a node a value. `about` is the id of a row in Edges or Nodes."""
    sources = [source for source in snapshot.sources or () if source.claim.target or source.claim.properties]
    names = property_names(source.claim for source in sources)
    rows = (
        (*_cited(s), *map(s.claim.properties.get, names), s.subject if isinstance(s.subject, str) else s.subject.id)
        for s in sources
    )
    return Sheet([*_CITED, *(PROPERTY + name for name in names), "about"], rows)


def _versions(snapshot: Snapshot) -> Sheet:
    columns = ("document", "revision", "title", "version", "source_time", "committed_at", "model", "content_hash")
    return Sheet(columns, ([record[name] for name in columns] for record in map(version_record, snapshot.revisions)))


def _cited(source: Source) -> Sequence[Any]:
    claim = source.claim
    return claim.document, claim.revision, place(source.revision.sections, claim.start), claim.quote


def _inert(value: Any) -> Any:
    """An apostrophe before text that a spreadsheet would run."""
    if isinstance(value, list | tuple):
        value = joined(value)
    if not isinstance(value, str):
        return value
    return legal(f"'{value}" if value.lstrip().startswith(_SIGNS) else value)


def _fill(book: Any, name: str, sheet: Sheet) -> None:
    """Rows past Excel's last go on in another sheet."""
    pages = _pages(book, name, sheet.columns)
    page, line = next(pages), 0
    for row in sheet.rows:
        if (line := line + 1) == MOST_ROWS:
            page, line = next(pages), 1
        for column, value in enumerate(row):
            if value or value == 0:
                _write(page, line, column, value)


def _pages(book: Any, name: str, columns: Sequence[str]) -> Iterator[Any]:
    bold, title, number = book.add_format({"bold": True}), name, 1
    while True:
        page = book.add_worksheet(title)
        page.freeze_panes(1, 0)
        page.autofilter(0, 0, 0, len(columns) - 1)
        for index, column in enumerate(columns):
            page.set_column(index, index, 60 if column == "quote" else 22)
            page.write_string(0, index, legal(column), bold)
        yield page
        title = f"{name} {(number := number + 1)}"


def _write(page: Any, line: int, column: int, value: Any) -> None:
    if isinstance(value, str) and len(value) < _SURELY_FITS and value.isprintable() and value[0] != "<":
        page.write_string(line, column, value)  # Nearly every cell is of this kind, and needs no more checks.
    elif isinstance(value, bool):
        page.write_boolean(line, column, value)
    elif isinstance(value, float) or (isinstance(value, int) and abs(value) < 10**15):  # Excel keeps 15 digits.
        page.write_number(line, column, value)
    else:
        text = _fitted(legal(joined(value) if isinstance(value, list | tuple) else str(value)))
        if text.startswith("<r>"):  # XlsxWriter would take such a text for its own markup.
            page.write_rich_string(line, column, text[0], text[1], text[2:])
        else:
            page.write_string(line, column, text)


def _fitted(text: str) -> str:
    """Excel counts a character outside the basic plane, such as an emoji, as two."""
    if len(text) <= _SURELY_FITS or len(units := text.encode("utf-16-le")) <= 2 * MOST_IN_A_CELL:
        return text
    return units[: 2 * (MOST_IN_A_CELL - len(_CUT))].decode("utf-16-le", "ignore") + _CUT
