"""A page of the shared widgets, for test_widgets.py."""

import streamlit as st

from curator.app.canvas import canvas
from curator.app.navigation import go, link
from curator.app.text import plain, quote_in_text
from curator.model.errors import InputError
from curator.model.graph import EdgeChange, NodeChange
from curator.views.picture import diff_picture
from tests.pictures import DIFF, MARKUP, RIVAL, WORKS, ZHANG, edge, node


def expand(selection):
    if selection and selection.expand:
        st.session_state.expanded = True


st.title("Widgets")
diff = DIFF
if st.session_state.get("expanded"):
    friend = node("李四", "Person")
    knows = EdgeChange("added", edge(ZHANG, "KNOWS", friend))
    diff = diff._replace(nodes=(*diff.nodes, NodeChange("added", friend)), edges=(*diff.edges, knows))
    st.info("Expanded")
left, right = st.columns([2, 1])
with right:
    chosen = WORKS.key.id if st.checkbox("Choose") else None
    text = "An earlier line.\n" * 80 + f"😀 Ada joined Acme. {MARKUP}\n" + "A later line.\n" * 80
    quote_in_text(text, text.index("Ada"), text.index(" <b>"), key="quote")
    with st.container(key="plain"):
        st.markdown(plain(st.query_params.get("text", MARKUP)))
    link("graph", "A link", came="link")
    if st.button("Leave"):
        go("graph", came="button")
    if st.button("Fail"):
        raise InputError(f"Cannot read {MARKUP}")
with left:
    selection = canvas(diff_picture(diff, disputed=[RIVAL.key]), key="gallery", selected=chosen, on_select=expand)
    st.text(f"Selected: {' '.join(map(str, selection or ['nothing']))}")
