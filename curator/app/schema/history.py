"""Earlier versions, and the types that readings propose."""

import streamlit as st

from curator.model.errors import SchemaError
from curator.schemas import additions
from curator.schemas.changes import changes
from curator.schemas.drafts import to_yaml
from curator.space import Space

from ..fields import tell
from ..navigation import link
from ..session import remembered
from ..text import plain, when
from . import state


def versions(space: Space) -> None:
    if not (found := {version.number: version for version in space.schemas.versions()}):
        st.info("Nothing is saved yet. Choose **Start from** above, and save the schema.")
        return
    left, right = st.columns(2, gap="large")
    number = left.selectbox("Version", found, format_func=lambda n: f"Version {n}, saved {when(found[n].set_at)}")
    schema, before = found[number].schema, found.get(number - 1)
    if number == max(found):
        left.caption("This version is in effect.")
    else:
        left.button("Open in the editor", on_click=state.begin, args=(space, schema, f"This is version {number}."))
    left.markdown("".join(f"- {plain(line)}\n" for line in changes(before.schema if before else None, schema)))
    right.code(to_yaml(schema), "yaml", height=620)


def proposed(space: Space) -> list[additions.Addition]:
    """For the draft, so that a type leaves the list once it is added."""
    if (schema := state.draft(space).schema) is None:
        return []
    stores, lab = space.stores, space.lab
    unknown = remembered(
        "unknown types", lambda: additions.recent(stores, lab), stores.tasks.query(None, None, 1, 0), lab.runs(1)
    )
    return additions.additions(unknown, schema)


def offers(space: Space, offered: list[additions.Addition]) -> None:
    if state.draft(space).schema is None:
        st.info("Types can be added only to a valid schema. Choose **Edit** above.")
        return
    if not offered:
        st.info(
            "Nothing is proposed. When a language model finds several things of a type that the schema lacks, "
            "in recent documents or lab runs, the type is offered here."
        )
        link("lab", "Try a model in the prompt lab")
        return
    st.caption("Recent readings found these, and dropped them because the schema has no such type.")
    for number, addition in enumerate(offered[:30]):
        ends = f"from {' or '.join(addition.source)} to {' or '.join(addition.target)}"
        kind = f"a relation {ends}" if addition.source else "an entity type"
        with st.container(border=True):
            words, action = st.columns([10, 1], vertical_alignment="center")
            examples = plain(f"{addition.times} times, such as: {'; '.join(addition.examples)}")
            words.markdown(f"**{plain(addition.type)}**, {plain(kind)}  \n{examples}")
            action.button("Add", key=f"addition_{number}", on_click=_add, args=(space, addition))


def _add(space: Space, addition: additions.Addition) -> None:
    draft = state.draft(space)
    try:
        draft.replace(additions.extended(draft.schema or space.stores.schemas.require(), addition))
    except SchemaError as error:
        return tell(str(error), ok=False)
    state.redraw()
    tell(f"{addition.type} is in your draft. Choose Edit to look it over and save it.")
