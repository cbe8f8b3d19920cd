"""Finds Chinese names: titles in 《》, organisations by their suffix, people by their surname, and places."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import rjieba

from curator.identity.generic import is_generic

from .kinds import kind_of_noun
from .lexicon import HAN, either, pattern, words
from .mentions import ORGANISATION, PERSON, PLACE, WORK, Mention, Odds, free

_PEOPLE = ("zh_role", "zh_trade", "zh_relative", "zh_honorific")
_SUFFIXES = ("zh_legal", "zh_company", "zh_school", "zh_body")
_WORK = "<work_film,work_book,work_song,work_album>"
_GLUED = re.compile("([由是与和及在为的们对原])?(.+?)([于曾为因在是与也还又就都已将被把的了等能另饰])?")
_GUESS: Odds = {"person": 0.76, "organisation": 0.76, "place": 0.7, "thing": 0.76, "work": 0.6}
_TAGGED_PERSON: Odds = {"person": 0.88, "organisation": 0.76, "place": 0.6, "thing": 0.7}


class _Token(NamedTuple):
    start: int
    end: int
    text: str
    tag: str
    """jieba's part of speech, or `cue` for a title or a word of the schema's phrases."""

    @property
    def breaks(self) -> bool:
        return self.tag == "cue" or self.text in words("zh_break") or not self.text[0].isalnum()


def find(text: str, taken: list[Mention], cues: frozenset[str]) -> list[Mention]:
    """The names that `taken` leaves. `cues` are the words of the schema's phrases, which end a name."""
    found = [title for title in _titles(text) if free(taken, title.start, title.end)]
    tokens = list(_tokens(text, cues))
    for finder in (_organisations, _locations, _foreigners, _people_and_places, _guesses):
        blocked = taken + found
        left = [
            token if free(blocked, token.start, token.end) else token._replace(text="|", tag="x") for token in tokens
        ]
        for mention in finder(text, left):
            if free(taken + found, mention.start, mention.end) and not is_generic(mention.name):
                found.append(mention)
    return found


def _titles(text: str) -> Iterator[Mention]:
    for match in re.finditer(r"《([^《》]{1,80})》|(?<=[书片剧歌]名[:：])(?<!丛书名.)([^\s《，；。]{1,40})", text):
        noun = pattern(f"({_WORK})(?:作品)?[：:]?$").search(text[max(0, match.start() - 8) : match.start()]) or pattern(
            f"是[^《。]{{0,80}}?(?:的|一[部首本张])[^《，。的]{{0,12}}?({_WORK})(?=[，。,\\s]|$)"
        ).match(text, match.end())
        kind = kind_of_noun(noun[1]) if noun else None
        if name := (match[1] or match[2]).strip():
            yield Mention(*match.span(), name, WORK, kind.sort if kind else "")


@lru_cache(maxsize=16)
def _splitter(cues: frozenset[str]) -> re.Pattern[str]:
    return re.compile(f"({either(cues | words(*_PEOPLE, 'zh_manner'))}|[《》]|(?<![编撰所描书改续])[写著](?=的))")


def _tokens(text: str, cues: frozenset[str]) -> Iterator[_Token]:
    # Cutting at the known words first keeps jieba from gluing half of one to a name.
    start = 0
    for index, piece in enumerate(_splitter(cues).split(text)):
        for word, tag in [(piece, "cue")] if index % 2 else rjieba.tag(piece):
            unknown = tag != "cue" and not rjieba.has_word(word)
            glued = _GLUED.fullmatch(word) if unknown else None
            for part, part_tag in zip(glued.groups(""), ("p", tag, "p"), strict=True) if glued else [(word, tag)]:
                if part:
                    yield _Token(start, start + len(part), part, part_tag)
                    start += len(part)


def _organisations(text: str, tokens: list[_Token]) -> Iterator[Mention]:
    """Walks left from each suffix: over words of trade, then over the proper part of the name."""
    suffixes = ",".join(_SUFFIXES)
    index = len(tokens)
    while (index := index - 1) >= 0:
        last = tokens[index]
        if last.text == "|" or (last.tag == "cue" and (last.text != "出版社" or text[last.end :][:1] in "：:")):
            continue
        window = max(0, last.end - 24)
        if not (suffix := pattern(f"<{suffixes}>$").search(text, window, last.end)):
            if last.tag == "nt" and rjieba.has_word(last.text):
                yield Mention(last.start, last.end, last.text, ORGANISATION)
            continue
        trade = pattern(rf"(?:<zh_industry,{suffixes}>|[(（]\w{{2,4}}[)）]){{0,7}}<{suffixes}>$").search(
            text, window, last.end
        )
        first = next(at for at in range(index, -1, -1) if tokens[at].start <= (trade or suffix).start())
        legal = suffix[0] in words("zh_legal")
        common = (trade or suffix).start()
        first = _first(tokens, first, last.end, common, legal)
        start = tokens[first].start
        stem, name = text[start:common], text[start : last.end]
        counted = pattern("(?:[一两几多这那该某][家个所间批]|[一二三四五十两]大)$").search(text[:start])
        vague = (
            counted
            or len(stem) > (12 if suffix[0] in words("zh_school") else 8)
            or (stem in words("zh_country") and suffix[0] in ("公司", "汽车"))
            or last.text in ("母公司", "子公司")
            or name.endswith("上市公司")
            or (suffix[0] == "学会" and len(name) < 6)  # It is also the verb `learn`.
            or (suffix[0] in words("zh_ordinary") and _describes(tokens[first:index], common))
        )
        if (len(stem) > 1 or (stem and len(name) > 3) or tokens[first].tag == "nt") and (legal or not vague):
            sort = next((sort for sort in ("school", "body") if suffix[0] in words(f"zh_{sort}")), "company")
            start += name.startswith("原") and len(stem) > 2
            # In the heading 星河科技公司简介, 公司 goes with 简介.
            heading = pattern("(?<=..)<zh_company>公司(?=简介|介绍|概况)").search(text, start, last.end + 2)
            end = last.end - 2 * bool(heading)
            yield Mention(start, end, text[start:end], ORGANISATION, sort)
            index = first


def _first(tokens: list[_Token], first: int, end: int, common: int, legal: bool) -> int:
    """The first token of the name that has reached `first`."""
    while first and end - tokens[first - 1].start <= 26:
        if _continues(tokens, first, common, legal):
            first -= 1
        elif legal and first > 3 and _is_inset(*tokens[first - 4 : first]):
            first -= 3
            common = tokens[first].start
        else:
            break
    return first


def _is_inset(before: _Token, opening: _Token, place: _Token, closing: _Token) -> bool:
    """A place in brackets within a name: 星河电气（杭州）设备有限公司."""
    return not before.breaks and opening.text in "(（" and place.tag == "ns" and closing.text in ")）"


def _describes(tokens: list[_Token], common: int) -> bool:
    """Whether the words tell what is done, as in 焊接机器人 and 起诉公司, and so are no brand."""
    stem = [token for token in tokens if token.start < common and len(token.text) > 1]
    return any(token.tag[0] in "vdb" and rjieba.has_word(token.text) for token in stem)


def _continues(tokens: list[_Token], first: int, common: int, legal: bool) -> bool:
    """Whether the token before `first` belongs to a name whose words of trade begin at `common`."""
    token, following = tokens[first - 1], tokens[first]
    if token.breaks or token.tag in ("r", "t", "uj", "ul") or re.search(r"\d{4}|^[年月日]$|^\d+$|^第.", token.text):
        return False
    if following.start >= common:
        return len(token.text) == 1 or legal or token.tag[0] not in "dpcm"
    if following.tag == "ns" and len(following.text) > 1 and token.tag != "ns":
        return first > 1 and tokens[first - 2].tag == "ns" and token.tag[0] == "n"
    if token.text in words(*_SUFFIXES) and not legal:
        return token.text in ("大学", "师范", "科技", "工业", "电子", "航空")
    if len(token.text) > 1 and token.tag[0] in "vdpcfm" and token.tag != "vn":
        return legal and any(earlier.tag == "ns" for earlier in tokens[max(0, first - 3) : first - 1])
    return True


def _locations(text: str, tokens: list[_Token]) -> Iterator[Mention]:
    """All that stands between a cue such as 位于 and the next break, if it looks like a place."""
    ends = {token.end for token in tokens if token.tag == "cue" and token.text[-1] in "于在"}
    for run in _groups(tokens, lambda token: not token.breaks):
        name = text[run[0].start : run[-1].end]
        nouns = all(token.tag[0] in "nx" or len(token.text) == 1 for token in run)
        if run[0].start in ends and nouns and 2 <= len(name) <= 10 and not re.search(r"[\da-zA-Z]", name):
            if run[0].tag == "ns" and _place_end(run, 0) < len(run):
                yield Mention(run[0].start, run[-1].end, name, PLACE)
            elif len(run) == 1 and run[0].tag != "ns":
                yield Mention(run[0].start, run[-1].end, name, {**_GUESS, "place": 0.8})


def _foreigners(text: str, tokens: list[_Token]) -> Iterator[Mention]:
    def part(token: _Token) -> bool:
        fits = token.tag.startswith("nr") or token.tag in ("nz", "ns", "x", "eng") or len(token.text) == 1
        return token.text in "·•" or (fits and not token.breaks and token.text not in "个位名部")

    for run in _groups(tokens, part):
        while len(run) > 3 and run[0].tag == "ns" and run[1].text not in "·•":
            run = run[1:]
        if run[-1].text in "·•" and (
            rest := [token for token in tokens if token.start == run[-1].end and not token.breaks]
        ):
            run += rest
        name = text[run[0].start : run[-1].end]
        if re.fullmatch(r"\w{1,7}(?:[·•]\w{1,8})+", name):
            yield Mention(run[0].start, run[-1].end, name, PERSON)


def _groups(tokens: list[_Token], belongs: Callable[[_Token], bool]) -> Iterator[list[_Token]]:
    return (list(group) for inside, group in groupby(tokens, belongs) if inside)


def _people_and_places(text: str, tokens: list[_Token]) -> Iterator[Mention]:
    index = 0
    while index < len(tokens):
        token = tokens[index]
        person, place = _person_end(tokens, index), _place_end(tokens, index)
        last = max(person, place, index + 1) - 1
        name = text[token.start : tokens[last].end]
        if place > index and place >= person:
            sort = "country" if name in words("zh_country") else {"省": "state", "市": "city"}.get(name[-1], "")
            odds = {
                **PLACE,
                "organisation": 0.55,
                "person": 0.75 if name[0] in words("zh_surname") and len(name) < 4 and not sort else 0.4,
            }
            yield Mention(token.start, tokens[last].end, name, odds, sort)
        elif person > index:
            yield Mention(
                token.start,
                tokens[last].end,
                name,
                {**PERSON, "organisation": 0.7 if rjieba.has_word(name) else 0.55, "thing": 0.55},
            )
        elif token.tag.startswith("nr") and len(name) > 2 and not _trails(name):
            yield Mention(token.start, token.end, name, _TAGGED_PERSON)
        index = last + 1


def _person_end(tokens: list[_Token], index: int) -> int:
    """The index after a name that starts with a surname at `index`, else 0."""
    first, surnames = tokens[index], words("zh_surname")
    size = 2 if first.text[:2] in surnames and len(first.text) > 1 else 1
    opens = index == 0 or tokens[index - 1].breaks
    if first.text[:size] not in surnames or first.tag == "cue" or (first.breaks and not opens):
        return 0
    tagged = first.tag.startswith("nr")
    if len(first.text) > size and not tagged and rjieba.has_word(first.text) and not opens:
        return 0
    best, name = 0, ""
    for end, token in enumerate(tokens[index : index + 3], index + 1):
        name += token.text
        if (
            len(name) > size + 2
            or (token is not first and token.breaks and token.text != "之")
            or not re.fullmatch(f"[{HAN}]+", name)
        ):
            break
        closes = (
            end == len(tokens) or tokens[end].breaks or tokens[end].text in words("zh_adverb") or tokens[end].tag == "m"
        )
        closes = closes or (opens and tokens[end].tag == "v" and len(tokens[end].text) > 1)
        if len(name) <= size or (token is not first and token.text in words("zh_adverb")):
            continue
        if token is first:
            known = rjieba.has_word(name)
            fits = (tagged and (opens or closes or len(name) > 2 or not known)) or (closes and not known)
        elif first.breaks or name[-1] in "人市省县区":
            fits = first.text in "曾任于" and closes and token.tag.startswith(("nr", "x"))
        else:
            fits = (closes and (opens or tagged) and not _trails(name)) or (
                tagged and len(first.text) == size and token.tag[0] in "nx"
            )
        if fits:
            best = end
    return best


def _trails(name: str) -> bool:
    """Whether the name is only a word and what follows it, as in 唐史中."""
    return name[-1] in "中里时年家" and (
        len(name) > 3 or bool(rjieba.has_word(name[:-1]) and rjieba.tag(name[:-1])[0][1] != "nr")
    )


def _place_end(tokens: list[_Token], index: int) -> int:
    end = index
    while end < len(tokens):
        token = tokens[end]
        area = end + 1 < len(tokens) and tokens[end + 1].text in words("zh_area")
        if len(token.text) > 1 and not token.breaks and area and token.tag[0] in "nx":
            end += 2
        elif len(token.text) > 1 and (token.tag == "ns" or (token.text[-1] in "省市县" and len(token.text) > 2)):
            end += 1
        else:
            break
    return end if end > index else 0


def _guesses(text: str, tokens: list[_Token]) -> Iterator[Mention]:
    """Short stretches beside a cue, or in a list, that are no ordinary words: pen names and brands."""
    ordinary = words("zh_adverb", "zh_rank", "zh_link", "zh_industry", *_SUFFIXES)
    cues = [token for token in tokens if token.tag == "cue"]
    for run in _groups(tokens, lambda token: not token.breaks and token.text not in words("zh_adverb")):
        start, end = run[0].start, run[-1].end
        name = text[start:end]
        if (
            not 2 <= len(name) <= 7
            or not re.search(f"[{HAN}]", name)
            or re.search(r"\d|[不没未无非拟]|[一两几][部首本个位名]", name)
        ):
            continue
        if len(run) == 1 and rjieba.has_word(name) and run[0].tag not in ("nr", "nrt", "nrfg", "nz"):
            continue
        if any(token.text in ordinary and len(token.text) > 1 for token in run[:1]) or run[-1].text in ordinary - words(
            *_SUFFIXES
        ):
            continue
        if any(len(token.text) > 1 and token.tag[0] in "vdrmtcpf" for token in run) or kind_of_noun(name):
            continue
        beside = any(
            cue.start == end or (cue.end <= start and text[cue.end : start] in ("", "是", "为", "：", ":", "了"))
            for cue in cues
        )
        if beside or (len(name) < 5 and (start == 0 or "、" in text[start - 1 : end + 1])):
            yield Mention(start, end, name, _GUESS)
