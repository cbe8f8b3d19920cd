"""Writers that run in processes of their own, and the audit of what they leave behind."""

import multiprocessing
import random
import re
import time
from collections import Counter
from contextlib import nullcontext

from tests import kit

PEOPLE = ["Ada", "Bo", "Cy", "Di", "Eli", "Fay"]


def start(target, *arguments):
    """A new process, and our end of a pipe to it."""
    # A fork server that has Curator loaded starts a process in milliseconds. Windows has none.
    context = multiprocessing.get_context(
        "forkserver" if hasattr(multiprocessing.context, "ForkServerContext") else "spawn"
    )
    context.set_forkserver_preload(["tests.lifecycle.drills", "curator.workspace", "curator.extraction.llm.extractor"])
    ours, theirs = context.Pipe()
    process = context.Process(target=target, args=(theirs, *arguments), daemon=True)
    process.start()
    theirs.close()
    return process, ours


def receive(pipe):
    assert pipe.poll(60), "the writer went silent"
    return pipe.recv()


def drain(pipe):
    messages = []
    try:
        while True:
            messages.append(receive(pipe))
    except (EOFError, OSError):
        return messages


def churn(pipe, folder, seed, rounds, pause_at=None):
    """Updates and retracts overlapping documents, and reports each stage and each revision that it was promised."""
    chance = random.Random(seed)

    def report(stage):
        pipe.send(stage)
        if stage == pause_at:
            time.sleep(60)

    with kit.open_space(folder) as space:
        space.executor.on_stage = report
        for _ in range(rounds):
            ids = chance.sample("abcdefgh", 3)
            texts = [" ".join("{} mentors {}.".format(*chance.sample(PEOPLE, 2)) for _ in range(4)) for _ in ids]
            results = space.ingest(map(kit.doc, ids, texts), stale=chance.choice(["keep", "delete"]), restore=True)
            pipe.send(
                [(r.document, r.revision, t) for r, t in zip(results, texts, strict=True) if r.outcome == "ingested"]
            )
            results += space.retract(ids[:1])
            pipe.send([(r.document, r.revision, None) for r in results if r.outcome == "retracted"])
            # Losing the race for a document is the only failure allowed.
            assert all(r.ok or "Refresh the plan" in r.message for r in results), results


def retract(pipe, folder, id, pause_at=None, locking=True):
    """At `pause_at` it waits to be told to go on."""

    def pause(stage):
        if stage == pause_at:
            pipe.send(stage)
            pipe.recv()

    with kit.open_space(folder) as space:
        space.executor.on_stage = pause
        if not locking:
            space.stores.lock = nullcontext
        pipe.send("started")
        space.retract([id])


def audit(space, messages):
    """Every promised revision is there once, with each of its claims once, and the graph is what the claims say."""
    assert space.check() == []
    promised = [revision for message in messages if isinstance(message, list) for revision in message]
    assert len({revision[:2] for revision in promised}) == len(promised)
    states = space.stores.ledger.documents()
    revisions = {(r.document, r.number): r.text for r in space.stores.ledger.revisions(states)}
    assert set(revisions) == {(id, n + 1) for id, state in states.items() for n in range(state.revision)}
    assert all(revisions[id, number] == text for id, number, text in promised)
    due = Counter(
        (id, number, match.start(), match.group(), number == states[id].revision)
        for (id, number), text in revisions.items()
        for match in re.finditer(r"\w+ mentors \w+\.", text or "")
    )
    claims = [claim for claim in space.sources.claims(None, history=True) if claim.target]
    assert Counter((c.document, c.revision, c.start, c.quote, c.ended is None) for c in claims) == due
    supported = {edge for edge, status in kit.edges(space).items() if status == "supported"}
    assert supported == {quote[:-1].replace("mentors", "MENTORS") for *_, quote, current in due if current}
    return len(claims)
