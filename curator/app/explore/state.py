"""Where a browser session stands in the graph."""

from dataclasses import dataclass, field

import streamlit as st

from curator.space import Space

from ..canvas import Selection

NEIGHBOURS = 30


@dataclass
class Position:
    space: str
    centres: list[str] = field(default_factory=list)
    """The nodes whose neighbours are drawn. With none, as much of the whole graph as fits."""
    pair: tuple[str, str] | None = None
    """The ends of the paths that are drawn."""
    selected: str | None = None
    limit: int = NEIGHBOURS
    linked: str | None = None
    """The node in the address, when it was last looked at."""
    visit: int = 0
    """Grows with each jump, which gets a fresh layout."""

    def open(self, node: str | None) -> None:
        self.centres, self.pair, self.selected, self.limit = [node] if node else [], None, node, NEIGHBOURS
        self.linked, self.visit = node, self.visit + 1
        if node:
            st.query_params["node"] = node
        else:
            st.query_params.pop("node", None)

    def connect(self, source: str, target: str) -> None:
        self.open(None)
        self.pair = source, target

    def expand(self, node: str) -> None:
        if not self.centres and not self.pair:
            self.open(node)
        elif node in self.centres:
            self.limit += NEIGHBOURS
        else:
            self.centres.append(node)

    def clicked(self, selection: Selection | None) -> None:
        self.selected = selection.id if selection else None
        if selection and selection.expand and selection.kind == "node":
            self.expand(selection.id)


def position(space: Space) -> Position:
    found: Position | None = st.session_state.get("explore:position")
    if found is None or found.space != space.name:
        found = st.session_state["explore:position"] = Position(space.name)
    if (node := st.query_params.get("node")) != found.linked:
        found.open(node)
    return found
