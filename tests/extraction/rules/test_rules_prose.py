import pytest

from curator.model.schema import Schema

JOB = "Alice Moreno WORKS_FOR Norvik Systems"
FOUNDED = "Alice Moreno FOUNDED Norvik Systems"
BOUGHT = "Norvik Systems ACQUIRED Brill Labs"
SEAT = "Norvik Systems BASED_IN Oslo"
HOME = "Alice Moreno LIVES_IN Oslo"

STATED = [
    ("Alice Moreno works for Norvik Systems.", [JOB]),
    ("Since 2019, Dr. Alice Moreno has worked at Norvik Systems.", [JOB]),
    ("Yesterday Alice Moreno joined Norvik Systems as a senior engineer.", [f"{JOB} role=senior engineer"]),
    ("Alice Moreno works for Norvik Systems as warehouse manager, and sails.", [f"{JOB} role=warehouse manager"]),
    ("Norvik Systems CEO Alice Moreno said that the treasurer resigned.", [f"{JOB} role=CEO"]),
    ("Norvik Systems acquired Tarn Oil and Gas.", ["Norvik Systems ACQUIRED Tarn Oil and Gas"]),
    ("Alice Moreno is Director of Human Resources at Norvik Systems.", [f"{JOB} role=Director"]),
    ("Alice Moreno is head of Pumps at Norvik Systems.", [f"{JOB} role=head"]),
    ("Norvik Systems engineer Alice Moreno spoke.", [f"{JOB} role=engineer"]),
    ("Alice (Holt) Moreno lives in Oslo.", ["Alice (Holt) Moreno LIVES_IN Oslo"]),
    ("Omar Haddad Jr. sails. Haddad lives in Oslo.", ["Omar Haddad Jr. LIVES_IN Oslo"]),
    ("Kestrel Cloud grew. Kestrel acquired Brill Labs.", ["Kestrel ACQUIRED Brill Labs"]),
    ("远山机械收购了星河电气（杭州）设备有限公司。", ["远山机械 ACQUIRED 星河电气（杭州）设备有限公司"]),
    ("远山资本收购了云帆智能60%的股权。", ["远山资本 ACQUIRED 云帆智能"]),
    ("Alice Moreno, 41, who lives in Oslo, works for Norvik Systems.", [JOB, HOME]),
    ("Alice Moreno lives in Oslo and works for Norvik Systems.", [JOB, HOME]),
    ("Alice Moreno lives in Oslo, Norway.", [HOME]),
    ("Alice Moreno and Omar Haddad work for Norvik Systems.", [JOB, "Omar Haddad WORKS_FOR Norvik Systems"]),
    (
        "Alice Moreno works for Norvik Systems and Omar Haddad works for Brill Labs.",
        [JOB, "Omar Haddad WORKS_FOR Brill Labs"],
    ),
    ("Alice Moreno is the chief executive officer of Norvik Systems.", [f"{JOB} role=chief executive officer"]),
    ("Norvik Systems CEO Alice Moreno said that sales rose.", [f"{JOB} role=CEO"]),
    ("The treasurer of Norvik Systems, Alice Moreno, declined to comment.", [f"{JOB} role=treasurer"]),
    ("Alice Moreno, Norvik Systems' treasurer, lives in Oslo.", [f"{JOB} role=treasurer", HOME]),
    ("Norvik Systems was founded in Oslo in 2011 by Alice Moreno.", [FOUNDED]),
    ("Founded by Alice Moreno, Norvik Systems is based in Oslo.", [FOUNDED, SEAT]),
    (
        "Alice Moreno co-founded Norvik Systems, which is based in Oslo and supplies Brill Labs.",
        [FOUNDED, SEAT, "Norvik Systems SUPPLIES Brill Labs"],
    ),
    ("Norvik Systems, a robotics company based in Oslo, has acquired the start-up Brill Labs.", [SEAT, BOUGHT]),
    ("Norvik Systems is a maker of robots. It is based in Oslo.", [SEAT]),
    (
        "Oslo-based Norvik Systems acquired Brill Labs, Tarn Foods and Kestrel.",
        [SEAT, BOUGHT, "Norvik Systems ACQUIRED Tarn Foods", "Norvik Systems ACQUIRED Kestrel"],
    ),
    ("Brill Labs was acquired by Norvik Systems last year.", [BOUGHT]),
    ("Norvik Systems acquired Brill Labs but failed to acquire Tarn Foods.", [BOUGHT]),
    ("Norvik Systems did not comment, but Alice Moreno lives in Oslo.", [HOME]),
    ("Alice Moreno founded Norvik Systems. She lives in Oslo.", [FOUNDED, HOME]),
    ("Alice Moreno founded Norvik Systems. The company is based in Oslo.", [FOUNDED, SEAT]),
    ("Alice Moreno founded Norvik Systems. Moreno says that Norvik acquired Brill Labs.", [FOUNDED, BOUGHT]),
    ("Alice\nMoreno works\nfor Norvik\nSystems.", [JOB]),
    ("# Staff\n\n- **Alice Moreno** works for [Norvik Systems](https://example.org/a_b).", [JOB]),
    ("Norvik Systems makes gearboxes and Atlas.", ["Norvik Systems MAKES gearboxes", "Norvik Systems MAKES Atlas"]),
    (
        "On 3 May 2021, Tarn Capital invested $2.5 million in Brill Labs.",
        ["Tarn Capital INVESTED_IN Brill Labs amount=2500000 date=2021-05-03"],
    ),
    (
        "Tarn Capital led the seed round of Brill Labs in 2020 and led Brill Labs's Series A round in March 2022.",
        [
            "Tarn Capital INVESTED_IN Brill Labs date=2020 round=seed",
            "Tarn Capital INVESTED_IN Brill Labs date=2022-03 round=Series A",
        ],
    ),
    ("Tarn Capital, set up in 1999, invested in Brill Labs.", ["Tarn Capital INVESTED_IN Brill Labs"]),
    (
        "Name: Alice Moreno; Employer: Norvik Systems; Role: Buyer; "
        "City: Oslo\nName: Omar Haddad; Employer: none; City: Bergen",
        [f"{JOB} role=Buyer", HOME, "Omar Haddad LIVES_IN Bergen"],
    ),
    ("Company: Norvik Systems; Founder: Alice Moreno; Based in: Oslo", [FOUNDED, SEAT]),
    ("🙂今天天气很好。张三任职于星河科技。", ["张三 WORKS_FOR 星河科技"]),
    (
        "李明华和欧阳静于2019年加入了杭州蓝海数据有限公司。",
        ["李明华 WORKS_FOR 杭州蓝海数据有限公司", "欧阳静 WORKS_FOR 杭州蓝海数据有限公司"],
    ),
    ("星河科技由王小蒙创办，总部位于杭州。", ["王小蒙 FOUNDED 星河科技", "星河科技 BASED_IN 杭州"]),
    ("总部位于深圳的云帆智能收购了星河科技。", ["云帆智能 BASED_IN 深圳", "云帆智能 ACQUIRED 星河科技"]),
    ("王芳在星河科技担任产品经理。", ["王芳 WORKS_FOR 星河科技 role=产品经理"]),
    ("星河科技已被云帆智能收购。", ["云帆智能 ACQUIRED 星河科技"]),
    ("林晓雨是星河科技的首席技术官。", ["林晓雨 WORKS_FOR 星河科技 role=首席技术官"]),
    ("星河科技副总裁赵铁柱表示，销量不会下降。", ["赵铁柱 WORKS_FOR 星河科技 role=副总裁"]),
    ("陈思远是一名工程师。他目前任职于星河\n科技。", ["陈思远 WORKS_FOR 星河科技"]),
    ("周岚创办了星河科技。该公司生产天枢。", ["周岚 FOUNDED 星河科技", "星河科技 MAKES 天枢"]),
    ("2021年3月，远山资本领投了星河科技的A轮融资。", ["远山资本 INVESTED_IN 星河科技 date=2021-03 round=A轮"]),
    ("远山资本向星河科技投资5000万元。", ["远山资本 INVESTED_IN 星河科技 amount=50000000"]),
    ("远山资本投资星河科技有限公司。", ["远山资本 INVESTED_IN 星河科技有限公司"]),
    ("公司：星河科技；创始人：周岚；总部位于：杭州", ["周岚 FOUNDED 星河科技", "星河科技 BASED_IN 杭州"]),
]

WITHHELD = [
    "Omar Haddad no longer works for Norvik Systems.",
    "Omar Haddad doesn't work for Norvik Systems.",
    "Omar Haddad has never worked for Norvik Systems.",
    "Omar Haddad used to work for Norvik Systems.",
    "Omar Haddad may work for Norvik Systems.",
    "Omar Haddad works for Norvik Systems?",
    "Does Omar Haddad work for Norvik Systems",
    "Omar Haddad works for Norvik Systems or Brill Labs.",
    "Neither Alice Moreno nor Omar Haddad works for Norvik Systems.",
    "Alice Moreno is away. Her brother works for Norvik Systems.",
    "Alice Moreno has a sister. She works for Norvik Systems.",
    "Alice Moreno's brother works for Norvik Systems.",
    "Omar Haddad works for a Norvik Systems supplier.",
    "Omar Haddad works for Norvik Systems' main rival.",
    "Omar Haddad, the former treasurer of Norvik Systems, spoke.",
    "Former Norvik Systems CEO Omar Haddad spoke.",
    "Norvik Systems failed to acquire Brill Labs.",
    "Norvik Systems reportedly acquired Brill Labs.",
    "Norvik Systems would have acquired Brill Labs.",
    "Norvik Systems denied that it acquired Brill Labs.",
    "It is not true that Norvik Systems acquired Brill Labs.",
    "If Norvik Systems acquired Brill Labs, prices would rise.",
    "Norvik Systems supplies Brill Labs if the board agrees.",
    "Name: Omar Haddad; Employer: Norvik Systems; Status: resigned",
    "Omar Haddad stepped down as CEO of Norvik Systems.",
    "Norvik Systems is considering supplying Brill Labs.",
    "Norvik Systems stopped supplying Brill Labs.",
    "Omar Haddad was the treasurer of Norvik Systems.",
    "Norvik Systems CEO Omar Haddad resigned on Monday.",
    "Companies based in Oslo pay more.",
    "Support is based in Oslo.",
    "Norvik Systems was based in Oslo until 2001.",
    "Norvik Systems, then based in Oslo, grew.",
    "Alice Moreno is Vice President of Global Sales.",
    "星河科技总裁张三已于上月辞职。",
    "远山资本收购了云帆智能5%的股权。",
    "星河科技收购了焊接机器人。",
    "星河科技有限公司投资性房地产增加。",
    "星河科技计划扩张，收购云帆智能。",
    "星河科技的竞争对手收购了云帆智能。",
    "张三卸任星河科技总裁。",
    "星河科技放弃收购云帆智能。",
    "星河科技计划收购云帆智能。",
    "星河科技并未收购云帆智能。",
    "星河科技收购云帆智能的传闻不实。",
    "据传，星河科技收购了云帆智能。",
    "如果星河科技收购云帆智能，价格会上涨。",
    "星河科技收购了云帆智能吗？",
    "张三不再任职于星河科技。",
    "张三曾任职于星河科技。",
    "张三的哥哥任职于星河科技。",
    "张三任职于星河科技的子公司。",
    "星河科技前总裁张三出席了会议。",
]

UNCLEAR = [
    "Norvik Systems does not supply Kestrel and supply Brill Labs.",
    "Norvik Systems sued a firm based in Oslo.",
    "A friend of Alice Moreno works for Norvik Systems.",
    "Alice Moreno met Julia Stone. She works for Norvik Systems.",
    "Alice Moreno said the driver lives in a flat and works for Norvik Systems.",
    "A subsidiary of Norvik Systems based in Oslo paid no tax.",
    "Kestrel Cloud grew. Kestrel joined the Tarn Foundation.",
    "The deal is with Tarn Foods developer BrillSoft.",
    f"星河科技有限公司 {'应收账款 1,024.00 ' * 20}投资云帆智能",
    "Renowned architect Alice Moreno spoke.",
    "Alice Moreno is a Java developer.",
    "Alice Moreno, a Harvard-trained manager, spoke.",
    "Tove Aasland (born 1970) is a Danish journalist based in Oslo.",
    "Norvik Systems opened a shop, based in Oslo.",
    "Alice Moreno met Julia Moreno. Moreno lives in Oslo.",
    "The siege of Karsk ended. He works for Norvik Systems.",
    "Omar Haddad married Tove, chair of the board and treasurer of Norvik Systems.",
    "The owner of Brill Labs acquired Tarn Foods.",
    "Brill Labs opened a plant. Costs rose because a rival acquired Tarn Foods.",
]

ATLAS = Schema.parse(
    {
        "entities": {"Person": {}, "Organisation": {}, "Place": {}, "Film": {}},
        "relations": {
            "IN": {
                "source": ["Place", "Organisation"],
                "target": "Place",
                "phrases": ["in", "{source}, {target}", "town (in|of)"],
            },
            "RULES": {"source": "Person", "target": "Place", "phrases": ["(king|president) of"]},
            "DIRECTED_BY": {"source": "Film", "target": "Person"},
        },
    }
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It came out on DVD in France.", []),
        ("The town was lost to the Tudors in France.", []),
        ("She toured Ohio, Texas, Mexico and Peru.", []),
        ("When the army reached Oslo, Sweden gave in.", []),
        ("It was signed at the Treaty of Karsk in Poland.", []),
        ("Tudor king Henry Holt spoke.", []),
        ("Alice Moreno is the president of Norvik.", []),
        ('He wrote " " and Alice Moreno left. Holt stayed.', []),
        ("Alice Moreno is the president of Peru.", ["Alice Moreno RULES Peru"]),
        ("In Voss, Norway, it rained.", ["Voss IN Norway"]),
        ("She saw Voss, Norway and Lund, Sweden.", ["Voss IN Norway", "Lund IN Sweden"]),
        ("She saw the town of Voss, Norway.", ["Voss IN Norway"]),
        ("She saw Voss, a quiet, Viking town in Norway.", ["Voss IN Norway"]),
        ("Up in Smoke is a 1999 Norvik short directed by Omar Haddad.", ["Up in Smoke DIRECTED_BY Omar Haddad"]),
        ("Kestrel was directed by Omar Haddad and starring Alice Moreno.", ["Kestrel DIRECTED_BY Omar Haddad"]),
    ],
)
def test_names_that_only_stand_together_are_not_joined(facts, text, expected):
    assert facts(text, schema=ATLAS) == set(expected)


@pytest.mark.parametrize(("text", "expected"), STATED)
def test_what_prose_states_is_found(facts, text, expected):
    assert facts(text) == set(expected)


@pytest.mark.parametrize("text", WITHHELD)
def test_what_is_denied_hedged_or_said_of_another_is_not_even_offered(facts, text):
    assert facts(text, least=0) == set()


@pytest.mark.parametrize("text", UNCLEAR)
def test_an_unclear_subject_stays_below_the_threshold(facts, text):
    assert facts(text) == set()


@pytest.mark.parametrize(
    ("text", "names"),
    [("# 星河科技公司简介", ["星河科技"]), ("他们让机器学会分拣。", []), ("利润归属于上市公司。", [])],
)
def test_common_words_are_no_part_of_a_chinese_name(extract, text, names):
    assert [entity.name for entity in extract(text).entities] == names
