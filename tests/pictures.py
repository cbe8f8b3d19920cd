"""Small graphs for the drawing tests."""

from curator.model.graph import Diff, Edge, EdgeChange, Node, NodeChange

MARKUP = '<b>x</b> </script> ![](/pixel.png) <a href="/x">'


def node(name, type="Company", **properties):
    return Node(f"{type.lower()}:{name}", type, name, (), properties)


def edge(source, type, target, rank=0, status="supported", **properties):
    return Edge(source.id, type, target.id, rank, status, properties, ("report.md",))


ADA, ZHANG = node("Ada Marsh", "Person"), node("张三", "Person")
ACME, STAR, FUND, ODD = node("Acme Robotics"), node("星河科技"), node("Northgate Capital"), node(MARKUP)
LEEDS, HANGZHOU = node("Leeds", "Place"), node("杭州", "Place")
NODES = [ADA, ZHANG, ACME, STAR, FUND, ODD, LEEDS, HANGZHOU]

WORKS = edge(ADA, "WORKS_FOR", ACME)
ROUND = edge(FUND, "INVESTED_IN", ACME, 1, amount="$12m")
RIVAL = edge(ACME, "BASED_IN", HANGZHOU)
DIFF = Diff(
    tuple(NodeChange({ADA.id: "added", ODD.id: "stale"}.get(each.id, "kept"), each) for each in NODES),
    (
        EdgeChange("added", WORKS),
        EdgeChange("changed", ROUND, ROUND._replace(properties={"amount": "$10m"})),
        EdgeChange("kept", edge(FUND, "INVESTED_IN", ACME, 2)),
        EdgeChange("kept", edge(ACME, "ADVISES", FUND)),
        EdgeChange("spared", edge(ZHANG, "任职于", STAR)),
        EdgeChange("stale", edge(STAR, "SUPPLIES", ODD)),
        EdgeChange("removed", edge(STAR, "SUPPLIES", ACME)),
        EdgeChange("overruled", edge(ACME, "BASED_IN", LEEDS)),
        EdgeChange("added", RIVAL),
        EdgeChange("kept", edge(STAR, "位于", HANGZHOU)),
        EdgeChange("kept", edge(FUND, "OWNS", FUND)),
    ),
)
