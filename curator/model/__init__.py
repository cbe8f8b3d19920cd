"""Frozen values, the schema and the error tree. Nothing here does I/O."""
