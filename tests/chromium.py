"""Drives the app and offline pages in Chromium. The fixtures are in tests/browser/conftest.py."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.parse import urlencode, urlsplit

from curator.app.launch import HOST, server_command

_IDLE = """async () => {
  const busy = () => document.querySelector('[data-testid="stApp"]')?.dataset.testScriptState !== "notRunning"
    || document.querySelector('[data-testid="stApp"]').dataset.testConnectionState !== "CONNECTED"
    || !document.querySelector('.st-key-curator-script')
    || document.querySelector('[data-testid="stSkeleton"], [data-stale="true"]');
  const deadline = performance.now() + 60000;
  for (let quiet = 0; quiet < 8; quiet = busy() ? 0 : quiet + 1) {
    if (performance.now() > deadline) throw new Error("Streamlit is still running");
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
}"""


class Server:
    """The app, started through `serve`; or `script`, with the app's options."""

    def __init__(self, workspace, environment=None, script=None):
        with socket.create_server((HOST, 0)) as probe:
            self.port = probe.getsockname()[1]
        self.workspace = workspace
        self.url = f"http://{HOST}:{self.port}"
        code = f"from curator.app.launch import serve; raise SystemExit(serve(port={self.port}, browser=False))"
        env = {name: value for name, value in os.environ.items() if not name.startswith(("CURATOR_", "OPENAI_"))}
        env |= {"CURATOR_WORKSPACE": str(workspace), "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring"}
        command = server_command(script, self.port) if script else [sys.executable, "-c", code]
        self.process = subprocess.Popen(command, env=env | (environment or {}))
        deadline = time.monotonic() + 60
        while not self.listening():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise AssertionError("The app did not start.")
            time.sleep(0.05)

    def listening(self):
        with socket.socket() as probe:
            return probe.connect_ex((HOST, self.port)) == 0

    def stop(self):
        self.process.terminate()
        self.process.wait(15)


class App:
    """A Playwright page on a running app."""

    def __init__(self, page, server):
        self.page = page
        self.url = server.url
        self.workspace = server.workspace

    def open(self, stem="overview", **query):
        self.page.goto(f"{self.url}/{'' if stem == 'overview' else stem}?{urlencode(query)}")
        self.idle()
        return self.page

    def idle(self):
        idle(self.page)

    def click(self, name, role="button", exact=False):
        """Clicks the first control with that name and waits for the run that follows."""
        self.page.get_by_role(role, name=name, exact=exact).first.click()
        self.idle()

    def canvas(self, key=None):
        return Canvas(self.page, key)


class Canvas:
    """The canvas with that key, or else the first visible one, in a page or frame."""

    def __init__(self, page, key=None):
        within = f'[data-key="{key}"] ' if key else ""
        self.root = page.locator(f"{within}.curator-canvas:visible").first
        self.page = self.root.page

    def drawn(self):
        """nodes (id, name, type, kind, x, y), edges (id, source, type, target, kind, details), legend, banner,
        left_out, selected and scale."""
        return self.root.evaluate("root => root.curator.snapshot()")

    def edges(self):
        """{(source name, type, target name): kind}"""
        return {(edge["source"], edge["type"], edge["target"]): edge["kind"] for edge in self.drawn()["edges"]}

    def positions(self):
        return {node["id"]: (node["x"], node["y"]) for node in self.drawn()["nodes"]}

    def click_node(self, name, double=False):
        self.click({node["name"]: node["id"] for node in self.drawn()["nodes"]}[name], double)

    def click_edge(self, source, type, target):
        edges = {(edge["source"], edge["type"], edge["target"]): edge["id"] for edge in self.drawn()["edges"]}
        self.click(edges[source, type, target])

    def click(self, item, double=False):
        """A real mouse click on the item with that id. In the app, it waits for the run that follows."""
        (self.root.dblclick if double else self.root.click)(position=self._position(item))
        if self.page.get_by_test_id("stApp").count():
            idle(self.page)

    def hover(self, item):
        """The text of the item's tooltip."""
        self.root.hover(position=self._position(item))
        return self.root.locator(".tip:visible").inner_text()

    def _position(self, item):
        return self.root.evaluate(
            """(root, id) => {
              const { x, y } = root.curator.locate(id), box = root.getBoundingClientRect();
              return { x: x - box.left - root.clientLeft, y: y - box.top - root.clientTop };
            }""",
            item,
        )


def idle(page):
    """Waits until Streamlit has been at rest for a moment, and fails if it shows an exception."""
    page.evaluate(_IDLE)
    _assert_no_exception(page)


@contextmanager
def watched_page(browser, **options):
    """A page that fails on leaving if a request left loopback, a script threw or Streamlit shows an exception."""
    context = browser.new_context(**{"viewport": {"width": 1440, "height": 900}, **options})
    context.set_default_timeout(20_000)
    urls, errors = [], []
    context.on("request", lambda request: urls.append(request.url))
    page = context.new_page()
    page.on("websocket", lambda connection: urls.append(connection.url))
    page.on("pageerror", lambda error: errors.append(error.stack or error.message))
    try:
        yield page
        _assert_no_exception(page)
    finally:
        context.close()
    outside = [url for url in urls if urlsplit(url).hostname not in (None, HOST, "localhost")]
    assert not outside, f"Requests left loopback: {outside}"
    assert not errors, f"Scripts failed: {errors}"


def _assert_no_exception(page):
    shown = page.get_by_test_id("stException").or_(page.get_by_text("BidiComponent Error")).all_inner_texts()
    assert not shown, "\n".join(shown)
