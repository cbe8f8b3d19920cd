"""What a {property} in a phrase may match, and the value that it then has."""

import re

from curator.model.schema import Property

from .kinds import spoken

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_YEAR = r"(?<![\d$€£])(?:1\d|20)\d\d(?!\d)"
DATE = (
    rf"(?:{_YEAR}-\d\d(?:-\d\d)?|{_YEAR} ?年(?: ?\d\d? ?月(?: ?\d\d? ?日)?)?"
    rf"|(?:\d\d?(?:st|nd|rd|th)? )?(?:{_MONTH} (?:\d\d?(?:st|nd|rd|th)?,? )?)?{_YEAR})"
)
_SCALES = {"thousand": 1e3, "k": 1e3, "million": 1e6, "m": 1e6, "billion": 1e9, "bn": 1e9, "b": 1e9}
_SCALES |= {"千": 1e3, "万": 1e4, "百万": 1e6, "千万": 1e7, "亿": 1e8}
_NUMBER = r"(?<![\d.,])\d+(?:,\d{3})*(?:\.\d+)?(?: ?(?:thousand|million|billion|bn|[kmb])\b| ?(?:[百千]?万|[亿千]))?"
AMOUNT = (
    r"(?:(?:(?:US|HK|[AC])?[$€£¥￥]|(?:USD|EUR|GBP|RMB|CNY"
    rf"|人民币) ?)?(?:{_NUMBER}|[一二两三四五六七八九十百千数]+[万亿])"
    r"(?: ?(?:%|percent|per cent|dollars|euros|pounds|yuan|kroner|francs|[美欧港日]元|元(?:人民币)?|人民币))?)"
)
# After `as`, any word before a title is a part of it: as warehouse manager.
_FIELD = r"(?:(?<=\bas )|(?<=\bas a )|(?<=\bas an ))(?!<determiner,preposition,conjunction,past,unreal> )[a-z]+ "
ROLE = r"(?:(?:<rank>[ -]){0,3}<role>(?: of <rank>(?= (?:at|for|of|in|and)\b|[,.;]|$))?|<zh_rank>{0,3}<zh_role>)"
_ROUND = r"(?:(?:pre-)?(?:series [a-h]\d?|seed)|angel|bridge|growth|(?:(?:pre-?)?[a-h]\+*|天使|种子|战略) ?轮)"
_WORD = r"(?!<preposition,conjunction,determiner,modal,auxiliary>\b)(?:[\w%$€£+&/-]+|@)"

_BY_NAME = {
    f"(?:{_FIELD})?{ROLE}": "role title position post job 职位 职务 岗位 头衔",
    AMOUNT: "amount price value sum cost stake share salary 金额 价格 对价 比例 股比 持股比例",
    DATE: "date year since until start end from to 日期 时间 年份",
    _ROUND: "round 轮次",
}


def value_pattern(name: str, definition: Property, chinese: bool) -> str:
    nouns = set(spoken(name).split())
    named = next((shape for shape, names in _BY_NAME.items() if nouns & set(names.split())), None)
    if definition.type == "date":
        return DATE
    if definition.type in ("integer", "number"):
        return DATE if named == DATE else AMOUNT
    return named or (r"(?:(?![的了])[\w%+-]|@){1,12}" if chinese else rf"{_WORD}(?: {_WORD}){{0,3}}")


def value_of(text: str, definition: Property) -> str | int | float | None:
    """The text as the property's type, or None where that would take a guess."""
    if definition.type == "date":
        return _date(text)
    if definition.type not in ("integer", "number"):
        return text
    if re.fullmatch(DATE, text, re.IGNORECASE):
        return int(re.findall(_YEAR, text)[0])
    if not (match := re.search(r"(\d[\d,]*(?:\.\d+)?) ?([a-z]*|[百千]?万|[亿千])(?![a-z百千万亿])", text.lower())):
        return None
    number = round(float(match[1].replace(",", "")) * _SCALES.get(match[2], 1), 6)
    return int(number) if number.is_integer() else number if definition.type == "number" else None


def _date(text: str) -> str | None:
    numbers = re.findall(r"\d+", text)
    if month := re.search(_MONTH, text, re.IGNORECASE):
        months = "jan feb mar apr may jun jul aug sep oct nov dec"
        numbers = [*numbers[-1:], str(months.index(month[0][:3].lower()) // 4 + 1), *numbers[:-1]]
    return "-".join(number.zfill(2) for number in numbers) if re.fullmatch(DATE, text, re.IGNORECASE) else None
