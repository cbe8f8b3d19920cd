import base64

import pytest

from curator.app.review.desk import Desk
from tests.kit import doc, edges, put

TEXT = "Ada works for Orrin. Ada lives in Lund. Bo mentors Ada."


class Tab:
    """A browser that has not yet heard of its earlier requests, and so sends them all again."""

    def __init__(self, space, task):
        self.desk, self.requests = Desk(space, task), []
        self.look()

    def look(self):
        self.data, self.seen = self.desk.serve(None), len(self.requests)
        self.items = {item.get("name") or item["type"]: item for item in self.data["items"]}

    def queue(self, verb, **fields):
        self.requests.append({"do": verb, "number": len(self.requests) + 1, "version": self.data["version"], **fields})

    def send(self, verb, **fields):
        self.queue(verb, **fields)
        return self.desk.serve({"client": "tab", "requests": self.requests[self.seen :]})["answers"][len(self.requests)]


@pytest.fixture
def task(space):
    return put(space, "a", TEXT, review=True).task


def test_requests_run_once_and_in_order_and_rejections_that_piled_up_are_one_patch(space, task):
    tab = Tab(space, task)
    for type in ("WORKS_FOR", "LIVES_IN", "MENTORS"):
        tab.queue("reject_fact", key=tab.items[type]["key"])
    tab.send("restore", key=tab.items["LIVES_IN"]["key"], sort="fact")
    assert tab.send("accept") == {}
    assert edges(space) == {"Ada LIVES_IN Lund": "supported"}
    assert [event.action for event in space.reviews.get(task).events] == [
        "submit",
        "patch",
        "patch",
        "accept",
        "complete",
    ]


def test_a_bad_rejection_among_others_fails_alone(space, task):
    tab = Tab(space, task)
    for key in (tab.items["MENTORS"]["key"], "gone"):
        tab.queue("reject_fact", key=key)
    assert "error" not in tab.send("reject_fact", key=tab.items["LIVES_IN"]["key"])
    assert space.reviews.get(task).plan.extraction.triples == [("Ada", "WORKS_FOR", "Orrin")]


def test_a_tab_cannot_act_on_a_version_that_it_has_not_seen(space, task):
    one, other = Tab(space, task), Tab(space, task)
    one.send("reject_fact", key=one.items["MENTORS"]["key"])
    for verb in ("accept", "undo", "reject"):
        assert "changed elsewhere" in other.send(verb)["error"]
    other.look()
    assert other.send("accept") == {}
    assert len(edges(space)) == 2


def test_an_acceptance_typed_behind_a_failed_edit_waits(space, task):
    tab = Tab(space, task)
    assert (
        tab.send("patch", patch={"edit_entities": [{"entity": 0, "properties": {"born": "soon"}}]})["field"] == "born"
    )
    assert "was not saved" in tab.send("accept")["error"]
    assert edges(space) == {}


def test_a_fact_that_went_with_its_entity_does_not_bring_the_entity_back(space, task):
    tab = Tab(space, task)
    tab.send("patch", patch={"reject_entities": [tab.items["Bo"]["key"]]})
    assert "Keep Bo first" in tab.send("restore", key=tab.items["MENTORS"]["key"], sort="fact")["error"]
    tab.send("undo", of=1)
    assert space.reviews.get(task).plan.decisions == ()


def test_claims_are_kept_by_id_although_their_positions_shift(space):
    put(space, "a", TEXT)
    tab = Tab(space, put(space, "a", "Cy lives in Oslo.", review=True).task)
    claims = {item["type"]: item["id"] for item in tab.data["items"] if item["sort"] == "claim"}
    for type in claims:
        tab.queue("keep_claim", item=claims[type])
    tab.send("release_claim", item=claims["LIVES_IN"])
    tab.look()
    assert [item["state"] for item in tab.data["items"] if item["id"] == claims["MENTORS"]] == ["in"]
    tab.send("accept")
    assert [edge for edge, status in edges(space).items() if status == "stale"] == ["Ada LIVES_IN Lund"]


def test_opening_brings_the_sentence_up_to_date_and_later_differences_are_told(space, task):
    put(space, "b", "Ada works for Orrin.")
    tab = Tab(space, task)
    assert tab.data["summary"] == "Adds 2 edges, keeps 1."
    put(space, "c", "Ada lives in Lund.")
    tab.send("accept")
    assert "Ada LIVES_IN Lund: kept, where the preview said added." in tab.desk.serve(None)["outcome"]["surprises"]


def test_opening_leaves_a_current_or_an_outdated_plan_alone(space, task):
    assert Tab(space, task).data["version"] == 1
    put(space, "a", "Cy lives in Oslo.")
    tab = Tab(space, task)
    assert (tab.data["version"], bool(tab.data["outdated"])) == (1, True)
    tab.send("refresh")
    assert tab.send("accept") == {}


def test_unread_text_is_retried(space, model):
    model.fails_on = "Boom"
    options = space.options.replace(keep_going=True, chunk_size=50, overlap=0)
    text = "Ada works for Orrin. Words fill the chunk.\n\nBoom. Bo lives in Lund. More words follow."
    tab = Tab(space, space.ingest(doc("a", text), review=True, options=options)[0].task)
    assert tab.data["unread"]["chunks"] == 1
    assert tab.data["items"][0]["name"].startswith("Boom.")
    assert "not fully read" in tab.send("accept")["error"]
    model.fails_on = None
    tab.send("retry")
    tab.look()
    assert (tab.data["unread"], tab.data["summary"]) == (None, "Adds 2 edges.")


def test_search_finds_nodes_of_the_type_with_their_sources(space, task):
    put(space, "b", "Orla works for Orrin Labs.")
    [card] = Tab(space, task).send("search", text="or", type="Company")["cards"]
    assert (card["name"], card["documents"], card["facts"]) == ("Orrin Labs", ["b"], ["Orla WORKS_FOR →"])


def test_a_bad_upload_is_named(space, task):
    answer = Tab(space, task).send("upload", name="mine.json", bytes=base64.b64encode(b'{"rejekt": 1}').decode())
    assert "mine.json has the unknown field 'rejekt'" in answer["error"]
