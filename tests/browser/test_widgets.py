import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from curator.views.highlight import Quote
from curator.views.page import frame
from curator.views.page import page as offline_page
from curator.views.picture import diff_picture
from tests.chromium import App, Canvas, Server
from tests.pictures import DIFF, MARKUP, ODD, ROUND, WORKS, ZHANG

ENTRY = """
import pathlib, runpy
from curator.app import launch, navigation
navigation.FOLDER = pathlib.Path(__file__).parent / "shown"
runpy.run_path(str(launch.ENTRY))
"""


@pytest.fixture(scope="module")
def gallery_server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("gallery")
    (folder / "shown").mkdir()
    shutil.copy(Path(__file__).with_name("gallery.py"), folder / "shown" / "overview.py")
    (folder / "shown" / "graph.py").write_text(
        "import streamlit as st\nst.text(f'Came by {st.query_params.get(\"came\")}')", encoding="utf-8"
    )
    (folder / "entry.py").write_text(ENTRY, encoding="utf-8")
    server = Server(folder / "workspace", {"PYTHONPATH": str(Path(__file__).parents[2])}, folder / "entry.py")
    yield server
    server.stop()


@pytest.fixture
def gallery(page, gallery_server):
    return App(page, gallery_server)


def test_clicks_reach_python_and_the_layout_survives(gallery):
    sizes = []
    gallery.page.on("websocket", lambda socket: socket.on("framereceived", lambda data: sizes.append(len(data))))
    page, canvas = gallery.open(), gallery.canvas("gallery")
    places = canvas.positions()
    assert "amount: $10m → $12m" in canvas.hover(ROUND.key.id)
    for change in DIFF.edges[1:4]:  # They share their ends.
        canvas.click(change.edge.key.id)
        expect(page.get_by_text(f"Selected: edge {change.edge.key.id} False")).to_be_visible()

    page.get_by_role("button", name="Zoom out").click()
    scale = canvas.drawn()["scale"]
    canvas.click_node("张三", double=True)
    expect(page.get_by_text(f"Selected: node {ZHANG.id} True")).to_be_visible()
    assert canvas.edges()["张三", "KNOWS", "李四"] == "added"
    assert places.items() < canvas.positions().items()
    assert canvas.drawn()["scale"] == pytest.approx(scale)

    page.get_by_text("Choose").click()
    expect(page.get_by_text(f"Selected: edge {WORKS.key.id} False")).to_be_visible()
    gallery.idle()
    assert canvas.drawn()["selected"] == WORKS.key.id
    assert sum(size > 100_000 for size in sizes) == 1


def test_text_stays_text_and_pages_lead_to_each_other(gallery):
    text = f"# {MARKUP} **a** $x$ :red[b] :smile: :material/home: a -> b -- c http://localhost/a www.b.test a@b.test"
    page = gallery.open(text=text)
    assert page.locator(".st-key-plain p").text_content() == text
    assert page.locator(".st-key-plain :is(a, img, b, strong)").count() == 0
    expect(page.locator("mark")).to_have_text("Ada joined Acme.")
    expect(page.locator("mark")).to_be_in_viewport()

    gallery.click("Fail")
    expect(page.get_by_test_id("stAlert")).to_contain_text(f"Cannot read {MARKUP}")
    gallery.click("Leave")
    expect(page.get_by_text("Came by button")).to_be_visible()
    gallery.click("Overview", role="link")
    gallery.click("A link", role="link")
    expect(page.get_by_text("Came by link")).to_be_visible()


@pytest.mark.parametrize("framed", [False, True])
def test_the_offline_page_shows_evidence(page, tmp_path, framed):
    html = offline_page(diff_picture(DIFF), {WORKS.key.id: [Quote("报告.md", MARKUP, "Before ", " after")]}, MARKUP)
    file = tmp_path / "graph.html"
    file.write_text(f'<meta charset="utf-8">{frame(html)}' if framed else html, encoding="utf-8")
    page.goto(file.as_uri())
    view = page.frame_locator("iframe") if framed else page
    canvas = Canvas(view)
    canvas.click_edge("Ada Marsh", "WORKS_FOR", "Acme Robotics")
    expect(view.locator("mark")).to_have_text(MARKUP)
    expect(view.locator("h1")).to_have_text(MARKUP)
    assert MARKUP in canvas.hover(ODD.id)
    assert canvas.drawn()["banner"] == "Preview: not yet in effect"
