"""Running totals: model time and tokens, issues by code, registry hits, no-ops and lock conflicts."""

import uuid
from collections.abc import Mapping

from sqlalchemy import func

from curator.model.names import MAX_ID

from .store import Store
from .tables import MEASURES


class Measures(Store):
    def add(self, amounts: Mapping[str, float]) -> None:
        id = uuid.uuid4().hex
        self._insert(MEASURES, [(id, name[:MAX_ID], amount) for name, amount in amounts.items() if amount])

    def totals(self) -> dict[str, float]:
        c = MEASURES.c
        rows = self._select(MEASURES, columns=[c.name, func.sum(c.amount)], group=[c.name], order=[c.name])
        return dict(rows)
