"""Curator beside LlamaIndex, in one run.

uv run --group benchmarks --link-mode copy python -m benchmarks.compare
"""

import gc
import statistics
import tempfile
import time
from functools import partial

from . import corpus
from .peer import Peer
from .subject import Subject

TOOLS = {"LlamaIndex": Peer, "Curator, 4,000": partial(Subject, chunk_size=4000), "Curator, 1,200": Subject}
NEW = "Zelda Quist joined Yarrow Mills. "


def seconds(work, *arguments):
    gc.collect()
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def single_changes(tool, texts, count=9):
    """The median milliseconds to add, update and retract one document."""
    ids = list(texts)[:: len(texts) // count][:count]
    times = {
        "add": [seconds(tool.add, id, text) for id, text in corpus.texts(count, len(texts)).items()],
        "update": [seconds(tool.update, id, NEW + texts[id]) for id in ids],
        "retract": [seconds(tool.retract, id) for id in ids],
    }
    return {f"{name} one, ms": statistics.median(found) * 1000 for name, found in times.items()}


def measure(make, scratch):
    def fresh(**settings):
        return make(tempfile.mkdtemp(dir=scratch), **settings)

    fresh().load(corpus.texts(5))  # So that neither side is charged for its imports.
    texts, rates = corpus.texts(1000), []
    for _ in range(3):
        tool = fresh()
        rates.append(len(texts) / seconds(tool.load, texts))
    figures = {"import 1,000, documents a second": statistics.median(rates), "edges": tool.edges()}
    figures["prompt characters a source character"] = tool.prompt_characters / sum(map(len, texts.values()))
    figures |= single_changes(tool, texts)

    tool = fresh(latency=0.5)
    figures["50 documents at 500 ms a call, s"] = seconds(tool.load, corpus.texts(50))
    figures["  calls x latency / concurrency, s"] = tool.calls * 0.5 / getattr(tool, "concurrency", 4)

    tool, long = fresh(), "\n\n".join(corpus.texts(20, 500).values())
    tool.load({"long": long})
    costs = []
    for cut in (long.index(". ", len(long) * tenth // 10) + 2 for tenth in range(10)):
        before = tool.prompt_characters
        tool.update("long", long[:cut] + NEW + long[cut:])
        costs.append(tool.prompt_characters - before)
    figures["one new sentence in 60,000, prompt characters, median"] = statistics.median(costs)
    figures["  the most of ten places"] = max(costs)
    return figures


def main():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        columns = {name: measure(make, scratch) for name, make in TOOLS.items()}
    print(f"{'':55}" + "".join(f"{name:>16}" for name in columns))
    for row in columns["LlamaIndex"]:
        print(f"{row:55}" + "".join(f"{figures[row]:16,.2f}" for figures in columns.values()))


if __name__ == "__main__":
    main()
