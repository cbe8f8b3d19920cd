import socket

import pytest
from rdflib import Graph

from curator.model.errors import SchemaError
from curator.schemas.ontology import MAX_TYPES, read_ontology

PREFIXES = """
@prefix : <urn:example:> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""
TURTLE = f"""{PREFIXES}
:all a owl:Ontology ; rdfs:label "Work" ; owl:imports <http://127.0.0.1:9/more.ttl> .
:Person a owl:Class ; rdfs:label "person"@en-GB, "人物"@zh ; rdfs:comment "Somebody." .
:Body a owl:Class . :Firm a owl:Class ; rdfs:subClassOf :Body . :orrin a :Firm ; rdfs:label "Orrin" .
:worksFor a owl:ObjectProperty, owl:FunctionalProperty ; rdfs:domain :Person ; rdfs:range :Body .
:leads a owl:ObjectProperty ; rdfs:subPropertyOf :worksFor .
:employs a owl:ObjectProperty ; owl:inverseOf :worksFor .
:likes a owl:ObjectProperty ; rdfs:domain [ owl:unionOf (:Person :Firm) ] .
:staff a owl:DatatypeProperty ; rdfs:domain :Body ; rdfs:range xsd:nonNegativeInteger .
"""


@pytest.fixture(autouse=True)
def _no_network(monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("Reading an ontology opened a connection."))


@pytest.mark.parametrize(("format", "encoding"), [("turtle", "utf-8-sig"), ("xml", "utf-16"), ("nt", "utf-8")])
def test_classes_and_properties_become_types(format, encoding):
    schema, notes = read_ontology(Graph().parse(data=TURTLE).serialize(format=format).encode(encoding), "work.owl")
    assert {name: (kind.source, kind.target, kind.cardinality) for name, kind in schema.relations.items()} == {
        "employs": (("Body", "Firm"), ("person",), "many"),
        "leads": (("person",), ("Body", "Firm"), "many"),
        "likes": (("Firm", "person"), ("Thing",), "many"),
        "worksFor": (("person",), ("Body", "Firm"), "one"),
    }
    assert schema.to_dict()["entities"]["Firm"] == {"properties": {"staff": {"type": "integer"}}, "terms": ["Orrin"]}
    assert (schema.description, schema.entities["person"].description) == ("Work", "Somebody.")
    assert notes[0].endswith("Thing for now: likes.")
    assert "not fetched" in notes[1]


def test_labels_follow_the_language():
    assert "人物" in read_ontology(TURTLE.encode(), "work.ttl", "zh").schema.entities


def test_an_entity_of_xml_reads_no_other_file(tmp_path):
    (other := tmp_path / "other.txt").write_text("private", encoding="utf-8")
    xml = Graph().parse(data=TURTLE).serialize(format="xml").replace("Somebody.", "&other;")
    xml = xml.replace("?>", f'?><!DOCTYPE r [<!ENTITY other SYSTEM "{other.as_uri()}">]>', 1)
    assert read_ontology(xml.encode(), "work.owl").schema.entities["person"].description == ""


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TURTLE[:-30], "not valid Turtle"),
        ('{"@context": "http://127.0.0.1:9/context"}', "Save it as Turtle"),
        ('<?xml version="1.0"?><Ontology><Declaration></Declaration></Ontology>', "OWL/XML"),
        ("", "declares no classes"),
        (PREFIXES + "".join(f":C{n} a owl:Class ." for n in range(MAX_TYPES + 1)), "the limit is"),
    ],
    ids=["cut", "json-ld", "owl-xml", "empty", "large"],
)
def test_what_cannot_be_used_is_refused_with_its_cause(text, cause):
    with pytest.raises(SchemaError, match=cause):
        read_ontology(text.encode(), "work.owl")
