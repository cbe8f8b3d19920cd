"""When two spellings are one name, and how long a name may be."""

import unicodedata
from functools import lru_cache

# These keep every index key within what SQLite, PostgreSQL and MySQL all accept.
MAX_SPACE = 64
MAX_TYPE = 64
MAX_NAME = 300
MAX_ID = 128
MAX_DOCUMENT_ID = 500


@lru_cache(maxsize=1 << 16)
def normalise(name: str) -> str:
    """The form under which names match: NFKC, case folding and collapsed white space."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
