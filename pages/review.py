"""Judge what a change would do before it takes effect."""

import streamlit as st

from curator.app.review.queue import queue
from curator.app.review.screen import screen
from curator.app.session import current_space

if task := st.query_params.get("task"):
    screen(current_space(), task)
else:
    queue(current_space())
