"""Turns a schema's phrases into patterns, with the other wordings that grammar gives each of them."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

from curator.model.errors import SchemaError, suggest
from curator.model.schema import Property, RelationType

from .kinds import spoken
from .lexicon import is_chinese, pattern, words
from .values import DATE, ROLE, value_pattern

MOST_WORDINGS = 2000
ENDS = ("{source}", "{target}")

Shape = Literal["verb", "noun", "owner", "near", "tight", "inverted"]
"""How the first end is joined to the phrase.

verb: it is the subject (Alice works for). noun: it is described (Alice, the founder of). owner: it stands before a
title (Acme's founder). near: it comes before a preposition (Alice of). tight: it touches a mark (Oslo, Norway).
inverted: it is described by the other end and the words after that (Alice is Acme's founder; 《X》由张三执导).
"""

_GAP = r"(?:(?!\b<modal,past,unreal>\b|[不未没])[^,;，；。\ue000-\uf8ff]){0,30}?"
_NAMES = r"@(?:,? (?:and|&) @|, @(?=(?:, @)*,? and @))*"
_ZH_NAME = r"@(?:<zh_honorific>|[(（][^()（）]{0,20}[)）])?"
_ZH_LABEL = r"(?:[^，。；\ue000-\uf8ff]{0,10}<work_film,work_book,work_song,work_album>|<zh_rank,zh_trade>{1,3})?"
_ZH_NAMES = rf"{_ZH_NAME}(?: ?(?:[、和与及/]|以及|携手) ?<zh_rank,zh_trade>{{0,3}}{_ZH_NAME})*"
# What may come between a verb and its preposition: founded [in Oslo in 2019] by.
_ADJUNCTS = (
    r"(?:(?: by)?(?:,|,? and) (?:\w+ed|written)){0,3}"
    rf"(?: (?:in|on) {DATE},?| (?!PREPOSITION )(?:in|by|at|from) (?:the )?@(?:(?:,| and) @)*,?"
    r"| as an?(?: (?!<conjunction,preposition> )[\w-]+){1,3}| <adverb>){0,4}"
)
_MORE_ROLES = rf"(?:(?:,| and| &) {ROLE}){{0,4}}"
_ZH_MORE_ROLES = rf"(?:[、兼及和]{ROLE}){{0,4}}"
_PARTICIPLES = {"wrote": "written", "sang": "sung", "ran": "run", "runs": "run", "leads": "led", "makes": "made"}
_PARTICIPLES |= {"writes": "written", "buys": "bought", "builds": "built", "holds": "held", "sells": "sold"}
_PARTICIPLES |= {word: word for word in ("led", "made", "bought", "built", "held", "sold", "won", "shot", "taught")}


class Form(NamedTuple):
    """One wording of a relation."""

    relation: str
    core: str
    """The pattern. It has a group for each end that is neither `first` nor `last`, and for each captured property."""
    key: str
    """Text that every match contains, so that most patterns are never compiled."""
    first: str
    last: str
    """The ends that grammar finds before and after the core, or nothing."""
    shape: Shape
    literal: str
    properties: tuple[str, ...] = ()
    bare: bool = False
    """The wording is only marks and prepositions, so the names must show their own kinds."""
    chinese: bool = False


def expand(phrase: str) -> list[str]:
    """Every wording that the (a|b) and [optional] parts of a phrase allow."""
    done, todo = [], [unicodedata.normalize("NFC", phrase)]
    while todo:
        text = todo.pop()
        if match := re.search(r"\(([^()\[\]]*\|[^()\[\]]*)\)|\[([^()\[\]]*)\]", text):
            choices = match[1].split("|") if match[1] else [*match[2].split("|"), ""]
            todo += [text[: match.start()] + choice + text[match.end() :] for choice in reversed(choices)]
        else:
            done.append(" ".join(text.replace("’", "'").split()))
        if len(done) + len(todo) > MOST_WORDINGS:
            raise SchemaError(f"The phrase {phrase!r} has more than {MOST_WORDINGS} wordings. Split it into several.")
    return [text for text in dict.fromkeys(done) if text]


def forms(name: str, relation: RelationType) -> list[Form]:
    """The wordings of a relation. Those with no ends add a property to a fact that another has found."""
    stating = [phrase for phrase in relation.phrases if not phrase.startswith("+")]
    found: list[Form] = []
    for phrase in (*relation.phrases, *([] if stating else [re.sub(r"[^\w ]", " ", spoken(name))])):
        for slot in re.findall(r"\{(.*?)\}", phrase):
            if slot not in (known := ("source", "target", "role", *relation.properties)):
                raise SchemaError(
                    f"relations.{name}.phrases: {{{slot}}} in {phrase!r} is neither an end nor a property of the "
                    f"relation.{suggest(slot, known) or ' Add it under properties, or take it out.'}"
                )
        for text in expand(phrase):
            if len(slots := re.findall(r"\{.*?\}", text)) > len(set(slots)):
                raise SchemaError(f"relations.{name}.phrases: {phrase!r} names an end or property twice. Keep one.")
            # A wording such as {target}{role}{source} has neither letters nor spaces to show its language.
            either = re.fullmatch(r"(?:\+ ?)?(?:\{\w+\})+", text) is not None
            for chinese in (False, True) if either else (is_chinese(re.sub(r"\{.*?\}", "", text)),):
                found.extend(_Writer(name, relation, chinese).forms(text))
    return list(dict.fromkeys(found))


class _Writer(NamedTuple):
    name: str
    relation: RelationType
    chinese: bool

    def forms(self, text: str) -> Iterator[Form]:
        if text.startswith("+"):
            yield self.form("", text[1:].strip(), "", "tight")
            return
        missing = [end for end in ENDS if end not in text]
        if len(missing) == 2:
            text = f"{{source}} {text} {{target}}"
        elif missing:
            open_ended = text.startswith(ENDS) and text.split()[-1] in words("preposition")
            text = f"{text} {missing[0]}" if open_ended else f"{missing[0]} {text}"
        first = text[1:7] if text.startswith(ENDS) else ""
        last = text[-7:-1] if text.endswith(ENDS) else ""
        middle = text[8 if first else 0 : -8 if last else None].strip()
        if not first or middle.startswith(ENDS):
            yield self.form(first, middle, last, "inverted" if self.chinese else "tight")
        elif not middle:
            return
        elif self.chinese:
            yield from self.in_chinese(first, middle, last)
        else:
            yield from self.in_english(first, middle, last)

    def in_chinese(self, first: str, middle: str, last: str) -> Iterator[Form]:
        middle = re.sub("^的|(?<=..)[是为了]$", "", middle) or middle
        noun = bool(last and pattern(r"(?:<zh_role,zh_trade,zh_relative>|\{(?:role|职位|职务)\})$").search(middle))
        yield self.form(first, middle, last, "owner" if noun else "verb", tail=_ZH_MORE_ROLES if noun else "")
        if noun and middle in ("导演", "主演", "编剧", "监制"):  # These titles are verbs too.
            yield self.form(first, middle, last, "verb")
        if last and middle[-1] not in "于在给自到" and not middle.endswith(("：", ":")):
            lead = rf"(?:的|担?任|{ROLE}[、兼及和]|<zh_rank,zh_adverb,zh_manner>|[于在]?{DATE}|\w\w[、并]| ){{0,5}}?"
            yield self.form(last, f"{{{first}}}{middle}", "", "inverted", _ZH_MORE_ROLES, lead)

    def in_english(self, first: str, middle: str, last: str) -> Iterator[Form]:
        middle = re.sub(r"^(?:(?:is|are|was|were) (?=\S)|has (?=\w+ed\b))?(?:(?:an?|the) )?", "", middle, flags=re.I)
        tokens = middle.lower().split()
        owned = pattern(r"(?:'s (.+?)|(?:has )?((?:[\w-]+ )*?(?:<role,office,trade,relative>|\{role\})))(?:,| is)?")
        described = pattern(r"(.*(?:<role,office,trade,relative>|\{role\})) (?:of|at|for|with)|(.*(?<!ed)(?<!s)) of")
        if last and (match := owned.fullmatch(middle)) and tokens != ["lead"]:
            yield from self.nouns(match[1] or match[2], first, last, "of")
        elif last and (match := described.fullmatch(middle)) and not _is_verb(tokens[0]):
            yield from self.nouns(match[1] or match[2], last, first, tokens[-1])
        elif not middle[:1].isalnum() and not middle.startswith(("{", "*")):
            yield self.form(first, middle, last, "tight")
        elif tokens[0] in words("preposition"):
            yield self.form(first, middle, last, "near")
        else:
            yield self.form(first, middle, last, "verb")
            if last and len(tokens) == 1 and (participle := _participle(tokens[0])):
                yield self.form(last, f"{participle} by", first, "verb")
            elif last and tokens[1:] == ["by"]:
                active = next((past for past, done in _PARTICIPLES.items() if done == tokens[0]), tokens[0])
                yield self.form(last, active, first, "verb")

    def nouns(self, noun: str, owner: str, holder: str, preposition: str) -> Iterator[Form]:
        plural = _MORE_ROLES if noun.endswith(("}", ".")) else f"s?{_MORE_ROLES}"
        department = r"(?: (?:of|for)(?: (?!the )[a-z]+){1,4}?)?" if preposition != "of" else ""
        yield self.form(holder, noun, owner, "noun", f"{plural}{department} {preposition}\\b")
        yield self.form(owner, noun, holder, "owner", plural)
        lead = rf"(?:'s)? (?:<rank> |{ROLE} and ){{0,3}}"
        yield self.form(holder, f"{{{owner}}}{noun}", "", "inverted", _MORE_ROLES, lead)

    def form(self, first: str, middle: str, last: str, shape: Shape, tail: str = "", lead: str = "") -> Form:
        """`tail` is a pattern to follow the wording, and `lead` one to follow the end that opens it."""
        chinese = self.chinese
        pieces = re.findall(r"\{.*?\}|\*| |[^\s{*]+", middle)
        core, literals = "", []
        captured: list[str] = []
        for index, piece in enumerate(pieces):
            if piece in ENDS:
                inner = f"(?P<{piece[1:-1]}>{_ZH_NAMES if chinese else _NAMES})"
                default = "(?:<zh_rank,zh_adverb,zh_manner>){0,3}" if chinese and index == 0 else ""
                label = "" if not index else _ZH_LABEL if chinese else "(?:the )?"
                core += f"{label}{inner}{lead or default}"
            elif piece[1:-1] in self.relation.properties and piece[0] == "{":
                name = piece[1:-1]
                core += f" ?(?P<p{len(captured)}>{value_pattern(name, self.relation.properties[name], chinese)}) ?"
                captured.append(name)
            elif piece in ("{role}", "*", " "):
                core += {"{role}": value_pattern("role", Property(), chinese), "*": _GAP}.get(piece) or (
                    " ?" if chinese or "*" in pieces[max(0, index - 1) : index + 2] else " "
                )
            else:
                if shape == "verb" and index > 1 and piece in words("preposition") and pieces[index - 2].isalpha():
                    core = f"{core[:-1]}{_ADJUNCTS.replace('PREPOSITION', piece)} "
                stem = _stem(piece) if shape == "verb" and index == 0 else None
                core += stem[1] if stem else _escape(piece, chinese)
                literals.append(stem[0] if stem else piece.lower())
        opens = (
            r"(?<![a-z0-9-])(?:co-)?" if re.match(r"[a-z]|\{(?!source|target)", middle, re.I) and not chinese else ""
        )
        closes = r"(?![a-z0-9-])" if re.search(r"[a-z}]$", middle, re.I) and not chinese else ""
        core = re.sub(r"^ \?| \?$", "", core)
        bare = not re.search(r"\{(?!source|target)", middle) and all(
            word in words("preposition", "determiner") | {"s", "的"} for word in re.findall(r"\w+", " ".join(literals))
        )
        key = max(re.findall(r"\w+", " ".join(literals)), key=len, default="")
        literal = " ".join(piece for piece in pieces if piece[0] not in "{* ").lower()
        core = opens + core + tail + closes
        return Form(self.name, core, key, first, last, shape, literal, tuple(captured), bare, chinese)


def _escape(word: str, chinese: bool) -> str:
    text = re.sub("[@<]", lambda mark: f"\\x{ord(mark[0]):x}", re.escape(word))
    return re.sub("[:：]", " ?[:：]", text).replace("了", "了?") if chinese else text


def _is_verb(word: str) -> bool:
    return word in words("verb") or (bool(re.search("(?:ed|[^s]s)$", word)) and word not in words("rank"))


def _stem(verb: str) -> tuple[str, str] | None:
    """`works` also reads `work` and `working`, but not `worked`, which may be over."""
    if match := re.fullmatch(r"([a-z]{2,})ies", verb):
        return match[1], f"{match[1]}(?:ies|ying|y)"
    if match := re.fullmatch(r"([a-z]+[^se])e?s", verb):
        return match[1], f"(?:{match[1]}(?:e?s|e|{match[1][-1]}?ing)?|(?:(?<=has )|(?<=have )){match[1]}ed)"
    return None


def _participle(verb: str) -> str | None:
    if verb in _PARTICIPLES or verb.endswith("ed"):
        return _PARTICIPLES.get(verb, verb)
    return re.sub("e?s$", "ed", verb) if verb.endswith("s") else None
