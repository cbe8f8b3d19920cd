"""Chinese grammar: which names a phrase speaks of, where the subject is often left out or comes after 的."""

from collections.abc import Iterator

from .english import Fits
from .lexicon import pattern
from .mentions import Mention, Sentence
from .phrases import Form
from .values import AMOUNT, ROLE

_REACH = 150
"""How far a topic carries. What runs on for longer with no full stop is mostly a table that has lost its lines."""
_MARKS = "，,。；;！!？?"
_BRACKETS = r"(?:[(（\[][^()（）]{0,40}[)）\]])"
_TIME = (
    r"(?:[于在自从]? ?(?:\d{1,4} ?[年月日号]份?[-—至到]? ?){1,6}"
    r"(?:[初底末起间]|以来)?|[于在自]?[今去同次当]年|\d+岁时?)"
)
_MANNER = rf"(?:<zh_adverb>|{_TIME}|在@|(?:以|斥资|出资)约? ?{AMOUNT}(?:的价格)?|[与和同]@|[ ”\"])"
_PEOPLE = "<zh_role,zh_trade,zh_relative>"
_WORK = "<work_film,work_book,work_song,work_album>"
_LABELS = rf"(?:<zh_rank,zh_role,zh_trade,zh_country,zh_industry>|{_WORK}|(?:留.|海归)?博士|企业|[“\"、兼 ])"
_PLAIN = rf"[^{_MARKS}]"
_NO_NAME = rf"[^{_MARKS}\ue000-\uf8ff]"


def subjects(sentence: Sentence, form: Form, start: int, end: int, fits: Fits) -> tuple[list[Mention], float]:
    """The names that the phrase at `start` is said of, and how firm that reading is."""
    text = sentence.masked
    opening = max(text.rfind(mark, 0, start) for mark in _MARKS) + 1
    kind = rf"(?:[是为系](?:一[家部首本个位名所款])?(?:{_PLAIN}{{0,24}}的)?)"
    if form.shape == "owner":
        joint = rf"(?:公司)?(?:{_TIME}|现在|目前)?的?(?:<zh_rank>|{ROLE}[、兼及和]|[ ”\"]){{0,5}}"
    elif form.shape == "inverted":
        joint = (
            rf"{_MANNER}{{0,4}}(?:<zh_link>了?(?:一[家部首本个位名]"
            rf"|{_TIME}|由){{0,3}}(?:{_PLAIN}{{1,16}}的)?{_LABELS}{{0,5}})"
        )
    else:
        joint = rf"(?:公司|的)?{_MANNER}{{0,5}}(?:[是为系](?:一[家部首本个位名所款])?{_MANNER}{{0,2}})?"
    closed = pattern(rf"之一|的|[并和及、 \d{_MARKS}）)]|$|而成|完成|{_WORK}[{_MARKS}]").match(text, end)
    if form.shape == "inverted" and (not closed or text.endswith("对", 0, start)):
        return [], 0.0
    for place in reversed(sentence.between(start - 60, start)):
        if pattern(rf"(?:<zh_honorific>|{_BRACKETS})?{joint}").fullmatch(text, place + 1, start):
            if fits(sentence.at(place)):
                return _with_earlier(sentence, place, form), 1.0
            if form.shape == "owner":
                return [], 0.0
    if found := _following(sentence, form, opening, start, end, fits):
        return [found], 0.95
    # Chinese drops a subject that is still the topic.
    serial = rf"(?:.*(?:[ ）).]|并且?|后|一部|<zh_manner>、|{_WORK}|[执编][导剧]))?"
    dropped = (
        rf"{serial}(?:其中?|公司|集团|[该本此][剧片书曲]|{_WORK})?(?:{joint}|{kind}?{_MANNER}{{0,3}}{_LABELS}{{0,4}})"
    )
    if pattern(dropped).fullmatch(text, opening, start) and not (form.shape == "verb" and _is_attribute(text, end)):
        return _topic(sentence, start, fits)
    return [], 0.0


def _is_attribute(text: str, end: int) -> bool:
    return bool(pattern(rf"了?@的(?:{_PEOPLE}|人)").match(text, end))


def _with_earlier(sentence: Sentence, place: int, form: Form) -> list[Mention]:
    listed = pattern(rf"(?:^|[{_MARKS}由是 ]|{_PEOPLE})((?:@[、和与及])+)$").search(sentence.masked[:place])
    first = listed.start(1) if listed and form.shape != "owner" else place
    return [sentence.at(each) for each in sentence.between(first, place + 1)]


def _following(sentence: Sentence, form: Form, opening: int, start: int, end: int, fits: Fits) -> Mention | None:
    """A subject that comes afterwards: 总部位于杭州的星河科技; 作为星河科技的董事长，张三."""
    text = sentence.masked
    if form.shape == "verb":
        tails = [rf"[了过]?@(?:、@)*(?:等\w{{0,4}}?)?的{_LABELS}{{0,4}}(@)(?!{_PEOPLE})"]
    elif form.shape != "inverted":
        return None
    elif pattern("<zh_role,zh_relative>$").search(text[start:end]):
        tails = ["[，,](@)(?!的)"] if pattern("[作身]为").search(text, opening, start) else []
    else:
        tails = [rf"的{_NO_NAME}{{0,24}}(@)", rf"的{_PLAIN}{{0,30}}?{_WORK}(@)"]
        if "由" in text[:start] and not pattern("@[^，]*[是由]").search(text[: text.rindex("由", 0, start) + 1]):
            tails.append(rf"[，、][^。；的]{{1,60}}的{_NO_NAME}{{0,30}}(@)")
    matches = filter(None, (pattern(tail).match(text, end) for tail in tails))
    return next(filter(fits, (sentence.at(match.start(1)) for match in matches)), None)


def _topic(sentence: Sentence, start: int, fits: Fits) -> tuple[list[Mention], float]:
    text = pattern(_BRACKETS).sub(lambda aside: "_" * len(aside[0]), sentence.masked[:start])
    lead = rf"(?:^|(?<=[{_MARKS} ：:]))(?:{_TIME}|<zh_adverb>|(?:@的?)?{_PEOPLE}|{_LABELS}){{0,6}}?"
    openers = pattern(rf"{lead}(?:(@)(?!的?(?:<zh_rank>)*{_PEOPLE}|的|、)|((?:@的?|其)<zh_relative>(?![是为]?@)))")
    for match in reversed(list(openers.finditer(text))):
        if match[2]:
            return [], 0.0
        if pattern("<zh_relative>|[：:]@").search(text, max(0, match.start() - 1), match.end()) and match.start():
            continue
        if fits(mention := sentence.at(match.start(1))) and (mention.kind or match.start(1) == sentence.places[0]):
            return [mention], 0.92 if start - match.end() <= _REACH else 0.4
    if start > _REACH:
        return [], 0.0
    named = [sentence.at(place) for place in sentence.between(0, start) if text[place] != "_"]
    fitting = {mention.name: mention for mention in named if fits(mention) and mention.kind}
    if len(fitting) == 1:
        return list(fitting.values()), 0.8
    return ([sentence.topic], 0.8) if not fitting and sentence.topic and fits(sentence.topic) else ([], 0.0)


def objects(sentence: Sentence, form: Form, end: int, cues: frozenset[str], fits: Fits) -> Iterator[int]:
    """The places of the names that follow the phrase: one, or a list."""
    text = sentence.masked
    if form.shape == "owner":
        opening = rf"(?:之一|们)?(?:[是为叫：: ]|名叫|就是|则是|——|由(?=@担任)){{0,3}}{_LABELS}{{0,4}}"
    else:
        opening = rf"[了过]?[：: ]{{0,2}}(?:{_PLAIN}{{1,20}}?的)??(?:{_NO_NAME}{{0,12}}{_WORK}|{_LABELS}{{0,4}})"
    match = pattern(rf"{opening}(@)(?!的?<zh_rank>*{_PEOPLE}@|(?:\w\w)?的{_PLAIN}{{0,10}}@|或)").match(text, end)
    # 任职于星河科技的子公司 is not about 星河科技, unless 的 only closes a description.
    if match and text.startswith("的", match.end()) and sentence.at(match.start(1)).kind != "place":
        closes = pattern(f"是{_PLAIN}*$").search(text[:end])
        match = match if closes and not pattern("的(?:[子母分]公司|<zh_relative>)").match(text, match.end()) else None
    # Who buys a tenth of a company has not bought it.
    if match and pattern(r"约? ?[1-4]?\d(?:\.\d+)? ?[%％]|部分|少数").match(text, match.end()):
        return
    if form.shape == "verb" and not (match and fits(sentence.at(match.start(1)))):
        has_subject = pattern(rf"@{_MANNER}{{0,5}}$").search(text[: end - len(form.literal)])
        match = match if has_subject else pattern("了?(@)的").match(text, end)
    more = pattern(
        rf"{_BRACKETS}?(?:[、和与及]|以及|(?=@)) ?(?:{_NO_NAME}{{0,6}}{_WORK}"
        rf"|{_LABELS}{{0,3}})(@)(?!的|{_PEOPLE}|[共一][同起])"
    )
    while match:
        yield match.start(1)
        match = more.match(text, match.end())
