"""JSON Lines: one document a line, with an id and a text."""

import unicodedata
from typing import Any

from curator.model.document import Document
from curator.model.errors import DocumentError

from ..data import load_lines
from ..limits import MAX_TEXT
from .reading import Source

_FIELDS = ("id", "text", "title", "metadata")


def read(source: Source) -> list[Document]:
    documents = []
    lines: dict[str, int] = {}
    for line, row in load_lines(source.data, source.name, DocumentError, source.encoding):
        try:
            # A file that holds one JSON array is the same list of documents.
            for fields in row if isinstance(row, list) and row else [row]:
                document = _document(fields)
                if document.id in lines:
                    raise DocumentError(f"the id {document.id!r} is on line {lines[document.id]} too. Change one.")
                lines[document.id] = line
                documents.append(document)
        except DocumentError as cause:
            raise DocumentError(f"{source.name}, line {line}: {cause}") from None
    return documents


def _document(row: object) -> Document:
    if not isinstance(row, dict):
        raise DocumentError('expected an object such as {"id": "a", "text": "..."}.')
    fields: dict[str, Any] = {}
    for key, value in row.items():
        name = key.strip().lower() if key.strip().lower() in _FIELDS else key
        if name in fields:
            raise DocumentError(f"the key {name!r} stands twice. Remove one.")
        fields[name] = value
    id, text, title = fields.pop("id", None), fields.pop("text", None), fields.pop("title", None)
    if isinstance(id, float) and id.is_integer() and abs(id) < 2**53:
        id = int(id)
    if type(id) not in (str, int):
        raise DocumentError('"id" is missing, or is not a text or a whole number. Give each line an id of its own.')
    if not isinstance(text, str):
        raise DocumentError('"text" is missing, or is not a text. Put the whole document under "text".')
    if len(text) > MAX_TEXT:
        raise DocumentError(f"the text is longer than the limit of {MAX_TEXT:,} characters. Split it.")
    if isinstance(fields.get("metadata"), dict | None):
        fields |= fields.pop("metadata", None) or {}
    return Document(
        id=unicodedata.normalize("NFC", str(id).strip()),
        # PostgreSQL cannot store NUL, and a space keeps every offset.
        text=text.replace("\0", " "),
        title=str(title or "").replace("\0", " ").strip(),
        metadata=fields,
    )
