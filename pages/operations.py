import streamlit as st

from curator.app.navigation import link
from curator.app.operations import detail, journal
from curator.app.session import current_space

space = current_space()
st.title("Operations")
st.caption("An operation is one plan being written. Each stage is recorded, so one that stops halfway can be finished.")

if not space.operations.query(limit=1):
    st.info("Nothing has been written to this space yet.")
    link("documents", "Add documents")
    st.stop()

detail.attention(space, len(space.operations.recoverable()))
if operation := journal.show(space):
    detail.show(space, operation)
