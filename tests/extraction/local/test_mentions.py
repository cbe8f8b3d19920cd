import re

import pytest

from curator.extraction.local.mentions import add_title, combine
from curator.extraction.local.tags import Piece
from curator.extraction.rules.english_names import find

LABELS = ["O", *(f"{edge}-{tag}" for edge in "BI" for tag in ("PER", "ORG", "LOC", "MISC"))]


def found(marked):
    """`marked` holds a tagger's output, as in `[PER Ada Byron] left`."""
    text, pieces = "", []
    for tag, inside, outside in re.findall(r"\[(\w+) (.*?)\]|([^\[]+)", marked):
        for index, word in enumerate(re.finditer(r"\w+|\S", inside or outside)):
            label = f"{'I' if index else 'B'}-{tag}" if tag else "O"
            odds = dict.fromkeys(LABELS, 0.01) | {label: 0.92}
            pieces.append(Piece(len(text) + word.start(), len(text) + word.end(), odds))
        text += inside or outside
    mentions = combine(text, pieces, find(text, [], frozenset(), False))
    for mention in mentions:
        add_title(text, mention)
    return [(mention.name, mention.kind) for mention in mentions]


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("We met [PER Ada K].[PER  Byron].", [("Ada K. Byron", "person")]),
        ("We saw [ORG Zorb]-[LOC Quill]'s rise.", [("Zorb-Quill", "organisation")]),
        ("We met a [LOC Tromsø]-based firm.", [("Tromsø", "place")]),
        ("We left the [LOC U.S]. in haste.", [("U.S.", "place")]),
        ("We left [LOC Zorbton, Fla]. in haste.", [("Zorbton", "place"), ("Fla.", "place")]),
        ("We saw [ORG Zorb of] late.", [("Zorb", "organisation")]),
        ("We met [MISC French] buyers.", []),
        ("[LOC Born] by the sea, she swam.", []),
        ("We joined the [MISC Northern] [ORG Fisheries Council].", [("Northern Fisheries Council", "organisation")]),
        ("We saw [ORG Zorb Corp and Quill Bank].", [("Zorb Corp", "organisation"), ("Quill Bank", "organisation")]),
        ("We met Dr. [PER Moreno].", [("Dr. Moreno", "person")]),
        ("We met Dr. [PER Alice Moreno].", [("Alice Moreno", "person")]),
        ("We met Vice President [PER Moreno].", [("Moreno", "person")]),
    ],
)
def test_tags_become_whole_names(marked, expected):
    assert found(marked) == expected
