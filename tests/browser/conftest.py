"""One Chromium and one server serve all browser tests. Each test gets a fresh page, and so a fresh session."""

import os
from pathlib import Path

import pytest

from curator.app.launch import QUIET_FLAGS, find_chromium
from tests.chromium import App, Server, watched_page


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)
    # They run last, because Playwright keeps an event loop running that asyncio.run would trip over.
    items.sort(key=lambda item: item.get_closest_marker("browser") is not None)


@pytest.fixture(scope="session")
def browser():
    program = find_chromium()
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Browser tests need Chromium on PATH.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=[*QUIET_FLAGS, "--disable-gpu"])
        yield launched
        launched.close()


@pytest.fixture
def page(browser):
    with watched_page(browser) as opened:
        yield opened


@pytest.fixture(scope="session")
def shared_server(browser, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("app") / "workspace")
    yield server
    server.stop()


@pytest.fixture
def app(page, shared_server):
    """The app on the workspace that all tests share. Work in a space of your own."""
    return App(page, shared_server)


@pytest.fixture
def start_app(page):
    """start_app(workspace, **environment) gives the app on a server of its own, which costs a few seconds."""
    servers = []

    def start(workspace, **environment):
        servers.append(Server(workspace, environment))
        return App(page, servers[-1])

    yield start
    for server in servers:
        server.stop()
