import streamlit as st

from curator.app.canvas import canvas
from curator.app.explore.panel import panel
from curator.app.explore.scene import scene
from curator.app.explore.state import position
from curator.app.explore.toolbar import Time, toolbar
from curator.app.navigation import link
from curator.app.session import current_space, remembered
from curator.app.text import plain
from curator.app.upkeep import proposal
from curator.queries.scope import Filter

st.title("Graph")
space = current_space()
if not space.stores.ledger.head():
    st.info("The graph is empty. It fills as documents are added and their plans are accepted.")
    link("documents", "Add documents")
    link("review", "See what waits for review")
    st.stop()

at = position(space)
only, time = toolbar(space, at)
proposal.show(space)
with st.spinner("Reading the graph…"):
    shown = remembered(
        "explore:scene", lambda: scene(space, at, only, time), *at.centres, at.pair, at.limit, only, time
    )

if not shown.nodes and (only, time) == (Filter(), Time()):
    st.info("No document supports a fact now. Add or restore one, or choose Earlier to see what was here.")
    link("documents", "Open Documents")
    st.stop()

left, right = st.columns([2, 1], gap="medium")
with left:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.caption(plain(shown.caption))
        if at.centres or at.pair:
            st.button("Whole graph", type="tertiary", icon=":material/zoom_out_map:", on_click=at.open, args=(None,))
    chosen = canvas(shown.picture, key=f"graph:{at.visit}", height=600, selected=at.selected, on_select=at.clicked)
with right, st.container(height=660, border=False):
    panel(space, at, shown, time, chosen.id if chosen else None)
