from playwright.sync_api import expect

import curator
from curator.evaluation.gold import dump_gold
from curator.model.gold import Example
from tests import kit

TEXT = "Maria Lopez works for Orrin Labs."


def fill(app, label, text):
    app.page.get_by_label(label, exact=True).fill(text)


def test_a_variant_is_edited_compared_and_adopted(app):
    with curator.open(app.workspace, space="lab") as space:
        space.set_schema(kit.SCHEMA)
    gold = [Example(text=TEXT, relations=[{"source": "Maria Lopez", "type": "WORKS_FOR", "target": "Orrin Labs"}])]
    page = app.open("lab", space="lab")
    fill(app, "Text to try", TEXT)
    app.click("Try it")
    expect(page.locator('mark[data-kind="added"]').first).to_contain_text("works for")
    fill(app, "Confidence threshold", "1")
    fill(app, "Save as", "严格")
    app.click("Save variant")

    app.click("Gold", role="radio")
    file = {"name": "gold.jsonl", "mimeType": "text/plain", "buffer": dump_gold(gold).encode()}
    page.locator("input[type=file]").set_input_files(file)
    app.click("Save this gold")
    app.click("Score", role="radio")
    app.click("Score")
    expect(page.get_by_text("F1 changes by -1.00 from default to 严格")).to_be_visible()
    assert app.canvas("comparison").edges() == {("Maria Lopez", "WORKS_FOR", "Orrin Labs"): "removed"}

    app.click("Adopt 严格")
    expect(page.get_by_text("This space uses 严格")).to_be_visible()
    with curator.open(app.workspace, space="lab") as space:
        assert (space.options.min_confidence, space.stores.ledger.head()) == (1.0, 0)


def test_a_schema_is_edited_both_ways_and_saved(app):
    with kit.open_space(app.workspace, space="schema") as space:
        kit.put(space, "a", "Ada works for Orrin. Ada mentors Ben.")
        page = app.open("schema", space="schema")
        fill(app, "Description", "有名有姓的人")  # Typed, and never confirmed with Enter.
        page.get_by_text("YAML", exact=True).click()
        text = page.get_by_label("Schema as YAML")
        expect(text).to_contain_text("有名有姓的人")
        text.fill(text.input_value().replace("MENTORS", "COACHES"))
        page.get_by_text("Forms", exact=True).click()
        expect(page.get_by_text("Facts that no longer fit: 1.")).to_be_visible()
        app.idle()
        assert ("Person", "COACHES", "Person") in app.canvas().edges()

        space.set_schema(kit.SCHEMA | {"description": "From another tab."})
        app.click("Save as version 2")
        expect(page.get_by_text("Version 2 was saved elsewhere")).to_be_visible()
        assert space.schema.description == "From another tab."
        app.click("Save mine over version 2")
        expect(page.get_by_text("Saved as version 3.")).to_be_visible()
        assert space.schema.entities["Person"].description == "有名有姓的人"
        assert "COACHES" in space.schema.relations
