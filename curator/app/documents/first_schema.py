"""A space needs a schema before its first document."""

from functools import partial

import streamlit as st

from curator import samples
from curator.app.canvas import canvas
from curator.app.navigation import link
from curator.app.text import plain
from curator.documents.data import load_data, load_schema
from curator.model.errors import SchemaError
from curator.model.schema import Schema
from curator.schemas import templates
from curator.space import Space
from curator.views.picture import schema_picture

_OWN = "Upload my own"


def choose(space: Space) -> None:
    st.subheader("First, choose a schema")
    left, right = st.columns([2, 3], gap="large")
    with left:
        st.markdown("A schema names the kinds of things and relations to look for. You can change it at any time.")
        offered = {title: partial(templates.template, name) for name, title in templates.TITLES.items()}
        offered |= {f"Sample: {one.subject}": partial(load_schema, one.schema) for one in samples.SAMPLES.values()}
        choice = st.radio("Schema", [*offered, _OWN], label_visibility="collapsed")
        schema = _uploaded() if choice == _OWN else offered[choice]()
        if st.button("Use this schema", type="primary", disabled=schema is None) and schema:
            space.set_schema(schema)
            st.rerun()
        link("schema", "Or write one, or import an ontology, on the Schema page")
    if schema:
        with right:
            canvas(schema_picture(schema), key=f"schema-{schema.fingerprint}", height=520)
            st.caption(plain(schema.description or ""))


def _uploaded() -> Schema | None:
    if (file := st.file_uploader("A schema in YAML or JSON", ["yaml", "yml", "json"])) is None:
        return None
    try:
        return Schema.parse(load_data(file.getvalue(), file.name, SchemaError), file.name)
    except SchemaError as error:
        st.error(plain(error))
        return None
