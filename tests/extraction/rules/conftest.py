import pytest

from curator.extraction.rules.extractor import RulesExtractor
from curator.model.candidates import Passage
from curator.model.document import Chunk, Document
from curator.model.options import Options
from curator.model.schema import Schema

BUSINESS = {
    "entities": {"Person": {}, "Company": {}, "City": {}, "Product": {"terms": ["Atlas", "gearboxes", "天枢"]}},
    "relations": {
        "WORKS_FOR": {
            "source": "Person",
            "target": "Company",
            "properties": {"role": "string"},
            "phrases": [
                "works (for|at)",
                "joined",
                "{role} (of|at)",
                "+ as [a|an] {role}",
                "任职于",
                "加入",
                "{target}{role}{source}",
                "Employer: {target}",
            ],
        },
        "FOUNDED": {
            "source": "Person",
            "target": "Company",
            "phrases": ["founded", "{target}'s founder {source}", "创办", "{target}创始人{source}"],
        },
        "LIVES_IN": {"source": "Person", "target": "City", "cardinality": "one"},
        "BASED_IN": {
            "source": "Company",
            "target": "City",
            "phrases": ["based in", "{target}-based {source}", "总部位于"],
        },
        "ACQUIRED": {"source": "Company", "target": "Company", "phrases": ["acquired", "收购"]},
        "SUPPLIES": {"source": "Company", "target": "Company"},
        "MAKES": {"source": "Company", "target": "Product", "phrases": ["makes", "生产"]},
        "INVESTED_IN": {
            "source": "Company",
            "target": "Company",
            "identity": ["round"],
            "properties": {"round": "string", "amount": "number", "date": "date"},
            "phrases": [
                "invested [{amount}] in",
                "led the {round} round of",
                "led {target}'s {round} round",
                "+ (in|on) {date}",
                "+ {round} round",
                "投资",
                "领投了{target}[的]{round}",
                "向{target}投资{amount}",
                "+ {date}",
            ],
        },
    },
}


@pytest.fixture(scope="session")
def business():
    return Schema.parse(BUSINESS)


@pytest.fixture(scope="session")
def extract(business):
    rules = RulesExtractor()

    def run(text, schema=business, extractor=rules, **chunk):
        return extractor.extract(
            Passage(Chunk(id="c", text=text, **chunk), Document(id="d", text=text), schema, Options())
        )

    return run


@pytest.fixture(scope="session")
def facts(extract):
    """The relations at or above a confidence, as `source TYPE target` and any properties."""

    def run(text, least=0.5, **options):
        found = extract(text, **options)
        names = {entity.key: entity.name for entity in found.entities}
        return {
            " ".join(
                [
                    names[each.source],
                    each.type,
                    names[each.target],
                    *(f"{k}={v}" for k, v in sorted(each.properties.items())),
                ]
            )
            for each in found.relations
            if each.confidence >= least
        }

    return run
