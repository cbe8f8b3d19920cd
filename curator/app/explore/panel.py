"""Beside the graph: what the selected node or edge is, why it is there, and ways to correct it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import streamlit as st

from curator.lifecycle.lineage import Subject
from curator.model.graph import Edge, Node
from curator.model.ledger import Claim
from curator.model.plan import Plan
from curator.model.schema import Property
from curator.queries.explore import Evidence
from curator.space import Space
from curator.upkeep import wording

from ..navigation import go, link
from ..text import plain
from ..upkeep.proposal import action, proposals, propose
from .scene import Scene
from .sources import why
from .state import Position
from .toolbar import Time, choose_node

_LISTED = 200
_STATUSES = {"stale": "An update dropped its last source.", "overruled": "A person marked it as wrong."}


def panel(space: Space, at: Position, scene: Scene, time: Time, selected: str | None) -> None:
    if node := scene.nodes.get(selected or ""):
        _node(space, at, scene, time, node)
    elif edge := scene.edges.get(selected or ""):
        _edge(space, at, scene, time, edge)
    else:
        st.markdown("Click a node or an edge to see the words that it came from, or to correct it.")
        st.caption("Double-click a node to see its neighbours. Drag to move, and scroll to zoom after a click.")
        _facts(at, scene, list(scene.edges))


def _node(space: Space, at: Position, scene: Scene, time: Time, node: Node) -> None:
    evidence = _evidence(space, node.id, time)
    st.subheader(plain(node.name))
    notes = [node.type, f"also called {', '.join(node.aliases)}" if node.aliases else ""]
    st.caption(plain(" · ".join(filter(None, [*notes, "" if node.supported else "orphan: no document mentions it"]))))
    _properties(node)
    with st.container(horizontal=True, gap="xsmall"):
        if not time.since:
            expanded = node.id in scene.centres and bool(at.centres)
            if not expanded or node.id in scene.left_out:
                label = "More neighbours" if expanded else "Expand"
                st.button(label, icon=":material/open_in_full:", on_click=at.expand, args=(node.id,))
        if time == Time():
            with st.popover("Correct", icon=":material/edit:", key=_fresh(node.id)), st.container(width=360):
                _correct_node(space, node, evidence.current)
    why(space, evidence, key=f"explore:why:{node.id}")
    _facts(at, scene, [id for id, edge in scene.edges.items() if node.id in (edge.source, edge.target)])


def _edge(space: Space, at: Position, scene: Scene, time: Time, edge: Edge) -> None:
    evidence = _evidence(space, edge.key, time)
    source, target = scene.nodes[edge.source], scene.nodes[edge.target]
    st.subheader(f"{plain(source.name)} :gray[{plain(edge.type)}] {plain(target.name)}")
    if edge.key in scene.disputed and not edge.disputed:
        st.markdown(f":orange-badge[Disputed] Sources give {plain(source.name)} more than one {plain(edge.type)}.")
        link("upkeep", "Compare them and settle", tab="conflicts")
    if edge.status in _STATUSES:
        st.markdown(f":gray-badge[{edge.status.capitalize()}] {_STATUSES[edge.status]}")
    _properties(edge)
    if time == Time():
        with st.popover("Correct", icon=":material/edit:", key=_fresh(edge.key.id)), st.container(width=360):
            _correct_edge(space, edge, evidence.current)
    why(space, evidence, key=f"explore:why:{edge.key.id}")


def _fresh(id: str) -> str:
    """A key that changes with each proposal, which closes the popover that made it."""
    return f"explore:correct:{id}:{proposals()}"


def _evidence(space: Space, subject: Subject, time: Time) -> Evidence:
    found = space.explore.evidence(subject, as_of=time.until)
    # What a merge took away has claims only on the earlier side of a difference.
    return space.explore.evidence(subject, as_of=time.since) if time.since and not any(found) else found


def _properties(holder: Node | Edge) -> None:
    lines = [
        f"{plain(name)}: **{plain(wording.value(value))}**" + " :orange-badge[Disputed]" * (name in holder.disputed)
        for name, value in holder.properties.items()
    ]
    if lines:
        st.markdown("  \n".join(lines))
    if holder.disputed:
        link("upkeep", "Compare the sources and settle", tab="conflicts")


def _facts(at: Position, scene: Scene, ids: Sequence[str]) -> None:
    """The drawn edges as a list, for the keyboard and for crowded pictures."""
    names = {id: node.name for id, node in scene.nodes.items()}
    words = {id: wording.subject(scene.edges[id].key, names) for id in ids}

    def chosen() -> None:
        at.selected, st.session_state["explore:fact"] = st.session_state["explore:fact"], None

    if ids:
        options = sorted(ids, key=words.__getitem__)
        st.selectbox(
            "Facts in the picture",
            options,
            None,
            lambda id: words.get(id, id),
            key="explore:fact",
            placeholder="Choose one to see its sources",
            on_change=chosen,
        )


def _correct_node(space: Space, node: Node, claims: Sequence[Claim]) -> None:
    upkeep, key = space.upkeep, f"explore:{node.id}"
    kind = space.schema.entities.get(node.type) if space.schema else None
    documents = list(dict.fromkeys(claim.document for claim in claims))
    offers: dict[str, object] = {"Rename": True, "Property": kind and kind.properties and claims, "Merge": True}
    offers |= {"Split": len(documents) > 1, "Amend": documents, "Remove": not node.supported}
    choice = _choice(offers, key)
    if choice == "Rename":
        with st.form(f"{key}:rename", border=False):
            st.text_input("Name", node.name, key=f"{key}:name")
            _preview(lambda: upkeep.rename(node.id, st.session_state[f"{key}:name"]))
    elif choice == "Property" and kind:
        _set_property(space, node.id, node, kind.properties, key)
    elif choice == "Merge":
        if other := choose_node(space, "It is the same as", key=f"{key}:same"):
            action("Preview", partial(upkeep.merge, node.id, other.id), key=f"{key}:merge", primary=True)
    elif choice == "Split":
        with st.form(f"{key}:split", border=False):
            st.multiselect("These documents mean a namesake", documents, key=f"{key}:moving")
            hint = "With the same name, a new document that uses it has to be placed in review."
            st.text_input("The namesake's name", key=f"{key}:namesake", placeholder=node.name, help=hint)
            state = st.session_state
            _preview(lambda: upkeep.split(node.id, state[f"{key}:moving"], state[f"{key}:namesake"].strip()))
    elif choice == "Amend":
        _amend(space, documents, key)
    else:
        action("Preview", partial(upkeep.remove_orphans, [node.id]), key=f"{key}:remove", primary=True)


def _correct_edge(space: Space, edge: Edge, claims: Sequence[Claim]) -> None:
    upkeep, key = space.upkeep, f"explore:{edge.key.id}"
    if edge.status == "stale":
        action("Remove this stale edge", partial(upkeep.remove_stale, [edge.key]), key=f"{key}:remove")
        return
    if edge.status == "overruled":
        link("upkeep", "Undo the decision that overruled it", tab="decisions")
        return
    kind = space.schema.relations.get(edge.type) if space.schema else None
    free = {name: field for name, field in kind.properties.items() if name not in kind.identity} if kind else {}
    choice = _choice({"Overrule": True, "Property": free, "Amend": claims}, key)
    if choice == "Overrule":
        st.caption("The fact is wrong, whichever documents state it. It leaves queries and exports; its quotes stay.")
        action("Preview", partial(upkeep.overrule, edge.key), key=f"{key}:overrule", primary=True)
    elif choice == "Property":
        _set_property(space, edge.key, edge, free, key)
    else:
        _amend(space, edge.documents, key)


def _choice(offers: Mapping[str, object], key: str) -> str:
    options = [name for name, possible in offers.items() if possible]
    chosen = st.pills("How", options, default=options[0], required=True, key=f"{key}:how", label_visibility="collapsed")
    return chosen or options[0]


def _preview(make: Callable[[], Plan]) -> None:
    st.form_submit_button("Preview", type="primary", on_click=propose, args=(make,))


def _set_property(space: Space, about: Subject, holder: Node | Edge, fields: Mapping[str, Property], key: str) -> None:
    name = st.selectbox("Property", list(fields), key=f"{key}:property")
    listed, box = fields[name].type == "list", f"{key}:value:{name}"
    old = holder.properties.get(name)
    with st.form(f"{key}:set", border=False):
        if listed:
            st.multiselect("Values", old or [], old, key=box, accept_new_options=True)
        else:
            title = f"Value ({fields[name].type}; empty leaves it out)"
            st.text_input(title, "" if old is None else wording.value(old), key=box)
        _preview(lambda: space.upkeep.set_property(about, name, st.session_state[box]))


def _amend(space: Space, documents: Sequence[str], key: str) -> None:
    st.caption("The document was misread. Change a type or an end, reject a fact or add one, in review.")
    document = st.selectbox("Document", documents[:_LISTED], key=f"{key}:document")
    if st.button("Open in review", type="primary", key=f"{key}:amend"):
        go("review", task=space.amend(document).id)
