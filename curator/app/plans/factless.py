"""Why a text gave no facts, and what to do about it."""

import re
from collections import Counter
from contextlib import suppress

import streamlit as st

from curator.app.navigation import link
from curator.app.text import plain
from curator.lifecycle.planning import fingerprint
from curator.model.errors import CuratorError
from curator.model.extraction import Extraction
from curator.model.plan import Plan
from curator.model.schema import Schema
from curator.space import Space
from curator.upkeep.wording import counted

_HAN, _WORD = re.compile("[\u3400-\u9fff]"), re.compile("[A-Za-z]+")
_PLACEHOLDER = re.compile(r"\{.*?\}")


def why(space: Space, plan: Plan) -> str:
    """Empty if the plan has facts, or had them until a reviewer rejected them, or was not fully read."""
    found, schema = plan.extraction, space.schema
    if found is None or schema is None or found.statements or found.errors:
        return ""
    dropped = [issue for issue in found.dropped if issue.candidate in found.all_relations]
    if any(issue.code == "REJECTED" for issue in dropped):
        return ""
    with suppress(CuratorError):  # The present extractor cannot be built, which reading again would report.
        present = space.pipeline().fingerprint(schema, plan.options)
        if found.fingerprint != fingerprint(present, plan.request, found.document):
            return "No facts were found, but the schema or the extractor has changed since this text was read."
    if dropped:
        [(code, _)] = Counter(issue.code for issue in dropped).most_common(1)
        example = next(issue.message for issue in dropped if issue.code == code)
        return f"No facts were kept. The checks left out {counted(len(dropped), 'candidate')}. For example: {example}"
    if found.model == "rules":
        return f"No facts were found. {_unmatched(found, schema)}"
    return f"No facts were found. The model saw none of the schema's relations in the text: {_relations(schema)}."


def advise(reason: str, then: str) -> None:
    st.info(f"{plain(reason)}\n\nChange the schema or the extractor if facts were missed. {then}")
    with st.container(horizontal=True):
        link("schema", "Fit the schema to your text")
        link("settings", "Choose another extractor")
        link("lab", "Try a paragraph in the prompt lab")


def ways_to_read_again(space: Space) -> None:
    """After a change of schema or extractor, which by itself alters nothing that was read before."""
    if space.reviews.query(limit=1):
        link("review", "To read waiting documents again, select them in Review")
    if space.stores.ledger.document_counts():
        link("upkeep", "Read the documents in the graph again", tab="outdated")
    else:
        link("documents", "Add documents")


def _unmatched(found: Extraction, schema: Schema) -> str:
    phrases = [phrase for relation in schema.relations.values() for phrase in relation.phrases]
    if not phrases:
        return (
            "The built-in rules look for each relation's phrases, such as “works for”. This schema has none, "
            f"so they had only the relations' names: {_relations(schema)}."
        )
    wanted, opening = _PLACEHOLDER.sub("", " ".join(phrases)), found.document.text[:5000]
    chinese = len(_HAN.findall(opening)) > len(_WORD.findall(opening))
    if chinese and not _HAN.search(wanted):
        return "The text is in Chinese, and the schema's phrases, which the built-in rules look for, are not."
    if not chinese and not _WORD.search(wanted):
        return "The schema's phrases, which the built-in rules look for, are in Chinese, and the text is not."
    return f"The built-in rules find a fact only where the schema's phrases for {_relations(schema)} join two names."


def _relations(schema: Schema, most: int = 6) -> str:
    return ", ".join([*schema.relations][:most]) + " and others" * (len(schema.relations) > most)
