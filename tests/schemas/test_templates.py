import pytest

import curator
from curator.model.errors import NotFoundError
from curator.schemas.templates import FOLDER, TITLES, template

# A sentence for each relation of each template, and the ends that the offline rules must find in it.
SENTENCES = {
    "organisations": {
        "WORKS_FOR": ("Maria Lopez is the chief executive of Orrin Ltd.", "Maria Lopez", "Orrin Ltd"),
        "FOUNDED": ("Orrin Ltd was founded by David Chen.", "David Chen", "Orrin Ltd"),
        "BASED_IN": ("Orrin Ltd is headquartered in Oslo.", "Orrin Ltd", "Oslo"),
        "ACQUIRED": ("Fern Systems acquired Orrin Labs in 2020.", "Fern Systems", "Orrin Labs"),
        "SUBSIDIARY_OF": ("Orrin Labs is a subsidiary of Fern Group.", "Orrin Labs", "Fern Group"),
        "INVESTED_IN": ("Oak Capital invested $5 million in Orrin Labs.", "Oak Capital", "Orrin Labs"),
    },
    "organisations-zh": {
        "任职于": ("张伟担任星河科技的总经理。", "张伟", "星河科技"),
        "创办": ("李明创办了星河科技。", "李明", "星河科技"),
        "总部位于": ("星河科技总部位于杭州。", "星河科技", "杭州"),
        "收购": ("远山集团收购了星河科技。", "远山集团", "星河科技"),
        "隶属于": ("星河科技是远山集团的全资子公司。", "星河科技", "远山集团"),
        "投资": ("青松资本投资了星河科技。", "青松资本", "星河科技"),
    },
    "research": {
        "AFFILIATED_WITH": ("Maria Lopez is a professor at Orrin University.", "Maria Lopez", "Orrin University"),
        "STUDIED_AT": ("David Chen graduated from Fern College.", "David Chen", "Fern College"),
        "SUPERVISED": ("David Chen was supervised by Maria Lopez.", "Maria Lopez", "David Chen"),
        "FUNDS": ("Orrin Institute is funded by the Oak Foundation.", "Oak Foundation", "Orrin Institute"),
        "LOCATED_IN": ("Orrin University is located in Oslo.", "Orrin University", "Oslo"),
    },
    "film": {
        "DIRECTED": ("The film Silent Winter was directed by Maria Lopez.", "Maria Lopez", "Silent Winter"),
        "ACTED_IN": ("David Chen starred in the film Silent Winter.", "David Chen", "Silent Winter"),
        "WROTE": ("Maria Lopez wrote the novel Salt Roads.", "Maria Lopez", "Salt Roads"),
        "BASED_ON": ("The film Silent Winter is based on the novel Salt Roads.", "Silent Winter", "Salt Roads"),
        "RELEASED": ("Orrin Pictures released the film Silent Winter.", "Orrin Pictures", "Silent Winter"),
    },
    "supply-chain": {
        "SUPPLIES": ("Fern Systems sells bearings to Orrin Motors.", "Fern Systems", "Orrin Motors"),
        "CONTRACTED_WITH": ("Fern Systems signed a contract with Orrin Motors.", "Fern Systems", "Orrin Motors"),
        "PRODUCES_IN": ("Orrin Motors operates a factory in Poland.", "Orrin Motors", "Poland"),
        "SUBSIDIARY_OF": ("Orrin Motors is owned by Fern Group.", "Orrin Motors", "Fern Group"),
    },
}


def test_every_template_and_relation_is_listed_and_tried():
    assert {path.stem for path in FOLDER.iterdir()} == set(TITLES)
    assert {name: list(template(name).relations) for name in TITLES} == {n: list(s) for n, s in SENTENCES.items()}


@pytest.mark.parametrize(("name", "type"), [(name, type) for name in SENTENCES for type in SENTENCES[name]])
def test_the_rules_extractor_finds_each_relation(name, type):
    text, source, target = SENTENCES[name][type]
    found = curator.extract(text, template(name)).triples
    assert [(s.rstrip("."), kind, t.rstrip(".")) for s, kind, t in found] == [(source, type, target)]


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(NotFoundError, match="Did you mean 'organisations'"):
        template("organizations")
