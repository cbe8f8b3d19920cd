"""Every query. Labels and relationship types are parameters like all other values, which needs Neo4j 5.26.

`$graph` is the key of one space of one ledger. A node with no `_type` is a stump: Curator has removed it, and
something that Curator did not write still hangs on it.
"""

CONSTRAINTS = (
    "CREATE CONSTRAINT curator_node IF NOT EXISTS FOR (n:_Curator) REQUIRE (n._graph, n._id) IS UNIQUE",
    "CREATE CONSTRAINT curator_space IF NOT EXISTS FOR (s:_CuratorSpace) REQUIRE s._graph IS UNIQUE",
)
STAMP = "MATCH (s:_CuratorSpace {_graph: $graph}) RETURN s._stamp"
SET_STAMP = "MERGE (s:_CuratorSpace {_graph: $graph}) SET s._space = $space, s._stamp = $stamp"

# Statistics lag behind an import, and without the hints the planner would then scan every space.
_BY_ID = "MATCH ({0}:_Curator {{_graph: $graph, _id: {1}}}) USING INDEX {0}:_Curator(_graph, _id)"
_ALL = "MATCH (n:_Curator {_graph: $graph}) USING INDEX n:_Curator(_graph, _id) WHERE n._id IS NOT NULL WITH n"
_GIVEN = f"UNWIND $rows AS id {_BY_ID.format('n', 'id')} WITH n"
_OWN = "r._graph = $graph"
_THIS_EDGE = f"(a)-[r]->(b) WHERE type(r) = row.type AND {_OWN} AND coalesce(r._rank, 0) = row.rank"
_OUT = f"MATCH (n)-[r]->(m) WHERE {_OWN}"
_AS_NODE = "RETURN labels(n), properties(n)"
_AS_EDGE = "RETURN startNode(r)._id, type(r), endNode(r)._id, properties(r)"

PUT_NODES = """
UNWIND $rows AS row
MERGE (n:_Curator {_graph: $graph, _id: row.id})
FOREACH (old IN [old IN [n._type] WHERE NOT old IN [row.type, '_Curator']] | REMOVE n:$(old))
FOREACH (old IN [old IN n._properties WHERE row.values[old] IS NULL] | REMOVE n[old])
SET n += row.values, n:$(row.type)
"""
PUT_EDGES = f"""
UNWIND $rows AS row
MERGE (a:_Curator {{_graph: $graph, _id: row.source}})
MERGE (b:_Curator {{_graph: $graph, _id: row.target}})
WITH row, a, b, COLLECT {{ MATCH {_THIS_EDGE} RETURN r }} AS found
FOREACH (r IN found |
  FOREACH (old IN [old IN r._properties WHERE row.values[old] IS NULL] | REMOVE r[old])
  SET r += row.values)
WITH row, a, b WHERE found = []
CREATE (a)-[r:$(row.type) {{_graph: $graph, _rank: row.rank}}]->(b)
SET r += row.values
"""
REMOVE_EDGES = f"""
UNWIND $rows AS row
{_BY_ID.format("a", "row.source")}
{_BY_ID.format("b", "row.target")}
MATCH {_THIS_EDGE}
DELETE r
"""
STRIP_NODES = f"""
{_GIVEN}
FOREACH (old IN [old IN [n._type] WHERE old <> '_Curator'] | REMOVE n:$(old))
FOREACH (old IN coalesce(n._properties, []) + $fields | REMOVE n[old])
"""
DELETE_STUMPS = f"{_GIVEN} WHERE size(keys(n)) = 2 AND size(labels(n)) = 1 AND NOT EXISTS {{ (n)--() }} DELETE n"

ALL_NODES = f"{_ALL} WHERE n._type IS NOT NULL {_AS_NODE}"
GIVEN_NODES = f"{_GIVEN} WHERE n._type IS NOT NULL {_AS_NODE}"
ALL_EDGES = f"{_ALL} {_OUT} {_AS_EDGE}"
TOUCHING_EDGES = f"{_GIVEN} MATCH (n)-[r]-() WHERE {_OWN} WITH DISTINCT r {_AS_EDGE}"
RIVALS = f"""
{_ALL} {_OUT} AND r._status = 'supported' AND type(r) IN $rows
WITH n, type(r) AS kind, collect(r) AS edges WHERE size(edges) > 1
UNWIND edges AS r {_AS_EDGE}
"""
FLAGGED_NODES = f"{_ALL} WHERE n._type IS NOT NULL AND (NOT n._supported OR n._disputed IS NOT NULL) {_AS_NODE}"
FLAGGED_EDGES = f"{_ALL} {_OUT} AND (r._status = 'stale' OR r._disputed IS NOT NULL) {_AS_EDGE}"
COUNTS = f"""
{_ALL} RETURN 'nodes' AS kind, count(n._type) AS number
UNION ALL {_ALL} {_OUT} RETURN coalesce(r._status, '') AS kind, count(r) AS number
"""
HUBS = f"""
{_ALL} {_OUT} AND r._status = 'supported'
UNWIND [n._id, m._id] AS id
RETURN id, count(*) AS degree ORDER BY degree DESC, id LIMIT $limit
"""
