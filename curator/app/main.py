"""The script that Streamlit runs."""

import streamlit as st

from curator.app import navigation, session
from curator.app.components import ASSETS, load_script
from curator.app.text import plain
from curator.model.errors import CuratorError

# Without an icon of our own, the browser would fetch the page's icon from the web.
st.set_page_config(page_icon=str(ASSETS / "icon.svg"), layout="wide", initial_sidebar_state=230)
st.logo(str(ASSETS / "logo.svg"), icon_image=str(ASSETS / "icon.svg"), size="large")
st.html(ASSETS / "app.css")
page = st.navigation(navigation.sections(), expanded=True)
st.set_page_config(page_title=f"{page.title} · Curator")
load_script()

# Each is tried alone, so that Settings still opens when the workspace does not.
for draw in (session.sidebar, page.run):
    try:
        draw()
    except CuratorError as error:
        st.error(plain(error), icon=":material/error:")
