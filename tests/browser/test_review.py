"""The workbench, used as a reviewer would."""

import json

import pytest
from playwright.sync_api import expect

import curator
from tests.chromium import App
from tests.kit import edges, open_space, put

PEOPLE = ["Ada", "Bo", "Cy", "Di", "Eve", "Flo", "Gus", "Hal", "Ivy", "Jo"]
FACTS = [
    *((name, "works for", ["Aster", "Birch"][n % 2]) for n, name in enumerate(PEOPLE)),
    *((name, "lives in", ["Lund", "Oslo", "Bath"][n % 3]) for n, name in enumerate(PEOPLE)),
    *((name, "mentors", PEOPLE[n - 3]) for n, name in enumerate(PEOPLE)),
]
SENTENCES = [f"{' '.join(fact)}." for fact in FACTS]
EDGES = [f"{source} {verb.upper().replace(' ', '_')} {target}" for source, verb, target in FACTS]
# Each of the first characters is one code point, and two units of UTF-16.
MISSED = "𠮷田 pays Birch a visit"
TEXT = f"😀😀 <img src=x> {' '.join(SENTENCES)}\n\nDaily, {MISSED}."


@pytest.fixture
def space(app, request):
    with open_space(app.workspace, space=request.node.name[:40]) as space:
        yield space


def press(page, keys):
    for key in keys:
        page.keyboard.press(key)


def saved(page):
    expect(page.locator('.head[data-saving="false"]')).to_be_visible(timeout=20_000)


def rows(page):
    return [" ".join(words.split()) for words in page.locator(".row .what").all_inner_texts()]


def drag_over(page, words):
    """Selects with the mouse, from within the first word to within the last."""
    boxes = page.locator(".curator-text").evaluate(
        """(text, words) => {
          const node = [...text.childNodes].find((each) => each.data?.includes(words)), range = new Range();
          range.setStart(node, node.data.indexOf(words));
          range.setEnd(node, node.data.indexOf(words) + words.length);
          return [...range.getClientRects()].map((box) => box.toJSON());
        }""",
        words,
    )
    page.mouse.move(boxes[0]["left"] + 1, boxes[0]["top"] + 8)
    page.mouse.down()
    page.mouse.move(boxes[-1]["right"] - 12, boxes[-1]["top"] + 8, steps=2)
    page.mouse.up()


def test_thirty_facts_by_keyboard_one_added_and_the_next_version_shows_only_its_changes(app, space):
    page = app.open("review", space=space.name, task=put(space, "staff", TEXT, review=True).task)
    layout = app.canvas().positions()
    for pane in (".pane.text", ".pane.graph", ".pane.side"):
        expect(page.locator(pane)).to_be_in_viewport(ratio=0.99)

    # As fast as keys can come: every third fact is rejected, and the last rejection is undone.
    press(page, "yyx" * 10 + "u")
    expect(page.locator('.row[data-state="rejected"]')).to_have_count(9)
    saved(page)
    expect(page.locator(".sentence")).to_have_text("If you accept: Adds 21 edges and 15 nodes.")

    drag_over(page, MISSED)
    press(page, "f")
    expect(page.get_by_label("Quote")).to_have_value(MISSED)
    expect(page.get_by_label("To", exact=True)).to_have_value("Birch")
    page.get_by_label("Relation").select_option("WORKS_FOR")
    page.get_by_label("From", exact=True).fill("𠮷田")
    press(page, ["Enter"])
    expect(page.locator(".row.selected")).to_contain_text("𠮷田 WORKS_FOR → Birch")
    assert "".join(page.locator("mark.selected").all_text_contents()) == MISSED
    assert app.canvas().positions().items() >= layout.items()
    assert edges(space) == {}

    press(page, ["Control+Enter"])
    expect(page.locator(".sentence")).to_contain_text("now in the graph: Adds 22 edges and 16 nodes.", timeout=20_000)
    kept = {edge for n, edge in enumerate(EDGES) if n % 3 != 2 or n == 29}
    assert edges(space).keys() == {*kept, "𠮷田 WORKS_FOR Birch"}
    [claim] = space.sources.why("𠮷田", "WORKS_FOR", "Birch")
    assert TEXT[claim["start"] : claim["end"]] == MISSED

    put(space, "staff", f"Aster is based in Lund.\n\n{TEXT}", review=True)
    press(page, "n")
    app.click("Review one by one")
    expect(page.locator(".row")).to_have_count(1)
    assert rows(page) == ["Aster BASED_IN → Lund"]
    page.get_by_role("button", name="Decided in earlier reviews").click()
    page.locator(".row", has_text="Cy WORKS_FOR").click()
    page.get_by_role("button", name="Revoke").click()
    expect(page.locator(".sentence")).to_contain_text("Adds 2 edges", timeout=20_000)


def test_linked_parts_forms_a_second_tab_and_a_double_click(app, space):
    put(space, "old", "Orrin Labs is based in Oslo.")
    text = "Ada works for Orrin Labs Ltd. Oak invested in Fern in round A. Ada perhaps lives in Oslo."
    task = put(space, "new", text, review=True).task
    page = app.open("review", space=space.name, task=task)
    other = App(page.context.new_page(), app)
    other.open("review", space=space.name, task=task)
    page.bring_to_front()

    expect(page.locator(".node-card")).to_contain_text("From old")
    press(page, "b")
    page.locator(".sheet").get_by_role("button", name="It is this one").click()
    expect(page.locator(".sheet")).to_be_hidden(timeout=20_000)

    page.locator("mark", has_text="works for").click()
    expect(page.locator(".row.selected")).to_contain_text("WORKS_FOR")
    app.canvas().click_edge("Oak", "INVESTED_IN", "Fern")
    expect(page.locator("mark.selected", has_text="invested in")).to_be_visible()
    press(page, "e")
    page.get_by_label("amount").press_sequentially("rich")
    press(page, ["Enter"])
    expect(page.locator(".field", has_text="amount")).to_contain_text("must be a whole number", timeout=20_000)
    page.get_by_label("amount").fill("1,200")
    press(page, ["Enter"])
    expect(page.locator(".row.selected")).to_contain_text("amount 1200", timeout=20_000)

    other.page.bring_to_front()
    press(other.page, ["Control+Enter"])
    expect(other.page.locator(".note.bad")).to_contain_text("changed elsewhere", timeout=20_000)
    expect(other.page.locator(".list")).to_contain_text("amount 1200")
    other.page.close()

    page.get_by_text("More", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download edits").click()
    assert [d["kind"] for d in json.loads(download.value.path().read_bytes())["decisions"]] == ["bind", "edit"]
    press(page, "u")
    expect(page.locator(".list")).not_to_contain_text("amount", timeout=20_000)
    page.locator(".head input[type=file]").set_input_files(download.value.path())
    expect(page.locator(".list")).to_contain_text("amount 1200", timeout=20_000)

    page.locator(".row", has_text="Its confidence").click()
    press(page, "y")
    expect(page.locator(".row.selected")).to_contain_text("Left out")
    press(page, "s")
    page.get_by_role("button", name="Accept").dblclick()
    expect(page.locator(".sentence")).to_contain_text("now in the graph", timeout=20_000)
    expect(page.locator(".note")).to_have_count(0)
    assert [event.action for event in space.reviews.get(task).events].count("accept") == 1
    assert {"Ada WORKS_FOR Orrin Labs", "Ada LIVES_IN Oslo"} <= edges(space).keys()


def test_a_failed_task_is_resumed_and_back_returns_to_it(app, space, monkeypatch):
    def down(*_):
        raise curator.GraphError("The graph is down.")

    task = put(space, "a", SENTENCES[0], review=True).task
    with monkeypatch.context() as patched, pytest.raises(curator.GraphError):
        patched.setattr(space.stores.graph, "apply", down)
        space.reviews.accept(task)
    page = app.open("review", space=space.name, task=task)
    expect(page.locator(".note.bad")).to_contain_text("The graph is down.")
    app.click("Resume")
    app.click("See the graph")
    expect(page.get_by_text("Around Ada").or_(page.get_by_text("Around Aster"))).to_be_visible()
    assert list(edges(space)) == EDGES[:1]
    page.go_back()
    expect(page.get_by_text("Accepted, and now in the graph")).to_be_visible()
    app.click("Review", role="link")
    expect(page.get_by_text("No task is waiting")).to_be_visible()
