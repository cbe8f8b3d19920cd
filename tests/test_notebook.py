import json
import re
from html import unescape
from pathlib import Path

import nbformat
from nbclient import NotebookClient

import curator
from curator import notebook
from tests.kit import SCHEMA, doc, put
from tests.standin import StandIn

EXAMPLE = Path(__file__).parents[1] / "docs" / "example.ipynb"


def drawn(html):
    """The picture and evidence of the page in the frame."""
    return json.loads(re.search(r'application/json">(.*?)</script>', unescape(html), re.S)[1])


def test_a_plan_draws_its_difference_with_old_and_new_quotes(space):
    put(space, "<b>a", "Ada lives in Oslo.")
    plan = space.plan(doc("<b>a", "Ada lives in Rome."))
    html = plan._repr_html_()
    picture, evidence = drawn(html).values()
    quotes = {edge["kind"]: evidence[edge["id"]][0]["text"] for edge in picture["edges"]}
    assert quotes == {"added": "Ada lives in Rome.", "stale": "Ada lives in Oslo."}
    assert "not yet in effect" in picture["banner"] and "<b>a" not in html
    assert drawn(space.execute(plan)._repr_html_())["picture"]["banner"] == ""
    assert "Nothing has changed" in space.plan(doc("<b>a", "Ada lives in Rome."))._repr_html_()


def test_what_waits_in_review_is_not_drawn_as_in_effect(space):
    results = space.ingest(doc("a", "Ada lives in Oslo."), review=True)
    assert "waiting for review" in drawn(results._repr_html_())["picture"]["banner"]
    assert "not yet in effect" in drawn(space.reviews.get(results[0].task)._repr_html_())["picture"]["banner"]


def test_many_results_show_their_failures_first(space, model):
    model.fails_on = "Zed"
    html = space.ingest([*(doc(f"d{n}", "Ada lives in Oslo.") for n in range(30)), doc("last", "Zed.")])._repr_html_()
    assert "30 ingested, 1 failed" in html and "overloaded" in html and "And 11 more" in html


def test_a_large_space_draws_a_small_part(space, monkeypatch):
    assert "empty" in space._repr_html_()
    monkeypatch.setattr(notebook, "MOST_NODES", 8)
    put(space, "a", "P0 works for Oak. P0 works for Fern. " + " ".join(f"P{n} lives in Oslo." for n in range(30)))
    picture, evidence = drawn(space._repr_html_()).values()
    assert len(picture["nodes"]) == 8 and picture["leftOut"] == "Showing 8 well-connected nodes of 33."
    assert all(evidence.values())


def test_each_candidate_has_its_verdict(model):
    text = "Ada lives in Oslo. Ada perhaps works for Orrin."
    extraction = curator.extract(text, SCHEMA, extractor=curator.LlmExtractor(model))
    table = extraction.candidates()
    relations = table[table.kind == "relation"].set_index("target")
    assert dict(relations.verdict) == {"Oslo": "valid", "Orrin": "dropped"}
    dropped = relations.loc["Orrin"]
    assert (dropped.code, text[dropped.start : dropped.end]) == ("LOW_CONFIDENCE", "Ada perhaps works for Orrin.")
    assert dropped.reason in extraction._repr_html_()


def test_the_example_runs_in_a_kernel(tmp_path):
    book = nbformat.read(EXAMPLE, as_version=4)
    with StandIn() as server:
        model = f"curator.LlmExtractor(model='stand-in', base_url={server.url!r})"
        book.cells.append(nbformat.v4.new_code_cell(f"print(curator.extract(text, schema, extractor={model}).triples)"))
        NotebookClient(book, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()
    assert "('Mira Holt', 'WORKS_FOR', 'Tern Marine')" in book.cells[-1].outputs[0].text
    outputs = [output for cell in book.cells for output in cell.get("outputs", ())]
    # IPython shows a drawing that fails as an error, and goes on.
    assert not [output for output in outputs if output.output_type == "error" or output.get("name") == "stderr"]
    assert sum("<iframe" in output.get("data", {}).get("text/html", "") for output in outputs) == 6
    assert "Loop running: True" in "".join(output.get("text", "") for output in outputs)
    assert (tmp_path / "harbour.html").exists()
