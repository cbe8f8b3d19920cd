"""One of several processes that write to the same space at once."""

import random
from itertools import permutations

import curator
from tests.kit import doc, open_space

FACTS = list(permutations(["Ada", "Bo", "Cy", "Di", "Ed", "Flo"], 2))
SHARED = ("shared-1", "shared-2")


def text_of(facts):
    return " ".join(f"{source} mentors {target}." for source, target in facts)


def work(folder, number, settings):
    """Returns the facts of its own active documents, and the operations by which it changed each shared one."""
    chance, own, shared = random.Random(number), {}, {id: [] for id in SHARED}
    with open_space(folder, **settings) as space:
        for _ in range(40):
            id, facts = chance.choice([*SHARED, *(f"{number}-{n}" for n in range(4))]), chance.sample(FACTS, 3)
            retract = (id in own or any(shared.get(id, ()))) and chance.random() < 0.35
            if retract:
                [result] = space.retract([id])
            else:
                [result] = space.ingest(doc(id, text_of(facts)), stale="delete", restore=True)
            if id in SHARED:
                assert result.ok or isinstance(result.error, curator.OutdatedError), result.message
                if result.outcome in ("ingested", "retracted"):
                    shared[id].append(result.operation)
            else:
                assert result.ok, result.message
                own[id] = facts
                if retract:
                    del own[id]
    return own, shared
