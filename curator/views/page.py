"""A picture as one HTML page that works offline, for a file or a notebook."""

import json
from collections.abc import Mapping, Sequence
from html import escape
from string import Template

from .drawing import asset, payload, script, styles
from .highlight import Quote
from .picture import Picture


def page(picture: Picture, evidence: Mapping[str, Sequence[Quote]] | None = None, title: str = "Curator") -> str:
    """A whole page. A click on an item shows the quotes that `evidence` holds under its id."""
    quotes = {item: [quote._asdict() for quote in evidence.get(item, ())] for item in sorted(picture.ids) if evidence}
    data = json.dumps({"picture": payload(picture), "evidence": quotes}, ensure_ascii=False)
    return Template(asset("page.html")).substitute(
        title=escape(title),
        styles=styles() + asset("page.css"),
        # No "<" is left, so no text can end the script element.
        data=data.replace("<", "\\u003c"),
        script=script() + asset("page.js"),
    )


def frame(html: str, height: int = 520) -> str:
    """The page in an iframe whose scripts cannot reach the notebook around it."""
    # IPython takes output that starts and ends with an iframe tag for a mistake, and warns.
    return (
        f'<div><iframe sandbox="allow-scripts" title="Graph" style="width:100%;height:{height:d}px;border:0" '
        f'srcdoc="{escape(html)}"></iframe></div>'
    )
