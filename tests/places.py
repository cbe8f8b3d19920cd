"""Everywhere that a workspace can live. `.ci/servers start` provides the servers."""

import atexit
import os
import uuid
from collections import defaultdict
from contextlib import contextmanager
from functools import cache
from urllib.parse import urlsplit

import pytest
from sqlalchemy import NullPool, create_engine, inspect, make_url, select

from curator.backends.homes import graph_key
from curator.storage.connect import connect_database
from curator.storage.tables import HOMES, METADATA


def _on_server(place):
    return pytest.param(place, marks=pytest.mark.servers)


SERVER_DATABASES = [_on_server("postgres"), _on_server("mysql")]
DATABASES = ["sqlite", *SERVER_DATABASES]
PLACES = [*DATABASES, _on_server("neo4j")]
"""`neo4j` has its ledger in SQLite."""

_spare = defaultdict(list)


def server_url(name):
    variable = f"CURATOR_TEST_{name.upper()}_URL"
    if not os.environ.get(variable):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{variable} is not set. See .ci/servers.")
    return os.environ[variable]


@contextmanager
def fresh(place, folder):
    """The settings of an empty, private place, for `curator.Workspace(folder, **settings)`."""
    if place == "sqlite":
        yield {}
    elif place == "neo4j":
        # Each ledger has a graph of its own on the server.
        settings = {"graph_url": server_url(place)}
        try:
            yield settings
        finally:
            forget_graphs(folder)
    else:
        # Emptying tables is far quicker than making them, so databases are used again.
        url = _spare[place].pop() if _spare[place] else new_database(place)
        try:
            yield {"database_url": url}
        finally:
            with direct(url).begin() as connection:
                for table in METADATA.tables.keys() & set(inspect(connection).get_table_names()):
                    connection.exec_driver_sql(f"DELETE FROM {table}")
            _spare[place].append(url)


def new_database(place):
    """The URL of a database with no tables, which is dropped when the tests end."""
    server, name = server_url(place), f"curator_test_{uuid.uuid4().hex}"
    sql(server, f"CREATE DATABASE {name}")
    atexit.register(sql, server, f"DROP DATABASE {name}" + (" WITH (FORCE)" if place == "postgres" else ""))
    return urlsplit(server)._replace(path=f"/{name}").geturl()


@cache
def direct(url):
    """An engine that goes round Curator."""
    driver = {"postgresql": "postgresql+psycopg", "mysql": "mysql+pymysql"}[urlsplit(url).scheme]
    return create_engine(make_url(url).set(drivername=driver), poolclass=NullPool)


def sql(url, statement):
    with direct(url).connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        result = connection.exec_driver_sql(statement)
        return result.all() if result.returns_rows else None


@cache
def neo4j_driver(url):
    from neo4j import GraphDatabase

    parts = urlsplit(url)
    address, auth = f"{parts.scheme}://{parts.hostname}:{parts.port}", (parts.username, parts.password)
    driver = GraphDatabase.driver(address, auth=auth, telemetry_disabled=True, notifications_min_severity="OFF")
    atexit.register(driver.close)
    return driver


def cypher(query, url=None, **values):
    """The rows of a query that goes round Curator, as tuples."""
    return [tuple(row) for row in neo4j_driver(url or server_url("neo4j")).execute_query(query, values).records]


def graph_keys(folder, **settings):
    """The `_graph` property of each space's nodes in Neo4j."""
    database = connect_database(folder, settings.get("database_url"), 10)
    try:
        with database.read() as connection:
            return {space: graph_key(database, space) for space in connection.scalars(select(HOMES.c.space)).all()}
    finally:
        database.close()


def forget_graphs(folder, **settings):
    keys = list(graph_keys(folder, **settings).values())
    cypher("MATCH (n:_Curator) WHERE n._graph IN $keys AND n._id IS NOT NULL DETACH DELETE n", keys=keys)
    cypher("MATCH (n:_CuratorSpace) WHERE n._graph IN $keys DELETE n", keys=keys)
