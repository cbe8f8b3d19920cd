"""Where the shared script puts nodes and labels."""

from itertools import combinations
from math import dist

import pytest

from curator.views.drawing import payload
from curator.views.page import page as offline_page
from curator.views.picture import graph_picture
from tests.chromium import Canvas
from tests.pictures import edge, node

NODES = [node(f"n{number}") for number in range(24)]
# The box of each edge's label, as last painted, in the canvas's own pixels.
LABELS = """(root, picture) => {
  const boxes = {}, brush = CanvasRenderingContext2D.prototype, { fillText } = brush;
  brush.fillText = function (text, x, y) {
    const { x: left, y: top } = this.getTransform().transformPoint({ x, y }), { a: scale } = this.getTransform();
    boxes[text] = [left, top, left + scale * this.measureText(text).width, top + scale * 11];
  };
  root.curator.draw(picture);
  root.curator.fit();
  return new Promise((resolve) => setTimeout(() => resolve(boxes), 100)).finally(() => (brush.fillText = fillText));
}"""


@pytest.fixture
def canvas(page):
    # As a plain script, its functions can be replaced from outside.
    page.set_content(offline_page(graph_picture([], [])).replace('<script type="module">', "<script>"))
    return Canvas(page)


def joined(pairs):
    ends = sorted({end for pair in pairs for end in pair})
    lines = [edge(NODES[one], f"RELATION_{number}", NODES[other]) for number, (one, other) in enumerate(pairs)]
    return payload(graph_picture([NODES[end] for end in ends], lines))


def draw(canvas, pairs):
    canvas.root.evaluate("(root, picture) => root.curator.draw(picture)", joined(pairs))
    return list(canvas.positions().values())


def test_no_node_of_a_symmetric_graph_lies_on_an_edge(canvas):
    pairs = [(0, 3), (0, 4), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)]
    places = draw(canvas, pairs)
    for one, other in pairs:
        for third in set(places) - {places[one], places[other]}:
            assert dist(places[one], third) + dist(third, places[other]) > 1.02 * dist(places[one], places[other])


def test_later_nodes_keep_clear_of_earlier_ones_even_hidden(canvas):
    star = [(0, leaf) for leaf in range(1, 24)]
    first = draw(canvas, star[:4])
    draw(canvas, star[4:])
    places = draw(canvas, star)
    assert places[:5] == first
    assert min(dist(*pair) for pair in combinations(places, 2)) > 60


def test_the_labels_of_loops_and_of_level_edges_stand_apart(canvas):
    canvas.page.evaluate(
        "() => { orient = (points) => points.forEach((p, i) => Object.assign(p, { x: 300 * i, y: 0 })); }"
    )
    for pairs in ([(0, 0)] * 7, [(1, 2), (3, 2)]):
        boxes = [box for text, box in canvas.root.evaluate(LABELS, joined(pairs)).items() if "RELATION" in text]
        assert len(boxes) == len(pairs)
        for one, other in combinations(boxes, 2):
            assert one[2] < other[0] or other[2] < one[0] or one[3] < other[1] or other[3] < one[1]
