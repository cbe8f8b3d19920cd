"""What the space reads with, and the button that changes it."""

import streamlit as st

from curator import extractors
from curator.evaluation.quality import describe
from curator.evaluation.variants import DEFAULT
from curator.model.errors import CuratorError
from curator.model.protocols import pending_download
from curator.model.variant import Variant
from curator.space import Space

from ..fields import tell
from ..text import plain


def in_use(space: Space) -> None:
    variant = space.variant
    kind = extractors.kind_of(space.settings, variant)
    trained = kind == "rules" and variant.trained
    quality = "It is the rules extractor, trained on your examples." if trained else describe(kind)
    words, action = st.columns([6, 1], vertical_alignment="center")
    words.caption(f"A variant is one way to extract. This space uses **{plain(variant.name)}**. {plain(quality)}")
    if variant.name != DEFAULT:
        action.button("Go back to default", on_click=_adopt, args=(space, Variant()))


def adopt_button(space: Space, variant: Variant, label: str, key: str) -> None:
    adopted = space.lab.variants.adopted()
    used = variant in (adopted, space.variant) or variant.name == adopted.name == DEFAULT
    help = "The space uses it already." if used else "Makes it the way that this space reads documents from now on."
    st.button(label, key=key, disabled=used, help=help, on_click=_adopt, args=(space, variant))


def announce(space: Space, variant: Variant | str) -> None:
    """Says what running a variant would download or send, before it is run."""
    extractor = space.lab.extractor(variant)
    if download := pending_download(extractor):
        st.warning(plain(download))
    if destination := getattr(extractor, "destination", ""):
        st.caption(plain(destination))


def _adopt(space: Space, variant: Variant) -> None:
    try:
        tell(space.lab.variants.adopt(DEFAULT if variant.name == DEFAULT else variant))
    except CuratorError as error:
        tell(str(error), ok=False)
