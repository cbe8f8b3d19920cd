"""The pages on what has been written: History, Operations and Export."""

import os

import pytest
from streamlit.testing.v1 import AppTest

from curator.app import components, navigation, session
from curator.app.operations.journal import PAGE
from tests import kit
from tests.kit import doc, edges, put


@pytest.fixture
def space(monkeypatch):
    # A page that runs alone has no others to link to, and each run has a new registry of components.
    monkeypatch.setattr("streamlit.page_link", lambda *_, **__: None)
    session.reopen()
    with kit.open_space(os.environ["CURATOR_WORKSPACE"]) as space:
        yield space
    session.reopen()


def run(stem, **query):
    components.component.cache_clear()
    app = AppTest.from_file(navigation.FOLDER / f"{stem}.py", default_timeout=60)
    app.query_params.update(query)
    return checked(app.run())


def checked(app):
    assert not app.exception
    return app


def widget(widgets, label):
    components.component.cache_clear()
    return next(one for one in widgets if one.label == label)


def click(app, label):
    return checked(widget(app.button, label).click().run())


def choose(app, label, value):
    return checked(
        widget([*app.selectbox, *app.button_group, *app.radio, *app.text_input], label).set_value(value).run()
    )


def failing(space, id, text):
    def fault(stage):
        if stage == "GRAPH_APPLIED":
            raise RuntimeError("the server went away")

    space.executor.on_stage = fault
    assert not space.ingest(doc(id, text)).ok
    space.executor.on_stage = None


@pytest.mark.parametrize("stem", ["history", "operations", "export"])
def test_an_empty_page_says_so(space, stem):
    assert "yet" in run(stem).info[0].value


def test_history_compares_any_two_revisions(space):
    for city in ("Oslo", "Rome", "Lima"):
        put(space, "a", f"Ada lives in {city}.")
    space.retract("a")
    app = run("history", document="a", revision="3")
    assert list(app.dataframe[0].value["State"]) == ["Retracted", "Replaced", "Replaced", "Replaced"]
    changes = choose(app, "Compared with", 1).dataframe[1].value
    assert {("added", "Lima"), ("removed", "Oslo")} < set(zip(changes["Change"], changes["Target"], strict=True))
    assert list(choose(app, "Show", "Text and facts").dataframe[1].value["Quote"]) == ["Ada lives in Lima."]
    assert "retracted the document" in choose(app, "Revision", 4).info[0].value
    assert "no document called" in run("history", document="b", revision="x").warning[0].value


def test_a_revert_is_previewed_first_and_refused_if_the_document_moved_on(space):
    put(space, "a", "Ada lives in Oslo.")
    put(space, "a", "Ada lives in Rome.", stale="delete")
    app = choose(run("history", document="a", revision="1"), "Show", "Revert")
    assert edges(space) == {"Ada LIVES_IN Rome": "supported"}
    assert "Nothing has changed yet" in choose(app, "Preview", "Text changes").markdown[-1].value
    put(space, "a", "Ada lives in Lima.", stale="delete")
    assert "now at revision 3" in click(app, "Revert to revision 1").error[0].value
    choose(choose(app, "Show", "Revert"), "When an edge loses its last source", "delete")
    assert "Revision 4 is in force" in click(app, "Revert to revision 1").success[0].value
    assert edges(space) == {"Ada LIVES_IN Oslo": "supported"}


def test_a_document_with_two_underscores_in_its_name_has_a_history(space):
    for city in ("Oslo", "Rome"):
        put(space, "a__b.md", f"Ada lives in {city}.")
    app = run("history", document="a__b.md")
    assert not app.exception
    assert "Rome" in list(app.dataframe[1].value["Target"])


def test_operations_are_paged_and_filtered(space):
    space.ingest([doc(f"d{number}", "Ada lives in Oslo.") for number in range(PAGE + 2)])
    app = run("operations")
    assert len(app.dataframe[0].value) == PAGE
    assert list(click(app, "Older").dataframe[0].value["Document"]) == ["d1", "d0"]
    assert list(choose(app, "Document", "d7").dataframe[0].value["Document"]) == ["d7"]
    assert "No operation matches" in choose(app, "Stage", "Failed").info[0].value


def test_a_failed_operation_is_abandoned_or_resumed(space):
    failing(space, "a", "Ada lives in Oslo.")
    failing(space, "b", "Bo lives in Rome.")
    app = run("operations")
    assert "the server went away" in app.error[0].value
    click(app, "Abandon it")
    table = click(app, "Resume").dataframe[0].value
    assert dict(zip(table["Document"], table["Stage"], strict=True)) == {"a": "Completed", "b": "Abandoned"}
    assert edges(space) == {"Ada LIVES_IN Oslo": "supported"} and not space.check() and not app.warning

    failing(space, "c", "Cy lives in Lima.")
    assert click(run("operations"), "Resume all").success
    assert not space.operations.recoverable()
