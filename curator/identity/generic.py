"""Pronouns and generic words, which name no node and join no two entities."""

import re
from functools import lru_cache

from curator.model.names import normalise

_PRONOUNS = """i me we us you he him she her it they them his hers its their our this that these those who which
someone somebody anyone everyone nobody one other others both each all unknown n/a none null
我 我们 你 你们 您 他 她 它 他们 她们 它们 其 该 此 这 那 本人 自己 对方 双方 各方 某人 有人 未知"""

_ENGLISH = """company firm corporation group business organisation organization institution agency bank fund board
committee council government authority university school college team club party parties client customer supplier
vendor buyer purchaser seller contractor subcontractor provider consultant distributor reseller manufacturer agent
landlord tenant lessor lessee licensor licensee borrower lender guarantor employer employee owner investor issuer
recipient discloser partner subsidiary parent affiliate plaintiff defendant applicant author director manager chairman
president founder ceo person man woman city town country state project product agreement contract"""

_CHINESE = """公司 企业 集团 单位 机构 组织 银行 学校 大学 医院 团队 政府 董事会 供应商 供货商 客户 买方 卖方 供方
需方 甲方 乙方 丙方 丁方 出租人 承租人 出租方 承租方 委托方 受托方 发包方 承包方 承包商 采购方 借款人 贷款人
保证人 许可方 被许可方 原告 被告 当事人 作者 经理 总经理 董事长 创始人 先生 女士 老师 城市 项目 产品 合同 协议
子公司 母公司"""


def _any_of(words: str) -> str:
    return "|".join(map(re.escape, words.split()))


_GENERIC = re.compile(
    rf"{_any_of(_PRONOUNS)}"
    rf"|(?:(?:the|this|that|a|an|our|said|each) )?(?:(?:service|receiving|disclosing) )?(?:{_any_of(_ENGLISH)})s?"
    r"|party [a-d]"
    rf"|(?:该|本|此|贵|我|这家|那家|这个|这所|这位|上述|目标)?(?:{_any_of(_CHINESE)})"
    r"|[该本贵我][司行校院厂方市片剧书]"
)


@lru_cache(maxsize=1 << 16)
def is_generic(name: str) -> bool:
    # US, IT and WHO are names, although their lower-case forms are pronouns.
    if name.isascii() and name.isupper() and 1 < len(name) <= 3 and name.isalpha() and name != "CEO":
        return False
    return _GENERIC.fullmatch(normalise(name).strip("\"'“”‘’「」 ")) is not None
