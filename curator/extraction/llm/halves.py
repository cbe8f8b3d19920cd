"""Reads one chunk in two parts, when its reply does not fit the model's limit."""

from collections.abc import Sequence

from curator.model.candidates import Candidates, Passage


def split(passage: Passage) -> list[Passage]:
    """Two passages that meet at the sentence end nearest the middle, or none for a single sentence."""
    from curator.documents.sentences import sentences

    chunk, size = passage.chunk, passage.options.context_size
    cuts = [start for start, _ in sentences(chunk.text)][1:]
    if not cuts:
        return []
    cut = min(cuts, key=lambda start: abs(2 * start - len(chunk.text)))
    before = chunk.context + chunk.text[:cut]
    halves = (
        chunk.replace(text=chunk.text[:cut].rstrip()),
        chunk.replace(text=chunk.text[cut:], start=chunk.start + cut, context=before[-size:] if size else ""),
    )
    return [passage._replace(chunk=half) for half in halves]


def join(parts: Sequence[Candidates]) -> Candidates:
    """The parts as one result. Each reply numbers its entities from one, so keys get their part's number."""
    numbered = list(enumerate(parts, 1))
    return Candidates(
        entities=tuple(e.replace(key=f"{n}.{e.key}") for n, part in numbered for e in part.entities),
        relations=tuple(
            r.replace(key=r.key and f"{n}.{r.key}", source=f"{n}.{r.source}", target=f"{n}.{r.target}")
            for n, part in numbered
            for r in part.relations
        ),
        issues=tuple(issue for part in parts for issue in part.issues),
        reply="\n".join(part.reply or "" for part in parts),
    )
