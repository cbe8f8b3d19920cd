"""Follows names through a text: aliases, short forms, defined terms and pronouns."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import replace

from curator.identity.generic import is_generic
from curator.model.names import normalise

from . import english_names
from .kinds import kind_of_noun
from .lexicon import either, is_chinese, pattern
from .linking import Linker
from .mentions import UNKNOWN, Mention, Sentence, free

_ALIAS = (
    r"(?: ?[(（](?:(?:以下)?(?:简称|又名|又称|下称)为?[：:]?|(?:also known as|a\.?k\.?a\.?|hereinafter|or) )"
    r"[“\"]?(?P<told>[^()（）“”\"]{2,40})[”\"]?[)）]| ?[(（](?:the )?[“\"](?P<quoted>[^()（）“”\"]{2,40})[”\"][)）]"
    r"| \((?P<short>(?-i:[A-Z][A-Z&.]{1,7}))\)|,? (?:also|better) known as (?P<known>(?-i:[A-Z]\w*(?: [A-Z]\w*)*)),?)"
)
_PRONOUN = (
    r"\b(?:(?P<person>he|she|his|her(?= <role,relative,rank>\b))|(?P<it>its?)"
    r"|(?:the|this) (?P<noun>company|firm|start-?up|group|bank"
    r"|university|college|school|institute|film|movie|book|novel|song))\b"
    r"(?![-'](?!s))|(?<![其吉])(?P<zh_person>[他她])(?![们人])|(?P<zh_it>它)(?!们)|"
    r"(?:该|这家|这部|这首|本)(?P<zh_noun>公司|企业|集团|银行|剧|片|电影|书|小说|歌曲?)"
)


def plain(text: str) -> str:
    """One line, without Markdown's marks."""
    text = re.sub(
        r"(?m)^\s*(?:>\s*)+|^\s*(?:#{1,6}|[-*+•]|\d{1,3}[.)])\s+|[\ue000-\uf8ff\u200b\ufeff]|\[\^?\d{1,3}\]", "", text
    )
    text = re.sub(r"!?\[([^\[\]]*)\]\([^()]*\)", r"\1", text)
    text = re.sub(r"[*`]+|(?<!\w)_+|_+(?!\w)|</?[a-z]{1,6}>", "", text)
    text = re.sub(r"(?<=[\u3000-\u9fff\uff00-\uffef])\s*\n\s*(?=[\u3000-\u9fff\uff00-\uffef])", "", text)
    text = " ".join(unicodedata.normalize("NFC", text).replace("’", "'").split())
    return text if is_chinese(text) else re.sub("[“”]|''", '"', text)


class Discourse:
    """Reads the sentences of one chunk in order."""

    def __init__(self, linker: Linker, terms: Mapping[str, Mention], defined: Mapping[str, str]) -> None:
        self._linker = linker
        self._terms = terms
        self._defined = defined
        self._works = any(kind.kind == "work" for kind in linker.kinds.of.values())
        self._known: dict[str, Mention] = {}
        """Each name and alias so far, with the mention that introduced it."""
        self._previous: list[Sentence] = []

    def read(self, text: str) -> Sentence:
        mentions = self.names(text)
        mentions += self._pronouns(text, mentions)
        sentence = Sentence(text, mentions, _subject(self._previous[-1]) if self._previous else None)
        self._previous = [*self._previous[-1:], sentence]
        return sentence

    def learn(self, mention: Mention, type: str) -> None:
        """A stated fact has shown what the name is."""
        kind, sort = self._linker.kinds.of[type]
        for each in (mention, self._known.get(mention.name)):
            if each and not each.kind:
                each.odds, each.sort = {**dict.fromkeys(UNKNOWN, 0.6), kind: 0.95}, sort

    def find(self, text: str, listed: list[Mention]) -> list[Mention]:
        """The names that the terms in `listed` leave, each as it is written."""
        found = []
        if is_chinese(text):
            from . import chinese_names  # jieba takes a moment to load.

            found = chinese_names.find(text, listed, frozenset(filter(is_chinese, self._linker.cues)))
        return found + english_names.find(text, listed + found, self._linker.cues, self._works)

    def names(self, text: str) -> list[Mention]:
        """All names in the text, with short forms traced to the names that they stand for."""
        listed = list(self._listed(text))
        kept: list[Mention] = []
        for mention in sorted(listed + self.find(text, listed), key=lambda mention: mention.start):
            if not free(kept[-1:], mention.start, mention.end) or (is_generic(mention.name) and mention.kind != "work"):
                continue
            mention = self._recall(mention)
            _take_alias(text, mention)
            for name in (mention.name, *mention.aliases):
                self._known.setdefault(name, mention)
            kept.append(mention)
        return kept

    def _listed(self, text: str) -> Iterator[Mention]:
        """The schema's terms, the document's defined terms, and Chinese names already met, which have no capitals."""
        met = [
            name
            for name, first in self._known.items()
            if is_chinese(name) and first.kind in ("person", "organisation") and len(name) > 2
        ]
        met += [alias for first in self._known.values() for alias in first.aliases if is_chinese(alias)]
        lower = normalise(text)
        present = [term for term in (*self._terms, *self._defined, *met) if normalise(term) in lower]
        if not present:
            return
        for match in re.finditer(
            rf"(?<![A-Za-z0-9《])(?:the )?({either(present)})(?![A-Za-z0-9])", text, re.IGNORECASE
        ):
            written, span = match[1], match.span()
            longer = re.match(r" [A-Z]|(?:股份|有限|集团|大学)", text[span[1] :]) and not pattern(" <role,rank>").match(
                text, span[1]
            )
            if longer:
                continue
            if name := self._defined.get(written):
                odds, sort = english_names.classify(name)
                first = next(iter(Discourse(self._linker, self._terms, {}).names(name)), None)
                yield replace(
                    first or Mention(0, 0, name, odds, sort), start=span[0], end=span[1], name=name, written=written
                )
            elif (term := self._terms.get(normalise(written))) and (term.name.islower() or not written.islower()):
                yield replace(term, start=match.start(1), end=span[1], name=written)
            elif written in met:
                yield Mention(*span, written, UNKNOWN)

    def _recall(self, mention: Mention) -> Mention:
        first = self._known.get(mention.name)
        if not first and not mention.type and mention.kind not in ("place", "work"):
            short = pattern(r"^(?:<honorific>|president) ").sub("", mention.name)
            longer = {each.name: each for each in self._known.values() if _shortens(short, each)}
            first = next(iter(longer.values())) if len(longer) == 1 else None
            if len(longer) > 1:
                mention = replace(mention, clarity=0.5)  # Moreno, after Alice Moreno and Omar Moreno.
        if not mention.kind and not (first and first.kind) and self._is_brand(mention.name):
            return replace(mention, odds={**mention.odds, "person": 0.5})
        if not first or mention.type or (first.name == mention.name and (mention.kind or not first.kind)):
            return mention
        written = mention.written or ("" if first.name == mention.name else mention.name)
        return replace(first, start=mention.start, end=mention.end, written=written)

    def _is_brand(self, name: str) -> bool:
        """Whether the name opens longer ones that are not known to be people's."""
        return any(other.startswith(f"{name} ") and first.kind != "person" for other, first in self._known.items())

    def _pronouns(self, text: str, mentions: list[Mention]) -> Iterator[Mention]:
        for match in pattern(_PRONOUN).finditer(text):
            if not free(mentions, match.start() - is_chinese(match[0]), match.end()):
                continue
            group = match.lastgroup or ""
            named = kind_of_noun(match[group].lower().replace("-", "")) if group.endswith("noun") else None
            wanted = (
                ["person"] if group.endswith("person") else [named.kind] if named else ["organisation", "work", "thing"]
            )
            here = Sentence(text[: match.start()], [mention for mention in mentions if mention.end <= match.start()])
            if found := _antecedent([here, *reversed(self._previous)], wanted):
                possessive = match[0].lower() in ("his", "her", "its")
                yield replace(
                    found[0],
                    start=match.start(),
                    end=match.end(),
                    written=match[0],
                    clarity=found[1],
                    possessive=possessive,
                )


def _antecedent(sentences: list[Sentence], kinds: list[str]) -> tuple[Mention, float] | None:
    """The one name that a pronoun can mean in the nearest sentence that has any, or that sentence's subject."""

    def fits(mention: Mention) -> bool:
        return mention.kind in kinds if mention.kind else any(mention.odds.get(kind, 0) >= 0.75 for kind in kinds)

    for sentence in sentences:
        unnamed = (
            r"\b(?:an?|his|her|their|the|'s) (?:\w+ )?(?:<relative>|man|woman)\b(?!,? @)|<zh_relative>(?![是为]?@)"
        )
        if kinds == ["person"] and pattern(unnamed).search(sentence.masked):
            return None
        fitting = [mention for mention in sentence.mentions if fits(mention)]
        subject = _subject(sentence)
        if subject in fitting and subject.kind:
            fitting = [mention for mention in fitting if mention.kind]
        if len({mention.name for mention in fitting}) == 1:
            # `It` more often means a common noun than a name that was not the subject.
            # Nor does `he` mean a word that shows nothing of a person but its capital.
            shown = len(kinds) == 1 and fitting[0].odds.get(kinds[0], 0) > UNKNOWN["person"]
            return fitting[0], fitting[0].clarity * (0.95 if shown or subject in fitting else 0.5)
        if fitting:
            return (subject, subject.clarity * (0.85 if len(kinds) > 1 else 0.5)) if subject in fitting else None
    return None


def _subject(sentence: Sentence) -> Mention | None:
    opening = (
        r"(?:[^,，\ue000-\uf8ff]{0,30}(?:[,，] ?|(?<!the )(?<!\ba )\d{4} |[年月日]))?"
        r"(?:the |<role,rank,trade> |<zh_adverb,zh_trade>)*(@)(?!'s|的)"
    )
    match = pattern(opening).match(sentence.masked)
    return sentence.at(match.start(1)) if match else None


def _shortens(short: str, full: Mention) -> bool:
    """Moreno for Alice Moreno, Norvik for Norvik Systems, 星河科技 for 杭州星河科技有限公司."""
    if short not in full.name:
        return False
    if is_chinese(short):
        return (
            full.sort == "company"
            and len(short) > 3
            and bool(pattern(rf".{{0,3}}{re.escape(short)}(?:集团)?<zh_legal>").fullmatch(full.name))
        )
    if full.kind == "organisation":
        return (
            full.sort == "company"
            and full.name.startswith(short)
            and bool(pattern("(?:,? <company>)+").fullmatch(full.name, len(short)))
        )
    parts = re.sub(r",? (?:[JS]r\.?|I{2,3})$", "", full.name).split()
    # The first word of what only might be a person's name is as often a brand: Norvik, of Norvik Cloud.
    forms = (parts[0], parts[-1]) if full.kind == "person" else (parts[-1],)
    return full.odds.get("person", 0) > 0.85 and len(parts) > 1 and short in forms


def _take_alias(text: str, mention: Mention) -> None:
    if not (match := pattern(_ALIAS).match(text, mention.end)):
        return
    alias = match[match.lastgroup or 0]
    if match["short"]:
        letters = ".*".join(re.findall(r"\w", alias))
        if mention.kind == "place" or not (mention.kind == "organisation" or re.search(letters, mention.name.upper())):
            return
    mention.end = match.end()
    if not is_generic(alias):
        mention.aliases = (*mention.aliases, alias)
