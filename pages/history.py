import streamlit as st

from curator.app.history import revisions
from curator.app.session import current_space

space = current_space()
st.title("History")

if document := revisions.choose_document(space):
    revisions.show(space, document)
