"""What the benchmarks share."""

import gc
import statistics
import time

from . import corpus

NEW = "Zelda Quist joined Yarrow Mills. "


def seconds(work, *arguments, **keywords):
    gc.collect()
    started = time.perf_counter()
    work(*arguments, **keywords)
    return time.perf_counter() - started


def single_changes(tool, size, count=15, texts=corpus.texts):
    """The median milliseconds to add, update and retract one document, of those spread over a corpus of that size."""
    spread = [pair for n in range(count) for pair in texts(1, size * n // count).items()]
    times = {
        "add": [seconds(tool.add, id, text) for id, text in texts(count, size).items()],
        "update": [seconds(tool.update, id, NEW + text) for id, text in spread],
        "retract": [seconds(tool.retract, id) for id, _ in spread],
    }
    return {f"{name} one, ms": statistics.median(found) * 1000 for name, found in times.items()}


def show(columns):
    """Prints {column: {row: figure}}."""
    print(f"{'':58}" + "".join(f"{name:>18}" for name in columns))
    for row in next(iter(columns.values())):
        print(f"{row:58}" + "".join(f"{figures[row]:18,.2f}" for figures in columns.values()), flush=True)
