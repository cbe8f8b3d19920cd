"""How large and how deeply nested an input may be. Each limit is far above real use."""

MB = 1024 * 1024

MAX_FILE = 200 * MB
MAX_TEXT = 20_000_000
"""Characters in one document."""
MAX_UNPACKED = 1024 * MB
MAX_MARKUP = 100 * MB
"""The part of an unpacked file that is parsed, which leaves out pictures and films."""
MAX_CELLS = 20_000_000
"""Rows times columns of one table, empty cells included."""
MAX_MARKUP_DEPTH = 300

MAX_DATA = 2 * MB
MAX_DATA_VALUES = 500_000
MAX_DATA_DEPTH = 50
"""The last three are for a schema or a patch. A YAML alias counts as all that it stands for."""
