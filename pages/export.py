import re
import tempfile
from pathlib import Path

import streamlit as st

from curator.app.navigation import link
from curator.app.session import current_space
from curator.app.text import plain
from curator.exports.files import FORMATS
from curator.exports.html import MOST_NODES

space = current_space()
st.title("Export")

counts = space.graph.counts()
if not counts["nodes"]:
    st.info("This space has no graph to export yet.")
    link("documents", "Add documents")
    st.stop()

st.caption("One file with the nodes and edges that your documents support. Disputed ones are marked.")
if not counts["supported"]:
    st.info("No document supports an edge now. For earlier ones, include what no longer holds or choose a time.")
formats, options = st.columns(2, gap="large")
extension = formats.radio(
    "Format",
    list(FORMATS),
    format_func=lambda name: f"{FORMATS[name].name} (.{name})",
    captions=[format.use for format in FORMATS.values()],
)
format = FORMATS[extension]
with options:
    sources = st.toggle(
        "Include sources: the document and quote behind each fact",
        value=format.always_cites,
        disabled=format.always_cites,
        help="A web page and Turtle always have them. Whole documents are never exported.",
    )
    everything = st.toggle(
        "Include what no longer holds",
        help="Edges and nodes that have lost their last source, and edges that a person overruled. Each is marked.",
    )
    moment = st.datetime_input("As it was at (leave empty for now)", value=None, step=60)
    if extension == "html" and counts["nodes"] > MOST_NODES:
        st.warning(f"The page will show the best connected {MOST_NODES:,} nodes. The other formats hold them all.")
    if st.button("Make the file", type="primary"):
        # The time is chosen to the minute, and means the end of that minute.
        as_of = moment and moment.replace(second=59, microsecond=999_999)
        with st.spinner("Writing…"), tempfile.TemporaryDirectory(prefix="curator-export-") as folder:
            data = space.export(
                Path(folder, f"graph.{extension}"), all=everything, as_of=as_of, sources=sources
            ).read_bytes()
        name = re.sub(r"[^\w-]+", "-", space.name) + f".{extension}"
        label = f"Download {plain(name)} ({len(data) / 1000:,.0f} kB)"
        st.download_button(label, data, name, format.media_type, on_click="ignore", icon=":material/download:")
