import streamlit as st

from curator.app.documents import listing, runs
from curator.app.overview import summary, welcome
from curator.app.session import current_space, remembered

space = current_space()
counts = remembered("counts", space.graph.counts)
waiting = listing.waiting(space)

if counts["documents"] or counts["retracted"] or waiting or runs.current(space) or space.operations.recoverable():
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title("Overview", width="content")
        with st.popover("Samples", type="tertiary"):
            welcome.offer_samples()
    summary.counts(counts, waiting)
    left, right = st.columns([2, 1], gap="medium")
    with right:
        summary.attention(space, waiting)
        summary.extractor(space)
    summary.measures(space)
    with left:  # Last, since in a large space it takes the longest.
        summary.graph(space, counts["nodes"])
else:
    welcome.show(space)
