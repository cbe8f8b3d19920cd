"""The URL of a server, taken apart so that its password never reaches a message."""

from dataclasses import dataclass, field
from importlib import import_module
from urllib.parse import parse_qsl, unquote, urlsplit

from curator.model.errors import InputError


@dataclass(frozen=True)
class Address:
    scheme: str
    host: str | None
    port: int | None
    user: str | None
    password: str | None = field(repr=False)
    database: str | None
    options: dict[str, str] = field(repr=False)

    @classmethod
    def parse(cls, url: str, variable: str, example: str) -> "Address":
        try:
            parts = urlsplit(url.strip())
            port, options = parts.port, dict(parse_qsl(parts.query))
            # A bare / ? or # cuts a password in two, and the pieces would pass for a host and a database.
            if "://" not in url or "@" in parts.path + parts.query or "#" in url or "password" in options:
                raise ValueError
        except ValueError:
            raise InputError(
                f"{variable} is not a URL like {example}. In a password, write / as %2F, ? as %3F and # as %23."
            ) from None
        user, password, database = (
            unquote(part or "") or None for part in (parts.username, parts.password, parts.path[1:])
        )
        return cls(parts.scheme, parts.hostname, port, user, password, database, options)

    @property
    def server(self) -> str:
        host = f"[{self.host}]" if ":" in (self.host or "") else self.host or "localhost"
        return f"{host}:{self.port}" if self.port else host

    def describe(self, product: str) -> str:
        return f"{product} at {self.server}" + (f"/{self.database}" if self.database else "")


def require_driver(module: str, extra: str, product: str) -> None:
    try:
        import_module(module)
    except ImportError:
        raise InputError(
            f"{product} needs a driver, which comes with Curator's extra {extra!r}. "
            f'In Curator\'s folder, run: uv sync --extra {extra}, or pip install ".[{extra}]"'
        ) from None
