"""Terms that a document defines once and then uses in place of a name: Acme Ltd ("the Supplier")."""

import re
from collections.abc import Mapping

_DEFINED = re.compile(r"((?:[A-Z][\w&.-]* ){1,6})\((?:the )?[\"“](?:the )?([A-Z][\w ]{1,40})[\"”]\)")


def defined_terms(text: str) -> dict[str, str]:
    """Each term with the name that it stands for. A term that is given two different names is left out."""
    names: dict[str, set[str]] = {}
    for name, term in _DEFINED.findall(text) if "(" in text else ():
        names.setdefault(term, set()).add(name.strip())
    return {term: found.pop() for term, found in names.items() if len(found) == 1}


def used_terms(terms: Mapping[str, str], text: str) -> dict[str, str]:
    return {term: name for term, name in terms.items() if term in text}
