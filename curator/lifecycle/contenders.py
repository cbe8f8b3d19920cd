"""The few claims that can shape a node, kept up while others come and go.

Without them, a list of plans that all touch one hub would rank its thousands of claims once for each plan.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterable

from curator.model.candidates import NAME
from curator.model.ledger import Claim

from .lineage import Lineage
from .projection import Ended, rank


class Contenders:
    """Among claims that give a name or a property the same value, only the best ranked counts."""

    def __init__(self, claims: Iterable[Claim], lineage: Lineage) -> None:
        self._lineage = lineage
        self._queues: dict[object, list[tuple[tuple[float, ...], Claim]]] = defaultdict(list)
        self._gone: set[tuple[int, int]] = set()
        self.change(claims, ())

    def change(self, added: Iterable[Claim], ended: Ended) -> None:
        self._gone.update(claim[:2] for claim, _ in ended)
        for claim in added:
            for field, value in ((NAME, (claim.source, claim.name, claim.aliases)), *claim.properties.items()):
                heapq.heappush(self._queues[field, repr(value)], (rank(claim, field, self._lineage), claim))

    def claims(self) -> list[Claim]:
        for queue in self._queues.values():
            while queue and queue[0][1][:2] in self._gone:
                heapq.heappop(queue)
        return list({queue[0][1][:2]: queue[0][1] for queue in self._queues.values() if queue}.values())
