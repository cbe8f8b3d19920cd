import json
import threading
from types import SimpleNamespace

import numpy
import pytest

import curator
from curator import Candidates, Options, Pipeline
from tests.kit import SCHEMA, Model, doc, edges, open_space, put

TEXT = "Ada joined Orrin."
SMALL = Options(chunk_size=50, overlap=0)
LONG = "\n\n".join(f"P{number} works for Orrin. And that was all." for number in range(12))


def extract(text=TEXT, source=(), relation=(), target=(), **options):
    entities = [{"id": "1", "type": "Person", "name": "Ada"} | dict(source)]
    entities += [{"id": "2", "type": "Company", "name": "Orrin"} | dict(target)]
    relations = [{"source": "1", "type": "WORKS_FOR", "target": "2", "quote": TEXT} | dict(relation)]
    extractor = curator.LlmExtractor(lambda _: json.dumps({"entities": entities, "relations": relations}))
    return curator.extract(text, SCHEMA, extractor=extractor, options=Options(**options))


@pytest.mark.parametrize(
    ("change", "codes", "option"),
    [
        ({"relation": {"confidence": 0.3}}, ["LOW_CONFIDENCE"], {"min_confidence": 0.3}),
        ({"relation": {"assertion": "INFERRED"}}, ["INFERRED"], {"include_inferred": True}),
        ({"relation": {"assertion": "OPINION"}}, ["OPINION"], {"include_opinions": True}),
        ({"relation": {"quote": "Ada left Orrin."}}, ["QUOTE_NOT_FOUND"], {"require_evidence": False}),
        ({"source": {"name": "Bo"}}, ["NAME_NOT_FOUND", "END_DROPPED"], {"require_evidence": False}),
        ({"relation": {"type": "OWNS"}}, ["UNKNOWN_RELATION_TYPE"], None),
        ({"relation": {"type": "LIVES_IN"}}, ["WRONG_ENDS"], None),
        ({"relation": {"target": "9"}}, ["END_MISSING"], None),
        ({"relation": {"properties": {"pay": 1}}}, ["UNKNOWN_PROPERTY"], None),
        ({"source": {"type": "Robot"}}, ["UNKNOWN_ENTITY_TYPE", "WRONG_ENDS"], None),
        ({"source": {"properties": {"born": "early"}}}, ["BAD_PROPERTY", "END_DROPPED"], None),
        ({"target": {"name": "the Company"}}, ["GENERIC_NAME", "END_DROPPED"], None),
        ({"source": {"type": "Company"}, "relation": {"type": "INVESTED_IN"}}, ["MISSING_PROPERTY"], None),
    ],
)
def test_a_dropped_candidate_stays_visible_with_its_reason(change, codes, option):
    result = extract(**change)
    assert ([issue.code for issue in result.issues], result.triples, result.errors) == (codes, [], [])
    assert (len(result.all_entities), len(result.all_relations), list(result.replies)) == (2, 1, ["1"])
    if option:
        assert len(extract(**change, **option).triples) == 1


def test_types_and_values_take_the_schemas_form():
    result = extract(source={"type": "person", "properties": {"born": "1980"}}, relation={"type": "works for"})
    assert (result.triples, result.entities[0].properties) == ([("Ada", "WORKS_FOR", "Orrin")], {"born": 1980})


def test_the_context_names_an_entity_and_is_no_evidence_for_a_relation():
    text = f"{TEXT} She still works for Orrin."
    chunk = curator.Chunk(id="mine", text="She still works for Orrin.", start=len(TEXT) + 1)
    document = doc("a", text, chunks=[chunk])
    assert extract(document).issues[0].code == "QUOTE_NOT_FOUND"
    [relation] = extract(document, relation={"quote": chunk.text}).relations
    assert (relation.evidence.chunk, relation.evidence.start, relation.evidence.span) == ("mine", 0, (18, len(text)))
    assert extract(document, relation={"quote": chunk.text}, context_size=0).triples == []


def test_repeated_words_about_someone_else_are_no_second_claim():
    text = "Bo came. She joined Orrin. Ada came. She joined Orrin."
    [relation] = extract(text, relation={"quote": "She joined Orrin."}).relations
    assert relation.evidence.start == text.rindex("She")


def test_a_defined_term_gives_way_to_its_name():
    text = 'Orrin Labs Ltd (the "Supplier") agrees to this.\n\nAda joined the Supplier in the spring.'
    chunks = [curator.Chunk(id="2", text=text.split("\n\n")[1], start=text.index("Ada"))]
    relation, target = {"quote": "Ada joined the Supplier"}, {"name": "the Supplier"}
    result = extract(doc("a", text, chunks=chunks), relation=relation, target=target, context_size=0)
    assert result.triples == [("Ada", "WORKS_FOR", "Orrin Labs Ltd")]


def test_without_quotes_a_fact_is_one_claim(space):
    put(space, "a", "Ada works for Orrin. Ada works for Orrin.", options=Options(require_evidence=False))
    assert len(space.sources.why("Ada", "WORKS_FOR", "Orrin")) == 1


@pytest.mark.parametrize("limit", [{"max_entities": 1}, {"max_reply_size": 10}])
def test_a_size_limit_is_an_error(limit):
    with pytest.raises(curator.ExtractionError, match=f"raise {next(iter(limit))}"):
        extract(**limit)
    assert len(extract(**limit, keep_going=True).errors) == 1


@pytest.mark.parametrize("number", [float("nan"), float("inf")])
def test_a_number_that_is_none_is_a_bad_property(number):
    assert extract(source={"properties": {"born": number}}).issues[0].code == "BAD_PROPERTY"


def test_a_registry_resolver_may_not_match_a_node_of_another_type():
    resolver = SimpleNamespace(match=lambda identity, registry: registry.find("Company", identity.name))
    with open_space(pipeline=Pipeline(registry_resolver=resolver)) as space:
        put(space, "a", "Ada works for Oak.")
        assert "'Oak', a City, is bound to 'Oak', a Company" in space.ingest(doc("b", "Bo lives in Oak."))[0].message


def own(**fields):
    found = Candidates(entities=[curator.EntityCandidate(**{"type": "Person", "name": "Ada"} | fields)])
    return curator.extract(TEXT, SCHEMA, extractor=SimpleNamespace(extract=lambda _: found))


def test_an_extractor_may_give_numpys_values():
    [ada] = own(name=numpy.str_("Ada"), confidence=numpy.float32(0.5), properties={"born": numpy.int64(1980)}).entities
    assert repr((ada.name, ada.confidence, ada.properties)) == "('Ada', 0.5, {'born': 1980})"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": 5}, r"entities\[0].name"),
        ({"aliases": "Ad"}, "aliases"),
        ({"properties": {"born": object()}}, "object"),
    ],
)
def test_an_extractors_value_of_the_wrong_type_is_named(fields, cause):
    with pytest.raises(curator.ExtractionError, match=cause):
        own(**fields)


def test_a_failed_chunk_stops_its_document_unless_told_to_go_on(model):
    model.fails_on, extractor = "P0 ", curator.LlmExtractor(model, concurrency=1)
    with pytest.raises(curator.ExtractionError, match="overloaded"):
        curator.extract(LONG, SCHEMA, extractor=extractor, options=SMALL)
    assert model.calls() == 1
    assert len(curator.extract(LONG, SCHEMA, extractor=extractor, options=SMALL.replace(keep_going=True)).triples) == 11


def test_calls_run_together_up_to_the_bound_across_documents():
    together, running, most = threading.Barrier(3, timeout=20), [], []

    def chat(messages):
        running.append(1)
        together.wait()
        most.append(len(running))
        together.wait()
        running.pop()
        return Model()(messages)

    with curator.open(":memory:", extractor=curator.LlmExtractor(chat, concurrency=3)) as space:
        space.set_schema(SCHEMA)
        assert space.ingest([doc(str(n), f"P{n} works for Orrin.") for n in range(9)]).ok
    assert max(most) == 3


def test_a_bad_key_stops_the_whole_batch():
    calls = []

    def chat(messages):
        calls.append(messages)
        raise curator.ModelAccessError("The key was refused.")

    with curator.open(":memory:", extractor=curator.LlmExtractor(chat, concurrency=1)) as space:
        space.set_schema(SCHEMA)
        results = space.ingest([doc(str(n), f"Text {n}.") for n in range(300)], partial=True)
    assert ({result.message for result in results}, len(calls)) == ({"The key was refused."}, 1)


def test_an_update_pays_only_for_what_changed(space, model):
    put(space, "a", LONG, options=SMALL)
    model.calls()
    changed = doc("a", LONG.replace("P11", "Ada"))
    assert space.estimate(changed, options=SMALL)[:3] == (1, 12, 11)
    space.ingest(changed, options=SMALL)
    assert model.calls() == 1


def test_every_part_can_be_replaced_and_joins_the_fingerprint():
    class Lines:
        def split(self, document, options):
            return [
                curator.Chunk(id=line, text=line, start=document.text.index(line)) for line in document.text.split("|")
            ]

    class NoLund(curator.SchemaValidator):
        def validate(self, candidates, schema, options):
            valid = super().validate(candidates, schema, options)
            return Candidates(entities=[e for e in valid.entities if e.name != "Lund"], relations=valid.relations)

    class MasterData:
        def resolve(self, entities):
            return [curator.Identity(e.key, e.type, e.name, (), (e.key,), node=f"crm/{e.name}") for e in entities]

    class Tagging:
        def map(self, relations, identities, schema):
            return [curator.Statement(r.source, r.type, r.target, 7, {"by": "crm"}, r.key) for r in relations]

    parts = {"splitter": Lines(), "validator": NoLund(), "resolver": MasterData(), "mapper": Tagging()}
    with open_space(pipeline=Pipeline(**parts)) as space:
        put(space, "a", "Ada works for Orrin.|Ada lives in Lund.")
        [row] = space.graph.edge_rows()
        assert (row["source_id"], row["rank"], row["properties"], len(edges(space))) == ("crm/Ada", 7, {"by": "crm"}, 1)
        assert space.sources.why("Orrin")[0]["chunk"] == "Ada works for Orrin."
        pipelines = [Pipeline(), *(Pipeline(**{name: part}) for name, part in parts.items())]
        assert len({pipeline.fingerprint(space.schema, Options()) for pipeline in pipelines}) == 5
