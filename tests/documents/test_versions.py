import pytest

from curator.documents.versions import likely_versions
from curator.model.document import Document

TERMS = """
The goods are delivered within ten days of each order, at the risk of the seller until they are unloaded.
Payment falls due after {days} days. Either side may end this agreement by giving three months of written notice.
Neither side is liable for delays that it could not foresee, and disputes go to arbitration before any court.
"""
FIRMS = [
    f"{first}{last}"
    for first in ("Nor", "Fern", "Oak", "Bri", "Tal")
    for last in ("vik", "way", "ley", "dor", "sen", "mar", "ton", "by")
]


def defined(firm, days=30):
    return f'{firm} Ltd ("the Supplier") agrees as follows.' + TERMS.format(days=days)


def undefined(firm, days=30):
    return f"We buy from {firm} Ltd as follows." + TERMS.format(days=days)


def chinese(firm, days=30):
    return (
        f"我们向{firm}采购设备。货物应在下单后十日内送达，卸货前的风险由卖家承担。"
        f"货款应在{days}日内付清。任何一方均可提前三个月书面通知解除。"
    )


def match(new, known, fetched=None):
    def text_of(id):
        (fetched if fetched is not None else []).append(id)
        return known[id]

    return likely_versions([Document(id=id, text=text) for id, text in new.items()], dict.fromkeys(known, ""), text_of)


@pytest.mark.parametrize("contract", [defined, undefined])
def test_each_of_forty_contracts_finds_its_own_earlier_version(contract):
    known = {f"{firm}-may.pdf": contract(firm) for firm in FIRMS}
    new, fetched = {f"{firm}-june.pdf": contract(firm, 45) for firm in FIRMS}, []
    assert match(new, known, fetched) == {f"{firm}-june.pdf": f"{firm}-may.pdf" for firm in FIRMS}
    assert len(fetched) == 40


@pytest.mark.parametrize("contract", [defined, undefined])
@pytest.mark.parametrize("count", [1, 39])
@pytest.mark.parametrize("name", ["contract-{}.pdf", "contract 20{:02}.pdf", "{}/agreement.pdf"])
def test_a_template_with_another_party_is_not_a_version(contract, count, name):
    known = {name.format(number): contract(FIRMS[number]) for number in range(count)}
    assert match({name.format(39): contract(FIRMS[39])}, known) == {}
    assert match({name.format(39): contract(FIRMS[0], 45)}, known) == {name.format(39): name.format(0)}


def test_chinese_names_and_templates():
    known = {"星河合同5月.docx": chinese("星河科技"), "合同1.docx": chinese("云帆物流")}
    new = {"星河合同6月（修订版）.docx": chinese("星河科技", 45), "合同2.docx": chinese("远山能源")}
    assert match(new, known) == {"星河合同6月（修订版）.docx": "星河合同5月.docx"}


def test_a_like_name_is_not_enough():
    assert match({"acme-june.pdf": "Acme held a picnic."}, {"acme-may.pdf": defined("Acme")}) == {}


def test_a_known_document_has_one_successor_and_none_if_it_arrives_again():
    known = {"acme-v1.pdf": defined("Acme")}
    new = {"acme-v2.pdf": defined("Acme", 45), "acme-v3.pdf": defined("Acme", 60) + "Prices rise each year."}
    assert match(new, known) == {"acme-v2.pdf": "acme-v1.pdf"}
    assert match(new | known, known) == {}


def test_a_title_shortlists_a_file_with_another_name():
    new = [Document(id="scan.pdf", text=defined("Acme", 45), title="Acme terms")]
    assert likely_versions(new, {"x.pdf": "Acme Terms"}, lambda id: defined("Acme")) == {"scan.pdf": "x.pdf"}
