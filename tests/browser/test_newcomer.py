"""The first ten minutes. The `page` fixture fails any test in which a request leaves loopback."""

import threading

from playwright.sync_api import expect

import curator
from tests import standin

SCHEMA = """
entities: {Person: {}, Company: {}, City: {}}
relations:
  WORKS_FOR: {source: [Person], target: [Company], phrases: [works for]}
  BASED_IN: {source: [Company], target: [City], phrases: [based in]}
"""
WORKS, BASED = ("Ada Marsh", "WORKS_FOR", "Orrin Labs"), ("Orrin Labs", "BASED_IN", "Leeds")
MOVED = ("Orrin Labs", "BASED_IN", "Bristol")


def upload(app, files):
    payloads = [{"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in files.items()]
    app.page.locator("input[type=file]").set_input_files(payloads)


def test_from_an_empty_workspace_to_a_retraction(start_app, tmp_path):
    app = start_app(tmp_path / "fresh")
    page = app.open()
    expect(page.get_by_role("button", name="Tidal energy")).to_be_visible()
    app.click("Use my own documents")
    page.get_by_text("Upload my own").click()
    upload(app, {"schema.yaml": SCHEMA})
    app.click("Use this schema")

    upload(app, {"staff.md": "Ada Marsh works for Orrin Labs. Orrin Labs is based in Leeds.", "old.doc": "x"})
    expect(page.get_by_text("old.doc is an unsupported kind of file")).to_be_visible()
    app.click("Extract and preview here")
    plan = app.canvas("plan")
    assert plan.edges() == {WORKS: "added", BASED: "added"}
    assert plan.drawn()["banner"] == "Preview: not yet in effect"
    app.click("Candidates", role="radio")
    expect(page.get_by_text("Relations: 2 valid")).to_be_visible()
    with curator.open(app.workspace) as space:
        assert space.graph.edge_rows() == []
        app.click("Execute the plan")
        app.click("staff.md", role="link")
        app.canvas("document").click_edge(*BASED)
        expect(page.locator("mark")).to_have_text("Orrin Labs is based in Leeds.")

        app.click("New version", role="radio")
        upload(app, {"staff-june.md": "Ada Marsh works for Orrin Labs. Orrin Labs is based in Bristol."})
        app.click("Extract and preview here")
        assert plan.edges() == {WORKS: "kept", BASED: "stale", MOVED: "added"}
        plan.click_edge(*BASED)
        expect(page.locator("mark")).to_have_text("Orrin Labs is based in Leeds.")
        app.click("Execute the plan")

        app.click("Retract", role="radio")
        assert plan.edges() == dict.fromkeys((WORKS, BASED, MOVED), "removed")
        assert len(space.graph.edge_rows()) == 2
        app.click("Retract this document")
        expect(page.get_by_role("button", name="Restore revision 2")).to_be_visible()
        assert space.graph.edge_rows(all=True) == []


def test_a_run_survives_a_change_of_page_and_can_be_cancelled(app):
    release = threading.Event()

    def answer(call):
        if "Ben" in call.text:
            release.wait(60)

    with standin.StandIn(answer) as server, curator.open(app.workspace, space="background") as space:
        space.set_schema(standin.SCHEMA)
        space.settings.save(base_url=server.url, concurrency=1)
        # Only this space names a model, so the others on this server go on reading offline.
        space.stores.records.put("adopted", "variant", curator.Variant(model="stand-in").model_dump_json())
        try:
            page = app.open("settings", space="background")
            app.click("Documents", role="link")
            upload(app, {f"{name}.txt": f"{name} Lee works for Acme." for name in ("Ann", "Ben", "Cy")})
            expect(page.get_by_text("3 documents in 3 chunks, 0 cached")).to_contain_text(server.url)
            page.get_by_role("button", name="Extract and review").click()
            expect(page.get_by_text("Read 1 of 3 chunks")).to_be_visible()

            page.get_by_role("link", name="Overview").click()
            page.get_by_role("link", name="An extraction is running").click()
            page.get_by_role("button", name="Cancel").click()
            expect(page.get_by_text("Stopping")).to_be_visible()
        finally:
            release.set()
            space.settings.save(base_url=None, concurrency=None)
        expect(page.get_by_text("Cancelled: 2 waiting in review, 1 failed.")).to_be_visible()
        assert len(server.calls) == 2
        assert {task.document for task in space.reviews.query()} == {"Ann.txt", "Ben.txt"}
