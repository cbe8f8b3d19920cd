"""The tables, plots and marked texts that scoring and comparing share."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from curator.evaluation.runs import Run
from curator.extraction import quotes
from curator.model.gold import Example
from curator.views.highlight import Span

from ..text import marked_text, plain

_SHARES = ("Precision", "Recall", "F1", "Entity F1")


def table(rows: Sequence[dict[str, Any]], shares: Sequence[str] = _SHARES) -> None:
    columns = {name: st.column_config.NumberColumn(format="%.2f") for name in shares}
    st.dataframe(rows, hide_index=True, column_config=columns, placeholder="")


def runs_table(summaries: Sequence[dict[str, Any]]) -> None:
    names: tuple[str, ...] = (
        "run",
        "variant",
        "extractor",
        "gold",
        "examples",
        "precision",
        "recall",
        "f1",
        "entity_f1",
    )
    names += ("failed_chunks", "tokens", "seconds")
    titles = {name: name.replace("_", " ").capitalize().replace("f1", "F1") for name in names}
    table([{title: summary[name] for name, title in titles.items()} for summary in summaries])


def notes(lines: Sequence[str]) -> None:
    if lines:
        st.warning("  \n".join(map(plain, lines)))


def curve(runs: Sequence[Run]) -> None:
    """Precision and recall against the threshold. Where nothing is found, there is no precision to draw."""
    points = [
        {"Threshold": step, "Score": value, "Measure": measure, "Run": run.label}
        for run in runs
        for step, found in run.curve().items()
        for measure, value in (("Precision", found.precision), ("Recall", found.recall))
        if measure == "Recall" or found.hits + found.false
    ]
    unit = {"type": "quantitative", "scale": {"domain": [0, 1]}}
    legend = {"orient": "bottom", "title": None, "labelLimit": 260, "direction": "vertical"}
    x = {"field": "Threshold", "title": "Confidence threshold", **unit}
    lines = {
        "mark": {"type": "line", "tooltip": True},
        "encoding": {
            "x": x,
            "y": {"field": "Score", "title": None, "format": ".2f", **unit},
            "color": {"field": "Run", "legend": legend, "scale": {"range": ["#4e8fdb", "#f0954a"]}, "sort": None},
            "strokeDash": {"field": "Measure", "legend": legend | {"symbolStrokeColor": "gray", "symbolSize": 400}},
        },
    }
    own = {"values": [{"Threshold": run.threshold} for run in runs]}
    rule = {"data": own, "mark": {"type": "rule", "color": "gray"}, "encoding": {"x": x}}
    st.vega_lite_chart(points, {"layer": [lines, rule]}, height=340)
    st.caption("The upright line is the threshold in use. A higher one gives fewer false finds and more misses.")


def pick(rows: Sequence[dict[str, Any]], key: str) -> int:
    """A table, and the position of its ticked row, or else of the first."""
    columns = {"Confidence": st.column_config.NumberColumn(format="%.2f")}
    picked = st.dataframe(
        rows,
        hide_index=True,
        column_config=columns,
        placeholder="",
        key=key,
        on_select="rerun",
        selection_mode="single-row-required",
    )
    return next((row for row in picked["selection"]["rows"] if row < len(rows)), 0)


def in_text(example: Example, names: Sequence[str], quote: tuple[int, int] | None, key: str) -> None:
    spellings = {spelling for name in names for spelling in (name, *example.spellings(name))}
    spans = [Span(*place, kind="changed") for name in spellings for place in quotes.find(name, example.text)]
    if quote:
        spans = [Span(*quote, kind="kept"), *(span for span in spans if quote[0] <= span.start < quote[1])]
    marked_text(example.text, spans, key=key, height=200)
    facts = "; ".join(f"{relation.source} {relation.type} {relation.target}" for relation in example.relations[:20])
    st.caption(plain(f"The gold for {example.id} has: {facts or 'no relations'}"))
