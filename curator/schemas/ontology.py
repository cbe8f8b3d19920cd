"""A schema from an OWL or RDFS ontology, in Turtle or RDF/XML. Nothing that the file refers to is fetched."""

import logging
import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import unquote

from rdflib import OWL, RDF, RDFS, SDO, SKOS, XSD, Graph, Literal, URIRef
from rdflib.term import Node

from curator.documents.data import check_size
from curator.documents.decoding import decode
from curator.documents.limits import MB
from curator.model.errors import SchemaError
from curator.model.names import MAX_TYPE, normalise
from curator.model.schema import Schema

from .proposal import Proposal

MAX_SIZE = 5 * MB
# Every type goes into every prompt.
MAX_TYPES = 500
ANYTHING = "Thing"

_DATATYPES = {
    "integer": r"(?i).*(integer|int|long|short|byte)",
    "number": r"decimal|double|float|real|rational|Number|Float",
    "boolean": r"(?i)boolean",
    "date": r"date|Date|gYear|gYearMonth",
}
_LITERALS = {RDFS.Literal, RDF.langString, RDF.PlainLiteral, OWL.real, OWL.rational}
_LITERALS |= {SDO.Text, SDO.Number, SDO.Integer, SDO.Float, SDO.Boolean, SDO.Date, SDO.DateTime, SDO.URL}
_PROPERTIES = (OWL.ObjectProperty, OWL.DatatypeProperty, RDF.Property, OWL.SymmetricProperty, OWL.TransitiveProperty)
_ENDS = {"source": (RDFS.domain, SDO.domainIncludes), "target": (RDFS.range, SDO.rangeIncludes)}

# It logs a traceback for each odd literal or address, none of which matters to a schema.
logging.getLogger("rdflib.term").setLevel(logging.ERROR)


def read_ontology(data: bytes, name: str, language: str = "en") -> Proposal:
    """`name` names the file in errors. Labels in `language` are preferred."""
    check_size(len(data), MAX_SIZE, name, SchemaError)
    return _Ontology(_parse(data, name), language.lower()).proposal(name)


def _parse(data: bytes, name: str) -> Graph:
    # JSON-LD is not offered, since reading it means fetching its context.
    text = decode(data, name, SchemaError).lstrip()
    is_xml = re.match(r"<(\?xml|!|[\w.-]+(:[\w.-]+)?\s)", text) is not None
    advice = "Save it as Turtle or RDF/XML (in Protégé: File, Save as)."
    if is_xml and re.search(r"<(\w+:)?Declaration>", text):
        raise SchemaError(f"{name} is OWL/XML, which cannot be read. {advice}")
    try:
        text = re.sub(r"^<\?xml[^>]*>", "", text)  # The encoding that it declares is no longer the text's.
        return Graph().parse(data=text, format="xml" if is_xml else "turtle", publicID="urn:curator:ontology/")
    except Exception as error:  # rdflib's parsers share no base class.
        cause = " ".join(str(error).partition(" at ^ in")[0].split())[:200]
        raise SchemaError(f"{name} is not valid {'RDF/XML' if is_xml else 'Turtle'}: {cause}. {advice}") from None


class _Ontology:
    def __init__(self, graph: Graph, language: str) -> None:
        self.graph, self.language = graph, language

    def proposal(self, origin: str) -> Proposal:
        graph = self.graph
        properties = self.declared(_PROPERTIES)
        ends: dict[tuple[Node, str], set[Node]] = {(p, end): self.ends(p, end) for p in properties for end in _ENDS}
        classes = {*self.declared((OWL.Class, RDFS.Class)), *(each for found in ends.values() for each in found)}
        classes = {each for each in classes - {OWL.Thing, RDFS.Resource} if not self.is_datatype(each)}
        if not classes:
            raise SchemaError(f"{origin} declares no classes. Give the ontology itself, not data that uses it.")
        if (count := len(classes) + len(properties)) > MAX_TYPES:
            raise SchemaError(
                f"{origin} has {count:,} classes and properties, and the limit is {MAX_TYPES}. Export a part."
            )
        names = self.names(classes)
        entities = {name: self.entity(each) for each, name in names.items()}
        relations, open_ended = {}, []

        def types(property: Node, end: str) -> list[str]:
            below = (sub for each in ends[property, end] for sub in graph.transitive_subjects(RDFS.subClassOf, each))
            return sorted({names[each] for each in below if each in names})

        for property, name in self.names(properties).items():
            source, target, values = types(property, "source"), types(property, "target"), ends[property, "target"]
            described = {"description": self.text(property, RDFS.comment, SKOS.definition)}
            if (property, RDF.type, OWL.DatatypeProperty) in graph or (
                not target and any(map(self.is_datatype, values))
            ):
                for holder in source or names.values():
                    entities[holder]["properties"][name] = {"type": _property_type(values), **described}
                continue
            if not source or not target:
                open_ended.append(name)
            cardinality = "one" if (property, RDF.type, OWL.FunctionalProperty) in graph else "many"
            relations[name] = {"source": source, "target": target, "cardinality": cardinality, **described}

        notes = []
        if open_ended:
            other = next((name for name in entities if normalise(name) == normalise(ANYTHING)), ANYTHING)
            entities.setdefault(other, {"description": "Anything that no other type covers."})
            for relation in relations.values():
                relation.update({end: relation[end] or [other] for end in _ENDS})
            notes.append(
                f"The ontology leaves an end of these open, so it is {other} for now: {', '.join(open_ended)}."
            )
        if imports := sorted(map(str, graph.objects(None, OWL.imports))):
            notes.append(f"The ontologies that it imports were not fetched: {', '.join(imports)}.")
        if (None, RDF.type, OWL.Restriction) in graph:
            notes.append("Restrictions on classes (owl:Restriction) were left out.")
        if relations:
            notes.append("An ontology has no phrases. Add some, or the rules extractor has only each relation's name.")
        titles = (self.text(each, RDFS.label) for each in self.declared([OWL.Ontology]))
        fields = {"description": next(titles, ""), "entities": entities, "relations": relations}
        return Proposal(Schema.parse(fields, f"The schema from {origin}"), tuple(notes))

    def declared(self, kinds: Iterable[Node]) -> list[URIRef]:
        found = {each for kind in kinds for each in self.graph.subjects(RDF.type, kind) if isinstance(each, URIRef)}
        return sorted(each for each in found if (each, OWL.deprecated, Literal(True)) not in self.graph)

    def ends(self, property: Node, end: str) -> set[Node]:
        """Its own domain or range, else that of the nearest property above it, else the other end of its inverse."""
        graph, other = self.graph, "target" if end == "source" else "source"
        places = [(each, end) for each in graph.transitive_objects(property, RDFS.subPropertyOf)]
        inverses = (*graph.objects(property, OWL.inverseOf), *graph.subjects(OWL.inverseOf, property))
        for subject, side in (*places, *((inverse, other) for inverse in inverses)):
            stated = [each for predicate in _ENDS[side] for each in graph.objects(subject, predicate)]
            united = [
                item for each in stated for items in graph.objects(each, OWL.unionOf) for item in graph.items(items)
            ]
            if found := {each for each in (*stated, *united) if isinstance(each, URIRef)}:
                return set(found)
        return set()

    def is_datatype(self, node: Node) -> bool:
        return node in _LITERALS or str(node).startswith(str(XSD)) or (node, RDF.type, RDFS.Datatype) in self.graph

    def entity(self, kind: Node) -> dict[str, Any]:
        terms = sorted({self.label(each) for each in self.graph.subjects(RDF.type, kind) if isinstance(each, URIRef)})
        return {"description": self.text(kind, RDFS.comment, SKOS.definition), "terms": terms, "properties": {}}

    def names(self, nodes: Iterable[Node]) -> dict[Node, str]:
        """Labels, with a number where two are the same."""
        names: dict[Node, str] = {}
        taken: set[str] = set()
        for label, _, node in sorted((self.label(node)[: MAX_TYPE - 4].strip(), str(node), node) for node in nodes):
            name, number = label, 1
            while normalise(name) in taken:
                number += 1
                name = f"{label} {number}"
            taken.add(normalise(name))
            names[node] = name
        return names

    def label(self, node: Node) -> str:
        return self.text(node, RDFS.label, SKOS.prefLabel) or _local_name(node)

    def text(self, node: Node | None, *predicates: Node) -> str:
        def rank(value: Literal) -> tuple[bool, bool, str]:
            return (value.language or "").lower().split("-")[0] != self.language, bool(value.language), str(value)

        values = [v for predicate in predicates for v in self.graph.objects(node, predicate) if isinstance(v, Literal)]
        return " ".join(str(min(values, key=rank, default="")).split())


def _local_name(node: Node) -> str:
    return unquote(re.split(r"[#/:]", str(node).rstrip("#/"))[-1])


def _property_type(datatypes: Iterable[Node]) -> str:
    kinds = {
        next((kind for kind, pattern in _DATATYPES.items() if re.fullmatch(pattern, _local_name(each))), "string")
        for each in datatypes
    }
    return kinds.pop() if len(kinds) == 1 else "string"
