"""Work is counted in SQLite's own instructions, which unlike time are the same in every run."""

import pytest

from tests.kit import doc, open_space, put

WORK = {
    "add": lambda space: put(space, "new", "P1 works for C2."),
    "update": lambda space: put(space, "d1", "P1 works for C2."),
    "add at a hub": lambda space: put(space, "newer", "P6 works for Hub."),
    "update at a hub": lambda space: put(space, "h1", "P7 works for Hub (aka Hub Inc).", source_time="2026-01-01"),
    "retract": lambda space: space.retract("d2"),
    "review": lambda space: space.reviews.accept(put(space, "d3", "P3 lives in T3.", review=True).task),
    "why": lambda space: space.sources.why("P4", "WORKS_FOR", "C4"),
    "neighbours": lambda space: space.graph.edges([space.graph.one("C5").id]),
}


def instructions(count):
    steps = dict.fromkeys(WORK, 0)
    with open_space() as space:
        space.ingest([doc(f"d{n}", f"P{n} works for C{n}. P{n} lives in T{n}.") for n in range(count)])
        space.ingest([doc(f"h{n}", f"Q{n} works for Hub (aka Hub Inc).") for n in range(count)])
        for name, work in WORK.items():

            def step(name=name):
                steps[name] += 1

            with space.stores.database.read() as connection:
                connection.connection.dbapi_connection.set_progress_handler(step, 10)
            work(space)
    return steps


def test_the_work_on_one_document_does_not_grow_with_the_space():
    small, large = instructions(10), instructions(150)
    assert min(small.values()) > 0
    assert large == pytest.approx(small, rel=0.15)
