import streamlit as st

from curator.app.documents import adding, detail, first_schema, listing, running
from curator.app.session import current_space

space = current_space()
st.title("Documents")

if space.schema is None:
    first_schema.choose(space)
elif not running.show(space):
    if document := st.query_params.get("document"):
        detail.show(space, document)
    else:
        with st.container(border=True):
            adding.add(space)
        listing.show(space)
