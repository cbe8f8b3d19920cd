import pytest

from curator.lifecycle.conflicts import conflicts
from curator.lifecycle.lineage import Lineage
from curator.model.graph import Edge
from curator.model.schema import Schema
from curator.upkeep.disputes import describe, in_favour, winners

JOB = {"source": "P", "target": "C", "cardinality": "one", "start": "from", "end": "to"}
SCHEMA = Schema.parse(
    {"entities": {"P": {}, "C": {}}, "relations": {"JOB": JOB | {"properties": {"from": "date", "to": "date"}}}}
)


def jobs(**periods):
    return [
        Edge("ada", "JOB", name, 0, "supported", {k: v for k, v in zip(("from", "to"), period, strict=True) if v}, ())
        for name, period in periods.items()
    ]


def dispute(edges, *authorities):
    [found] = describe(conflicts(edges, SCHEMA), [], [], {}, Lineage())
    sides = (side._replace(authority=level) for side, level in zip(found.sides, authorities, strict=True))
    return found._replace(sides=tuple(sides))


@pytest.mark.parametrize(
    ("a", "b", "clash"),
    [
        (("2010", "2015"), ("2015", None), False),
        ((None, "2015-03"), ("2015-03-20", "2019"), False),
        (("2010", "2015-06"), ("2015-03", None), True),
        (("2010", None), ("2015", None), True),
        ((None, None), ("2015", "2016"), True),
    ],
)
def test_only_overlapping_periods_conflict(a, b, clash):
    assert bool(conflicts(jobs(a=a, b=b), SCHEMA)) == clash


@pytest.mark.parametrize(
    ("authorities", "overruled"),
    [((1, 0, 1), ["b"]), ((0, 1, 0), ["a", "c"]), ((2, 1, 0), ["b"]), ((1, 1, 0), [])],
)
def test_a_policy_overrules_only_what_clashes_with_a_winner(authorities, overruled):
    found = dispute(jobs(a=("2010", "2014"), b=("2012", "2018"), c=("2016", "2020")), *authorities)
    rulings = in_favour(found, winners(found, "authority", SCHEMA), SCHEMA, "")
    assert [ruling.edge.target for ruling in rulings] == overruled
