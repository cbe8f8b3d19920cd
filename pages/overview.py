import streamlit as st

from curator.app.navigation import link

st.title("Overview")
link("documents", "Add documents")
