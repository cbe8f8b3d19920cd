import streamlit as st

from curator.app.fields import told, view
from curator.app.lab import adopting, comparing, gold, scoring, trying
from curator.app.navigation import link
from curator.app.session import current_space

VIEWS = {
    "try": ("Edit and try", trying.edit_and_try),
    "gold": ("Gold", gold.gold_sets),
    "score": ("Score", scoring.score),
    "compare": ("Compare", comparing.compare),
    "train": ("Train", scoring.train),
}

st.title("Prompt lab")
space = current_space()
if space.schema is None:
    st.info("The lab measures how well texts are read under a schema, and this space has none yet.")
    link("schema", "Choose a schema")
else:
    adopting.in_use(space)
    shown = view({name: title for name, (title, _) in VIEWS.items()}, "lab_view")
    told()
    VIEWS[shown][1](space)
