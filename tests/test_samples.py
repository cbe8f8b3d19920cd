from collections import Counter

import pytest

from curator import samples
from curator.workspace import Workspace
from tests.standin import StandIn


@pytest.mark.parametrize("name", samples.SAMPLES)
def test_a_sample_overlaps_changes_and_disagrees_with_no_model_called(name):
    with StandIn() as server, Workspace(":memory:", model="stand-in", base_url=server.url) as workspace:
        assert samples.load(workspace, name).ok
        assert server.calls == []
        space = workspace.space(samples.find(name).space)
        rows = space.graph.edge_rows()
        assert sum(len(row["documents"]) > 1 for row in rows) == 2
        assert sum(row["disputed"] for row in rows) == 2
        assert max(Counter((row["source"], row["type"], row["target"]) for row in rows).values()) == 2
        [task] = space.reviews.query()
        assert set(space.reviews.get(task.id).plan.diff.counts) == {"added", "changed", "kept", "stale", "spared"}

        space.reviews.accept(task.id)
        assert samples.load(workspace, name) == []
