"""Finds the name of the party on one side of a definition, past its address and description."""

import re

CHINESE_ROLE = (
    "[甲乙丙丁买卖買賣供需]方|供应商"
    "|(?:出租|承租|委托|受托|发包|承包|采购|供货|转让|受让|许可|被许可|借款|贷款|保证)[方人]"
)

_ROLES = re.compile(
    r"party [a-d]|(?:(?:service|receiving|disclosing) )?(?:supplier|customer|client|buyer|seller"
    r"|purchaser|vendor|contractor|provider|consultant|company|landlord|tenant|lessor|lessee"
    r"|licensor|licensee|borrower|lender|guarantor|employer|employee|party)"
)
_OTHER_ROLES = re.compile(
    r".*(?:[^\Wb]er|or|ee)|(?:\w+ )?(?:company|party|bank|agent|recipient|parent|firm|executive|university"
    r"|corporation|applicant|plaintiff|defendant|target|fund|trust|council|authority|agency|member|subscriber)"
)

_SUFFIX = r"(?i:ltd|limited|inc|llc|l\.l\.c|llp|l\.?p|plc|corp|co|gmbh|ag|s\.?a|n\.?a|b\.?v|n\.?v|pty|pte)\b\.?"
_WORD = r"(?:(?:[A-Z]\.)+|(?:Dr|Mr|Mrs|Ms|St)\.|(?:\d{1,3}|[a-z])?[A-ZÀ-ÖØ-ÞĀ-Ž][\w&-]*(?:[.'’](?!s\b)\w+)*)"
_NAME = re.compile(
    rf"(?<![\w'’-]){_WORD}(?:,? {_SUFFIX}| (?:(?:of the|of|de|van|von|der|la|&) )?{_WORD}){{0,9}}(?<![-&])"
)
_OPENING = re.compile(
    r"(?:.*\. )?(?:(?:The|This|THIS|Between|BETWEEN|And|AND|Whereas|WHEREAS|By|BY|Yesterday|Today) )+"
)
_CLAUSE_END = re.compile(
    r"\n\s*\n|;|\b(?i:between)\b|\n\s*\(?\w\)|\n\s*\d\.\s|(?<=[a-z]{5})\.\s|\bAND\b"
    r"|(?m:^#.*\n)|(?:Agreement|Contract|Lease|Parties|AGREEMENT|CONTRACT|LEASE|PARTIES):? *\n(?=[A-Z])"
)
_ASIDE = re.compile(r"\([^()]*\)|[*_]")
_DESCRIPTION = re.compile(
    r", (?:an?|of|with) |,? (?:whose|having|(?:a company |duly )?(?:incorporated|registered|organi[sz]ed)"
    r"|located|residing|based|headquartered|of \d)"
)
_NOT_THE_PARTY = re.compile(r"(?:\b(?:of|in|at|on|under)(?: the)?|\d,?|['’]s)$")
_MONTH = re.compile(r"(?:January|February|March|April|May|June|July|August|September|October|November|December)$")


def is_role(term: str, *, listed: bool = False) -> bool:
    """Whether a term is a word for a party. With `listed`, only the usual words of contracts count."""
    return bool(_ROLES.fullmatch(term.lower()) or (not listed and _OTHER_ROLES.fullmatch(term.lower())))


def name_before(clause: str, term: str) -> str | None:
    clause = " ".join(_ASIDE.sub("", _CLAUSE_END.split(clause)[-1]).split()).replace(" ,", ",").rstrip(",")
    names = [name for name in _NAME.finditer(clause) if not _MONTH.match(name[0])]
    if not names:
        return None
    described = [name for name in names if _DESCRIPTION.match(clause, name.end())]
    last = names[-1] if names[-1].end() >= len(clause.rstrip(".")) else None
    if last and _is_short_for(term, last[0]):
        name = last
    elif described:
        name = described[0]
        # "Acme Ltd, a Delaware company, and Beta Inc" has moved on to another party.
        others = [other for other in names if other.start() > name.end() and re.search(rf" {_SUFFIX}$", other[0])]
        if others or re.search(r", and [A-Z]", clause[name.end() :]):
            return None
    elif last:
        name = last
    else:
        return None
    lead, found = clause[: name.start()].rstrip(), _without_opening(name[0])
    if lead.endswith(" and") and (partner := next((n for n in names if n.end() == len(lead) - 4), None)):
        left = _without_opening(partner[0])
        if " " not in left:
            return f"{left} and {found}" if is_role(term) or _is_short_for(term, left) else None
        if not re.search(rf" {_SUFFIX}$", left) or not (is_role(term) or _is_short_for(term, found)):
            return None
    if _is_short_for(term, found):
        return found
    # In "Acme Ltd, London" the last name is the address.
    if any(other.end() == len(lead) - 1 for other in names) and not re.search(rf" {_SUFFIX}$", found):
        return None
    if is_role(term):
        return None if _NOT_THE_PARTY.search(lead) else found
    # In 'the software sold by Acme (the "Software")' the term is not Acme's.
    return found if lead.lower() in ("", "and", ", and", "the") else None


def name_after(text: str, least: int = 1) -> str | None:
    """The name of `least` words or more that opens the text, if nothing but its description follows."""
    text = " ".join(re.sub(r"[*_]", "", re.split(r"\n\s*\n|\n(?=\W)", text)[0]).split()).removeprefix("the ")
    name = _NAME.match(text)
    if not name or len(name[0].split()) < least or _MONTH.match(name[0]):
        return None
    rest = text[name.end() :]
    is_whole = re.match(r"$|[.;]|, [a-z\d]| [(|\"“]", rest) or _DESCRIPTION.match(rest)
    return _without_opening(name[0]) if is_whole or (name[0].endswith(".") and rest[1:2].isupper()) else None


def _without_opening(name: str) -> str:
    opening = _OPENING.match(name)
    name = name[opening.end() :] if opening else name
    # The full stop of "Ltd." may be the sentence's, but that of "S.A." is the name's.
    return re.sub(r"(?<=[A-Za-z]{3})\.$", "", name) if not name.endswith(("Inc.", "Corp.")) else name


def _is_short_for(term: str, name: str) -> bool:
    initials = "".join(word[0] for word in _without_opening(name).split() if word[0].isupper())
    return f" {term.lower()} " in f" {name.lower().replace(',', '')} " or (len(term) > 1 and initials.startswith(term))


_CHINESE_NAME = r"(?:[\w·&]|[(（]\w{2,4}[)）](?=\w)|(?<=[A-Za-z.]) (?=[A-Za-z])|(?<=[A-Za-z])\.)+"
_CHINESE_ASIDE = re.compile(r"[(（][^()（）]*[)）]\s*$|[*\s]+$")
_BODY = re.compile(
    r"(?:公司|集团|银行|大学|学院|医院|中心|事务所|研究院|研究所|委员会|政府|合伙[)）]?|企业|[厂局店社])$"
)
_LINKS = frozenset("是 系 为 即 了 的 收购 委托 持有 收到 聘请 加入 任职 签订 签署 子公司 股东 供应商 客户 甲方 乙方 日 就职 成立 设立".split())  # fmt: skip  # noqa: E501, SIM905


def chinese_name_before(clause: str) -> str | None:
    clause = clause.rstrip()[-120:]
    if title := re.search(r"《([^《》]+)》$", clause):
        return title[1]
    partnership = "（有限合伙）" if clause.endswith("（有限合伙）") else ""
    clause = _CHINESE_ASIDE.sub("", clause)
    # 星河科技有限公司，一家注册于北京的公司（以下简称…）
    clause = re.split(r"[，,](?:一家|一间|系|住所|注册地|地址|统一社会|法定代表人|身份证)", clause.rpartition("。")[2])[
        0
    ]
    run = re.search(rf"{_CHINESE_NAME}$", clause)
    if not run:
        return None
    words = _tagged(run[0])
    start = max((index + 1 for index, word in enumerate(words) if _is_link(*word)), default=0)
    name = "".join(word for word, _ in words[start:]).strip()
    # What follows 的 is a description, and a name that is all suffix has lost its beginning.
    if start and words[start - 1][0] == "的":
        return None
    stem = re.sub(r"股份|有限|责任", "", _BODY.sub("", name))
    return name + partnership if len(stem) >= 2 and len(name) <= 40 else None


def chinese_name_after(text: str) -> str | None:
    run = re.match(rf"{_CHINESE_NAME}(?:（有限合伙）)?", text)
    if not run or not 2 <= len(run[0]) <= 40 or "_" in run[0] or text[run.end() : run.end() + 1] in (":", "："):
        return None
    words = _tagged(run[0])
    if re.match(rf"{CHINESE_ROLE}|\d|[盖签][章字名]|年", run[0]) or words[0][1] in ("v", "d", "p", "r"):
        return None
    if _BODY.search(run[0]):
        return None if any(word in _LINKS for word, _ in words) else run[0]
    return run[0] if (len(run[0]) <= 8 or run[0].isascii()) and not any(_is_link(*word) for word in words) else None


def _is_link(word: str, tag: str) -> bool:
    """Whether a word belongs to the sentence around a name: a preposition, conjunction, particle, pronoun or time."""
    return word in _LINKS or tag in ("p", "c", "uj", "ul", "r", "t")


def _tagged(text: str) -> list[tuple[str, str]]:
    import rjieba

    return list(rjieba.tag(text))
