import streamlit as st

from curator.app.fields import told, view
from curator.app.schema import editor, history, start, state
from curator.app.session import current_space

st.title("Schema")
space = current_space()
draft = state.draft(space)
offered = history.proposed(space)
if not (draft.base or draft.edited or "tab" in st.query_params):
    st.query_params["tab"] = "start"

names = {
    "edit": "Edit",
    "start": "Start from",
    "proposed": f"Proposed types ({len(offered)})" if offered else "Proposed types",
    "versions": "Versions",
}
shown = view(names, "schema_view")
told()
if shown == "edit":
    editor.editor(space)
elif shown == "start":
    start.start(space)
elif shown == "proposed":
    history.offers(space, offered)
else:
    history.versions(space)
