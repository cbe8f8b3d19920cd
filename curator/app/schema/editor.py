"""The draft as forms or YAML, its picture, and what saving it would do."""

import streamlit as st

from curator.model.errors import CuratorError
from curator.schemas.changes import changes
from curator.schemas.drafts import Draft
from curator.schemas.impact import Impact
from curator.space import Space
from curator.views.picture import schema_picture

from ..canvas import Selection, canvas
from ..fields import kept, tell
from ..plans.factless import ways_to_read_again
from ..session import remembered
from ..text import plain
from . import forms, state

_MOST_ROWS = 500


def editor(space: Space) -> None:
    draft = state.draft(space)
    left, right = st.columns([6, 5], gap="medium")
    with left:
        way = st.radio(
            "Edit as",
            ["Forms", "YAML"],
            horizontal=True,
            key="schema_way",
            on_change=state.redraw,
            label_visibility="collapsed",
        )
        if way == "YAML":
            with st.container(key="schema_yaml"):
                st.html("<style>.st-key-schema_yaml textarea { font: 13px/1.5 monospace; }</style>")
                st.text_area("Schema as YAML", draft.text, height=620, **kept(state.key("yaml"), draft.type_text))
        elif draft.ahead:
            st.info("The forms cannot show the YAML until it is valid. Your text is kept: choose YAML to mend it.")
            st.button("Go back to the last valid state", on_click=draft.rewrite)
        else:
            forms.forms(draft)
    with right:
        with st.container():
            _picture(draft)
        if draft.problem:
            st.error(plain(draft.problem))
        if draft.edited:
            _saving(space, draft)
        elif draft.schema:
            _standing(space, draft)


def _picture(draft: Draft) -> None:
    if draft.schema is None:
        return
    picture = schema_picture(draft.schema)
    relations = {line.id: line.label for line in picture.edges}

    def chosen(item: Selection | None) -> None:
        if item and item.kind == "node":
            forms.select(draft, "entities", item.id)
        elif item:
            forms.select(draft, "relations", relations.get(item.id, ""))

    # Other entity types get a fresh layout: the places of the last ones would not suit them.
    canvas(picture, key=f"schema-{hash(tuple(draft.schema.entities))}", height=340, on_select=chosen)


def _standing(space: Space, draft: Draft) -> None:
    st.caption(f"This is version {draft.base}, which is in effect. Click a type in the picture to edit it.")
    st.download_button("Download YAML", draft.text, "schema.yaml", icon=":material/download:", on_click="ignore")
    ways_to_read_again(space)


def _saving(space: Space, draft: Draft) -> None:
    newest = next((version.number for version in space.schemas.versions(1)), 0)
    if overtaken := newest != draft.base:
        theirs = changes(space.schemas.version(draft.base) if draft.base else None, space.schemas.version(newest))
        said = f"Version {newest} was saved elsewhere while you were editing. Saving yours would undo its changes:"
        st.warning(f"{said}\n{_bullets(theirs)}")
    found = None
    if schema := draft.schema:
        with st.spinner("Checking the graph"):
            found = remembered("schema impact", lambda: space.schemas.impact(schema), schema.fingerprint)
        st.markdown(f"**Not saved yet.** {plain(found.summary)}")
    with st.container(horizontal=True):
        st.button(
            f"Save mine over version {newest}" if overtaken else f"Save as version {newest + 1}",
            # The key holds the version, so that a click on what an older page showed is not taken for consent.
            key=f"schema_save_{newest}",
            type="secondary" if overtaken else "primary",
            disabled=not (found and found.changes),
            on_click=_save,
            args=(space, draft, newest, found),
        )
        st.button("Discard my edits", on_click=state.discard, args=(space,))
        if state.can_undo(space):
            st.button("Back to my earlier edits", on_click=state.undo, args=(space,))
    if found:
        st.markdown(_bullets(list(found.changes)))
        _tables(found)


def _save(space: Space, draft: Draft, based_on: int, shown: Impact | None) -> None:
    # The click may bring an edit with it, whose effect nobody has seen.
    if draft.schema is None or shown is None:
        return None
    try:
        found = space.schemas.impact(draft.schema)
        if (found.invalid, found.conflicts) != (shown.invalid, shown.conflicts):
            return tell("Nothing was saved: the effect on the graph has changed. Look at it, and save again.", ok=False)
        number = space.schemas.save(draft.schema, based_on=based_on)
    except CuratorError as error:
        return tell(str(error), ok=False)
    state.discard(space)
    tell(f"Saved as version {number}.")


def _tables(found: Impact) -> None:
    if affected := (*found.invalid, *found.conflicts):
        rows = [
            {"Fact": a.fact, "Why": a.reason, "Documents": ", ".join(a.documents[:5])} for a in affected[:_MOST_ROWS]
        ]
        widths = {name: st.column_config.TextColumn(width=160) for name in rows[0]}
        st.dataframe(rows, hide_index=True, column_config=widths, row_height=64, height=min(300, 36 + 64 * len(rows)))
    if found.outdated:
        urgent = set(found.urgent)
        ids = sorted(found.outdated, key=lambda id: id not in urgent)[:_MOST_ROWS]
        with st.expander("Documents that need a new reading"):
            st.dataframe(
                [{"Document": id, "Has a fact that no longer fits": id in urgent} for id in ids], hide_index=True
            )
    if max(len(affected), len(found.outdated)) > _MOST_ROWS:
        st.caption(f"The first {_MOST_ROWS} are shown. `curator schema impact FILE` lists all.")


def _bullets(lines: list[str], most: int = 8) -> str:
    more = [f"and {len(lines) - most} more"] if len(lines) > most else []
    return "".join(f"- {plain(line)}\n" for line in [*lines[:most], *more])
