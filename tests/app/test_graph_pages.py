"""The Graph and Upkeep pages, beyond the paths that the browser tests take."""

import os

import pytest
from streamlit.testing.v1 import AppTest

from curator.app import components, navigation, session
from curator.app.explore.scene import scene
from curator.app.explore.state import NEIGHBOURS, Position
from curator.app.explore.toolbar import Time
from curator.queries.scope import Filter
from tests import kit
from tests.kit import edges, put


@pytest.fixture
def stored(monkeypatch):
    # A page that runs alone has no others to link to.
    monkeypatch.setattr("streamlit.page_link", lambda *_, **__: None)
    session.reopen()
    with kit.open_space(os.environ["CURATOR_WORKSPACE"]) as space:
        put(space, "a", "Ada (born 1980) works for Orrin. Bo lives in Lund.")
        put(space, "a", "Ada (born 1980) works for Orrin.")
        put(space, "b", "Ada (born 1981) works for Fern.")
        yield space
    session.reopen()


def run(app):
    components.component.cache_clear()  # Each run has a new registry of components.
    assert not app.run().exception
    return app


def page(stem, **query):
    app = AppTest.from_file(navigation.FOLDER / f"{stem}.py", default_timeout=60)
    app.query_params.update(query)
    return run(app)


def click(app, *labels):
    for label in labels:
        next(button for button in app.button if button.label == label).click()
        run(app)
    return app


def test_a_linked_node_is_renamed_through_a_preview(stored):
    ada = stored.graph.one("Ada").id
    app = page("graph", node=ada)
    app.text_input(key=f"explore:{ada}:name").set_value("艾达")
    click(app, "Preview")
    assert stored.graph.one(ada).name == "Ada"
    assert click(app, "Execute the plan").subheader[0].value == "艾达"


def test_conflicts_and_leftovers_are_cleared_and_listed_as_decisions(stored):
    app = page("upkeep", tab="conflicts")
    assert "No side leads" in click(app, "Settle all by authority").error[0].value
    click(app, "Keep this", "Discard", "Keep this", "Execute the plan", "Keep this", "Execute the plan")
    assert (edges(stored)["Ada WORKS_FOR Orrin"], stored.graph.one("Ada").properties) == ("overruled", {"born": 1980})
    click(page("upkeep", tab="orphans"), "Remove all 2", "Execute the plan")
    click(page("upkeep", tab="decisions"), "Undo", "Execute the plan")
    click(page("upkeep", tab="stale"), "Remove all 1", "Execute the plan")
    assert stored.upkeep.attention() == {"conflicts": 0, "stale": 0, "orphans": 2, "outdated": 0}


def test_a_graph_that_retractions_emptied_says_what_to_do(stored):
    stored.retract(["a", "b"])
    assert "Add or restore one" in page("graph").info[0].value
    assert "include what no longer holds" in page("export").info[0].value


def test_outdated_documents_are_read_into_review(stored):
    click(page("upkeep", tab="outdated"), "Read all 2 again")
    assert (len(stored.stores.tasks.open_for("ab")), stored.history.revision("b").number) == (2, 1)


def test_a_large_graph_shows_a_neighbourhood_and_says_what_is_left_out(space, monkeypatch):
    monkeypatch.setattr("curator.app.explore.scene.MAX_NODES", 20)
    put(space, "a", " ".join(f"P{number} lives in Lund." for number in range(NEIGHBOURS + 5)))
    at = Position(space.name)
    assert "too large to draw (36 nodes now)" in scene(space, at, Filter(), Time()).caption
    at.centres = [lund := space.graph.one("Lund").id]
    assert scene(space, at, Filter(), Time()).caption == "Around Lund. Neighbours left out: 5 of Lund."
    at.expand(lund)
    assert len(scene(space, at, Filter(), Time()).nodes) == NEIGHBOURS + 6
