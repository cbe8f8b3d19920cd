"""URLs that are wrong, and servers that are not there. These need no server."""

import socket
import sys
import traceback

import pytest

import curator
from curator.storage.address import Address


def shown(caught):
    return "".join(traceback.format_exception(caught.type, caught.value, None))


def test_a_url_is_taken_apart():
    address = Address.parse(" postgresql://me:p@ss%2F密@[::1]:5433/my%20kb?sslmode=require", "URL", "")
    assert (address.user, address.password, address.options) == ("me", "p@ss/密", {"sslmode": "require"})
    assert address.describe("PostgreSQL") == "PostgreSQL at [::1]:5433/my kb"
    assert "p@ss" not in repr(address)


@pytest.mark.parametrize(("setting", "scheme"), [("database_url", "postgresql"), ("graph_url", "bolt")])
@pytest.mark.parametrize(
    "url",
    [
        "{}://me:hunter2/x@127.0.0.1/kb",
        "{}://me:1/hunter2@127.0.0.1/kb",
        "{}://me:1?hunter2@127.0.0.1/kb",
        "{}://me:1#hunter2@127.0.0.1/kb",
        "{}://me:hunter2",
        "{}://127.0.0.1/kb?password=hunter2",
        "{}://me:hunter2@",
        "me:hunter2@127.0.0.1/kb",
        "oracle://me:hunter2@127.0.0.1/kb",
    ],
)
def test_a_bad_url_is_refused_without_its_password(tmp_path, setting, scheme, url):
    with pytest.raises(curator.InputError, match=f"CURATOR_{setting.upper()}.* like {scheme}://") as caught:
        curator.Workspace(tmp_path, **{setting: url.format(scheme)})
    assert "hunter2" not in shown(caught)


SERVERS = [
    ("database_url", "postgresql", "psycopg", "postgres"),
    ("database_url", "mysql", "pymysql", "mysql"),
    ("graph_url", "bolt", "neo4j", "neo4j"),
]


@pytest.fixture
def dead(request):
    """An address that is ours, and where nothing answers."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        if getattr(request, "param", None) == "silent":
            held.listen()
        yield f"127.0.0.1:{held.getsockname()[1]}"


@pytest.mark.parametrize(("setting", "scheme", "driver", "extra"), SERVERS)
def test_a_missing_driver_says_how_to_install_it(tmp_path, monkeypatch, dead, setting, scheme, driver, extra):
    monkeypatch.setitem(sys.modules, driver, None)
    with pytest.raises(curator.InputError, match=f"uv sync --extra {extra}"):
        curator.Workspace(tmp_path, **{setting: f"{scheme}://me:hunter2@{dead}/kb"})


@pytest.mark.servers
@pytest.mark.parametrize(("setting", "scheme"), [*(server[:2] for server in SERVERS), ("graph_url", "neo4j")])
@pytest.mark.parametrize("dead", ["closed", "silent"], indirect=True)
def test_a_server_that_is_down_is_named_without_its_password(tmp_path, dead, setting, scheme):
    expected = curator.GraphError if setting == "graph_url" else curator.StorageError
    with (
        curator.open(tmp_path, **{setting: f"{scheme}://me:hunter2@{dead}/kb"}) as space,
        pytest.raises(expected, match=f"at {dead}/kb cannot be .*Check that it runs") as caught,
    ):
        space.edges()
    assert "hunter2" not in shown(caught)
