"""Steps that can be taken again. MySQL commits each one alone, so an interrupted migration leaves some behind."""

from typing import Any

from alembic import op
from sqlalchemy import inspect


def create_table(name: str, *parts: Any, **options: Any) -> None:
    op.create_table(name, *parts, if_not_exists=True, **options)


def create_index(name: str, table: str, columns: list[str]) -> None:
    if not inspect(op.get_bind()).has_index(table, name):
        op.create_index(name, table, columns)
