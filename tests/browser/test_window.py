import os
import shlex
import shutil
import socket
import subprocess
import sys
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from curator.app.launch import HOST, find_chromium


def free_port():
    with socket.create_server((HOST, 0)) as probe:
        return probe.getsockname()[1]


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


@pytest.fixture
def display():
    if not shutil.which("Xvfb"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("The window's test needs Xvfb on PATH.")
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1440x900x24"], stdout=subprocess.PIPE) as screen:
        yield f":{int(screen.stdout.readline())}"
        screen.terminate()


def test_the_window_shows_the_app_and_closing_it_stops_the_server(browser, display, tmp_path):
    port, debugging = free_port(), free_port()
    # The real Chromium, with one more flag through which this test can look into the window.
    wrapper = tmp_path / "chromium"
    script = f'#!/bin/sh\nexec {shlex.quote(find_chromium())} --remote-debugging-port={debugging} "$@"\n'
    wrapper.write_text(script, encoding="utf-8")
    wrapper.chmod(0o700)
    environment = os.environ | {"DISPLAY": display, "PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    command = [sys.executable, "-m", "curator.cli", "app", "--window", "--port", str(port)]
    with subprocess.Popen(command, env=environment) as curator:
        try:
            deadline = time.monotonic() + 60
            while not listening(debugging):
                assert curator.poll() is None and time.monotonic() < deadline
                time.sleep(0.05)
            [context] = browser.browser_type.connect_over_cdp(f"http://{HOST}:{debugging}").contexts
            window = context.pages[0] if context.pages else context.wait_for_event("page")
            expect(window.get_by_role("link", name="Lifecycle tour")).to_be_visible(timeout=60_000)
            assert window.evaluate("matchMedia('(display-mode: standalone)').matches")
            asked = window.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
            assert {urlsplit(url).hostname for url in asked} == {HOST}
            window.close()
            assert curator.wait(30) == 0
            assert not listening(port)
        finally:
            curator.terminate()
