import logging
import re
import socket

import pytest

from curator.extraction.local import extractor, hub
from curator.extraction.local.extractor import LocalExtractor
from curator.extraction.local.tags import Piece
from curator.model.candidates import Passage
from curator.model.document import Chunk, Document
from curator.model.errors import ChunkError
from curator.model.options import Options
from curator.model.schema import Schema

SCHEMA = {
    "entities": {"Person": {}, "Company": {}, "City": {}, "Product": {"terms": ["Falcon"]}},
    "relations": {
        "WORKS_FOR": {"source": "Person", "target": "Company", "templates": "{source} works for {target}."},
        "BASED_IN": {"source": "Company", "target": "City"},
        "MAKES": {"source": "Company", "target": "Product"},
        "ACQUIRED": {
            "source": "Company",
            "target": "Company",
            "properties": {"year": "integer"},
            "phrases": ["acquired", "+ in {year}"],
        },
    },
}
TAGS = {"Ada": "B-PER", "Byron": "I-PER", "Norvik": "B-ORG", "Globex": "B-ORG", "Oslo": "B-LOC"}


def read(text, context="", using=None):
    chunk = Chunk(id="c", text=text, context=context)
    passage = Passage(chunk, Document(id="d", text=text), Schema.parse(SCHEMA), Options())
    return (using or LocalExtractor()).extract(passage)


def facts(found, least=0.5):
    names = {entity.key: entity.name for entity in found.entities}
    assert len(names) == len(found.entities)
    return {(names[r.source], r.type, names[r.target]) for r in found.relations if r.confidence >= least}


class Judge:
    """Gives the odds that a test lists for a hypothesis, and denies the rest."""

    def __init__(self):
        self.odds, self.asked = {}, []

    def __call__(self, pairs):
        self.asked += pairs
        return [self.odds.get(hypothesis, -8.0) for _, hypothesis in pairs]


def tag(sentence):
    for word in re.finditer(r"\w+|\S", sentence):
        yield Piece(
            *word.span(),
            {"O": 0.0, "B-PER": 0.0, "B-ORG": 0.0, "B-LOC": 0.0, TAGS.get(word[0].rstrip("0123456789"), "O"): 1.0},
        )


@pytest.fixture
def judge(monkeypatch, tmp_path):
    judge = Judge()
    monkeypatch.setattr(hub, "folder", lambda model: tmp_path)
    monkeypatch.setattr(extractor, "_models", lambda *names: (lambda sentence: list(tag(sentence)), judge))
    return judge


def test_a_fact_is_quoted_exactly_as_in_the_chunk(judge):
    judge.odds["Ada Byron works for Norvik."] = 5
    found = read("It rained.  **Ada Byron** draws her\npay from Norvik. Oslo is cold.")
    assert facts(found) == {("Ada Byron", "WORKS_FOR", "Norvik")}
    assert [relation.quote for relation in found.relations] == ["**Ada Byron** draws her\npay from Norvik."]
    assert {(e.type, e.name) for e in found.entities} == {
        ("Person", "Ada Byron"),
        ("Company", "Norvik"),
        ("City", "Oslo"),
    }


def test_a_weak_find_stays_below_the_threshold_however_near_the_names(judge):
    judge.odds["Ada Byron works for Norvik."] = -0.5
    found = read("Ada Byron, Norvik.")
    assert facts(found) == set()
    assert facts(found, 0.25) == {("Ada Byron", "WORKS_FOR", "Norvik")}


def test_only_the_stronger_direction_is_kept(judge):
    judge.odds = {"Norvik acquired Globex.": 5, "Globex acquired Norvik.": 4}
    assert facts(read("Norvik swallowed Globex.")) == {("Norvik", "ACQUIRED", "Globex")}


def test_a_hedge_lowers_the_confidence(judge):
    judge.odds["Norvik acquired Globex."] = 1
    assert facts(read("Norvik swallowed Globex."))
    assert not facts(read("Norvik reportedly swallowed Globex."))


def test_a_phrase_brings_its_properties_unless_the_model_denies_it(judge):
    assert not facts(read("Norvik acquired Globex in 2019."))
    judge.odds["Norvik acquired Globex."] = -1
    found = read("Norvik acquired Globex in 2019.")
    assert [(r.properties, r.confidence >= 0.5) for r in found.relations] == [({"year": 2019}, True)]


def test_a_pronoun_is_judged_as_the_name_that_it_stands_for(judge):
    judge.odds["Ada Byron works for Norvik."] = 5
    found = read("She draws her pay from Norvik.", context="Ada Byron is an engineer.")
    assert facts(found) == {("Ada Byron", "WORKS_FOR", "Norvik")}
    assert all("Ada Byron" in premise and "engineer" not in premise for premise, _ in judge.asked)


def test_the_schemas_terms_are_names(judge):
    judge.odds["Norvik makes Falcon."] = 5
    assert facts(read("Norvik turns out the Falcon.")) == {("Norvik", "MAKES", "Falcon")}


def test_a_name_that_the_tagger_cannot_place_must_pass_for_its_type(judge):
    judge.odds["Norvik makes Zorblat."] = 5
    assert not facts(read("Norvik turns out Zorblat."))
    judge.odds["Zorblat is a product."] = 0
    assert facts(read("Norvik turns out Zorblat.")) == {("Norvik", "MAKES", "Zorblat")}


def test_a_sentence_of_many_names_costs_a_bounded_time_and_says_so(judge, monkeypatch):
    monkeypatch.setattr(extractor, "MOST_CLAIMS", 10)
    found = read(" and ".join(f"Norvik{number}" for number in range(10)))
    assert len(judge.asked) == 10
    assert [issue.code for issue in found.issues] == ["too_many_names"]


def test_the_judge_is_not_asked_about_names_with_many_others_between(judge):
    read(" and ".join(f"Norvik{number}" for number in range(10)))
    asked = " ".join(map(str, judge.asked))
    assert "Norvik0 acquired Norvik1" in asked
    assert "Norvik0 acquired Norvik9" not in asked


@pytest.mark.parametrize(
    "text", ["张三任职于星河科技。", "Ada Byron works for Norvik, as all know.\n\n张三任职于星河科技。"]
)
def test_chinese_is_refused_before_any_download(text):
    with pytest.raises(ChunkError, match=r"only English.*`rules`"):
        read(text, using=LocalExtractor("nobody/nothing", "nobody/nothing"))


def test_the_size_is_told_once_before_the_download(monkeypatch, caplog):
    told = []
    monkeypatch.setattr(hub, "folder", lambda model: None)
    monkeypatch.setattr(hub, "fetch", lambda model: told.append((model, "434 MB" in caplog.text)))
    with caplog.at_level(logging.WARNING):
        LocalExtractor().download()
        assert told == [(hub.NER_MODEL, True), (hub.NLI_MODEL, True)]
        caplog.clear()
        local = LocalExtractor()
        assert "378 MB" in local.pending_download()
        local.download()
    assert not caplog.text


def test_the_fingerprint_follows_the_models(tmp_path):
    seen = {LocalExtractor().fingerprint, LocalExtractor().fingerprint, LocalExtractor(nli_model="a/b").fingerprint}
    for weights in (b"one", b"other"):
        (tmp_path / "model.safetensors").write_bytes(weights)
        seen.add(LocalExtractor(str(tmp_path)).fingerprint)
    assert len(seen) == 4


STATED = """Ada Byron has been on the payroll of Norvik Systems since 2019. Norvik Systems, an Oslo firm, bought Globex
for $2 billion. Tom Reed is a chemist. He was hired by Initech Labs last May."""
NOT_STATED = [
    "Ada Byron said that her brother works for Norvik Systems.",
    "Ada Byron does not work for Norvik Systems.",
    "Ada Byron sued Norvik Systems.",
    "Ada Byron left Norvik Systems in 2019.",
    "If Ada Byron works for Norvik Systems, she must say so.",
    "Norvik Systems failed to acquire Globex.",
    "Norvik Systems plans to acquire Globex.",
    "Norvik Systems is rumoured to have acquired Globex.",
    "Norvik Systems held a meeting in Oslo.",
]


@pytest.mark.real_model
def test_the_real_models_read_english_without_the_web(monkeypatch):
    LocalExtractor().download()
    calls = []
    monkeypatch.setattr(socket.socket, "connect", lambda self, address: calls.append(address))
    monkeypatch.setattr(socket, "getaddrinfo", lambda *address, **options: calls.append(address))

    assert LocalExtractor().pending_download() is None
    assert facts(read(STATED)) == {
        ("Ada Byron", "WORKS_FOR", "Norvik Systems"),
        ("Norvik Systems", "BASED_IN", "Oslo"),
        ("Norvik Systems", "ACQUIRED", "Globex"),
        ("Tom Reed", "WORKS_FOR", "Initech Labs"),
    }
    assert {text: found for text in NOT_STATED if (found := facts(read(text)))} == {}
    # Longer than the models' window.
    assert facts(read("rain and " * 300 + "then Ada Byron was hired by Norvik Systems."))
    assert calls == []
