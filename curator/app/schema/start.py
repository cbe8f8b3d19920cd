"""Where a schema can come from: a template, a file, an ontology or a model."""

import streamlit as st

from curator.documents.data import load_data
from curator.documents.files import read_bytes
from curator.model.errors import SchemaError
from curator.model.schema import Schema
from curator.schemas import templates
from curator.schemas.proposal import Proposal
from curator.schemas.suggestion import MAX_CHARACTERS, MAX_SAMPLES
from curator.space import Space

from ..navigation import link
from ..text import plain
from . import state


def start(space: Space) -> None:
    st.caption("A schema says which kinds of things and relations to look for. Each of these opens one in the editor.")
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("A template")
        for name, title in templates.TITLES.items():
            schema = templates.template(name)
            with st.container(border=True):
                words, action = st.columns([6, 1], vertical_alignment="center")
                words.markdown(f"**{title}**  \n{plain(schema.description)}")
                opening = (space, schema, f"This is the template “{title}”.")
                action.button("Use", key=f"template_{name}", on_click=state.begin, args=opening)
    with right:
        st.subheader("A file")
        _file(space)
        st.subheader("A model's suggestion")
        _suggestion(space)


def _file(space: Space) -> None:
    label = "A schema (YAML, JSON), or an ontology (OWL, Turtle)"
    file = st.file_uploader(label, ["yaml", "yml", "json", "ttl", "owl", "rdf", "xml", "nt"], max_upload_size=5)
    if file is None:
        return
    if file.name.lower().endswith((".yaml", ".yml", ".json")):
        if st.button("Open in the editor", type="primary"):
            _open(
                space, Proposal(Schema.parse(load_data(file.getvalue(), file.name, SchemaError), file.name)), file.name
            )
        return
    language = st.text_input("Language of the labels", "en", help="A language code, such as en or zh.")
    if st.button("Open in the editor", type="primary"):
        from curator.schemas.ontology import read_ontology

        _open(space, read_ontology(file.getvalue(), file.name, language.strip()), file.name)


def _suggestion(space: Space) -> None:
    extractor = space.lab.extractor()
    if not hasattr(extractor, "ask"):
        st.caption("A language model can read a few documents and suggest types for them. This space uses none.")
        link("settings", "Connect a model")
        return
    files = st.file_uploader(
        "Sample documents", accept_multiple_files=True, help="With none, the newest of this space."
    )
    purpose = st.text_input("What is the graph for? (optional)")
    sent = f"At most {MAX_CHARACTERS:,} characters from {MAX_SAMPLES} documents are sent."
    st.caption(f"{sent} {plain(getattr(extractor, 'destination', ''))}")
    if st.button("Suggest a schema"):
        samples = [document for file in files[:MAX_SAMPLES] for document in read_bytes(file.getvalue(), file.name)]
        with st.spinner("Asking the model"):
            found = space.schemas.suggest(samples or None, purpose=purpose)
        _open(space, found, "the model")


def _open(space: Space, found: Proposal, origin: str) -> None:
    state.begin(space, found.schema, " ".join([f"This schema comes from {origin}.", *found.notes]))
    st.rerun()
