import pytest

import curator
from curator.backends.sql import SqlGraph
from tests.kit import doc, edges, open_space, put

JOB, HOME = "Ada works for Orrin.", "Ada lives in Lund."


class Unreliable:
    """A backend that writes, and then may fail."""

    def __init__(self, graph):
        self.graph, self.fault = graph, lambda mutation: None

    def __getattr__(self, name):
        return getattr(self.graph, name)

    def apply(self, space, mutation):
        self.graph.apply(space, mutation)
        if error := self.fault(mutation):
            raise error


@pytest.fixture
def space(model):
    with open_space(model=model) as space:
        space.stores.graph = Unreliable(SqlGraph(space.stores.database))
        yield space


def fail(space, text):
    space.stores.graph.fault = lambda mutation: curator.GraphError("The graph is down.")
    [result] = space.ingest(doc("a", text), stale="delete")
    space.stores.graph.fault = lambda mutation: None
    assert (result.outcome, space.operations.get(result.operation).stage) == ("failed", "FAILED")
    assert "curator recover" in result.message
    return result.operation


def test_a_failed_operation_is_retried_without_the_model(space, model):
    fail(space, JOB)
    assert (space.graph.document_rows(), model.calls()) == ([], 1)
    assert "stopped at FAILED" in space.check()[0]
    assert [result.outcome for result in space.recover()] == ["ingested"]
    assert (space.check(), model.calls(), space.operations.counts()) == ([], 0, {"COMPLETED": 1})


def test_a_failed_operation_is_retried_by_a_release_that_would_store_its_plan_otherwise(space):
    fail(space, JOB)
    with space.stores.database.write() as connection:
        connection.exec_driver_sql("UPDATE curator_operation SET fingerprint = 'of other bytes'")
    assert [result.outcome for result in space.recover()] == ["ingested"]


def test_abandoning_puts_the_keys_back(space):
    done = put(space, "a", JOB).operation
    id = fail(space, HOME)
    assert space.operations.abandon(id).stage == "ABANDONED"
    assert (edges(space), space.check()) == ({"Ada WORKS_FOR Orrin": "supported"}, [])
    assert not space.execute([space.operations.plan(id)]).ok
    with pytest.raises(curator.RefusedError, match="Only a FAILED"):
        space.operations.abandon(done)


def test_recovery_abandons_what_a_later_version_overtook(space):
    fail(space, HOME)
    put(space, "a", JOB)
    assert [result.outcome for result in space.recover()] == ["skipped"]
    assert (edges(space), space.check()) == ({"Ada WORKS_FOR Orrin": "supported"}, [])


def test_a_plan_that_the_backend_refuses_fails_alone(space):
    space.stores.graph.fault = lambda mutation: any(n.name == "Lund" for n in mutation.nodes) and ValueError("no")
    results = space.ingest([doc("a", "Bo mentors Ada."), doc("b", HOME), doc("c", JOB)])
    assert [result.ok for result in results] == [True, False, True]
    space.operations.abandon(results[1].operation)
    assert (len(edges(space)), space.check()) == (2, [])
