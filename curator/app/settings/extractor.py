"""Choosing what reads the documents."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from curator import configuration, extractors
from curator.app.session import reopen
from curator.app.text import plain
from curator.configuration import Setting
from curator.evaluation.quality import describe
from curator.extraction.llm import keys
from curator.model.errors import CuratorError
from curator.model.variant import ExtractorKind, Variant
from curator.settings import Settings

from .model import ModelForm

_KINDS: dict[ExtractorKind, str] = {"rules": "Rules (built in)", "local": "Local models", "llm": "Language model"}


def choose(settings: Settings, described: Mapping[str, Setting]) -> None:
    fixed = described["extractor"].origin == "given"
    present = described["extractor"].value if fixed else extractors.kind_of(settings, Variant())
    index = [*_KINDS].index(next(kind for kind in _KINDS if kind == present))
    kind = st.radio("Extractor", _KINDS, index, format_func=_KINDS.__getitem__, horizontal=True, disabled=fixed)
    st.caption(plain(describe(kind)))
    changes: dict[str, Any] = {} if fixed else {"extractor": kind}
    if kind != "llm":
        usable = kind == "rules" or _local(settings)
        if st.button("Save", type="primary", disabled=not usable):
            _save(settings, changes)
        return
    form = ModelForm(settings, described)
    with st.container(horizontal=True):
        save = st.button("Save", type="primary", disabled=not form.complete)
        test = st.button("Test the connection", disabled=not form.complete)
        forget = form.held and st.button("Forget the key", type="tertiary")
    if not form.complete:
        st.caption("Give the address and the model's name to go on.")
    if save:
        _save(settings, changes | form.changes, form.keep_key())
    if test:
        form.test(form.model or str(described["model"].value))
    if forget and form.address:
        keys.forget_key(form.address)
        _done("The key in OPENAI_API_KEY still applies." if keys.find_key(form.address) else "The key is forgotten.")


def _local(settings: Settings) -> bool:
    """Whether the local extractor can be used. It offers the download, with its size."""
    from curator.extraction.local.extractor import LocalExtractor

    try:
        extractor = extractors.build(settings, Variant(extractor="local"))
        assert isinstance(extractor, LocalExtractor)
        if not (pending := extractor.pending_download()):
            st.success(f"Its models are on this computer. {configuration.STAYS_HERE}")
            return True
        st.info(f"{plain(pending)} {configuration.STAYS_HERE}")
        if st.button("Download the models"):
            with st.spinner("Downloading…", show_time=True):
                extractor.download()
            st.rerun()
    except CuratorError as error:
        st.warning(plain(error))
    return False


def _save(settings: Settings, changes: Mapping[str, Any], more: str = "") -> None:
    # What the environment gives for this start is not the workspace's to keep.
    configuration.save(settings, {name: value for name, value in changes.items() if name not in settings.given})
    _done(f"Saved. {more}")


def _done(message: str) -> None:
    reopen()
    st.session_state["saves"] = st.session_state.get("saves", 0) + 1
    st.session_state["settings_notice"] = message
    st.rerun()
