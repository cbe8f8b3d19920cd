"""The sentences that would be true if a relation held."""

import re
from collections.abc import Iterator

from curator.model.errors import SchemaError
from curator.model.schema import RelationType

from ..rules.kinds import spoken
from ..rules.lexicon import words
from ..rules.phrases import ENDS, expand
from .language import is_foreign

# Each one costs a run of the model for every pair of names.
_MOST_PHRASES = 2
_SLOT = re.compile(r"\{(.*?)\}")


def templates(name: str, relation: RelationType) -> list[str]:
    """The relation's own templates, else sentences made from its phrases, its description or its name."""
    for template in relation.templates:
        if set(_SLOT.findall(template)) != {"source", "target"}:
            raise SchemaError(
                f"relations.{name}.templates: {template!r} must hold {{source}} and {{target}}, and nothing else in "
                'braces, like "{source} works for {target}."'
            )
    for found in (
        relation.templates,
        list(dict.fromkeys(_from_phrases(relation))),
        list(_from_description(relation)),
        [_from_name(name)],
    ):
        if english := [template for template in found if not is_foreign(template)]:
            return english if found is relation.templates else english[:_MOST_PHRASES]
    raise SchemaError(
        f"relations.{name} has no English wording for the local extractor. "
        'Add one, like templates: ["{source} works for {target}."]'
    )


def fill(template: str, source: str, target: str) -> str:
    sentence = _SLOT.sub(lambda slot: source if slot[1] == "source" else target, template)
    return sentence[:-1] if sentence.endswith("..") else sentence


def typing(name: str, type: str) -> str | None:
    """ "Volver is a film.", unless the type's name says nothing in English."""
    noun = spoken(type)
    if is_foreign(noun) or noun in ("misc", "miscellaneous", "other", "thing", "entity"):
        return None
    return f"{name} is {'an' if noun.startswith(tuple('aeio')) else 'a'} {noun}."


def _from_phrases(relation: RelationType) -> Iterator[str]:
    for phrase in relation.phrases:
        for wording in expand(phrase)[:1]:
            slots = sorted(_SLOT.findall(wording))
            telling = set(re.findall(r"\w\w+", _SLOT.sub("", wording).lower())) - words("preposition", "determiner")
            if telling and "*" not in wording and not wording.startswith("+"):
                if not slots:
                    yield f"{{source}} {wording} {{target}}."
                elif slots == ["source", "target"]:
                    yield f"{wording}."


def _from_description(relation: RelationType) -> Iterator[str]:
    """ "The person directed the film." serves once each end is told by its type, or called source or target."""
    sentence = re.split(r"[.;](?: |$)", re.sub(r" ?\(.*?\)", "", relation.description))[0]
    ends = {"source": set(map(spoken, relation.source)), "target": set(map(spoken, relation.target))}
    for (end, nouns), others in zip(ends.items(), reversed(ends.values()), strict=True):
        noun, telling = ("|".join(map(re.escape, sorted(each))) or "(?!)" for each in (nouns, nouns - others))
        sentence = re.sub(rf"(?i)\b(?:the|an?) (?:{end}(?: (?:{noun}))?|{telling})\b", f"{{{end}}}", sentence, count=1)
    if all(end in sentence for end in ENDS):
        yield f"{sentence}."


def _from_name(name: str) -> str:
    phrase = spoken(name)
    first, last = phrase.partition(" ")[0], phrase.rpartition(" ")[2]
    acts = first in words("auxiliary") or re.search(r"[^su]s$", first)
    if acts or (first.endswith("ed") and last not in words("preposition")):
        return f"{{source}} {phrase} {{target}}."
    if {first, last} & words("preposition"):
        return f"{{source}} is {phrase} {{target}}."
    return f"The {phrase} of {{source}} is {{target}}."
