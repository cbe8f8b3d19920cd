from playwright.sync_api import expect

from tests import kit
from tests.chromium import Canvas


def test_a_downloaded_page_shows_its_evidence_offline(app, tmp_path):
    with kit.open_space(app.workspace, space="导出") as space:
        kit.put(space, "<b>报告.md", "Ada works for Orrin. The price is secret.")
        kit.put(space, "blog", "Ada works for Fern.")
    page = app.open("export", space="导出")
    app.click("Make the file")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download 导出.html").click()
    download.value.save_as(file := tmp_path / "graph.html")
    assert "secret" not in file.read_text(encoding="utf-8")

    page.context.set_offline(True)
    page.goto(file.as_uri())
    canvas = Canvas(page)
    assert set(canvas.edges().values()) == {"disputed"}
    canvas.click_edge("Ada", "WORKS_FOR", "Orrin")
    expect(page.locator("mark")).to_have_text("Ada works for Orrin.")
    expect(page.locator("figcaption")).to_contain_text("<b>报告.md")
