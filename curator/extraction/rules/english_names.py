"""Finds names in Latin script by their capitals, and tells their kind from their words and surroundings."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .kinds import kind_of_noun
from .lexicon import HAN, pattern, words
from .mentions import ORGANISATION, PERSON, PLACE, UNKNOWN, WORK, Mention, Odds, free

_LETTER = rf"[^\W_{HAN}]"
_TOKEN = re.compile(rf"(?:[A-Z]\.){{2,}}|W\.Va\.|{_LETTER}+(?:(?:[-&.]|'(?!s\b)){_LETTER}+)*\+*|&")
_FUNCTION = ("determiner", "preposition", "conjunction", "pronoun", "auxiliary", "modal", "adverb")
_TITLES = ("role", "office", "honorific")
_HEADS = ("company", "school", "body")
_PLACES = ("country", "state", "state_abbreviation", "city", "region")

_OPENING_TITLE = r"(The(?: [A-Z][\w'-]*(?: (?:of|in|to|the|and))*)+)(?= (?:was|is|stars|starred|won)\b)"
_FULL_NAME: Odds = {"person": 0.86, "organisation": 0.78, "place": 0.76, "work": 0.78, "thing": 0.78}
_ACRONYM: Odds = {"organisation": 0.9, "thing": 0.8, "work": 0.7, "place": 0.5}
_BRAND: Odds = {**UNKNOWN, "person": 0.3, "place": 0.5}
_THING: Odds = {"thing": 0.85, "work": 0.8, "organisation": 0.55, "place": 0.4, "person": 0.3}
_LIKELY_PERSON: Odds = {"person": 0.97, "organisation": 0.55, "work": 0.7, "thing": 0.5}
_LIKELY_PLACE: Odds = {"place": 0.92, "organisation": 0.7, "person": 0.5, "work": 0.7, "thing": 0.7}


class _Token(NamedTuple):
    start: int
    end: int
    text: str
    word: str


def find(text: str, taken: list[Mention], cues: frozenset[str], works: bool) -> list[Mention]:
    """The names that `taken` leaves. `cues` are the words of the schema's phrases; `works` also looks for titles."""
    found = [title for title in _titles(text) if free(taken, title.start, title.end)] if works else []
    blocked = taken + found
    tokens = [token for token in _tokens(text) if free(blocked, token.start, token.end)]
    for run in _runs(text, tokens, cues):
        found.extend(_split(text, run))
    found = _rejoined(text, sorted(found, key=lambda mention: mention.start))
    for mention, following in zip(found, [*found[1:], None], strict=False):
        if mention.odds is not _THING and (not mention.kind or mention.odds in (_LIKELY_PERSON, _ACRONYM)):
            _read_surroundings(text, mention, following)
    return found


def _rejoined(text: str, found: list[Mention]) -> list[Mention]:
    """One person for the three parts of `Alice (Holt) Moreno` or `Alice "Ali" Moreno`."""
    kept: list[Mention] = []
    for last in found:
        if len(kept) > 1 and kept[-2].odds is _LIKELY_PERSON and " " not in last.name:
            first = kept[-2]
            if re.fullmatch(r' (?:\([A-Z]\w+\)|"[A-Z]\w+") ', text[first.end : last.start]):
                kept[-2:] = [Mention(first.start, last.end, text[first.start : last.end], _LIKELY_PERSON)]
                continue
        kept.append(last)
    return kept


def _titles(text: str) -> Iterator[Mention]:
    defined = pattern(
        r"^([^,(\"]{1,70}?)(?: \(.*?\))? (?:is|was) (?:an?|the(?= \w+(?:st|nd|rd|th) )) "
        r"(?:(?:(?!<preposition> )[\w'./-]+,? ){0,14}?(<work_film,work_book,work_song,work_album>)\b"
        r"|\d{4} (?:(?!<preposition,role,trade> )[\w'./-]+,? ){1,9}?(?=(?:directed|written|produced) (?:by|and) ))"
    )
    if (match := defined.match(text)) and _is_title(match[1]) and match[1].lower() not in words(*_FUNCTION):
        kind = kind_of_noun((match[2] or "").lower())
        if not pattern(r" (?:<role,trade>|maker|company|studio|festival|critic)\b").match(text, match.end()):
            yield Mention(0, match.end(1), match[1], WORK, kind.sort if kind else "")
    elif (match := re.match(_OPENING_TITLE, text)) and classify(match[1][4:])[0] in (UNKNOWN, _FULL_NAME):
        yield Mention(0, match.end(1), match[1], {**UNKNOWN, "person": 0.3})
    for match in re.finditer(r'"([^"]{1,70}?)[,.]?"', text):
        if _is_title(match[1]):
            yield Mention(*match.span(), match[1], WORK)


def _is_title(text: str) -> bool:
    lower = [word for word in text.split() if word.islower()]
    opens = not (text[0].islower() or text[0].isspace()) and any(map(str.isalnum, text))
    return opens and all(len(word) < 4 or word in words(*_FUNCTION) for word in lower)


def _tokens(text: str) -> Iterator[_Token]:
    dotted = words("abbreviation", "state_abbreviation", "calendar", "not_a_name", *_TITLES)
    for match in _TOKEN.finditer(text):
        start, end = match.span()
        if text[end : end + 1] == ".":
            initial = len(match[0]) == 1 and text[end + 1 : end + 2] == " "
            end += initial or f"{match[0].lower()}." in dotted
        # Oslo-based
        if tail := re.search(r"-(?:[a-z]{3,}(?:ed|ing)|born|led|area|run|made|built)$", match[0]):
            end = start + tail.start()
        yield _Token(start, end, text[start:end], text[start:end].lower())


def _is_capital(text: str, token: _Token, cues: frozenset[str]) -> bool:
    if not any(map(str.isupper, token.text[:2])) or sum(map(str.isdigit, token.text)) > 4:
        return False
    if token.text.isupper() and token.word in ("us", "who", "it"):
        return True
    if (
        token.word in words("not_a_name")
        or re.search("(?:'(?:ll|re|ve|d|m)|n't)$", token.word)
        or (len(token.text) == 1 and text[: token.start].endswith("Series "))
    ):
        return False
    following = text[token.end : token.end + 2]
    if token.word in words("calendar"):
        return (
            token.word in ("april", "may", "june", "august", "jan")
            and re.match(" [A-Z]", following) is not None
            and (not pattern(r"\b(?:<preposition>|last|\d+) $").search(text[: token.start]))
        )
    if token.word in words(*_FUNCTION):
        # Will Okafor and the All Saints Trust are names.
        inside = token.word == "will" or text.endswith(" the ", 0, token.start)
        return inside and re.match(" [A-Z]", following) is not None
    if re.search(r"(?:^|[:\"(]|-- |[.!?] )\s*$", text[max(0, token.start - 4) : token.start]):
        known = token.word in words("given", "surname", *_PLACES, *_TITLES)
        inflected = re.fullmatch(r"[a-z]{4,}(?:ly|ed|ing)", token.word) and pattern(" <preposition>\\b|,").match(
            text, token.end
        )
        common = token.word in words("opener", "trade", "relative") or (
            token.word in cues and not re.match(" [A-Z]", following)
        )
        return known or not (inflected or common)
    return True


def _runs(text: str, tokens: list[_Token], cues: frozenset[str]) -> Iterator[list[_Token]]:
    run: list[_Token] = []
    for token in tokens:
        number = token.text.isdigit() and len(token.text) < 3 and bool(run) and text[run[-1].end : token.start] == " "
        number = number and not pattern(r" <calendar>\b|[,.]\d").match(text, token.end)
        if not number and not _is_capital(text, token, cues):
            continue
        if run and not _joins(run, text[run[-1].end : token.start], token):
            yield run
            run = []
        run.append(token)
    if run:
        yield run


def _joins(run: list[_Token], gap: str, token: _Token) -> bool:
    last = run[-1].word
    if gap == " ":
        closed = last in words("state_abbreviation") or last in ("inc.", "corp.", "ltd.", "co.")
        return not closed or token.word in words("company", *_TITLES)
    if gap == ", ":
        return token.word.rstrip(".") in ("inc", "ltd", "llc", "jr", "d.c")
    if gap in (" of ", " of the "):
        return last in words("takes_of", "event") and (gap == " of " or token.word not in words(*_HEADS, "site"))
    if gap == "–":
        return not (last.isdigit() or token.text.isdigit())
    if gap == "'s ":
        return last in ("people", "children", "women", "king", "queen") or run[0].word == "st."
    if gap in (" for ", " on "):
        return last in words("takes_for")
    if gap == " and " and {last, token.word} <= words("company"):
        return True  # Acme Oil and Gas
    if gap == " and ":
        return run[0].word in ("national", "federal", "ministry", "department") and last not in words(*_HEADS, *_PLACES)
    return gap == " & " or (bool(gap.strip()) and all(word in words("particle") for word in gap.split()))


def _split(text: str, run: list[_Token]) -> Iterator[Mention]:
    """Parts a run such as `Norvik Chief Executive Alice Moreno` at its title."""
    titles = [index for index, token in enumerate(run) if token.word in words(*_TITLES)]
    last = titles[-1] if titles else -1
    after = run[last + 1 :]
    # Martin Luther King, Burger King and Prince Street hold no title.
    in_name = (
        not after
        and last > 0
        and not text.startswith(" of ", run[last].end)
        and run[last].word in ("king", "prince", "pope", "bishop", "dean", "queen")
    ) or (bool(after) and (after[-1].word in words(*_HEADS, "site", "abbreviation") or after[0].word in ("ii", "iii")))
    if last < 0 or in_name:
        yield from _named(text, run)
        return
    first = last
    while first and run[first - 1].word in words("rank", "past", *_TITLES):
        first -= 1
    yield from _named(text, run[:first])
    if after:
        start = run[last].start if run[last].word in words("honorific") else after[0].start
        # A surname alone says little, so Mrs. Okafor and President Okafor keep their titles.
        titled = len(run) == 2 and run[0].word in words("honorific") | {"president"}
        start, begin = (run[0].start, run[0].start) if titled else (start, after[0].start)
        yield Mention(start, after[-1].end, text[begin : after[-1].end], PERSON)


def _named(text: str, run: list[_Token]) -> Iterator[Mention]:
    if not run or all(token.word in words("nationality", "rank", "past") or len(token.text) < 2 for token in run):
        return
    titled = run[0].word in words("trade") and len(run) > 1 and run[1].word in words("given")
    if titled or (len(run) > 1 and run[0].word in ("deputy", "acting", "former")):
        run = run[1:]
    name = text[run[0].start : run[-1].end]
    if (len(run) == 1 and _is_common(text, run[0])) or _is_field(text, run):
        return
    for cut in (1, 2):
        # A town before a name in capitals, as in a dateline, is a name of its own.
        place = " ".join(token.word for token in run[:cut])
        if (
            len(run) > cut
            and (place in words("city") or place.endswith(" city"))
            and not run[0].text.isupper()
            and name[len(place) :].isupper()
        ):
            yield from _named(text, run[:cut])
            yield from _named(text, run[cut:])
            return
    yield Mention(run[0].start, run[-1].end, name, *classify(name))


def _is_field(text: str, run: list[_Token]) -> bool:
    """Whether the words are what someone is in charge of, as in `Head of Global Sales`."""
    start, end = run[0].start, run[-1].end
    general = all(token.word in words("field", "rank") or token.word.endswith("ology") for token in run)
    if not text.endswith((" of ", " for ", " in "), 0, start):
        return general and len(run) == 1 and not start
    if general:
        return bool(pattern(r"\b<role,office> \w+ $").search(text, max(0, start - 24), start))
    post = pattern(r"\b(?:director|head|manager|professor|lecturer|dean|vice president|vp) of $")
    placed = post.search(text, max(0, start - 24), start) and re.match(" at (?:the )?[A-Z]", text[end : end + 9])
    return bool(placed) and classify(text[start:end])[0] in (UNKNOWN, _FULL_NAME)


def _is_common(text: str, token: _Token) -> bool:
    """Whether a lone capitalised word is a noun such as Council or Companies, or a nationality."""
    if token.word.endswith("s") and kind_of_noun(token.word) and token.word not in words("surname", *_PLACES):
        return True
    if token.word in words(*_HEADS, "site") or set(token.word.split("-")) <= words("nationality"):
        return token.word not in ("congress", "senate", "parliament", "army", "navy")
    if (stem := token.text.rpartition("-"))[2].islower() and stem[0].lower() in words("nationality"):
        return True  # French-speaking
    if not token.word.endswith(("an", "ese", "ish", "ic")) or token.word in words(*_PLACES):
        return False
    article = pattern(r"\b(?:the|an?) $").search(text, max(0, token.start - 4), token.start)
    return bool(article and pattern(r" <role,office,trade>\b").match(text, token.end))


def classify(name: str) -> tuple[Odds, str]:
    """What the name alone shows."""
    lower = name.lower()
    parts = lower.replace(",", "").split()
    for heading in _PLACES:
        if lower in words(heading):
            odds = {**PLACE, "person": 0.7} if lower in words("given") or lower == "washington" else PLACE
            return odds, "" if heading == "region" else heading.split("_")[0]
    head = re.split(" (?:of|for) ", lower.replace(",", ""))[0].split()[-1]
    common = name.isupper() and lower in words("common_acronym")
    if common or (head in words("event") and parts[0] not in words("given")):
        return _THING, ""
    for heading in _HEADS:
        if head in words(heading):
            return ORGANISATION, heading
    if head in words("site"):
        if len(parts) == 2 and parts[0] in words("given"):
            return {**_LIKELY_PERSON, "place": 0.8}, ""
        return {**PLACE, "organisation": 0.6}, {"city": "city", "province": "state", "state": "state"}.get(head, "")
    if parts[0] in words("given") or (len(parts) > 1 and re.search(r"\b[A-Z]\. \w|\b[JS]r\.$", name)):
        return _LIKELY_PERSON, ""
    if len(parts) > 1 and parts[0] in words("site_prefix"):
        return _LIKELY_PLACE, ""
    if set(parts) & words("school"):
        return ORGANISATION, "school"
    if len(parts) < 4 and {parts[0], parts[-1]} & words("surname"):
        return _LIKELY_PERSON, ""
    if "&" in name or (len(parts) > 1 and set(parts) & words("company", "body")):
        return {**UNKNOWN, "organisation": 0.9, "person": 0.3}, ""
    if name.isupper():
        return _ACRONYM, ""
    if len(parts) == 1 and re.match(r"(?!Ma?c|[DL][aeiu][A-Z])[A-Za-z]*[a-z][A-Z]", name):
        return _BRAND, ""
    if parts[-1].isdigit():
        return _BRAND, ""
    return (_FULL_NAME if len(parts) in (2, 3) else UNKNOWN), ""


def _is_region(text: str, mention: Mention) -> bool:
    owns = pattern(r"(?:'s| <role,office,rank>)\b").match(text, mention.end)
    return mention.kind == "place" and mention.sort != "city" and not owns


def _read_surroundings(text: str, mention: Mention, following: Mention | None) -> None:
    before, after = text[max(0, mention.start - 40) : mention.start], text[mention.end : mention.end + 80]
    if following and text[mention.end : following.start] == ", " and _is_region(text, following):
        could_be = not mention.kind or " " not in mention.name or "place" in mention.odds
        mention.odds = PLACE if could_be else mention.odds
    if mention.name.isupper() and not before.strip() and pattern(r" \((?-i:[A-Z]+)\)").match(after):
        mention.odds = PLACE
    if mention.kind:
        return
    if pattern(r" \((?:[^()]*[;,] )?(?:born|née|b\.) ").match(after):
        mention.odds = _LIKELY_PERSON
        return
    if brackets := pattern(r" \([^()]*\)(?= is | was )").match(text, mention.end):
        after = text[brackets.end() : brackets.end() + 80]
    described = pattern(
        r"(?:,| is| was) (?:an?|the) (?:(?!<preposition,conjunction> )[\w'.-]+ ){0,4}?"
        r"([\w-]+)(?=[,.;]|$| <preposition,conjunction>\b| \w+ed\b)"
    ).match(after)
    noun = described[1].lower() if described and not re.search(r"[A-Z]\w+,? (?:of|at|in) $", before) else ""
    if not noun and (label := pattern(r"\b(?:(city|town|village|state|province) of|([a-z-]+)) $").search(before)):
        noun = (label[1] or label[2]).lower()
        noun = noun if noun not in words("verb") and not noun.endswith("s") else ""
    titled = noun in words("role", "office", "trade", "relative")
    if mention.odds is not _BRAND and (titled or pattern(r", (?:\d\d?,|who\b)").match(after)):
        mention.odds = {**_LIKELY_PERSON, "organisation": 0.72}
    elif kind := kind_of_noun(noun):
        mention.odds, mention.sort = {**dict.fromkeys(UNKNOWN, 0.6), kind.kind: 0.95}, kind.sort
    elif after.startswith("-based") or pattern(
        r"\b(?:in|near|(?:north|south|east|west)\w*(?: of)?|central|suburban|downtown) $"
    ).search(before):
        mention.odds = {**UNKNOWN, "place": 0.88, "person": 0.6}
    elif pattern(r"\b(?:from|to|at) $").search(before) and after.startswith(" in "):
        mention.odds = {**mention.odds, "place": 0.84, "organisation": 0.82}
    elif pattern(r"\bthe $").search(before):
        mention.odds = {**mention.odds, "person": 0.4, "organisation": 0.86, "place": 0.83}
    elif pattern(r"'s| <role,rank>\b").match(after):
        mention.odds = {**mention.odds, "place": 0.6}
    elif mention.odds is _FULL_NAME and (pattern(r"\bsa(?:id|ys) $").search(before) or after.startswith(" said")):
        mention.odds = {**_FULL_NAME, "person": 0.92}
