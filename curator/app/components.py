"""Streamlit components that draw with the shared script."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import streamlit as st

from curator.views.drawing import script, styles

if TYPE_CHECKING:
    from streamlit.components.v2.types import ComponentRenderer

ASSETS = Path(__file__).parent / "assets"

_NAMES = "{ createCanvas, element, followTheme }"
# The script and the components that use it may load in either order.
_MEETING = """
const shared = (globalThis.curatorDrawing ??= {});
shared.ready ??= new Promise((resolve) => (shared.resolve = resolve));
"""


@cache
def component(name: str, *parts: str) -> "ComponentRenderer":
    """The component made of assets/NAME.js and, if there is one, assets/NAME.css.

    Its HTML is one `<div class="host">`. Its script can call `createCanvas`, `element` and `followTheme`,
    and whatever the scripts named in `parts` define.
    """
    code, css = "\n".join(map(_code, (*parts, name))), ASSETS / f"{name}.css"
    return st.components.v2.component(
        f"curator_{name}",
        html='<div class="host"></div>',
        css=styles() + (css.read_text(encoding="utf-8") if css.exists() else ""),
        js=f"{_MEETING}const {_NAMES} = await shared.ready;\n{code}",
    )


def safe_key(key: str) -> str:
    """For a key that holds a name of the user's. Streamlit refuses a component whose key has two underscores."""
    return key.replace("_", "%5F")


def load_script() -> None:
    """Gives the browser the drawing script. The entry script calls this once a run.

    The script is an element of its own that never changes, so Streamlit sends it once and then only its hash.
    """
    st.html("<style>.st-key-curator-script { display: none; }</style>")
    _script()(key="curator-script")


@cache
def _script() -> "ComponentRenderer":
    code = f"{_code('back')}{script()}{_MEETING}shared.resolve({_NAMES});\nexport default () => {{}};"
    return st.components.v2.component("curator_script", js=code)


def _code(name: str) -> str:
    return (ASSETS / f"{name}.js").read_text(encoding="utf-8")
