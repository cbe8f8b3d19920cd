"""Files and folders as documents."""

import importlib
import os
import stat
import unicodedata
from pathlib import Path, PurePath

from curator.model.document import Document
from curator.model.errors import DocumentError

from .data import check_size, read_input
from .formats.reading import Reading, Source
from .limits import MAX_FILE

# The module in `formats` that reads each suffix. It is imported when first needed, as most bring a heavy library.
_FORMATS = {
    **dict.fromkeys((".txt", ".text", ".md", ".markdown", ".rst"), "plain"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".csv", ".tsv"), "delimited"),
    **dict.fromkeys((".jsonl", ".ndjson"), "jsonl"),
    **dict.fromkeys((".xlsx", ".xlsm"), "xlsx"),
    ".pdf": "pdf",
    ".docx": "docx",
    ".pptx": "pptx",
    ".epub": "epub",
}
SUFFIXES = tuple(_FORMATS)

_SAVE_AS = {
    **dict.fromkeys((".doc", ".rtf", ".odt", ".pages", ".wps"), "Save it as .docx."),
    **dict.fromkeys((".xls", ".xlsb", ".ods", ".numbers", ".et"), "Save it as .xlsx."),
    **dict.fromkeys((".ppt", ".odp", ".key", ".dps"), "Save it as .pptx."),
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".tif", ".tiff"), "A picture has no text layer: run OCR on it first."),
    **dict.fromkeys((".zip", ".7z", ".rar", ".gz"), "Unpack it first."),
    ".json": 'Save it as .jsonl, with one {"id": ..., "text": ...} a line.',
}
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx", "icon\r")


def read_file(path: Path, *, id: str | None = None, encoding: str | None = None) -> list[Document]:
    """The document in a file, or one for each line of JSON Lines, whose rows bring their own ids."""
    if path.suffix.lower() not in _FORMATS and path.is_file():
        raise _unsupported(path.name)
    source = Source(read_input(path, DocumentError), path.name, encoding)
    return _read(source, id, str(path.resolve()))


def read_bytes(data: bytes, name: str, *, id: str | None = None, encoding: str | None = None) -> list[Document]:
    """The same for an upload. The suffix of `name` picks the format."""
    check_size(len(data), MAX_FILE, name, DocumentError)
    return _read(Source(data, name, encoding), id, None)


def find_files(path: Path) -> list[tuple[Path, str]]:
    """Each file with its document id, sorted by id. Files of unknown kinds are listed too, to be refused by name."""
    if not path.is_dir():
        return [(path, _id(path.name))]
    found: list[tuple[Path, str]] = []
    seen: set[Path] = set()
    folders = [(path, "")]
    # Linked folders come last, so that a file which can be reached twice keeps the id of its real place.
    links: list[tuple[Path, str]] = []
    while folders or links:
        folder, prefix = (folders or links).pop()
        real = folder.resolve()
        if real in seen:
            continue
        seen.add(real)
        for entry in _entries(folder):
            id = prefix + _id(entry.name)
            if not os.path.exists(entry) or entry.is_file():  # noqa: PTH110 - a broken link is refused by name
                found.append((folder / entry.name, id))
            elif entry.is_dir() and not (entry.is_symlink() and real.is_relative_to(Path(entry).resolve())):
                (links if entry.is_symlink() else folders).append((folder / entry.name, id + "/"))
    return sorted(found, key=lambda item: item[1])


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return sorted((entry for entry in entries if not _is_hidden(entry)), key=lambda entry: entry.name)
    except OSError as cause:
        # Passing over it would make its files look deleted.
        raise DocumentError(f"The folder {folder} cannot be listed: {cause.strerror}. Check its permissions.") from None


def _is_hidden(entry: os.DirEntry[str]) -> bool:
    name = entry.name.lower()
    if name.startswith((".", "~$")) or name.endswith("~") or name in _SYSTEM_FILES:
        return True
    attributes = getattr(entry.stat(follow_symlinks=False), "st_file_attributes", 0) if os.name == "nt" else 0
    return bool(attributes & stat.FILE_ATTRIBUTE_HIDDEN)


def _id(name: str) -> str:
    # macOS stores é as two code points. A name unpacked from an old archive may hold bytes that are no text at all.
    return unicodedata.normalize("NFC", name).encode("utf-8", "backslashreplace").decode("utf-8")


def _unsupported(name: str) -> DocumentError:
    advice = _SAVE_AS.get(PurePath(name).suffix.lower(), f"Save it as one of: {', '.join(SUFFIXES)}.")
    return DocumentError(f"{_id(name)} is an unsupported kind of file. {advice}")


def _read(source: Source, id: str | None, path: str | None) -> list[Document]:
    kind = _FORMATS.get(source.suffix)
    if kind is None:
        raise _unsupported(source.name)
    source = source._replace(name=_id(source.name))
    if not source.data:
        raise _blank(source.name)
    reader = importlib.import_module(f"{__package__}.formats.{kind}")
    try:
        reading: Reading | list[Document] = reader.read(source)
    except DocumentError:
        raise
    except RecursionError:
        raise source.too_deep() from None
    except Exception as cause:
        # Each library has its own errors for a damaged file, and some raise KeyError or worse.
        raise source.damaged() from cause
    if isinstance(reading, list):
        return reading
    document = reading.document(source.name if id is None else id, path and path.encode(errors="replace").decode())
    if document is None:
        raise _blank(source.name)
    return [document]


def _blank(name: str) -> DocumentError:
    return DocumentError(f"{name} is blank: it is empty or holds no text. To withdraw a document, retract it.")
