"""Random histories, compared step by step with the reference.

CURATOR_TEST_STEPS sets about how many steps to run, and CURATOR_TEST_SEED which ones. With CURATOR_TEST_SHRINK
set, a failing history is cut down to a short one.
"""

import os
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

import curator
from curator.identity.registry import HashIds
from curator.model.decisions import GraphDecision
from curator.model.document import Request
from tests import kit, places
from tests.lifecycle.reference import Change, Reference

STEPS, STEPS_A_HISTORY = int(os.environ.get("CURATOR_TEST_STEPS", 240)), 40
PEOPLE = ("Ada", "Bo", "Cy", "Di")
FACTS = (("Ada", "Cy"), ("Bo", "Cy"), ("Cy", "Di"), ("Di", "Ada"), ("Di", "Bo"))
IDS = {name: HashIds().generate("Person", name) for name in PEOPLE} | {"Cy II": "person:second-cy"}
NAMES = {id: name for name, id in IDS.items()}
STAGES = ("PREPARED", "GRAPH_APPLIED", "STATE_COMMITTED", "COMPLETED")

spaces = st.sampled_from(["one", "one", "one", "two"])
documents = st.sampled_from("abc")


@st.composite
def versions(draw):
    facts = tuple(draw(st.lists(st.sampled_from(FACTS), min_size=1, max_size=3, unique=True)))
    some = st.sampled_from([frozenset()] * 3 + [frozenset(facts[:1]), frozenset(facts[-1:])])
    stale, time = draw(st.sampled_from(["keep", "delete"])), draw(st.sampled_from([0, 0, 0, 1, 2, 3]))
    return Change(draw(documents), facts, stale, time, draw(st.booleans()), draw(some), draw(some))


def retraction(document, time):
    return Change(document, time=time)


changes = st.one_of(versions(), versions(), st.builds(retraction, documents, st.sampled_from([0, 0, 2])))


def sentence(fact):
    return f"{fact[0]} mentors {fact[1]}."


class Crash(BaseException):
    """Nothing catches it, so nothing is tidied up, as when a process is killed."""


class Extractor(curator.LlmExtractor):
    cached = False
    change = Change("")

    def __init__(self):
        super().__init__(self.chat, model="machine", concurrency=1)

    def chat(self, messages):
        chunk = messages[-1]["content"].partition("<text>\n")[2]
        if any(sentence(fact) in chunk for fact in self.change.failing):
            raise RuntimeError("overloaded")
        return kit.reply("" if any(sentence(fact) in chunk for fact in self.change.missed) else chunk)


class Machine(RuleBasedStateMachine):
    steps = 0

    def __init__(self, place):
        super().__init__()
        self.stack = ExitStack()
        if place == "memory":
            workspace = curator.Workspace(":memory:")
        else:
            folder = Path(self.stack.enter_context(tempfile.TemporaryDirectory()))
            workspace = curator.Workspace(folder, **self.stack.enter_context(places.fresh(place, folder)))
        self.workspace, self.extractor = self.stack.enter_context(workspace), Extractor()
        self.spaces = {name: workspace.space(name, extractor=self.extractor) for name in ("one", "two")}
        self.references = {name: Reference() for name in self.spaces}
        self.waiting, self.failed, self.past, self.merged = [], [], [], {}
        for space in self.spaces.values():
            space.set_schema(kit.SCHEMA)

    def teardown(self):
        with self.stack:
            for name, moment, expected in self.past:
                assert as_sets(self.spaces[name].history.graph(moment)[1]) == expected

    def plan(self, name, change):
        space, self.extractor.change = self.spaces[name], change
        time = datetime(2020, 1, 1, tzinfo=UTC) + timedelta(days=change.time) if change.time else None
        if not change.facts:
            return space.planner.retractions([change.document], Request(source_time=time))[0]
        text = "\n\n".join(map(sentence, change.facts))
        chunks = [curator.Chunk(id=sentence(f), text=sentence(f), start=text.index(sentence(f))) for f in change.facts]
        document = curator.Document(id=change.document, text=text, chunks=chunks)
        plan = space.plan(document, partial=True, stale=change.stale, source_time=time, restore=change.restore)
        self.merged[plan.id] = self.references[name].merged()
        return plan

    def expect(self, name, change, plan, reject=None):
        return self.references[name].apply(change, plan.base, self.merged.get(plan.id, ()), reject)

    @rule(name=spaces, batch=st.lists(changes, min_size=1, max_size=3))
    def execute_a_list(self, name, batch):
        plans = [self.plan(name, change) for change in batch]
        for change, plan, result in zip(batch, plans, self.spaces[name].execute(plans), strict=True):
            assert result.outcome == self.expect(name, change, plan)

    @rule(name=spaces, document=documents)
    def read_the_same_text_again(self, name, document):
        if facts := self.references[name].documents[document].facts:
            self.execute_a_list(name, [Change(document, facts)])

    @rule(name=spaces, change=changes)
    def plan_and_wait(self, name, change):
        self.waiting.append((name, change, self.plan(name, change)))

    @precondition(lambda self: self.waiting)
    @rule(pick=st.integers(0, 9))
    def execute_late(self, pick):
        name, change, plan = self.waiting.pop(pick % len(self.waiting))
        assert self.spaces[name].execute([plan])[0].outcome == self.expect(name, change, plan)

    @rule(name=spaces, change=versions(), rejecting=st.booleans())
    def review(self, name, change, rejecting):
        space, plan = self.spaces[name], self.plan(name, change)
        if plan.preview.idle:
            return
        task, reject = space.reviews.submit(plan), set()
        if rejecting and (relations := task.plan.extraction.relations):
            reject = {fact for fact in FACTS if sentence(fact) == relations[0].evidence.quote}
            task = space.reviews.patch(task.id, {"reject_relations": [0]}, task.version)
        outcome = space.reviews.accept(task.id, task.version).outcome
        assert outcome == self.expect(name, change, plan, reject)

    @rule(name=spaces, change=changes, stage=st.sampled_from(STAGES), by_next_writer=st.booleans())
    def crash_after_a_stage(self, name, change, stage, by_next_writer):
        def crash(reached):
            if reached == stage:
                raise Crash

        space, plan = self.spaces[name], self.plan(name, change)
        with patch.object(space.executor, "on_stage", crash), suppress(Crash):
            space.execute([plan])
        self.expect(name, change, plan)
        if by_next_writer or self.failed:
            space.set_schema(kit.SCHEMA)
        else:
            assert space.recover().ok

    @rule(name=spaces, change=changes, stage=st.sampled_from([*STAGES, "half of the graph"]))
    def fail_before_a_stage(self, name, change, stage):
        space, plan = self.spaces[name], self.plan(name, change)
        with self.fault(space, stage):
            [result] = space.execute([plan])
        if result.ok:
            assert result.outcome == self.expect(name, change, plan)
            space.executor.catch_up()
        elif plan.id in [operation.id for operation in space.operations.recoverable()]:
            self.failed.append((name, change, plan))

    @contextmanager
    def fault(self, space, stage):
        stores, graph = space.stores, self.workspace.graph
        advance, apply = stores.journal.advance, graph.apply

        def fail(*_):
            raise curator.StorageError("The disk is full.")

        def advancing(ids, old, new, *more):
            return fail() if new == stage and ids else advance(ids, old, new, *more)

        def half(space, mutation):
            apply(space, mutation._replace(edges=mutation.edges[:1], removed_edges=mutation.removed_edges[:1]))
            fail()

        broken = {"PREPARED": (stores.journal, "prepare", fail), "half of the graph": (graph, "apply", half)}
        with patch.object(*broken.get(stage, (stores.journal, "advance", advancing))):
            yield

    @precondition(lambda self: self.failed)
    @rule(retry=st.booleans())
    def retry_or_abandon(self, retry):
        while self.failed:
            name, change, plan = self.failed.pop()
            operations = self.spaces[name].operations
            if retry:
                assert operations.resume(plan.id).outcome == self.expect(name, change, plan)
            if operations.get(plan.id).stage == "FAILED":
                operations.abandon(plan.id)

    @precondition(lambda self: not self.failed)
    @rule(name=spaces, document=documents, merging=st.booleans())
    def merge_or_split_or_undo(self, name, document, merging):
        """Later imports must respect these. One merge and one split can be in force at a time."""
        space, reference = self.spaces[name], self.references[name]
        move = ("Ada", "Bo", None) if merging else ("Cy", "Cy II", (document,))
        claiming = {claim.document for claim in space.sources.claims([IDS["Cy"]])}
        if made := [ids for ids, other in reference.moves.items() if other[0] == move[0]]:
            space.execute(space.revoke(*made[0]))
            del reference.moves[made[0]]
        elif len(space.graph.nodes([IDS["Ada"], IDS["Bo"]])) == 2 if merging else {document} < claiming:
            rulings = [ruling(*move)]
            rulings += [] if merging else [GraphDecision(kind="rename", node=IDS["Cy II"], value="Cy II")]
            for one in rulings:
                space.execute(space.planner.upkeep("", [one]))
            reference.moves[tuple(one.id for one in rulings)] = move

    @precondition(lambda self: not self.failed)
    @rule(
        name=spaces, picks=st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9), documents), min_size=1, max_size=3)
    )
    def undo_gives_back_exactly_the_earlier_graph(self, name, picks):
        space, undo = self.spaces[name], []
        for one, other, document in picks:
            if ids := sorted(node.id for node in space.graph.whole()[0]):
                node, into = ids[one % len(ids)], ids[other % len(ids)]
                decision = GraphDecision(kind="merge", node=node, other=into)
                if node == into:
                    if document not in {claim.document for claim in space.sources.claims([node])}:
                        continue
                    decision = decision.replace(kind="split", other=f"person:part-{len(undo)}", documents=(document,))
                undo.append((decision.id, space.graph.node_rows(), space.graph.edge_rows(all=True)))
                space.execute(space.planner.upkeep("", [decision]))
                assert space.check() == []
        for id, nodes, edges in reversed(undo):
            space.execute(space.revoke(id))
            assert (space.graph.node_rows(), space.graph.edge_rows(all=True)) == (nodes, edges)

    @invariant()
    def graph_sources_and_history_agree(self):
        Machine.steps += 1
        for name, space in self.spaces.items():
            reference = self.references[name]
            expected = reference.edges()
            if any(failed[0] == name for failed in self.failed):  # Until it is settled, only the ledger is right.
                assert as_sets(space.history.graph()[1]) == expected
            else:
                assert as_sets(space.stores.graph.edges(name)) == expected
                assert space.rebuild().mended == 0
            states = space.stores.ledger.documents()
            claims = [claim for claim in space.sources.claims(None, history=True) if claim.target]
            for id, state in reference.documents.items():
                assert (states[id].revision if id in states else 0) == state.revision
                mine = [((NAMES[c.source], NAMES[c.target]), c.revision, c.ended) for c in claims if c.document == id]
                assert sorted(claim[:2] for claim in mine) == sorted(state.history)
                assert sorted(claim[:2] for claim in mine if claim[2] is None) == sorted(state.claims.items())
            last = space.operations.query(["COMPLETED"], limit=3)
            if last and all(past[2] != expected for past in self.past[-2:] if past[0] == name):
                self.past.append((name, max(operation.committed_at for operation in last), expected))


def ruling(node, other, documents):
    return GraphDecision(
        kind="split" if documents else "merge", node=IDS[node], other=IDS[other], documents=documents or ()
    )


def as_sets(edges):
    edges = list(edges)
    assert all(edge.status == ("supported" if edge.documents else "stale") for edge in edges)
    return {(NAMES[edge.source], NAMES[edge.target]): set(edge.documents) for edge in edges}


@pytest.mark.parametrize("place", ["memory", *places.PLACES])
def test_the_product_agrees_with_the_reference(place):
    Machine.steps = 0
    run_state_machine_as_test(
        seed(int(os.environ.get("CURATOR_TEST_SEED", 1)))(lambda: Machine(place)),
        settings=settings(
            max_examples=STEPS // STEPS_A_HISTORY,
            stateful_step_count=STEPS_A_HISTORY,
            deadline=None,
            # Shrinking a history takes minutes, so it is done only when asked for.
            phases=[Phase.generate, *([Phase.shrink] if os.environ.get("CURATOR_TEST_SHRINK") else [])],
            database=None,
            suppress_health_check=list(HealthCheck),
        ),
    )
    print(f"{Machine.steps} steps")
    assert Machine.steps >= STEPS // 3
