"""Backups: a ZIP file with one JSON Lines file a table, which any supported database can take back."""

import json
import uuid
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json

from curator.extraction.pipeline import Pipeline
from curator.lifecycle.execution import Executor
from curator.model.errors import InputError, StorageError
from curator.model.protocols import GraphBackend
from curator.storage import dump, formats, schemas
from curator.storage.database import Database
from curator.storage.stores import Stores

from .check import rebuild

_MANIFEST = "curator.json"


def backup(database: Database, path: Path) -> dict[str, int]:
    """The graph is left out, since it follows from the ledger. An earlier backup gives way only to a whole new one."""
    if not schemas.spaces(database):
        raise InputError(f"{database.name} holds nothing to back up. Check --workspace and CURATOR_WORKSPACE.")
    if path.exists() and not _is_backup(path):
        raise InputError(f"{path} exists and is not a backup. Choose another name.")
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}")
    tables: dict[str, dict[str, Any]] = {}
    try:
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive, database.read():
            for name, columns, batches in dump.read(database):
                tables[name] = {"columns": columns, "rows": 0}
                with archive.open(f"{name}.jsonl", "w", force_zip64=True) as file:
                    for rows in batches:
                        file.write(b"".join(to_json(tuple(row)) + b"\n" for row in rows))
                        tables[name]["rows"] += len(rows)
            archive.writestr(_MANIFEST, json.dumps({"format": formats.FORMAT, "tables": tables}))
        draft.replace(path)
    except OSError as error:
        raise StorageError(f"{path} could not be written ({error.strerror}). Check its folder and the disk.") from None
    finally:
        draft.unlink(missing_ok=True)
    return {name: table["rows"] for name, table in tables.items()}


def restore(database: Database, graph: GraphBackend, path: Path) -> dict[str, int]:
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = json.loads(archive.read(_MANIFEST))
            formats.require_known(manifest["format"], str(path))
            counts = {name: table["rows"] for name, table in manifest["tables"].items()}
            dump.write(
                database, {n: (t["columns"], _rows(archive, n, t["rows"])) for n, t in manifest["tables"].items()}
            )
    except OSError as error:
        raise InputError(f"{path} cannot be read ({error.strerror}). Check its name.") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError):
        raise InputError(f"{path} is damaged, or is not a Curator backup. Nothing was restored.") from None
    for space in schemas.spaces(database):
        stores = Stores(database, graph, space)
        rebuild(stores, Executor(stores, Pipeline()))
    return counts


def _rows(archive: zipfile.ZipFile, name: str, expected: int) -> Iterator[list[Any]]:
    with archive.open(f"{name}.jsonl") as file:
        while lines := file.readlines(1 << 22):
            expected -= len(lines)
            yield [from_json(line) for line in lines]
    if expected:
        raise ValueError(f"{name} does not have the rows that the manifest lists")


def _is_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return _MANIFEST in archive.namelist()
    except (OSError, zipfile.BadZipFile):
        return False
