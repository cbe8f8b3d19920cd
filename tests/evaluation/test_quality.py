import re
from pathlib import Path

import pytest

from curator.evaluation.quality import describe

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize(("kind", "page"), [("rules", "extractors.md"), ("local", "local.md")])
def test_the_app_gives_the_range_of_the_scores_in_the_docs(kind, page):
    section = (DOCS / page).read_text(encoding="utf-8").partition("## Scores")[2].partition("\n## ")[0]
    rows = re.findall(r"^\|[^|]+\|[^|]+\| 0\.(\d\d) \| 0\.(\d\d) \|", section, re.MULTILINE)
    precision, recall = (sorted(map(int, column)) for column in zip(*rows, strict=True))
    stated = list(map(int, re.findall(r"\d+", describe(kind))))
    assert stated == [len(rows), precision[0], precision[-1], recall[0], recall[-1]]
