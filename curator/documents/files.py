"""Files and folders as documents."""

import unicodedata
from pathlib import Path

from curator.model.document import Document
from curator.model.errors import DocumentError

from .data import load_lines, read_input
from .text import decode

SUFFIXES = (".txt", ".md", ".rst", ".jsonl")


def read_file(path: Path, *, id: str | None = None, encoding: str | None = None) -> list[Document]:
    documents = read_bytes(read_input(path, DocumentError), path.name, id=id, encoding=encoding)
    return documents if path.suffix == ".jsonl" else [documents[0].replace(path=str(path.resolve()))]


def read_bytes(data: bytes, name: str, *, id: str | None = None, encoding: str | None = None) -> list[Document]:
    if name.endswith(".jsonl"):
        return [Document.model_validate(row) for _, row in load_lines(data, name, DocumentError)]
    if not name.lower().endswith(SUFFIXES):
        raise DocumentError(f"{name} is not a kind of file that Curator reads.")
    return [Document(id=id or unicodedata.normalize("NFC", name), text=decode(data, name, DocumentError, encoding))]


def find_files(path: Path) -> list[tuple[Path, str]]:
    if not path.is_dir():
        return [(path, path.name)]
    found = [(file, file.relative_to(path).as_posix()) for file in sorted(path.rglob("*")) if file.is_file()]
    return [(file, id) for file, id in found if not any(part.startswith((".", "~$")) for part in id.split("/"))]
