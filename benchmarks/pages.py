"""The app in Chromium, on a workspace that `benchmarks.scale` left behind.

uv run python -m benchmarks.pages FOLDER/10000

A time runs from the click or key until the page's script has ended and nothing on the page is stale.
"""

import statistics
import sys
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from curator.app.launch import QUIET_FLAGS, find_chromium
from curator.app.navigation import PAGES
from tests.chromium import App, Server, watched_page

from . import corpus
from .timing import show

_WATCH = """() => {
  const app = document.querySelector('[data-testid="stApp"]');
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  let ran = false;
  new MutationObserver(() => (ran = true)).observe(app, { attributeFilter: ["data-test-script-state"] });
  const busy = () => !ran || app.dataset.testScriptState !== "notRunning"
    || document.querySelector('[data-testid="stSkeleton"], [data-stale="true"]');
  window.measured = new Promise((done) => {
    const start = async ({ timeStamp }) => {
      do await painted(); while (busy());
      done(performance.now() - timeStamp);
    };
    for (const event of ["pointerdown", "keydown"]) addEventListener(event, start, { once: true, capture: true });
  });
}"""


def timed(app, action, *arguments):
    app.page.evaluate(_WATCH)
    action(*arguments)
    milliseconds = app.page.evaluate("window.measured")
    app.idle()
    return milliseconds


def measure(app):
    page, times = app.page, {}

    def visit(title):
        return timed(app, page.get_by_test_id("stSidebarNav").get_by_role("link", name=title).click)

    for _ in range(3):
        for _, title, _ in [*list(PAGES.values())[1:], PAGES["overview"]]:
            times.setdefault(f"open {title}", []).append(visit(title))
    visit("Graph")
    for number in range(501, 906, 101):
        source, _, type, target, *_ = corpus.facts(corpus.text(number))[0]
        page.get_by_placeholder("Search by name or alias").fill(source)
        times.setdefault("search", []).append(timed(app, page.keyboard.press, "Enter"))
        times.setdefault("show evidence", []).append(timed(app, app.canvas().click_edge, source, type, target))
        times.setdefault("expand a node", []).append(timed(app, app.canvas().click_node, target, True))
    return times


def main():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=[*QUIET_FLAGS, "--disable-gpu"])
        with watched_page(browser) as page:
            started = time.perf_counter()
            server = Server(Path(sys.argv[1]))
            try:
                page.goto(server.url)
                # This looks at every frame. A locator would look only twice a second.
                page.wait_for_function("() => document.querySelector('[data-testid=stMetric]')")
                print(f"From starting the server to the first page's figures: {time.perf_counter() - started:.1f} s")
                app = App(page, server)
                app.idle()
                times = measure(app)
            finally:
                server.stop()
    show(
        {
            "first, ms": {name: found[0] for name, found in times.items()},
            "later, ms": {name: statistics.median(found[1:]) for name, found in times.items()},
        }
    )


if __name__ == "__main__":
    main()
