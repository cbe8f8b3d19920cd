"""The main paths of the Graph and Upkeep pages."""

import pytest
from playwright.sync_api import expect

from tests.kit import edges, open_space, put


@pytest.fixture
def space(app, request):
    with open_space(app.workspace, space=request.node.name[:60]) as space:
        put(space, "名单.txt", "Ada works for Orrin Labs (aka 星河科技). Ada lives in Lund. Bo lives in Lund.")
        put(space, "news.txt", f"News of {space.name}. Ada works for Orrin Labs Ltd.")
        yield space


def test_a_fact_is_found_traced_and_overruled(app, space):
    page = app.open("graph", space=space.name)
    page.get_by_placeholder("Search by name or alias").fill("星河")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Around Orrin Labs.")).to_be_visible()
    app.idle()
    assert app.canvas().edges() == {("Ada", "WORKS_FOR", "Orrin Labs"): "disputed"}

    app.canvas().click_node("Ada", double=True)
    expect(page.get_by_text("Around Orrin Labs, Ada.")).to_be_visible()
    app.idle()
    app.canvas().click_edge("Ada", "LIVES_IN", "Lund")
    expect(page.locator("mark")).to_have_text("Ada lives in Lund.")

    app.click("Correct")
    app.click("Preview")
    expect(page.get_by_role("dialog").get_by_text("Preview: not yet in effect")).to_be_visible()
    assert edges(space)["Ada LIVES_IN Lund"] == "supported"
    app.click("Execute the plan")
    expect(page.get_by_text("Done. Overrule Ada LIVES_IN Lund.")).to_be_visible()
    app.click("Difference", role="radio")
    expect(page.get_by_text("What changed in between")).to_be_visible()
    assert app.canvas().edges() == {("Ada", "LIVES_IN", "Lund"): "overruled"}


def test_a_duplicate_is_merged_and_a_document_purged(app, space):
    page = app.open("upkeep", space=space.name)
    expect(page.locator("mark").filter(has_text="Ada works for Orrin Labs Ltd.")).to_be_visible()
    app.click("Merge under this name")
    app.click("Execute the plan")
    expect(page.get_by_text("No likely duplicates were found.")).to_be_visible()
    app.click("Undo")
    app.click("Execute the plan")
    expect(page.get_by_text("1 pair, likeliest first")).to_be_visible()

    space.retract("news.txt")
    app.click("Health", role="radio")
    page.get_by_role("combobox", name="Document").click()
    app.click("news.txt", role="option")
    app.click("Purge…")
    assert space.history.revision("news.txt", 1).text
    app.click("Erase it")
    expect(page.get_by_text("Purged news.txt.")).to_be_visible()
    words = f"News of {space.name}".encode()
    assert not [file for file in app.workspace.glob("curator.db*") if words in file.read_bytes()]
