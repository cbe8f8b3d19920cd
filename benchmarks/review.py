"""How soon a selection or a decision shows on a 500-fact plan, and how soon a decision is stored, in Chromium.

uv run python -m benchmarks.review

Each time runs from the key event's own timestamp. "Shows" ends once the list, the text and the graph have all
been painted. "Stored" ends when the page has painted the server's answer, which follows the commit. The
browser's CPU time is that of its main thread until then, and holds where other work disturbs the clock.
"""

import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from curator.app.launch import QUIET_FLAGS, find_chromium
from tests.chromium import App, Server, watched_page
from tests.kit import open_space, put

FACTS = 500
ROUNDS = 15
BURST = 50

_WATCH = """(host) => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const until = async (test, start) => {
    do await painted(); while (!test());
    await painted();
    return performance.now() - start;
  };
  const [graph, head] = [".graph", ".head"].map((part) => host.querySelector(part));
  const before = graph.dataset.selected;
  window.measured = new Promise((done) => addEventListener("keydown", ({ timeStamp }) => done(Promise.all([
    until(() => graph.dataset.selected !== before, timeStamp),
    until(() => head.dataset.saving === "false", timeStamp),
  ])), { once: true }));
}"""


def name(prefix, number):
    return prefix + "".join("abcdefghij"[int(digit)] for digit in f"{number:03}")


def text():
    """Two facts on each of 250 people, among 50 companies and 25 cities."""
    return "\n\n".join(
        f"{name('P', n)} works for {name('Firm', n % 50)}. {name('P', n)} lives in {name('Town', n * 7 % 25)}."
        for n in range(FACTS // 2)
    )


def timed(page, keys):
    """Milliseconds from the first key until it shows and until all are stored, and of the browser's CPU time."""
    tools = page.context.new_cdp_session(page)
    page.locator(".workbench").evaluate(_WATCH)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})
    for key in keys:
        page.keyboard.press(key)
    shows, stored = page.evaluate("window.measured")
    metrics = {metric["name"]: metric["value"] for metric in tools.send("Performance.getMetrics")["metrics"]}
    tools.detach()
    return shows, stored, metrics["TaskDuration"] * 1000


def rounds(page, scope):
    selecting, rejecting = (list(zip(*(timed(page, key) for _ in range(ROUNDS)), strict=True)) for key in "jx")
    return {
        f"{scope}: a selection shows": selecting[0],
        f"{scope}: a selection, browser's CPU time": selecting[2],
        f"{scope}: a rejection shows": rejecting[0],
        f"{scope}: a rejection is stored": rejecting[1],
        f"{scope}: a rejection, browser's CPU time": rejecting[2],
    }


def patch_alone(space, task):
    for _ in range(ROUNDS):
        version = space.stores.tasks.summary(task).version
        started = time.process_time()
        space.reviews.patch(task, {"reject_relations": [0]}, version)
        yield (time.process_time() - started) * 1000


def measure(space, app):
    task = put(space, "large", text(), review=True).task
    assert len(space.reviews.get(task).plan.diff.edges) == FACTS
    page = app.open("review")
    started = time.perf_counter()
    page.goto(f"{app.url}/review?task={task}")
    page.locator(".graph[data-selected]").wait_for()
    figures = {"load the page and open the task": [(time.perf_counter() - started) * 1000]}
    app.idle()
    figures |= rounds(page, "graph around the selection")
    figures[f"{BURST} rejections at once are stored"] = [timed(page, "x" * BURST)[1]]
    page.locator('.head[data-saving="false"]').wait_for()
    assert len(space.reviews.get(task).plan.diff.edges) == FACTS - ROUNDS - BURST, "A key press was lost."
    page.get_by_role("button", name="All", exact=True).click()
    figures |= rounds(page, "whole graph")
    return figures | {"reviews.patch alone, CPU time": list(patch_alone(space, task))}


def main():
    with tempfile.TemporaryDirectory() as scratch, open_space(Path(scratch)) as space, sync_playwright() as playwright:
        server = Server(Path(scratch))
        try:
            browser = playwright.chromium.launch(executable_path=find_chromium(), args=[*QUIET_FLAGS, "--disable-gpu"])
            with watched_page(browser) as page:
                figures = measure(space, App(page, server))
        finally:
            server.stop()
    print(f"| {FACTS} facts | Median, ms | Slowest, ms |\n|---|--:|--:|")
    for what, times in figures.items():
        print(f"| {what} | {statistics.median(times):,.0f} | {max(times):,.0f} |")


if __name__ == "__main__":
    main()
