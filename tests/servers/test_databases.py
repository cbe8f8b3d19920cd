"""What every database must do, beyond the lifecycle's own tests."""

import json
import random
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import curator
from curator.model.candidates import Candidates
from curator.model.names import MAX_DOCUMENT_ID, MAX_NAME, MAX_SPACE
from curator.storage.formats import VERSION_TABLE
from curator.storage.tables import METADATA
from tests import places
from tests.kit import SCHEMA, edges, open_space, put

pytestmark = pytest.mark.parametrize("place", places.DATABASES)

JOB = "Ada works for Orrin."


@pytest.fixture
def settings(place, tmp_path):
    with places.fresh(place, tmp_path) as settings:
        yield settings


@pytest.fixture
def opened(settings, tmp_path):
    """Each call opens the same workspace anew, as another process would."""
    with ExitStack() as stack:
        yield lambda **more: stack.enter_context(open_space(tmp_path, **settings, **more))


def at_once(work, count=4):
    barrier = threading.Barrier(count)

    def run(number):
        barrier.wait()
        return work(number)

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))


def test_the_migrations_make_the_tables(opened):
    with opened().stores.database.read() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        assert compare_metadata(context, METADATA) == []


def test_any_text_comes_back(opened):
    records = opened().stores.records
    for text in ["a\0b", "\x01\x01\x02\0\x01", "😀𠮷 ", "", "%s \\ ' %(x)s ?", "长" * 1_000_000]:
        records.put("run", "x", text, [text[:9]])
        assert records.get("run", "x") == text
    assert records.get("run", "x\0") is None


def test_ids_that_look_alike_stay_apart(opened):
    space, ids = opened(), ["a", "A", "a ", "á", "a\x01", "😀", "😁", "ß", "ss"]
    for id in ids:
        put(space, id, JOB)
    space.retract(["a", "😀", "ss"])
    assert space.edges().documents[0] == sorted(set(ids) - {"a", "😀", "ss"})
    assert opened(space="DEFAULT").edges().empty


def test_the_longest_keys_fit(opened):
    def longest(length):
        # Random, so that no index can compress it.
        return "".join(map(chr, random.Random(1).choices(range(0x20000, 0x2A000), k=length)))

    space, name = opened(space=longest(MAX_SPACE)), "A" + longest(MAX_NAME - 1)
    put(space, longest(MAX_DOCUMENT_ID), f"{name} works for Orrin.")
    put(space, longest(MAX_DOCUMENT_ID), JOB, review=True)
    assert list(space.why(name).document) == [longest(MAX_DOCUMENT_ID)]


def test_search_takes_its_text_literally(opened):
    put(space := opened(), "a", "A_b works for Axb. Axbcd works for Axb星河.")
    found = {text: [node.name for node in space.graph.search(text)] for text in ("_", "%", "\\", "XB")}
    assert found == {"_": ["A_b"], "%": [], "\\": [], "XB": ["Axb", "Axbcd", "Axb星河"]}


def test_a_read_is_a_snapshot_and_waits_for_no_writer(opened):
    reader, writer = opened().stores, opened().stores
    with reader.database.read():
        assert reader.records.get("run", "x") is None
        writer.records.put("run", "x", "one")
        assert reader.records.get("run", "x") is None
    with pytest.raises(ZeroDivisionError), writer.lock(), writer.database.write():
        writer.records.put("run", "x", "two")
        assert reader.records.get("run", "x") == "one"
        raise ZeroDivisionError
    assert writer.records.get("run", "x") == "one"


def test_writers_that_race_all_get_through(opened):
    writers = [opened().stores for _ in range(4)]

    def work(number):
        stores = writers[number]
        for round in range(10):
            stores.replies.put({f"key{round}": ("doc", Candidates())})
            type(stores.schemas)(stores.database, f"space{round}").create_space()
            with stores.database.write():
                stores.records.put("run", "count", str(int(stores.records.get("run", "count") or 0) + 1))

    at_once(work)
    assert writers[0].records.get("run", "count") == "40"


def test_several_may_start_first(place, tmp_path):
    settings = {} if place == "sqlite" else {"database_url": places.new_database(place)}

    def work(_):
        with curator.open(tmp_path, **settings) as space:
            return space.set_schema(SCHEMA)

    assert at_once(work) == [1, 1, 1, 1]


def test_compare_and_set_counts_rows_that_match(opened):
    stores = (space := opened()).stores
    operation = put(space, "a", JOB).operation
    assert stores.ledger._update(METADATA.tables["curator_space"], {"head": [1]}, head=1) == 1
    with pytest.raises(curator.OutdatedError):
        stores.journal.advance([operation], ["PREPARED"], "FAILED")


def test_the_lock_times_out_and_is_freed_when_its_holder_dies(opened, settings, tmp_path):
    hasty, patient, elsewhere = opened(lock_timeout=0.05), opened(), opened(space="other", lock_timeout=0)
    code = f"""import curator
with curator.open({str(tmp_path)!r}, **{json.dumps(settings)}).stores.lock():
    print(flush=True), input()"""
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        with pytest.raises(curator.LockError, match=r"held the space 'default' for more than 0\.05 seconds"):
            put(hasty, "a", JOB)
        put(elsewhere, "a", JOB)
        holder.kill()
    put(patient, "a", JOB)
    assert len(edges(hasty)) == 1


def test_an_error_holds_no_text_and_no_password(opened, settings):
    stores = opened().stores
    with pytest.raises(curator.StorageError) as caught:
        stores.records._insert(METADATA.tables["curator_reply"], [("secret words", "doc", "secret words")] * 2)
    password = urlsplit(settings.get("database_url", "")).password or "secret"
    assert stores.database.name in str(caught.value)
    assert "secret" not in str(caught.value) and password not in str(caught.value)
