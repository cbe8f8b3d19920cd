"""The API and the commands among 1,000 and 10,000 documents. It needs Linux, to read peak memory.

uv run python -m benchmarks.scale [FOLDER]

With a folder, the workspaces stay there, for `benchmarks.pages`.
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import curator

from . import corpus
from .subject import Subject
from .timing import NEW, seconds, show, single_changes

FORMATS = ("json", "csv", "graphml", "ttl", "xlsx", "html")


def command(folder, *arguments):
    line = [Path(sys.executable).with_name("curator"), *arguments]
    how = {"env": os.environ | {"CURATOR_WORKSPACE": str(folder)}, "stdout": subprocess.DEVNULL, "check": True}
    return statistics.median(seconds(subprocess.run, line, **how) for _ in range(5))


def measure(folder, size):
    Subject(":memory:").load(corpus.texts(5))  # So that the smaller import is not charged for starting up.
    tool, texts = Subject(folder, chunk_size=4000), corpus.texts(size)
    figures = {"import, documents a second": size / seconds(tool.load, texts)}
    figures["peak memory until then, MB"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    figures["database, MB"] = (folder / "curator.db").stat().st_size / 1e6
    figures["edges"], space = tool.edges(), tool.space
    figures["the same import again, s"] = seconds(tool.load, texts)
    figures |= single_changes(tool, size)
    plans = [curator.Document(id=id, text=NEW + text) for id, text in corpus.texts(9, size + 100).items()]
    times = [seconds(space.plan, document) * 1000 for document in plans]
    figures |= {"plan with near matches, the first, ms": times[0], "  later ones, ms": statistics.median(times[1:])}
    figures |= {"check, s": seconds(space.check), "rebuild, s": seconds(space.rebuild)}
    moment = space.history.revision(max(texts)).committed_at
    figures["the whole graph at a past moment, s"] = seconds(space.edges, as_of=moment)
    figures["duplicate search, s"] = seconds(space.upkeep.duplicates)
    figures |= {f"export {name}, s": seconds(space.export, folder / f"graph.{name}") for name in FORMATS}
    with curator.Workspace(folder) as workspace:
        figures["backup, s"] = seconds(workspace.backup, folder / "backup.zip")
    source, _, type, target, *_ = corpus.facts(corpus.text(501))[0]
    for arguments in (
        ["--help"],
        ["why", source, type, target],
        ["search", source],
        ["documents"],
        ["edges", "--json"],
    ):
        figures[f"curator {arguments[0]}, s"] = command(folder, *arguments)
    return figures | on_one_hub(size)


def on_one_hub(size):
    with tempfile.TemporaryDirectory() as folder:
        tool = Subject(folder, chunk_size=4000)
        figures = {"import, documents a second": size / seconds(tool.load, corpus.texts_on_one_hub(size))}
        figures |= single_changes(tool, size, texts=corpus.texts_on_one_hub)
        tool.space.close()
    return {f"all on one hub: {name}": figure for name, figure in figures.items()}


def main():
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        root = Path(sys.argv[1] if len(sys.argv) > 1 else scratch)
        show({f"{size:,}": fresh.submit(measure, root / str(size), size).result() for size in (1000, 10_000)})


if __name__ == "__main__":
    main()
