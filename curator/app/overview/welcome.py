"""The first thing that a newcomer sees."""

import streamlit as st

from curator import samples
from curator.app.navigation import go, link
from curator.app.session import switch_space, workspace
from curator.app.text import plain
from curator.space import Space

_STEPS = {
    "Add documents": "Curator finds the entities and relations that your schema names, each with its quote.",
    "Judge the plan": "You see what would change, correct it, and accept it. Nothing enters the graph before that.",
    "Keep it true": "A new version changes only what changed. Retracting a document spares what others support.",
}


def show(space: Space) -> None:
    st.title("Welcome to Curator")
    st.markdown("Turn documents into a knowledge graph in which every fact shows its source and every change its plan.")
    sample, own, tour = st.columns(3, border=True)
    with sample:
        st.subheader("Open a sample")
        st.markdown("A small knowledge base whose documents overlap, change and disagree. It needs no key or download.")
        offer_samples()
    with own:
        st.subheader("Start your own")
        st.markdown("Choose a schema, then upload files, paste a text or name a folder.")
        if st.button("Use my own documents", width="stretch"):
            go("documents")
    with tour:
        st.subheader("See how it works")
        st.markdown("Follow a document through an update, a crash and a retraction, step by step.")
        link("tour", "Take the tour")
    for number, (column, (title, text)) in enumerate(zip(st.columns(3), _STEPS.items(), strict=True), 1):
        column.markdown(f"**{number}\\. {title}**  \n{text}")
    if others := [name for name in workspace().spaces() if name != space.name]:
        st.caption(f"The space {plain(space.name)} is empty. Your other spaces:")
        with st.container(horizontal=True):
            for name in others[:12]:
                st.button(plain(name), key=f"space-{name}", on_click=switch_space, args=(name,))


def offer_samples() -> None:
    for sample in samples.SAMPLES.values():
        if st.button(sample.title, type="primary", width="stretch"):
            with st.spinner("Reading the sample…"):
                samples.load(workspace(), sample.name).raise_for_failure()
            switch_space(sample.space)
            st.rerun()
