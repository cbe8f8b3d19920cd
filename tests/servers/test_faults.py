"""Faults that only a database server has."""

from urllib.parse import urlsplit

import pytest

import curator
from curator.storage.formats import VERSION_TABLE
from tests import places
from tests.kit import doc, edges, open_space, put
from tests.places import sql

pytestmark = pytest.mark.parametrize("place", places.SERVER_DATABASES)

JOB = "Ada works for Orrin."


def cut_connections(place, url):
    server, name = places.server_url(place), urlsplit(url).path[1:]
    if place == "postgres":
        sql(server, f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'")
    else:
        for (id,) in sql(server, f"SELECT id FROM information_schema.processlist WHERE db = '{name}'"):
            sql(server, f"KILL {id}")


def test_a_writer_that_loses_its_lock_stops_and_can_recover(place, tmp_path):
    with places.fresh(place, tmp_path) as settings, open_space(tmp_path, **settings) as space:
        url = settings["database_url"]
        space.executor.on_stage = lambda stage: stage == "GRAPH_APPLIED" and cut_connections(place, url)
        [result] = space.ingest(doc("a", JOB))
        assert (result.outcome, "curator recover" in result.message) == ("failed", True)
        assert space.documents().empty
        space.executor.on_stage = None
        cut_connections(place, url)
        assert [result.ok for result in space.recover()] == [True]
        assert (space.check(), len(edges(space))) == ([], 1)


def test_a_statement_may_take_longer_than_connecting(place, tmp_path):
    with places.fresh(place, tmp_path) as settings:
        url, sleep = settings["database_url"] + "?connect_timeout=2", "pg_sleep" if place == "postgres" else "sleep"
        with curator.Workspace(tmp_path, database_url=url) as workspace, workspace.database.read() as connection:
            assert connection.exec_driver_sql(f"SELECT 1, {sleep}(2.2)").scalar() == 1


def test_an_interrupted_first_start_is_finished(place, tmp_path):
    url = places.new_database(place)
    open_space(tmp_path, database_url=url).close()
    sql(url, f"DELETE FROM {VERSION_TABLE}")
    sql(url, "DROP TABLE curator_task")
    with open_space(tmp_path, database_url=url) as space:
        assert put(space, "a", JOB, review=True).task


def test_a_newer_format_is_refused_even_by_a_workspace_that_is_open(place, tmp_path):
    url = places.new_database(place)
    with open_space(tmp_path, database_url=url) as space:
        sql(url, f"UPDATE {VERSION_TABLE} SET version_num = '9999'")
        with pytest.raises(curator.StorageError, match="newer release"):
            put(space, "a", JOB)
    with curator.open(tmp_path, database_url=url) as space, pytest.raises(curator.StorageError, match="newer release"):
        space.edges()


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("curator:hunter2密@{server}/kb", "Access denied|password authentication failed"),
        ("curator:{password}@{server}/missing", "Unknown database|does not exist"),
        ("curator:{password}@{server}/kb?colour=red", "colour"),
    ],
)
def test_a_url_that_the_server_refuses_names_the_cause(place, tmp_path, rest, cause):
    parts = urlsplit(places.server_url(place))
    url = f"{parts.scheme}://" + rest.format(server=f"{parts.hostname}:{parts.port}", password=parts.password)
    with curator.open(tmp_path, database_url=url) as space, pytest.raises(curator.CuratorError, match=cause) as caught:
        space.edges()
    assert "hunter2" not in str(caught.value) and parts.password not in str(caught.value)


def test_text_larger_than_a_packet_is_stored_or_refused_in_plain_words(place, tmp_path):
    with places.fresh(place, tmp_path) as settings, open_space(tmp_path, **settings) as space:
        records, text = space.stores.records, "x" * 40_000_000
        if place == "mysql" and sql(settings["database_url"], "SELECT @@max_allowed_packet")[0][0] < len(text):
            with pytest.raises(curator.StorageError, match="max_allowed_packet"):
                records.put("run", "large", text)
            assert records.get("run", "large") is None
        else:
            records.put("run", "large", text)
            assert records.get("run", "large") == text
