"""Two runs side by side."""

import streamlit as st

from curator.evaluation.comparison import Comparison
from curator.evaluation.runs import wording
from curator.evaluation.scoring import Score
from curator.space import Space
from curator.views.picture import diff_picture

from ..canvas import canvas
from ..session import remembered
from ..text import plain
from . import figures
from .adopting import adopt_button

# More names than this cannot be read in half a page.
_MOST_DRAWN = 20


def compare(space: Space) -> None:
    labels = {row["run"]: f"{row['run']}: {row['variant']} on {row['gold']}" for row in space.lab.runs(100)}
    if len(labels) < 2:
        st.info("A comparison needs two runs. Save a variant, and score it and another on the same gold.")
        st.button("Score variants", type="primary", on_click=lambda: st.query_params.update(tab="score"))
        return
    cells = st.columns(2, gap="large")
    rows = [cell.container(horizontal=True, vertical_alignment="bottom") for cell in cells]
    first = rows[0].selectbox("First run", labels, 1, format_func=labels.__getitem__)
    second = rows[1].selectbox("Second run", labels, 0, format_func=labels.__getitem__)
    found = remembered("comparison", lambda: space.lab.compare(first, second), first, second)
    runs = found.first, found.second
    for number, run in enumerate(runs):
        with rows[number]:
            adopt_button(space, run.variant, f"Adopt {plain(run.variant.name)}", f"lab_adopt_{number}")
    st.info(plain(found.conclusion))
    figures.notes(found.notes)
    figures.runs_table([run.summary() for run in runs])
    if found.changes:
        _changes(found)
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("F1 by type")
        scores = [run.by_type() for run in runs]
        pairs = {name: [each.get(name, Score()).f1 for each in scores] for name in scores[0] | scores[1]}
        table = [{"Type": name, "First": a, "Second": b, "Change": b - a} for name, (a, b) in pairs.items()]
        figures.table(table, ["First", "Second", "Change"])
    with right:
        st.subheader("Relations by threshold")
        figures.curve(runs)


def _changes(found: Comparison) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("What the second run gained and lost")
        rows = [
            {
                "Change": kind.title(),
                "Fact": wording(f.type, (f.source, f.target)),
                "It is": "right" if right else "false",
            }
            for _, kind, right, f in found.changes
        ]
        index = figures.pick(rows, f"lab_changes_{found.first.id}_{found.second.id}")
        example, _, _, fact = found.changes[index]
        figures.in_text(example, (fact.source, fact.target), None, "lab_change")
    with right:
        diff = found.diff()
        chosen = diff.edges[index].edge.key.id
        picture = diff_picture(
            diff, pending=False, focus=[chosen], words={"added": "Gained", "removed": "Lost"}, limit=_MOST_DRAWN
        )
        canvas(picture, key="comparison", height=460, selected=chosen)
