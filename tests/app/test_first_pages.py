"""Overview, Documents and Settings, without a browser."""

import os
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

import curator
from curator.app import components, launch, navigation, session
from curator.app.documents import runs
from curator.extraction.llm import keys
from curator.extraction.local import hub
from curator.schemas import templates
from curator.settings import Settings
from tests import kit, standin

REPORT = "This is the monthly report on Acme Labs, for the board and nobody else. Acme Labs is based in {}."


@pytest.fixture(autouse=True)
def _fresh(monkeypatch):
    monkeypatch.setattr(keys, "_in_this_process", {})
    session.reopen()
    yield
    session.reopen()


@pytest.fixture
def space():
    with curator.open() as space:
        space.set_schema(kit.SCHEMA)
        yield space


class Page:
    def __init__(self, stem, **query):
        # Components are registered with one runtime, and each AppTest has its own.
        components.component.cache_clear()
        components._script.cache_clear()
        self.app = AppTest.from_file(str(launch.ENTRY), default_timeout=60)
        self.app.query_params.update(query)
        self.app.switch_page(str(navigation.FOLDER / f"{stem}.py"))
        self.run()

    def run(self):
        self.app.run()
        assert not self.app.exception

    def widget(self, label):
        return next(
            w for w in self.app.main if str(getattr(w, "label", "")).startswith(label) and hasattr(w, "set_value")
        )

    def set(self, label, value):
        self.widget(label).set_value(value)
        self.run()

    def click(self, label):
        self.set(label, True)
        if (run := runs.current(session.workspace().space())) and not run.finished():
            assert run.finished(within=60)
            self.run()

    def paste(self, name, text):
        self.set("Add documents", "Paste text")
        self.widget("Name").set_value(name)
        self.set("Text", text)

    @property
    def text(self):
        said = (getattr(element, "proto", None) for element in self.app.main)
        parts = (getattr(proto, field, "") for proto in said for field in ("body", "label"))
        return " ".join(map(str, parts)).replace("\\", "").replace(":red[]", "")


def test_a_sample_opens_from_the_welcome_with_something_to_judge():
    page = Page("overview")
    page.click("采茶机器人")
    assert {metric.label: metric.value for metric in page.app.metric}.items() >= {
        ("Documents", "4"),
        ("In review", "1"),
    }
    assert "change waits in Review" in page.text
    assert "Cost" not in page.text


def test_pasting_under_a_known_name_says_so_and_can_keep_both(space):
    kit.put(space, "note", "Ada Marsh works for Orrin Labs.")
    page = Page("documents")
    page.paste("note", "Ben Hale lives in Leeds.")
    assert "This replaces the document of the same name" in page.text
    page.set("These are different", True)
    page.click("Extract and review")
    assert [task.document for task in space.reviews.query()] == ["note (2)"]


def test_a_text_with_no_facts_gets_advice_and_is_read_again_under_a_better_schema(space):
    page = Page("documents")
    page.paste("note", "张三任职于星河科技。")
    page.click("Extract and review")
    assert "The text is in Chinese, and the schema's phrases" in page.text
    space.set_schema(templates.template("organisations-zh"))
    assert "select them in Review" in Page("schema").text
    page = Page("review")
    page.click("Select all")
    page.click("Read again")
    assert [task.summary for task in space.reviews.query()] == ["Adds 1 edge."]


def test_the_report_of_a_run_is_left_behind_and_a_document_says_why_it_has_no_facts(space):
    page = Page("documents")
    page.paste("note", "It rained all day.")
    page.click("Extract and preview here")
    assert "No facts were found" in page.text
    page.click("Execute the plan")
    assert "Done: 1" in page.text
    page.app.query_params["document"] = "note"
    page.run()
    assert "Done: 1" not in page.text
    assert "No facts were found" in page.text


def test_a_schema_without_phrases_is_pointed_out_before_reading_and_issues_are_in_words(space):
    space.set_schema(standin.SCHEMA)
    page = Page("documents")
    page.paste("note", "It rained all day.")
    assert "this schema has none" in page.text
    page.click("Extract and review")
    space.stores.measures.add({"issue:WRONG_ENDS": 2})
    assert "Source or target of the wrong type | 2" in Page("overview").text


def test_a_failed_text_is_kept_and_tried_again_with_the_new_settings(space):
    with standin.StandIn(lambda call: standin.refusal(401, "Bad key")) as old, standin.StandIn() as new:
        space.settings.save(model="stand-in", base_url=old.url)
        page = Page("documents")
        page.paste("note", "Ann Lee works for Acme.")
        page.click("Extract and review")
        assert "1 failed" in page.text
        space.settings.save(base_url=new.url)
        session.reopen()
        page.click("Try the failed ones again")
    assert (len(old.calls), len(new.calls)) == (1, 1)
    assert [task.summary for task in space.reviews.query()] == ["Adds 1 edge."]


def test_a_folders_look_alikes_need_an_answer(space, tmp_path):
    kit.put(space, "acme-may.txt", REPORT.format("York"))
    (tmp_path / "in").mkdir()
    (tmp_path / "in/acme-june.txt").write_text(REPORT.format("Leeds"), encoding="utf-8")
    page = Page("documents")
    page.set("Add documents", "Sync a folder")
    page.set("A folder", f'"{tmp_path / "in"}"')
    assert page.widget("Sync and execute").disabled
    page.set("Take them as", "New versions")
    page.click("Sync and execute")
    assert [(row["id"], row["revision"]) for row in space.graph.document_rows()] == [("acme-may.txt", 2)]


def test_the_list_is_paged_and_searched(space):
    space.ingest([kit.doc(f"note-{number:02}", "It rained.") for number in range(20)])
    page = Page("documents")
    assert page.text.count("note-") == 15
    page.app.session_state["documents:page"] = 2
    page.run()
    assert page.text.count("note-") == 5
    page.set("Search", "ＮＯＴＥ-07")
    assert page.text.count("note-") == 1


def test_a_retracted_document_is_restored_and_corrected(space):
    kit.put(space, "note", "Ada Marsh works for Orrin Labs.")
    space.retract("note")
    page = Page("documents", document="note")
    assert kit.edges(space) == {}
    page.click("Restore revision 1")
    assert kit.edges(space) == {"Ada Marsh WORKS_FOR Orrin Labs": "supported"}
    page.click("Correct its facts")
    assert [task.document for task in space.reviews.query()] == ["note"]


def test_a_key_goes_to_its_own_server_alone_and_is_never_shown():
    with standin.StandIn() as first, standin.StandIn() as second:
        page = Page("settings")
        page.set("Extractor", "llm")
        page.set("Server", "Another server")
        page.set("Address", first.url)
        page.set("Model", "stand-in")
        page.set("API key", "sk-first")
        page.click("Save")
        assert f"Your text goes to the server at {first.url}" in page.text
        assert "the language model stand-in" in page.text
        assert "Once this is saved" not in page.text
        assert page.widget("API key").value == ""
        page.click("Test the connection")
        assert "It found the fact" in page.text

        page.set("API key", "sk-unsaved")
        page.set("Server", "Ollama")
        assert page.widget("API key").value == ""
        page.set("Address", second.url)
        page.click("Test the connection")
    assert {call.headers["authorization"] for call in first.calls} == {"Bearer sk-first"}
    assert second.calls
    assert "sk-" not in str([call.headers for call in second.calls]) + page.text
    assert Settings.load().base_url == first.url
    assert not any(b"sk-" in file.read_bytes() for file in Path(os.environ["CURATOR_WORKSPACE"]).glob("*.*"))


def test_what_the_environment_gives_is_named_and_not_saved(monkeypatch):
    monkeypatch.setenv("CURATOR_MODEL", "from-outside")
    page = Page("settings")
    assert "Set by CURATOR_MODEL" in page.text
    assert page.widget("Model").disabled
    page.click("Save")
    monkeypatch.delenv("CURATOR_MODEL")
    assert (Settings.load().model, Settings.load().extractor) == (None, None)


def test_local_models_are_fetched_only_after_their_size_was_shown(monkeypatch, tmp_path):
    fetched = []
    monkeypatch.setattr(hub, "folder", lambda model: tmp_path if model in fetched else None)
    monkeypatch.setattr(hub, "fetch", fetched.append)
    page = Page("settings")
    page.set("Extractor", "local")
    assert " MB)" in page.text
    assert (fetched, page.widget("Save").disabled) == ([], True)
    page.click("Download")
    page.click("Save")
    assert (len(fetched), Settings.load().extractor) == (2, "local")
