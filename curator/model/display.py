"""Lets values draw themselves in a notebook without knowing how."""

from collections.abc import Callable
from typing import Any, ClassVar


class Displayed:
    # Set where the parts are wired together, since drawing belongs to a higher layer.
    draw: ClassVar[Callable[[Any], str] | None] = None

    def _repr_html_(self) -> str | None:
        return Displayed.draw(self) if Displayed.draw else None
