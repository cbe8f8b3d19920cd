"""Gold sets: the right answers that variants are scored against."""

import streamlit as st

from curator.evaluation.gold import dump_gold, parse_gold
from curator.evaluation.goldsets import CAVEAT, GoldSet
from curator.model.errors import CuratorError
from curator.space import Space

from ..fields import tell
from ..navigation import link
from ..text import plain

_FORM = '{"text": "Ada works for Orrin.", "relations": [{"source": "Ada", "type": "WORKS_FOR", "target": "Orrin"}]}'


def gold_sets(space: Space) -> None:
    lab = space.lab
    names = lab.gold_names()
    st.caption("Gold is a set of texts with their right answers. Variants are scored against it, or trained on it.")
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("From accepted reviews")
        st.caption(CAVEAT)
        st.button("Make gold from accepted reviews", type="primary", on_click=_from_reviews, args=(space,))
        link("review", "Review documents")
    with right:
        st.subheader("From a file")
        file = st.file_uploader("JSON Lines, one example a line", ["jsonl", "json", "ndjson", "txt"])
        st.code(_FORM, "json", wrap_lines=True)
        if file and st.button(
            "Replace the set of this name" if file.name in names else "Save this gold", type="primary"
        ):
            _saved(lab.save_gold(GoldSet(name=file.name, examples=tuple(parse_gold(file.getvalue(), file.name)))))
            st.rerun()
    if not names:
        return
    st.subheader("Saved")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        gold = lab.saved_gold(st.selectbox("Gold set", names))
        st.download_button("Download", lambda: dump_gold(gold.examples), "gold.jsonl", on_click="ignore")
        with st.popover("Delete"):
            st.button(f"Delete {plain(gold.name)} for good", on_click=lab.delete_gold, args=(gold.name,))
    rows = [
        {
            "Example": e.id,
            "Text": e.text[:300],
            "Relations": "; ".join(f"{r.source} {r.type} {r.target}" for r in e.relations),
        }
        for e in gold.examples[:200]
    ]
    st.caption(f"Examples: {len(gold.examples):,}. Relations: {sum(len(e.relations) for e in gold.examples):,}.")
    st.dataframe(rows, hide_index=True)


def choose_gold(space: Space, key: str) -> str | None:
    """The name of a saved set. With none, it points the way to making one."""
    if names := space.lab.gold_names():
        return st.selectbox("Gold set", names, key=key)
    st.info("This needs gold: texts with their right answers.")
    st.button("Add gold", type="primary", on_click=lambda: st.query_params.update(tab="gold"))
    return None


def _from_reviews(space: Space) -> None:
    try:
        _saved(space.lab.save_gold(space.lab.reviewed()))
    except CuratorError as error:
        tell(str(error), ok=False)


def _saved(gold: GoldSet) -> None:
    tell(
        f"Saved the gold set “{gold.name}”. Examples: {len(gold.examples):,}. Choose Score to measure a variant on it."
    )
