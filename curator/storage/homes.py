"""Where a space's graph is kept. A backup leaves this out, so a restored workspace never writes to the original's."""

from typing import NamedTuple

from .store import Store
from .tables import HOMES


class Home(NamedTuple):
    token: str
    """Random, and the same for the life of the space."""
    stamp: str | None
    """What the graph server was marked with when the graph moved there. None while it is in this database."""
    place: str


class Homes(Store):
    def get(self) -> Home | None:
        return next(map(Home._make, self._select(HOMES)), None)

    def put(self, home: Home) -> None:
        self._insert(HOMES, [home], replacing=True)
