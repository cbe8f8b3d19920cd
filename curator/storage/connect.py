"""Opens the database that the settings name."""

from pathlib import Path

from curator.model.errors import InputError

from .database import Database

FILE = "curator.db"


def connect_database(folder: Path | None, url: str | None, lock_timeout: float) -> Database:
    if url:
        raise InputError("CURATOR_DATABASE_URL names a database that is not supported. Leave it unset.")
    return Database(folder and folder / FILE, lock_timeout=lock_timeout)
