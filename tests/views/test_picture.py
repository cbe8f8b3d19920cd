import json
import subprocess
import sys
from itertools import pairwise

from curator.model.graph import Diff, EdgeChange, NodeChange
from curator.model.schema import Schema
from curator.views.drawing import payload
from curator.views.picture import PALETTE, diff_picture, graph_picture, schema_picture, type_colours, uncrowded
from tests.pictures import ACME, ADA, DIFF, LEEDS, NODES, RIVAL, ROUND, WORKS, edge, node

CHAIN = [node(f"n{number}") for number in range(100)]
LINKS = [edge(one, "NEXT", other) for one, other in pairwise(CHAIN)]


def test_a_crowd_of_nodes_with_no_edge_gives_way_and_is_counted():
    picture = uncrowded(graph_picture(CHAIN, LINKS[:1]))
    assert [dot.label for dot in picture.nodes] == ["n0", "n1"]
    assert picture.left_out == "Nodes with no edge, not drawn: 98."
    assert len(uncrowded(graph_picture(CHAIN[:10], LINKS[:1])).nodes) == 10
    assert len(uncrowded(graph_picture(CHAIN, [])).nodes) == 100


def test_a_plan_says_that_it_is_not_in_effect():
    assert "not yet in effect" in diff_picture(DIFF).banner
    assert diff_picture(DIFF, pending=False).banner == ""


def test_a_change_shows_both_values():
    [line] = [line for line in diff_picture(DIFF).edges if line.id == ROUND.key.id]
    assert (line.kind, line.change, line.details[0]) == ("changed", "$10m → $12m", "amount: $10m → $12m")


def test_the_legend_holds_the_kinds_present_in_the_callers_words():
    diff = DIFF._replace(nodes=tuple(NodeChange("kept", each) for each in NODES), edges=DIFF.edges[:1])
    assert diff_picture(diff, words={"added": "Gained", "removed": "Lost"}).legend == {"added": "Gained"}


def test_only_a_supported_edge_is_disputed():
    lost = edge(ACME, "BASED_IN", LEEDS, status="overruled")
    picture = graph_picture(NODES, [WORKS, RIVAL, lost], disputed=[RIVAL.key, lost.key])
    assert [line.kind for line in picture.edges] == ["supported", "disputed", "overruled"]


def test_an_edge_without_both_ends_is_not_drawn():
    assert graph_picture([ADA], [WORKS]).edges == ()


def test_a_large_graph_is_drawn_around_its_focus():
    picture = graph_picture(CHAIN, LINKS, focus=[CHAIN[70].id], limit=5)
    assert [dot.label for dot in picture.nodes] == ["n68", "n69", "n70", "n71", "n72"]
    assert "5 of 100 nodes and 4 of 99 edges" in picture.left_out


def test_a_large_difference_keeps_its_changes():
    changes = [EdgeChange("removed" if link is LINKS[90] else "kept", link) for link in LINKS]
    diff = Diff(tuple(NodeChange("kept", each) for each in CHAIN), tuple(changes))
    assert LINKS[90].key.id in diff_picture(diff, limit=4).ids


def test_types_have_distinct_colours_that_do_not_depend_on_what_is_drawn():
    types = [f"类型{number}" for number in range(len(PALETTE))]
    assert set(type_colours(types).values()) == set(PALETTE)
    nodes = [node("a", name) for name in types]
    alone = {name: graph_picture([node("a", name)], [], types=types).colours[name] for name in types}
    assert alone == graph_picture(nodes, [], types=types).colours


def test_a_schema_has_a_line_for_each_pair_of_ends():
    schema = Schema.parse(
        {"entities": {"人": {}, "公司": {}}, "relations": {"投资": {"source": ["人", "公司"], "target": "公司"}}}
    )
    assert [(line.source, line.target) for line in schema_picture(schema).edges] == [("人", "公司"), ("公司", "公司")]


def test_the_payload_is_json_with_the_items_ids():
    data = json.loads(json.dumps(payload(diff_picture(DIFF))))
    assert {item["id"] for item in data["edges"]} == {change.edge.key.id for change in DIFF.edges}


def test_drawing_loads_no_heavy_library():
    code = (
        "import sys; from curator.views import page, picture; page.page(picture.graph_picture([], []));"
        "sys.exit(bool({'IPython', 'networkx', 'pandas', 'streamlit'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
