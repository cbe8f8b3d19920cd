"""The reviewers' decisions that a new plan remembers."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from curator.extraction import quotes
from curator.model.decisions import DocumentDecision, Mention
from curator.model.document import Document
from curator.model.names import normalise
from curator.storage.stores import Stores

_Known = dict[tuple[str, str], list[str]]


def remembered(stores: Stores, documents: Collection[Document]) -> dict[str, tuple[DocumentDecision, ...]]:
    """Those in force on each document, oldest first.

    What was turned down must not come back under another of its node's names, so it gets those that the text uses.
    """
    texts = {document.id: document.text for document in documents}
    decisions = stores.decisions.of_documents(texts)
    known = _names(stores, [mention for group in decisions.values() for d in group for mention in d.turned_down])
    return {id: tuple(_widened(group, known, texts[id])) for id, group in decisions.items()}


def _names(stores: Stores, mentions: Collection[Mention]) -> _Known:
    """For each type and normalised name that means one node, that node's names."""
    nodes = defaultdict(list)
    for entry in stores.names.find({normalise(mention.name) for mention in mentions}):
        nodes[entry.type, entry.key].append(entry.node)
    keys = defaultdict(list)
    for entry in stores.names.of({id for ids in nodes.values() for id in ids}):
        keys[entry.node].append(entry.key)
    return {name: sorted(set(keys[ids[0]]) - {name[1]}) for name, ids in nodes.items() if len(ids) == 1}


def _widened(decisions: Sequence[DocumentDecision], known: _Known, text: str) -> Iterator[DocumentDecision]:
    # A name that the reviewer saw as an entity of its own, and took, was not turned down with the other.
    taken = {(d.entity.type, normalise(d.entity.name)) for d in decisions if d.entity and d.kind in ("accept", "add")}

    def widen(mention: Mention) -> Mention:
        others = known.get((mention.type, normalise(mention.name)), ())
        used = [name for name in others if (mention.type, name) not in taken and quotes.find(name, text)]
        return mention.replace(aliases=(*mention.aliases, *used))

    for decision in decisions:
        wide = list(map(widen, decision.turned_down))
        if wide and decision.fact:
            yield decision.replace(fact=decision.fact.replace(source=wide[0], target=wide[1]))
        else:
            yield decision.replace(entity=wide[0]) if wide else decision
