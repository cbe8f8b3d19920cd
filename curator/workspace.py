"""A workspace: the database and graph that its spaces share. This is where the parts are wired together."""

import dataclasses
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from .backends.connect import connect_graph
from .extraction.pipeline import Pipeline
from .model.errors import InputError
from .model.names import MAX_SPACE
from .model.options import Options
from .model.protocols import Extractor, GraphBackend
from .settings import Settings
from .space import Space
from .storage import schemas
from .storage.connect import connect_database
from .storage.stores import Stores


class Workspace:
    def __init__(
        self, path: str | os.PathLike[str] | None = None, *, graph: GraphBackend | None = None, **settings: Any
    ) -> None:
        """`path` is a folder, made on first write, or ":memory:". Other keywords are settings."""
        self.settings = found = Settings.load(path, **settings)
        self.database = connect_database(found.folder, found.database_url, found.lock_timeout)
        self.graph = graph or connect_graph(found.graph_url, self.database)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.graph.close()
        self.database.close()

    def spaces(self) -> list[str]:
        return schemas.spaces(self.database)

    def space(
        self,
        name: str | None = None,
        *,
        extractor: Extractor | None = None,
        pipeline: Pipeline | None = None,
        options: Options | None = None,
        closes_workspace: bool = False,
    ) -> Space:
        """A space comes into being with its first write."""
        pipeline = pipeline or Pipeline()
        pipeline = dataclasses.replace(pipeline, extractor=extractor or pipeline.extractor)
        stores = self.stores(self.settings.space if name is None else name)
        return Space(stores, self.settings, pipeline, options, self.close if closes_workspace else None)

    def stores(self, space: str) -> Stores:
        if not 0 < len(space) <= MAX_SPACE or not space.isprintable() or space != space.strip():
            raise InputError(f"The name of a space must be 1 to {MAX_SPACE} printable characters, not {space!r}.")
        return Stores(self.database, self.graph, space)

    def backup(self, path: str | Path) -> Mapping[str, int]:
        """Writes a consistent dump of every space, while others go on working. Returns the rows by table."""
        from .upkeep.backup import backup

        return backup(self.database, Path(path))

    def restore(self, path: str | Path) -> Mapping[str, int]:
        """Fills an empty workspace from a backup, and builds its graph."""
        from .upkeep.backup import restore

        return restore(self.database, self.graph, Path(path))


def open(
    path: str | os.PathLike[str] | None = None,
    *,
    space: str | None = None,
    extractor: Extractor | None = None,
    pipeline: Pipeline | None = None,
    options: Options | None = None,
    graph: GraphBackend | None = None,
    **settings: Any,
) -> Space:
    """Opens one space of a workspace. What is not given comes from the environment, then the workspace's settings."""
    workspace = Workspace(path, graph=graph, **settings)
    return workspace.space(space, extractor=extractor, pipeline=pipeline, options=options, closes_workspace=True)
