from curator.intake import arrivals
from curator.model.document import Request
from tests.kit import doc, edges, put


def test_uploads_say_what_they_would_replace_and_are_refused_alone(space):
    put(space, "a.txt", "Ada works for Orrin.")
    put(space, "a (2).txt", "Cy lives in York.")
    space.ingest(doc("b.txt", "Ben lives in Leeds."), review=True)
    files = [("a.txt", b"Other."), ("a.txt", b"Third."), ("b.txt", b"Other."), ("c.pdf", b"x"), ("d.txt", b"New.")]
    found = arrivals.uploads(files, space.stores)
    assert [arrival.change for arrival in found] == ["changed", "refused", "changed", "refused", "new"]
    apart = arrivals.kept_apart(found, space.stores)
    assert [a.document.id for a in apart if a.document] == ["a (3).txt", "b (2).txt", "d.txt"]


def test_a_list_of_documents_is_no_version_of_one(space):
    [found] = arrivals.uploads([("rows.jsonl", b'{"id": "x", "text": "Text."}')], space.stores, id="a.txt")
    assert (found.change, found.document) == ("refused", None)


def test_several_plans_are_previewed_and_one_fails_alone(space, model):
    model.fails_on = "Ben"
    documents = [doc("a", "Ada works for Orrin."), doc("b", "Ben lives in Leeds.")]
    plan, failure = space.importer.plan(documents, Request(), space.reader())
    assert (plan.summary, failure.outcome, edges(space)) == ("Adds 1 edge.", "failed", {})


def test_an_estimate_counts_what_the_request_would_restore(space):
    put(space, "a", "Ada works for Orrin.")
    space.retract("a")
    again = doc("a", "Ada works for Orrin.")
    assert (space.estimate(again).documents, space.estimate(again, restore=True).cached) == (0, 1)
