import json
import shutil
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

import curator
from curator.backends.connect import describe_graph
from curator.backends.neo4j import cypher as queries
from curator.model.graph import Mutation, Node
from tests import places
from tests.kit import edges, open_space, put
from tests.places import cypher

pytestmark = pytest.mark.servers

JOB, WORKS = "Ada (born 1980) works for Orrin.", {"Ada WORKS_FOR Orrin": "supported"}


@pytest.fixture
def opened(tmp_path):
    """Opens the workspace of that name, with its graph in Neo4j."""
    with ExitStack() as stack:

        def opened(name="kb"):
            settings = stack.enter_context(places.fresh("neo4j", tmp_path / name))
            return stack.enter_context(open_space(tmp_path / name, **settings))

        yield opened


def ask(space, query, **values):
    return cypher(query, graph=places.graph_keys(space.settings.folder)[space.name], **values)


def test_the_graph_is_plain_to_query(opened):
    put(space := opened(), "a", JOB + " Oak invested in Orrin in round A with 5.")
    query = """MATCH (p:Person {_graph: $graph})-[w:WORKS_FOR]->(c:Company)<-[i:INVESTED_IN]-()
               RETURN p.name, p.born, p._space, w._documents, w._status, c.name, i.round, i.amount"""
    assert ask(space, query) == [("Ada", 1980, "default", ["a"], "supported", "Orrin", "A", 5)]
    assert describe_graph(space.stores.graph) == f"Neo4j at 127.0.0.1:{urlsplit(space.settings.graph_url).port}"


@pytest.mark.parametrize("type", ["人物", "a`b", r"a\u0060b"])
def test_a_type_is_its_label(opened, type):
    (space := opened()).stores.graph.apply(space.name, Mutation([Node("a", type, "A", (), {})]))
    assert sorted(ask(space, "MATCH (n:_Curator {_graph: $graph}) RETURN labels(n)")[0][0]) == ["_Curator", type]


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE r",
        "DETACH DELETE n",
        "SET n.born = 1999",
        "REMOVE n:Person",
        "REMOVE n.name, n.aliases",
        "SET r._documents = 'other'",
        "CREATE (m)-[copy:WORKS_FOR]->(n) SET copy = properties(r)",
    ],
)
def test_a_change_made_by_hand_is_found_and_mended(opened, damage):
    put(space := opened(), "a", JOB)
    ask(space, f"MATCH (n:Person {{_graph: $graph}})-[r]->(m) {damage}")
    assert "Ada" in space.check()[0]
    assert space.rebuild().mended
    assert space.check() == []
    query = "MATCH (n {_graph: $graph})-[r]->(m) RETURN n:Person, n.name, n.born, type(r), m.name"
    assert ask(space, query) == [(True, "Ada", 1980, "WORKS_FOR", "Orrin")]


def test_what_a_user_added_is_never_touched(opened):
    put(space := opened(), "a", JOB)
    ask(
        space,
        """MATCH (ada:Person {_graph: $graph})-[r]->(orrin) SET ada:Starred, ada.score = 7, r.note = 'mine'
           CREATE (ada)-[:WORKS_FOR {mine: true}]->(orrin), (:Person {name: 'Ada', own: $graph})-[:LIKES]->(orrin)""",
    )
    put(space, "b", "Ada works for Orrin.")
    assert (space.check(), space.rebuild().mended, edges(space)) == ([], 0, WORKS)
    assert ask(space, "MATCH ()-[r:WORKS_FOR {_graph: $graph}]->() RETURN r.note, r._documents") == [
        ("mine", ["a", "b"])
    ]

    space.retract(["a", "b"])
    space.stores.graph.apply(space.name, Mutation(removed_nodes=list(space.nodes().id)))
    assert space.nodes().empty
    theirs = """MATCH (own:Person {own: $graph})-[:LIKES]->()<-[:WORKS_FOR {mine: true}]-(ada:Starred)
                RETURN own.name, ada.score, ada.name, ada.born, ada:Person"""
    assert ask(space, theirs) == [("Ada", 7, None, None, False)]
    put(space, "c", JOB)
    space.rebuild()
    assert ask(space, theirs) == [("Ada", 7, "Ada", 1980, True)]
    ask(space, "MATCH (own:Person {own: $graph}) DETACH DELETE own")


def test_a_removed_node_leaves_nothing_behind(opened):
    put(space := opened(), "a", JOB)
    space.retract("a")
    space.stores.graph.apply(space.name, Mutation(removed_nodes=list(space.nodes().id)))
    assert ask(space, "MATCH (n:_Curator {_graph: $graph}) RETURN n") == []


def test_a_users_constraint_fails_only_the_document_that_breaks_it(opened):
    space = opened()
    cypher("CREATE CONSTRAINT test_born FOR (p:Person) REQUIRE p.born IS UNIQUE")
    try:
        texts = {"a": "Ada (born 7) works for Orrin.", "b": "Bo (born 7) works for Fern."}
        first, second = space.ingest([curator.Document(id=id, text=text) for id, text in texts.items()])
    finally:
        cypher("DROP CONSTRAINT test_born")
    assert (first.outcome, second.outcome) == ("ingested", "failed")
    assert "SHOW CONSTRAINTS" in second.message
    space.recover()
    assert (space.check(), len(edges(space))) == ([], 2)


def test_workspaces_with_the_same_space_do_not_meet(opened):
    one, two = opened("one"), opened("two")
    put(one, "a", JOB)
    put(two, "a", JOB + " Bo works for Orrin.")
    two.retract("a")
    two.rebuild()
    assert (edges(one), edges(two), one.check()) == (WORKS, {}, [])


@pytest.mark.parametrize("how", ["copied", "restored"])
def test_a_copy_of_a_workspace_gets_a_graph_of_its_own(opened, tmp_path, how):
    put(original := opened(), "a", JOB)
    if how == "copied":
        shutil.copytree(tmp_path / "kb", tmp_path / "copy")
        with pytest.raises(curator.GraphError, match=r"moved or copied.*curator rebuild"):
            opened("copy").retract("a")
        opened("copy").rebuild()
    else:
        with curator.Workspace(tmp_path / "kb") as old:
            old.backup(tmp_path / "kb.zip")
        with curator.Workspace(tmp_path / "copy", graph_url=original.settings.graph_url) as new:
            new.restore(tmp_path / "kb.zip")
    copy = opened("copy")
    assert edges(copy) == WORKS
    copy.retract("a")
    assert (edges(original), edges(copy)) == (WORKS, {})


def test_rebuild_moves_a_graph_there_and_back(opened, tmp_path):
    with open_space(tmp_path / "kb") as space:
        put(space, "a", JOB)
    with pytest.raises(curator.GraphError, match=r"is in the ledger's own database.*curator rebuild"):
        opened().edges()
    (moved := opened()).rebuild()
    put(moved, "b", "Bo works for Orrin.")
    assert ask(moved, "MATCH (:Person {_graph: $graph})-[r]->() RETURN count(r)") == [(2,)]

    with open_space(tmp_path / "kb") as space:
        with pytest.raises(curator.GraphError, match="is in Neo4j at"):
            space.retract("b")
        assert space.rebuild().mended == 5
        space.recover()
        assert edges(space) == WORKS
    with pytest.raises(curator.GraphError, match="curator rebuild"):
        put(moved, "c", "Cy works for Orrin.")
    moved.rebuild()
    assert ask(moved, "MATCH (p:Person {_graph: $graph})-->() RETURN p.name") == [("Ada",)]


def test_no_query_scans_the_server(opened):
    put(opened(), "a", JOB)
    driver = places.neo4j_driver(places.server_url("neo4j"))
    values = {
        "graph": "",
        "rows": [],
        "ids": [],
        "edges": {},
        "glue": "",
        "fields": [],
        "limit": 1,
        "space": "",
        "stamp": "",
    }
    public = {name: query for name, query in vars(queries).items() if name[0] != "_" and isinstance(query, str)}
    assert len(public) > 10
    for name, query in public.items():
        plan = json.dumps(driver.execute_query(f"EXPLAIN {query}", values).summary.plan)
        assert "IndexSeek" in plan and "Scan" not in plan, name


def test_a_wrong_password_is_named_and_not_shown(tmp_path):
    parts = urlsplit(places.server_url("neo4j"))
    url = f"bolt://nobody:hunter2@{parts.hostname}:{parts.port}"
    with curator.open(tmp_path, graph_url=url) as space, pytest.raises(curator.GraphError) as caught:
        space.edges()
    assert "refused the user or password" in str(caught.value)
    assert "hunter2" not in str(caught.value)
