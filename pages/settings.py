from contextlib import suppress

import streamlit as st

from curator import configuration
from curator.app import words
from curator.app.navigation import link
from curator.app.plans.factless import ways_to_read_again
from curator.app.session import current_space, reopen, workspace
from curator.app.settings import extractor
from curator.app.text import plain
from curator.backends.connect import describe_graph
from curator.model.errors import CuratorError
from curator.model.variant import Variant
from curator.settings import Settings

st.title("Settings")
settings = Settings.load()
try:
    if workspace().settings != settings:  # They were changed on the command line.
        reopen()
    variant = current_space().stores.records.adopted()
except CuratorError:  # The cause is already on the page, and may be one of these settings.
    variant = Variant()
described = configuration.describe(settings, variant)
used = configuration.in_use(settings, variant)

st.markdown(f"This space's documents are read by **{plain(words.extractor(used))}**. {plain(used.destination)}")
if notice := st.session_state.pop("settings_notice", None):
    st.success(notice)
    with suppress(CuratorError), st.container(horizontal=True):  # The cause is already on the page.
        ways_to_read_again(current_space())
if outranked := [setting for setting in described.values() if setting.note and setting.name != "space"]:
    lines = "".join(f"\n- **{plain(s.name)}** is {plain(s.value)}. {plain(s.note)}" for s in outranked)
    st.info(f"These outrank what you save here:\n{lines}")
    if any(setting.origin == "variant" for setting in outranked):
        link("lab", "Adopt another variant in the prompt lab")

with st.container(border=True):
    try:
        extractor.choose(settings, described)
    except CuratorError as error:
        st.error(plain(error))

st.subheader("Storage")
places = {"Workspace": str(settings.folder or "In memory: nothing is kept")}
with suppress(CuratorError):  # The cause is already on the page.
    places["Database"] = workspace().database.name
    places["Graph"] = describe_graph(workspace().graph) if settings.graph_url else "In the database"
st.markdown("".join(f"- **{name}**: {plain(place)}\n" for name, place in places.items()))
st.caption("For PostgreSQL or MySQL set CURATOR_DATABASE_URL, and for Neo4j CURATOR_GRAPH_URL, before you start.")
