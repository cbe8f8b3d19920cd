"""What a {property} in a phrase may match, and the value that it then has."""

import re
import unicodedata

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
_DIGITS = r"\d+(?:[.,]\d+|[ ']\d{3}(?!\d))*"
_SCALE = r"(?:thousand|million|billion|bn|[kmb])\b|[百千]?万|[亿千]"
_NUMBER = rf"(?<![\d.,]){_DIGITS}(?: ?(?:{_SCALE}))?"
# Each way of writing a number, with its decimal mark.
_NOTATIONS = {
    r"(?:\d+|\d{1,3}(?:[, ']\d{3})+|\d\d?(?:,\d\d)+,\d{3})(?:\.\d+)?": ".",
    r"(?:\d+|\d{1,3}(?:[. ]\d{3})+)(?:,\d+)?": ",",
}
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
    if definition.type not in ("date", "integer", "number"):
        return text
    text = unicodedata.normalize("NFKC", text).lower()
    if definition.type == "date":
        return _date(text)
    if re.fullmatch(DATE, text):
        return int(re.findall(_YEAR, text)[0])
    if (number := _number(text)) is None:
        return None
    return int(number) if number.is_integer() else number if definition.type == "number" else None


def _number(text: str) -> float | None:
    match = re.fullmatch(rf"(\D*)({_DIGITS})(e[-+]?\d\d?)? ?({_SCALE})?(?![百千万亿])\D*", text)
    # 1.200 is a thousand times more in Berlin than in Boston.
    if not match or (re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", match[2]) and not (match[3] or match[4])):
        return None
    if not (mark := next((mark for shape, mark in _NOTATIONS.items() if re.fullmatch(shape, match[2])), "")):
        return None
    digits = re.sub(rf"[^\d{mark}]", "", match[2]).replace(",", ".")
    sign = -1 if re.fullmatch(r"\W*[-−]\W*", match[1]) else 1
    return round(sign * float(digits + (match[3] or "")) * _SCALES.get(match[4], 1), 6)


def _date(text: str) -> str | None:
    text = re.sub(r"[ t]\d\d?:\d\d.*", "", text)
    numbers = re.findall(r"\d+", text)
    if re.fullmatch(rf"\d\d?([-/.])\d\d?\1{_YEAR}", text):
        day, month, year = numbers
        # Only with points does the day come first everywhere.
        if "." not in text and int(day) != int(month) and max(int(day), int(month)) <= 12:
            return None
        numbers = [year, day, month] if int(month) > 12 else [year, month, day]
    elif not re.fullmatch(rf"{DATE}|{_YEAR}(?:[-/.]\d\d?){{2}}", text):
        return None
    elif named := re.search(_MONTH, text):
        months = "jan feb mar apr may jun jul aug sep oct nov dec"
        numbers = [*numbers[-1:], str(months.index(named[0][:3]) // 4 + 1), *numbers[:-1]]
    return "-".join(number.zfill(2) for number in numbers)
