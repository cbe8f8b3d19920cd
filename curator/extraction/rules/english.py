"""English grammar: which names a phrase speaks of. Only known constructions link, so that the rest stays silent."""

from collections.abc import Callable, Iterator

from .lexicon import pattern
from .mentions import Mention, Sentence
from .phrases import Form
from .values import DATE, ROLE

_REACH = 240
_DOUBTFUL = 0.5
_STOP = "<determiner,preposition,conjunction,pronoun,auxiliary,modal,past,unreal,reporting>"
_WORD = rf"(?:(?!{_STOP}(?![\w']))[\w$€£][\w.$'-]*+|@(?:'s|-\w+)?)"
_FIELD = rf"(?!(?:{_STOP}|<verb,adverb>|\w+ed|\w+[^cs]s|rival|critic|customer|client|supplier|partner|union) )[a-z]+"
_ARTICLE = "(?:an?|the|another|one of the|its|his|her|their|@'s)"
_WORDS = rf"(?:{_WORD}(?:,| and| &)? ){{0,9}}?"
_BRACKETS = r"(?: ?\([^()]*\))"
_ORIGIN = r"(?:,? (?:of|at|from|in) (?:the )?@(?:, @)?)"
_ASIDE = (
    r"(?:,(?! (?:and|but|or|while|not|@,|@ and|<reporting>|\w+ed (?:the"
    r"|an?))(?!\w))[^,;:]{1,120}| ?(?:--|[—–]) ?[^—–]{1,120}?(?:--|[—–]))"
)
_AFTER_NAME = rf"{_BRACKETS}?{_ORIGIN}?(?:{_ASIDE}{{1,3}},?(?<=[,—–-]))?"
_HELPERS = r"(?: (?:<auxiliary,adverb>|not only|went on to|continues to)){0,4}"
_CONDENSED = rf"(?:(?:,|{_HELPERS} (?:is|was|are|were|remains|became|as)(?: <adverb>)?) (?:{_ARTICLE} )?)"
_OPENS_CLAUSE = r"(?:^|[,;:\"(—–]|\b<conjunction,reporting>|\b(?:after|before|since|as)|\d)"
_NOUN_PHRASE = "<site,school,work_film,work_book,work_song,work_album> (?:in|by)"

Fits = Callable[[Mention], bool]


def subjects(sentence: Sentence, form: Form, start: int, end: int, fits: Fits) -> tuple[list[Mention], float]:
    """The names that the phrase at `start` is said of, and how firm that reading is."""
    text = sentence.masked
    places = sentence.between(start - _REACH, start)
    gaps = [(place, text[place + 1 : start]) for place in places]
    if form.shape in ("tight", "owner", "near"):
        joint = {
            "tight": " ?",
            "owner": rf"(?:'s)? (?:(?:<rank>|(?-i:[A-Z]\w+)|{ROLE} and) ){{0,3}}(?:{_FIELD} )?",
            "near": rf"{_BRACKETS}?(?:, \d\d?)?,?(?: (?:which|who|that))?(?: (?:is|are|all|both))? ",
        }[form.shape]
        found = [place for place, gap in gaps[-1:] if pattern(joint).fullmatch(gap)]
        return [sentence.at(place) for place in found], _DOUBTFUL if found and _only_beside(
            sentence, form, found[0], end
        ) else 1.0

    if form.shape == "verb":
        if gaps and gaps[-1][1] == " " and pattern(_NOUN_PHRASE).fullmatch(form.literal):
            gaps.pop()  # In `a Viking town in Norway`, the name only describes the town.
        relative = pattern(rf"{_AFTER_NAME},? (?:who|which|that){_HELPERS}(?: (?:in|on) {DATE})? ")
        main = pattern(rf"{_AFTER_NAME}{_HELPERS} ")
        passive = pattern(r"(?:\w+(?:ed|ing)|born|written|made|built|held|led|run|set|shot|sold|known)\b").match(
            text, start
        )
        reduced = passive and (text[start:end].split()[-1] != passive[0] or passive[0].endswith("ing"))
        described = rf"{_AFTER_NAME}{_CONDENSED}{_WORDS}(?:(?:in|of|from) @,? )?(?:who|which|that){_HELPERS} "
        if reduced or (not passive and " " in form.literal and not form.literal.split()[0].endswith("s")):
            described += rf"|{_AFTER_NAME}(?:,{_HELPERS} |{_CONDENSED}{_WORDS}(?:<adverb> )?)"
    else:
        noun = (
            rf"{_HELPERS}(?: (?:is|was|are|remains|became|(?:serves?"
            r"|works?|serving) as|named|appointed|elected))(?: <adverb>)? "
        )
        modifiers = rf"(?:{_ARTICLE} )?(?:(?:{_WORD}|former {ROLE} and now)(?:,| and| &)? ){{0,4}}?"
        relative = pattern(rf"{_AFTER_NAME},? (?:who|which|that){noun}{modifiers}")
        main = pattern(rf"{_AFTER_NAME}(?:{noun}|, (?:<adverb> )?| \(){modifiers}")
        described = "(?!)"

    def head(place: int) -> bool:
        return not _embedded(text, place)

    def appositive(place: int) -> bool:
        return form.shape != "verb" and text[place + 1] == ","

    for place, gap in reversed(gaps):
        if relative.fullmatch(gap) and fits(sentence.at(place)):
            return [sentence.at(place)], 1.0
    # A verb belongs to the name before the asides, and a description to the name beside it.
    for place, gap in gaps if form.shape == "verb" else sorted(gaps, key=lambda each: (not head(each[0]), -each[0])):
        if main.fullmatch(gap) and (head(place) or appositive(place)) and fits(sentence.at(place)):
            return _with_earlier(sentence, place, text[place + 1 : end]), 1.0
    for place, gap in reversed(gaps):
        if fits(sentence.at(place)):
            renamed = pattern(rf",{_HELPERS} ").fullmatch(gap) and pattern(r"\b<role,relative>, $").search(text[:place])
            # In `a subsidiary of Acme based in Oslo`, it is the subsidiary that is there.
            part = pattern(r"\ban? (?:[\w-]+ ){0,2}(?:subsidiary|unit|division|branch|arm|affiliate) of $")
            attached = form.shape == "verb" and ((gap == " " and reduced and not part.search(text[:place])) or renamed)
            if attached or (pattern(described).fullmatch(gap) and (head(place) or gap[0] == ",")):
                return [sentence.at(place)], 0.95
    if subject := _shared(sentence, form, start) or _following(sentence, form, start, end):
        return [subject], 0.92
    return [], 0.0


def _only_beside(sentence: Sentence, form: Form, place: int, end: int) -> bool:
    """Whether a mark or preposition merely stands between the name at `place` and the next, and does not join them."""
    text, mention = sentence.masked, sentence.at(place)
    before = text[max(0, place - 60) : place]
    if form.literal == ",":
        # When the army reached Oslo, Sweden gave in.
        opening = pattern(r"(?:<preposition,conjunction>|\w+ed) (?:[^,]* )?").fullmatch(text, 0, place)
        if opening and pattern(r" ?@(?: <adverb>)? (?:<auxiliary,modal,verb>|\w+ed)\b").match(text, end):
            return True
        # Three or more names, and a last one after `and`, are a list.
        rest = pattern(rf" ?@((?:, @)*),? (?:and|or) (?:the |{_FIELD} )?@(?!, @| in @)").match(text, end)
        return bool(rest and (rest[1] or pattern("@, $").search(before)))
    if form.shape != "near" or not form.bare or text[place + 1 : end] != " in":
        return False
    # `Lost to the Tudors in Calais` tells where that happened. A name that shows what it is, is usually there too.
    governed = pattern(r"(?:\b(?:on|to|by|with|against|over|as)|\d) (?:the )?$").search(before)
    return mention.written.islower() or bool(governed and mention.kind != "place" and not mention.sort)


def _embedded(text: str, place: int) -> bool:
    """Whether the name hangs on a preposition, as in `a friend of Alice`, and so is no subject."""
    before = text[max(0, place - 60) : place]
    if pattern(r"\b(?:city|town|village|state|company|firm) of $").search(before):
        return False
    if pattern(r"\b(?:is|was) an? (?:\d{4} )?(?:@ )?$").search(before):
        return True  # It describes another name: Kestrel is a 2019 Norvik film.
    return bool(pattern(rf"\b(?!after|before|since|as|until)<preposition> (?:the )?(?:{ROLE} )?$").search(before))


def _with_earlier(sentence: Sentence, place: int, verb: str) -> list[Mention]:
    """The name at `place` and those listed before it."""
    listed = pattern(rf"{_OPENS_CLAUSE} ?(?:both )?((?:@, )*@,? and )$").search(sentence.masked[:place])
    singular = pattern(r"(?: <adverb>)? (?:is|was|has|\w+[^s]s)\b|,").match(verb)
    return [
        sentence.at(each) for each in sentence.between(listed.start(1) if listed and not singular else place, place + 1)
    ]


def _shared(sentence: Sentence, form: Form, start: int) -> Mention | None:
    """The subject of an earlier verb: Alice lives in Oslo and works for."""
    before = sentence.masked[:start]
    article = "" if form.shape == "verb" else rf"(?:{_ARTICLE} )?(?:<rank> )*"
    joint = pattern(rf"(?:,? (?:and|but)|,| before| after){_HELPERS}(?: (?:in|on) {DATE})? {article}$").search(before)
    if not joint or (joint[0] == ", " and not pattern(r"\w+(?:ed|s)\b").match(sentence.masked, start)):
        return None
    clause = before[: joint.start()]
    verb = rf"{_HELPERS} (?:<auxiliary,verb,modal>|\w+(?:ed|s))\b"
    opener = pattern(
        rf"@(?=,? (?:who|which|that) [^,]*$)|{_OPENS_CLAUSE} ?(?:the )?(?:{_WORD} ){{0,3}}?(@)(?={_AFTER_NAME}{verb})"
    )
    if not (match := next(reversed(list(opener.finditer(clause))), None)):
        return None
    rest = pattern(r", (?:who|which) [^,]*,|\([^()]*\)").sub("", clause[match.end() :])
    other = (
        r"\b(?:<reporting>|because|while|when|where|although|whose)\b"
        r"|;|,(?: and| but)? (?:his|her|their|its|they|we|@'s) "
    )
    if pattern(other).search(rest) or pattern(r"\w.* (?:who|which) ").search(rest):
        return None
    # In `opened a store, located in` and `married Alice, chair and founder of`, the last noun is meant.
    described = joint[0] == ", " and pattern(r"\w+ed <preposition>\b(?!.*, and \w+ed)").match(sentence.masked, start)
    if described and not pattern(r"\b(?:is|was|are|were)\b").search(rest):
        return None
    if form.shape != "verb" and pattern(rf"@, (?:{_ARTICLE} )?{ROLE}").search(rest):
        return None
    # In `does not hire and supply`, what governs the first verb governs the second.
    plain = not pattern(r"\w+(?:ed|s)\b|<verb>").match(sentence.masked, start) and joint[0].count(" ") <= 2
    if plain and form.shape == "verb" and pattern(r"\b(?:<modal>|to)\b|n't\b").search(rest):
        return None
    return sentence.at(match.end() - 1)


def _following(sentence: Sentence, form: Form, start: int, end: int) -> Mention | None:
    """A subject that comes afterwards: Born in Oslo, Alice. The founder of Acme is Alice."""
    text = sentence.masked
    if form.literal in ("city", "town", "village", "state", "province") and text.lower().endswith("the ", 0, start):
        return None  # The town of Voss is Voss itself.
    if form.shape == "noun" and pattern(r"(?:^|\b(?:the|an?|as) )(?:[\w-]+ ){0,3}$").search(text[:start]):
        after = rf" (?:the )?@{_BRACKETS}?(?:,| is| was)? (@)(?!'s)"
    elif form.shape == "verb" and pattern(r"(?:<adverb> |having |after )?").fullmatch(text[:start]):
        after = rf"[^,;]*(?:, @(?=,))?, (?:the )?(?:{_WORD} ){{0,3}}?(@)(?=,| [a-z(])"
    else:
        return None
    match = pattern(after).match(text, end)
    return sentence.at(match.start(1)) if match else None


def objects(sentence: Sentence, form: Form, end: int, cues: frozenset[str], fits: Fits) -> Iterator[int]:
    """The places of the names that follow the phrase: one, or a list."""
    text = sentence.masked
    label = (
        rf"(?:{_ARTICLE} |both )?(?:{_WORD} ){{0,2}}?(?:(?:city|town|village|state|province|island|county|suburb) of )"
    )
    described = rf"(?:{label}|{_ARTICLE} (?:{_WORD} ){{0,4}}{_WORD}, |(?:{_ARTICLE} |both )?(?:{_WORD} ){{0,5}}?)"
    if form.shape == "owner":
        opening = r"(?:,|:| is| are| was)? "
    elif form.bare:
        opening = (
            r" ?"
            if form.shape == "tight"
            else rf" (?:{label}|(?:the )?(?:(?:<site_prefix>|central|nearby|suburban|downtown|(?:north|south)\w+) )?)"
        )
    else:
        opening = rf":? ?(?:not only )?{described}"
    head = r"(@)(?!'s|-| @| <role,office,rank>(?!\w))"
    match, pending = pattern(opening + head).match(text, end), []
    if not match or (form.shape != "owner" and _modifies(text, match.end(), cues)):
        return
    if pattern(r",? or (?:the )?@").match(text, match.end()):
        return
    if form.shape != "owner" and ", " in match[0] and _is_subject(text, match.end(), cues):
        return
    yield match.start(1)
    if form.bare or (form.shape == "owner" and not text[:end].endswith("s")):
        return
    more = pattern(rf"{_BRACKETS}?(?: as @)?(,? (?:and|&|as well as|but also)|,) (?:the )?(?:{_WORD} ){{0,2}}?{head}")
    while match := more.match(text, match.end()):
        if _is_subject(text, match.end(), cues) or _modifies(text, match.end(), cues):
            return
        if not fits(sentence.at(match.start(2))) and match[1] == ",":
            return
        if pattern(r" (?:<verb>|\w+(?:ed|s)) |(?:and|,) \w+ing @").search(match[0]):
            return
        pending.append(match.start(2))
        if match[1] != ",":
            yield from pending
            return


def _is_subject(text: str, end: int, cues: frozenset[str]) -> bool:
    word = pattern(r"(?: <adverb>)? ([a-z]+)").match(text, end)
    if not word or pattern("<preposition,conjunction,determiner,adverb>").fullmatch(word[1]):
        return False
    return word[1] in cues or bool(pattern(r"<auxiliary,modal,verb>|\w+(?:ed|s)").fullmatch(word[1]))


def _modifies(text: str, end: int, cues: frozenset[str]) -> bool:
    """Whether a noun follows, as in `an Acme supplier`."""
    word = pattern(r" ([a-z]+)\b").match(text, end)
    harmless = rf"{_STOP}|<adverb,verb,time,calendar,site>|area|\w+(?:ed|ing|ly)"
    return bool(word and word[1] not in cues and not pattern(harmless).fullmatch(word[1]))
