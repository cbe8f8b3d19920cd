import http.client
import socket
import sys

import pytest
from streamlit import net_util
from streamlit.web.server.server_util import is_url_from_allowed_origins

from curator.app import launch
from curator.app import server as entry
from curator.model.errors import InputError
from tests.chromium import Server


def handshake(port, host):
    connection = http.client.HTTPConnection(launch.HOST, port, timeout=20)
    headers = {"Host": host, "Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
    connection.request("GET", "/_stcore/stream", headers=headers | {"Sec-WebSocket-Key": "A" * 22 + "=="})
    status = connection.getresponse().status
    connection.close()
    return status


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to catch")
def test_the_server_answers_to_loopback_names_only_and_ends_with_its_parent(tmp_path):
    server = Server(tmp_path)
    try:
        assert [handshake(server.port, host) for host in ("127.0.0.1", "localhost", "other.test")] == [101, 101, 403]
    finally:
        server.stop()
    assert server.process.returncode == 0
    assert not server.listening()


def test_a_foreign_origin_is_refused_without_asking_the_web(monkeypatch):
    asked, allowed = [], []
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: asked.append("internal"))
    monkeypatch.setattr(net_util, "get_external_ip", lambda: asked.append("external"))
    assert not is_url_from_allowed_origins("http://other.test")
    assert asked == ["internal", "external"]  # Streamlit's own way.

    asked.clear()
    monkeypatch.setattr(entry.cli, "main", lambda **_: allowed.append(is_url_from_allowed_origins("http://other.test")))
    entry.main()
    assert (allowed, asked) == ([False], [])
    assert entry.__name__ in launch.server_command(launch.ENTRY, 1)


def test_a_taken_port_is_refused_if_asked_for_and_avoided_otherwise(monkeypatch):
    with socket.create_server((launch.HOST, 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(InputError, match=f"Port {port} is in use"):
            launch.serve(port=port)
        monkeypatch.setattr(launch, "DEFAULT_PORT", port)
        assert launch._free_port(None) not in (0, port)


def test_a_window_needs_a_browser(monkeypatch):
    monkeypatch.setattr(launch, "find_chromium", lambda: None)
    with pytest.raises(InputError, match="leave out --window"):
        launch.serve(window=True)
