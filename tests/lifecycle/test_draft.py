"""A mention that seems to add nothing to a node is taken without its other claims. `check` reads them all."""

import os
import random
from contextlib import suppress

import pytest

import curator
from curator.lifecycle import draft
from tests.kit import doc, put

SCHEMA = {"entities": {"Company": {"properties": {"size": {"type": "integer"}}}}, "relations": {}}
SEEDS = int(os.environ.get("CURATOR_TEST_SEEDS", 3))


class Lines:
    """Each line is a mention: name, alias, size and confidence."""

    def extract(self, passage):
        if "fault" in passage.chunk.text:
            raise curator.ChunkError("CALL_FAILED", "No reply came.")
        found = []
        for line in filter(None, passage.chunk.text.splitlines()):
            name, alias, size, confidence, _ = line.split(",")
            more = {"aliases": [alias] if alias else [], "properties": {"size": size} if size else {}}
            found.append(curator.EntityCandidate(type="Company", name=name, quote=line, confidence=confidence, **more))
        return curator.Candidates(entities=found)


def text(chance):
    pools = (["Oak"] * 5 + ["OAK", "Elm"], [""] * 8 + ["Ash", "ASH"], ["", "", "", "1", "1", "2"], ["1", "1", "0.8"])
    lines = [",".join([*map(chance.choice, pools), str(n) * 30]) for n in range(chance.choice([1, 1, 2]))]
    return "\n\n".join([*lines, *["fault " * 5] * (chance.random() < 0.1)])


def rule(space, chance):
    upkeep, names = space.upkeep, chance.sample(["Oak", "Elm"], 2)
    rulings = [
        lambda: upkeep.merge(*names),
        lambda: upkeep.rename(names[0], chance.choice(["OAK", "Ash"])),
        lambda: upkeep.set_property(names[0], "size", 2),
        lambda: upkeep.set_authority(chance.choice("abc"), 1),
        lambda: space.revoke(*[found.decision.id for found in space.stores.decisions.find()][:1]),
    ]
    space.execute(chance.choice(rulings)())


@pytest.mark.parametrize("seed", range(SEEDS))
def test_nodes_are_what_all_their_claims_say(seed, monkeypatch):
    monkeypatch.setattr(draft, "_CROWD", 1)
    chance, texts = random.Random(seed), {}
    with curator.open(":memory:", extractor=Lines(), chunk_size=50) as space:
        space.set_schema(SCHEMA)
        for _ in range(50):
            ids, action = chance.sample("abc", chance.randint(1, 3)), chance.random()
            if action < 0.1:
                with suppress(curator.CuratorError):
                    rule(space, chance)
            elif action < 0.2:
                space.retract(ids)
            else:
                texts |= {id: text(chance) for id in ids if id not in texts or chance.random() < 0.6}
                time = chance.choice([None, None, f"{2000 + space.stores.ledger.head()}-01-01"])
                request = {"force": True, "restore": True, "partial": True, "source_time": time}
                assert space.ingest([doc(id, texts[id]) for id in ids], **request).ok
            assert space.check() == []
        assert space.graph.node_rows()


def lines(*mentions):
    return "\n\n".join(f"{mention},{str(number) * 30}" for number, mention in enumerate(mentions))


@pytest.fixture
def space():
    with curator.open(":memory:", extractor=Lines(), chunk_size=50) as space:
        space.set_schema(SCHEMA)
        yield space
        assert space.check() == []


def test_a_repeat_counts_for_the_documents_after_it_in_the_list(space):
    put(space, "a", lines("Oak,,,0.8"))
    space.ingest([doc("b", lines("Oak,,,1")), doc("c", lines("OAK,,,0.9"))])
    assert space.graph.one("oak").name == "Oak"


def test_a_repeat_that_is_less_sure_than_its_forerunner_gives_way(space):
    space.ingest([doc("a", lines("Oak,,,1")), doc("b", lines("OAK,,,0.9"))])
    put(space, "a", lines("Oak,,,0.8"))
    assert space.graph.one("oak").name == "OAK"


def test_a_claim_that_is_held_over_is_older_than_one_that_is_found_again(space):
    put(space, "a", lines("Oak,,1,1", "Oak,,2,1"))
    put(space, "a", lines("Oak,,1,1", "fault"), partial=True)
    assert space.graph.one("oak").properties == {"size": 2}
