"""Opens the database that the settings name."""

from pathlib import Path

from curator.model.errors import InputError

from .database import Database

FILE = "curator.db"


def connect_database(folder: Path | None, url: str | None, lock_timeout: float) -> Database:
    if url:
        return _connect_server(url, lock_timeout)
    return Database(folder and folder / FILE, lock_timeout=lock_timeout)


def _connect_server(url: str, lock_timeout: float) -> Database:
    from .address import Address, require_driver
    from .products import PRODUCTS
    from .server import ServerDatabase

    example = "postgresql://USER:PASSWORD@HOST/DATABASE or mysql://USER:PASSWORD@HOST/DATABASE"
    address = Address.parse(url, "CURATOR_DATABASE_URL", example)
    # URLs written for SQLAlchemy name a driver after a plus sign.
    if not (product := PRODUCTS.get(address.scheme.partition("+")[0])) or not address.database:
        raise InputError(f"CURATOR_DATABASE_URL must look like {example}. For SQLite, leave it unset.")
    require_driver(product.driver.partition("+")[2], product.extra, product.name)
    return ServerDatabase(product, address, lock_timeout)
