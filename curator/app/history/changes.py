"""Two revisions of a document side by side: the text's difference and the graph's."""

import streamlit as st

from curator.space import Space
from curator.views.picture import diff_picture, uncrowded
from curator.views.tables import change_rows

from ..canvas import canvas
from ..components import component
from ..session import remembered
from ..text import plain
from .textdiff import diff_html

_HEIGHT = 420
_HEADINGS = {"source": "Source or node", "values": "Properties"}


def compare(space: Space, document: str, old: int, new: int) -> None:
    """Revision 0 is the nothing before the first."""
    diff = remembered("history:diff", lambda: space.history.revision_diff(document, old, new), document, old, new)
    st.markdown(
        f"**From {_name(old)} to {_name(new)}:** {plain(diff.summary)}",
        help="This compares what the document itself claims. Other documents may still support what it removes.",
    )

    def texts() -> str | None:
        was, now = ((space.history.revision(document, number).text or "") if number else "" for number in (old, new))
        if was == now:
            return None if was else ""
        return diff_html(was, now)

    left, right = st.columns(2)
    with left:
        if html := remembered("history:text", texts, document, old, new):
            component("text")(key="history:text", data={"html": html, "height": _HEIGHT})
        else:
            st.info("The text is the same in both." if html is None else "No text: it was retracted or purged.")
    with right:
        picture = diff_picture(diff, pending=False, types=space.schema.entities if space.schema else ())
        canvas(uncrowded(picture), key=f"history:{document}", height=_HEIGHT)
    if rows := [row for row in change_rows(diff) if row["change"] != "kept"]:
        st.dataframe(
            [{_HEADINGS.get(name, name.title()): value for name, value in row.items()} for row in rows], hide_index=True
        )


def _name(number: int) -> str:
    return f"revision {number}" if number else "nothing"
