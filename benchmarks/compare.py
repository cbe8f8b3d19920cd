"""Curator beside LlamaIndex, in one run.

uv run --group benchmarks --link-mode copy python -m benchmarks.compare
"""

import statistics
import tempfile
from functools import partial

from . import corpus
from .peer import Peer
from .subject import Subject
from .timing import NEW, seconds, show, single_changes

TOOLS = {
    "LlamaIndex": Peer,
    "no embeddings": partial(Peer, embedding=False),
    "Curator, 4,000": partial(Subject, chunk_size=4000),
    "Curator, 1,200": Subject,
}


def measure(make, scratch):
    def fresh(**settings):
        return make(tempfile.mkdtemp(dir=scratch), **settings)

    fresh().load(corpus.texts(5))  # So that neither side is charged for its imports.
    tool, texts = fresh(), corpus.texts(1000)
    figures = {"import 1,000, documents a second": len(texts) / seconds(tool.load, texts), "edges": tool.edges()}
    figures["prompt characters a source character"] = tool.prompt_characters / sum(map(len, texts.values()))
    figures |= single_changes(tool, len(texts))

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
    rounds = {name: [] for name in TOOLS}
    # The tools take turns, so that a slow spell of the machine falls on all of them.
    for _ in range(5):
        for name, make in TOOLS.items():
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
                rounds[name].append(measure(make, scratch))
    show({name: {row: statistics.median(r[row] for r in found) for row in found[0]} for name, found in rounds.items()})


if __name__ == "__main__":
    main()
