"""The app's pages, and the ways from one to another."""

from pathlib import Path
from typing import NoReturn

import streamlit as st

from curator.documents.bundled import bundled

FOLDER = bundled("pages")

# File stem: section, title, icon.
PAGES = {
    "overview": ("Curate", "Overview", "space_dashboard"),
    "documents": ("Curate", "Documents", "description"),
    "review": ("Curate", "Review", "fact_check"),
    "graph": ("Curate", "Graph", "hub"),
    "history": ("Curate", "History", "history"),
    "upkeep": ("Maintain", "Upkeep", "cleaning_services"),
    "operations": ("Maintain", "Operations", "receipt_long"),
    "export": ("Maintain", "Export", "download"),
    "schema": ("Tune", "Schema", "schema"),
    "lab": ("Tune", "Prompt lab", "science"),
    "settings": ("Tune", "Settings", "settings"),
    "tour": ("Learn", "Lifecycle tour", "school"),
}


def sections() -> dict[str, list[st.Page]]:
    found: dict[str, list[st.Page]] = {}
    for stem, (section, _, _) in PAGES.items():
        if _file(stem).exists():
            found.setdefault(section, []).append(_page(stem))
    return found


def go(page_stem: str, **query_params: str) -> NoReturn:
    """Stops this page and opens another."""
    st.switch_page(_page(page_stem), query_params=query_params)


def link(page_stem: str, label: str, **query_params: str) -> None:
    """A link to a page, if the app has it. The label is Markdown: pass users' text through `plain`."""
    if _file(page_stem).exists():
        st.page_link(_page(page_stem), label=label, query_params=query_params)


def _file(stem: str) -> Path:
    return FOLDER / f"{stem}.py"


def _page(stem: str) -> st.Page:
    _, title, icon = PAGES[stem]
    return st.Page(_file(stem), title=title, icon=f":material/{icon}:", url_path=stem, default=stem == "overview")
