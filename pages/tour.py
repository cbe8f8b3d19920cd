import streamlit as st

from curator.app.tour import stage
from curator.tour.cast import LANGUAGES, texts

heading, choice, _ = st.columns([30, 8, 1], vertical_alignment="center")
language = choice.container(horizontal_alignment="right").segmented_control(
    "Language",
    LANGUAGES,
    default=LANGUAGES[0],
    required=True,
    format_func=lambda name: texts(name).name,
    label_visibility="collapsed",
)
heading.title(texts(language).labels["title"])
stage.show(language)
