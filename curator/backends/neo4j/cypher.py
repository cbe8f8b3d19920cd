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

# Statistics lag behind an import, and the planner then takes a scan of the whole server for cheap, even for each row.
# So each pattern starts from a hinted index in its own MATCH.
_INDEX = "USING INDEX n:_Curator(_graph, _id)"
_ALL = f"MATCH (n:_Curator {{_graph: $graph}}) {_INDEX} WHERE n._id IS NOT NULL"
_GIVEN = f"UNWIND $ids AS id MATCH (n:_Curator {{_graph: $graph, _id: id}}) {_INDEX}"
_ALL_OUT = f"MATCH (n:_Curator {{_graph: $graph}})-[r]->(m) {_INDEX} WHERE n._id IS NOT NULL AND r._graph = $graph"
_GIVEN_ENDS = (
    f"UNWIND $ids AS id MATCH (n:_Curator {{_graph: $graph, _id: id}})-[r]-(m) {_INDEX} WHERE r._graph = $graph"
)
_GIVEN_EDGES = f"""
UNWIND $ids AS id MATCH (n:_Curator {{_graph: $graph, _id: id}})-[r]->(m) {_INDEX} WHERE r._graph = $graph
WITH r, id + $glue + type(r) + $glue + m._id + $glue + toString(coalesce(r._rank, 0)) AS key
WITH r, key, $edges[key] AS values WHERE values IS NOT NULL
"""
_AS_NODE = "RETURN labels(n), properties(n)"
_AS_EDGE = "RETURN startNode(r)._id, type(r), endNode(r)._id, properties(r)"

PUT_NODES = """
UNWIND $rows AS row
MERGE (n:_Curator {_graph: $graph, _id: row.id})
FOREACH (old IN [old IN [n._type] WHERE NOT old IN [row.type, '_Curator']] | REMOVE n:$(old))
FOREACH (old IN [old IN n._properties WHERE row.values[old] IS NULL] | REMOVE n[old])
SET n += row.values, n:$(row.type)
"""
UPDATE_EDGES = f"""
{_GIVEN_EDGES}
FOREACH (old IN [old IN r._properties WHERE values[old] IS NULL] | REMOVE r[old])
SET r += values
RETURN key
"""
CREATE_EDGES = """
UNWIND $rows AS row
MERGE (a:_Curator {_graph: $graph, _id: row.source})
MERGE (b:_Curator {_graph: $graph, _id: row.target})
CREATE (a)-[r:$(row.type) {_graph: $graph, _rank: row.rank}]->(b)
SET r += row.values
"""
REMOVE_EDGES = f"{_GIVEN_EDGES} DELETE r"
STRIP_NODES = f"""
{_GIVEN}
FOREACH (old IN [old IN [n._type] WHERE old <> '_Curator'] | REMOVE n:$(old))
FOREACH (old IN coalesce(n._properties, []) + $fields | REMOVE n[old])
"""
DELETE_STUMPS = f"{_GIVEN} WHERE size(keys(n)) = 2 AND size(labels(n)) = 1 AND COUNT {{ (n)--() }} = 0 DELETE n"

ALL_NODES = f"{_ALL} AND n._type IS NOT NULL {_AS_NODE}"
GIVEN_NODES = f"{_GIVEN} WHERE n._type IS NOT NULL {_AS_NODE}"
ALL_EDGES = f"{_ALL_OUT} {_AS_EDGE}"
TOUCHING_EDGES = f"{_GIVEN_ENDS} WITH DISTINCT r {_AS_EDGE}"
RIVALS = f"""
{_ALL_OUT} AND r._status = 'supported' AND type(r) IN $ids
WITH n, type(r) AS kind, collect(r) AS edges WHERE size(edges) > 1
UNWIND edges AS r {_AS_EDGE}
"""
FLAGGED_NODES = f"{_ALL} AND n._type IS NOT NULL AND (NOT n._supported OR n._disputed IS NOT NULL) {_AS_NODE}"
FLAGGED_EDGES = f"{_ALL_OUT} AND (r._status = 'stale' OR r._disputed IS NOT NULL) {_AS_EDGE}"
COUNTS = f"""
{_ALL} RETURN 'nodes' AS kind, count(n._type) AS number
UNION ALL {_ALL_OUT} RETURN coalesce(r._status, '') AS kind, count(r) AS number
"""
HUBS = f"""
{_ALL_OUT} AND r._status = 'supported'
UNWIND [n._id, m._id] AS id
RETURN id, count(*) AS degree ORDER BY degree DESC, id LIMIT $limit
"""
