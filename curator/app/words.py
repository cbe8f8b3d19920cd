"""Plain words for the engine's codes."""

from curator.configuration import InUse

# The other codes read well enough as they are.
_ISSUES = {
    "ALIAS_TAKEN": "Alias belongs to another node",
    "BAD_NAME": "Unusable name",
    "END_DROPPED": "Source or target was left out",
    "END_MISSING": "Source or target is missing",
    "GENERIC_NAME": "Pronoun or generic word",
    "INFERRED": "Inferred, not stated",
    "NAME_NOT_FOUND": "Name is not in the text",
    "QUOTE_NOT_FOUND": "Quote is not in the text",
    "REJECTED": "Rejected in review",
    "SIZE_LIMIT": "Too many finds in one chunk",
    "UNKNOWN_ENTITY_TYPE": "Entity type is not in the schema",
    "UNKNOWN_RELATION_TYPE": "Relation type is not in the schema",
    "UNPARSABLE_REPLY": "Reply in the wrong form",
    "WRONG_ENDS": "Source or target of the wrong type",
}


def issue(code: str) -> str:
    return _ISSUES.get(code, code.replace("_", " ").capitalize())


def extractor(used: InUse) -> str:
    if used.kind == "llm":
        return f"the language model {used.model}" if used.model else "a language model"
    return "the built-in rules" if used.kind == "rules" else "local models"
