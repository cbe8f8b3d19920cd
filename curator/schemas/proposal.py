"""A schema that was made from something else, for a person to look over."""

from typing import NamedTuple

from curator.model.schema import Schema


class Proposal(NamedTuple):
    schema: Schema
    notes: tuple[str, ...] = ()
    """What was left out or had to be guessed."""
