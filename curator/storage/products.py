"""All that differs between database servers, column types aside."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

LOST = "The connection to {} was lost. Once the server is back, run `curator recover`."
_BUSY = "Another program has held a table of {} locked for two minutes. End its transaction and try again."
_FULL = "The disk of {} is full. Free some space and run `curator recover`; nothing was lost."
_DENIED = "The user of {} may not do this. Grant it the right to create, read and change tables there."
_READ_ONLY = "{} is read-only. Point CURATOR_DATABASE_URL at the primary server."


class Product(NamedTuple):
    name: str
    driver: str
    extra: str
    connect: Callable[..., Any]
    """Takes the driver's own function, the password, and the driver's options."""
    session: tuple[str, ...]
    begin_read: str
    begin_write: str
    lock: str
    unlock: str
    code: Callable[[Any], object]
    """The code of a driver's exception."""
    faults: Mapping[object, str]


def _connect_postgresql(connect: Callable[..., Any], password: str | None, options: dict[str, Any]) -> Any:
    # A plan prepared while a table was empty would go on scanning it as an import fills it.
    return connect(**options | {"password": password, "client_encoding": "utf8", "prepare_threshold": None})


def _connect_mysql(connect: Callable[..., Any], password: str | None, options: dict[str, Any]) -> Any:
    # The driver would encode a password as Latin-1, and the server's own client uses UTF-8.
    fixed = {"password": (password or "").encode(), "charset": "utf8mb4", "read_timeout": options["connect_timeout"]}
    connection = connect(**options | fixed)
    # Only this timeout covers the wait for the server's greeting, but a later statement may rightly take long.
    connection._read_timeout = options.get("read_timeout")
    return connection


POSTGRESQL = Product(
    name="PostgreSQL",
    driver="postgresql+psycopg",
    extra="postgres",
    connect=_connect_postgresql,
    # With keepalives, the server frees the locks of a machine that left the network within a minute.
    session=(
        "SET lock_timeout = '120s'; SET jit = off",
        "SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3",
    ),
    begin_read="BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY",
    begin_write="BEGIN ISOLATION LEVEL READ COMMITTED",
    lock="SELECT pg_try_advisory_lock(:key)",
    unlock="SELECT pg_advisory_unlock(:key)",
    code=lambda error: error.sqlstate or type(error).__name__,
    faults={
        "55P03": _BUSY,
        "53100": _FULL,
        "42501": _DENIED,
        "25006": _READ_ONLY,
        "22P05": "{} cannot hold this text. Create the database with ENCODING 'UTF8'.",
    },
)

MYSQL = Product(
    name="MySQL",
    driver="mysql+pymysql",
    extra="mysql",
    connect=_connect_mysql,
    session=(
        "SET SESSION sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION', default_storage_engine = InnoDB",
        "SET SESSION innodb_lock_wait_timeout = 120, wait_timeout = 28800",
        "SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ",
    ),
    begin_read="START TRANSACTION READ ONLY",
    begin_write="START TRANSACTION",
    lock="SELECT GET_LOCK(CONCAT('curator', :key), 0)",
    unlock="SELECT RELEASE_LOCK(CONCAT('curator', :key))",
    code=lambda error: error.args[0],
    faults={
        1205: _BUSY,
        **dict.fromkeys((1021, 1114), _FULL),
        **dict.fromkeys((1044, 1142), _DENIED),
        1290: _READ_ONLY,
        # The server hangs up on a statement that is too large, often before it can say why.
        **dict.fromkeys(
            (1153, 2006, 2013),
            LOST + " If it never went down, a document is larger than its max_allowed_packet: raise that.",
        ),
    },
)

PRODUCTS = {"postgresql": POSTGRESQL, "postgres": POSTGRESQL, "mysql": MYSQL, "mariadb": MYSQL}
