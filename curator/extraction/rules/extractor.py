"""The offline extractor: names, linked by the schema's phrases."""

import re

from curator.documents.sentences import sentences
from curator.model.candidates import Candidates, EntityCandidate, Passage, RelationCandidate

_NAME = r"[A-Z][\w&-]*(?: [A-Z][\w&-]*)*|[一-鿿]{2,12}"


class RulesExtractor:
    name = "rules"
    fingerprint = "rules:0"

    def __init__(self, trained: object = None) -> None:
        self.trained = trained

    def extract(self, passage: Passage) -> Candidates:
        text = passage.chunk.text
        entities: dict[str, EntityCandidate] = {}
        relations = []
        for start, end in sentences(text):
            for kind, relation in passage.schema.relations.items():
                for phrase in relation.phrases or [kind.lower().replace("_", " ")]:
                    pattern = rf"({_NAME})(?: is)? ?{re.escape(phrase)} ?({_NAME})"
                    if match := re.match(pattern, text[start:end]):
                        for name, types in zip(match.groups(), (relation.source, relation.target), strict=True):
                            entities.setdefault(name, EntityCandidate(key=name, type=types[0], name=name))
                        relations.append(
                            RelationCandidate(type=kind, source=match[1], target=match[2], quote=text[start:end])
                        )
        return Candidates(entities=tuple(entities.values()), relations=tuple(relations))
