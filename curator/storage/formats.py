"""The format of stored data: which one a database has, and how it comes up to date."""

import threading
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from curator.model.errors import StorageError

FORMAT = 1
"""The newest migration. Frozen plans and backups carry it too."""
VERSION_TABLE = "curator_format"
MIGRATIONS = Path(__file__).parent / "migrations"

# Alembic keeps the running migration in globals.
_MIGRATING = threading.Lock()


def require_known(found: int, what: str) -> None:
    if found > FORMAT:
        raise StorageError(
            f"{what} was written by a newer release of Curator (format {found}; this one reads up to {FORMAT}). "
            "Upgrade Curator to open it. Nothing was changed."
        )


def is_current(connection: Connection, name: str) -> bool:
    if not inspect(connection).has_table(VERSION_TABLE):
        return False
    found = str(connection.scalar(text(f"SELECT version_num FROM {VERSION_TABLE}")) or 0)
    require_known(int(found) if found.isdigit() else FORMAT + 1, name)
    return int(found) == FORMAT


def upgrade(connection: Connection, to: int = FORMAT) -> None:
    # Alembic takes a fifth of a second to import, and most runs do not need it.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with _MIGRATING:
        command.upgrade(config, f"{to:04}")
