"""The Schema page and the prompt lab."""

import os

import pytest
from streamlit.testing.v1 import AppTest

from curator.app import components, navigation, session
from curator.model.gold import Example
from tests import kit
from tests.standin import StandIn


@pytest.fixture
def space(monkeypatch, model):
    # A page that runs alone has no others to link to, and each run has a new registry of components.
    monkeypatch.setattr("streamlit.page_link", lambda *_, **__: None)
    session.reopen()
    with kit.open_space(os.environ["CURATOR_WORKSPACE"], model) as space:
        yield space
    session.reopen()


class Page:
    def __init__(self, stem, **query):
        self.app = AppTest.from_file(navigation.FOLDER / f"{stem}.py", default_timeout=60)
        self.app.query_params.update(query)
        self.run()

    def run(self):
        components.component.cache_clear()
        assert not self.app.run().exception

    def widget(self, label):
        app = self.app
        kinds = (app.button, app.text_input, app.text_area, app.selectbox, app.button_group, app.radio, app.checkbox)
        return next(one for kind in kinds for one in kind if one.label == label)

    def do(self, label, value=True):
        self.widget(label).set_value(value)
        self.run()

    def says(self, words):
        shown = (*self.app.markdown, *self.app.caption, *self.app.info, *self.app.warning, *self.app.error)
        return any(words in one.value.replace("\\", "") for one in shown)


def test_forms_add_and_change_types(space):
    page = Page("schema")
    page.widget("Name of the new relation type").set_value("认识")
    page.do("Add relation type")
    page.do("Phrases", "认识\n\n knows ")
    page.widget("Name of the new property").set_value("since")
    page.do("Add property")
    page.do("Kind", "date")
    page.do("Name", "mentors")
    assert page.says("'mentors' is taken")
    page.do("Save as version 2")
    assert space.schema.to_dict()["relations"]["认识"] == {
        "source": ["Person"],
        "target": ["Person"],
        "properties": {"since": {"type": "date"}},
        "phrases": ["认识", "knows"],
    }


def test_broken_yaml_and_replaced_edits_can_be_had_back(space):
    page = Page("schema")
    page.do("Edit as", "YAML")
    page.do("Schema as YAML", "entities: [")
    page.do("Edit as", "Forms")
    assert page.says("Your text is kept")
    assert page.widget("Save as version 2").disabled
    page.do("View", "start")
    page.do("Use")
    page.do("Back to my earlier edits")
    page.do("Edit as", "YAML")
    assert page.widget("Schema as YAML").value == "entities: ["


def test_a_save_waits_if_its_click_brought_an_unseen_effect(space):
    kit.put(space, "a", "Ada works for Orrin.")
    page = Page("schema")
    page.do("Description", "Somebody.")
    page.widget("Required").set_value(True)
    page.do("Save as version 2")
    assert page.says("Nothing was saved")
    assert page.says("Facts that no longer fit: 2")
    assert len(space.schemas.versions()) == 1


def test_a_proposed_type_and_an_old_version_open_in_the_editor(space):
    space.set_schema(kit.SCHEMA | {"relations": {}})
    kit.put(space, "a", "Ada mentors Ben. Ben mentors Cy.")
    page = Page("schema", tab="proposed")
    page.do("Add")
    page.do("View", "edit")
    page.do("Save as version 3")
    assert list(space.schema.relations) == ["MENTORS"]
    page.do("View", "versions")
    page.do("Version", 1)
    page.do("Open in the editor")
    assert page.says("Adds the relation type WORKS_FOR")


def test_a_prompt_is_edited_tried_and_saved(space, monkeypatch):
    with StandIn() as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        page = Page("lab")
        page.do("Extractor", "llm")
        page.do("Model", "m")
        page.do("Instructions", "Be brief.")
        page.do("View", "gold")
        page.do("View", "try")
        page.do("Text to try", "Ada works for Orrin.")
        page.do("Try it")
    sent = [message["content"] for message in server.calls[0].body["messages"]]
    assert [code.value for code in page.app.code][:2] == sent
    assert sent[0].endswith("Be brief.")
    page.do("Keep as a worked example")
    space.lab.variants.save({"name": "mine", "instructions": "From another tab."})
    page.widget("Save as").set_value("mine")
    page.do("Save variant")
    assert space.lab.variants.get("mine").instructions == "From another tab."
    page.do("Replace mine")
    assert [example.text for example in space.lab.variants.get("mine").examples] == ["Ada works for Orrin."]


def test_gold_from_reviews_says_what_it_lacks_and_a_failed_chunk_shows(space, model):
    page = Page("lab", tab="score")
    page.do("Add gold")
    page.do("Make gold from accepted reviews")
    assert page.says("No document has been accepted")
    space.reviews.accept(kit.put(space, "a", "Maria Lopez works for Orrin Labs.", review=True).task)
    page.do("Make gold from accepted reviews")
    page.do("View", "score")
    page.do("Score")
    assert page.app.metric[2].value == "1.00"
    assert "nobody noticed" in page.app.warning[0].value

    model.fails_on = "Ben"
    space.lab.evaluate([Example(text="Ben works for Oak.", relations=[])])
    page.run()
    assert page.says("1 of 1 chunks failed")
