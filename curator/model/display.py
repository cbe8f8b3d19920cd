"""Lets values draw themselves in a notebook without knowing how."""

from importlib import import_module


class Displayed:
    __slots__ = ()

    def _repr_html_(self) -> str:
        # Drawing belongs to the top layer. Naming it here, late, spares every run outside a notebook its imports.
        return str(import_module("curator.notebook").draw(self))
