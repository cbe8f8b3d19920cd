"""One type at a time, as a form."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

import streamlit as st

from curator.model.errors import SchemaError
from curator.model.schema import PropertyType
from curator.schemas.drafts import Draft, Section

from ..fields import kept, tell
from . import state

_NOUNS: dict[Section, str] = {"entities": "Entity type", "relations": "Relation type"}
_PHRASES = (
    "One a line: the words between source and target, such as `works for`. Write `(a|b)` for a choice, and place "
    "`{source}` and `{target}` for another order. The rules extractor matches these."
)


def forms(draft: Draft) -> None:
    types = [(section, name) for section in _NOUNS for name in draft.fields[section]]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if types:
            chosen = st.session_state.get("schema_type")
            st.selectbox(
                "Type to edit",
                types,
                index=types.index(chosen) if chosen in types else 0,
                format_func=lambda pair: f"{pair[1]} ({_NOUNS[pair[0]].lower()})",
                **kept(state.key("type"), lambda pair: st.session_state.update(schema_type=pair)),
            )
        for section, noun in _NOUNS.items():
            _ask_name(noun, section, partial(_add_type, draft, section))
    if not types:
        st.info("Add an entity type, such as Person or Company. Or choose **Start from** above.")
        return
    section, name = chosen if chosen in types else types[0]
    with st.container(border=True):
        _Form(draft, section, name).draw()
    st.text_input(
        "What the schema is about",
        draft.fields.get("description", ""),
        **kept(state.key("about"), lambda text: draft.set(draft.fields, "description", text)),
    )


def select(draft: Draft, section: Section, name: str) -> None:
    if name in draft.fields[section]:
        _choose(section, name)
        state.redraw()


def _add_type(draft: Draft, section: Section, name: str) -> None:
    _choose(section, draft.add_type(section, name))


def _choose(section: Section, name: str) -> None:
    st.session_state["schema_type"] = section, name


def _reshape(change: Callable[..., object], *arguments: object) -> None:
    """For a change of names, which other widgets show too."""
    try:
        change(*arguments)
    except SchemaError as error:
        tell(str(error), ok=False)
    state.redraw()


def _ask_name(noun: str, place: str, add: Callable[[str], object]) -> None:
    key = state.key("new", place)
    with st.popover(noun, icon=":material/add:", key=f"{key} popover"), st.form(f"{key} form", border=False):
        st.text_input(f"Name of the new {noun.lower()}", key=key)
        st.form_submit_button(f"Add {noun.lower()}", on_click=lambda: _reshape(add, st.session_state[key]))


class _Form:
    def __init__(self, draft: Draft, section: Section, name: str) -> None:
        self.draft, self.section, self.name = draft, section, name
        self.kind: dict[str, Any] = draft.fields[section][name]

    def draw(self) -> None:
        draft, kind = self.draft, self.kind
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.text_input("Name", self.name, **kept(self.key("name"), lambda new: _reshape(self.rename, new)))
            removal = (draft.rename_type, self.section, self.name, None)
            st.button("Remove type", icon=":material/delete:", on_click=_reshape, args=removal)
        st.text_input(
            "Description",
            kind.get("description", ""),
            help="A language model is shown this.",
            **self.field("description"),
        )
        if self.section == "entities":
            self.lines("terms", "Known names", "One a line. The offline extractors always give them this type.")
        else:
            for column, end in zip(st.columns(2), ("source", "target"), strict=True):
                column.multiselect(end.title(), list(draft.fields["entities"]), kind[end], **self.field(end))
            self.lines("phrases", "Phrases", _PHRASES)
        self.properties()
        if self.section == "relations":
            with st.expander("Conflicts, repeated events and periods"):
                self.rules()

    def rules(self) -> None:
        kind, names = self.kind, list(self.kind.get("properties", {}))
        st.checkbox(
            "A source has one target at a time",
            kind.get("cardinality") == "one",
            help="Two targets are then shown as a conflict.",
            **self.field("cardinality", lambda one: "one" if one else None),
        )
        st.multiselect(
            "Properties that tell two events apart",
            names,
            kind.get("identity", []),
            help="With `round` here, two funding rounds between the same companies are two edges.",
            **self.field("identity"),
        )
        for column, bound, label in zip(st.columns(2), ("start", "end"), ("Holds from", "Holds until"), strict=True):
            options = ["", *names]
            shown: dict[str, Any] = {
                "index": options.index(kind.get(bound, "")),
                "format_func": lambda name: name or "No property",
            }
            column.selectbox(label, options, **shown, **self.field(bound))
        self.lines(
            "templates", "Sentences for the local extractor", "One a line, such as `{source} works for {target}.`"
        )

    def properties(self) -> None:
        for number, name in enumerate(self.kind.get("properties", {})):
            self.property_row(name, "collapsed" if number else "visible")
        _ask_name("Property", self.key("property"), lambda name: self.draft.add_property(self.kind, name))

    def property_row(self, name: str, labels: Any) -> None:
        own, kinds = self.kind["properties"][name], get_args(PropertyType)
        cells = st.columns([4, 4, 5, 4.6, 1.2], vertical_alignment="bottom", gap="xsmall")

        def rename(new: str | None) -> None:
            _reshape(self.draft.rename_property, self.kind, name, new)

        def field(field: str) -> dict[str, Any]:
            return kept(self.key("property", name, field), lambda value: self.draft.set(own, field, value))

        cells[0].text_input("Property", name, label_visibility=labels, **kept(self.key("property", name), rename))
        cells[1].selectbox(
            "Kind", kinds, kinds.index(own.get("type", "string")), label_visibility=labels, **field("type")
        )
        cells[2].text_input("Meaning", own.get("description", ""), label_visibility=labels, **field("description"))
        cells[3].checkbox("Required", own.get("required", False), **field("required"))
        button: dict[str, Any] = {"icon": ":material/close:", "help": "Remove this property", "type": "tertiary"}
        cells[4].button("", key=self.key("remove", name), on_click=rename, args=(None,), **button)

    def lines(self, field: str, label: str, help: str) -> None:
        stored = self.field(field, lambda text: [line.strip() for line in text.splitlines() if line.strip()])
        st.text_area(label, "\n".join(self.kind.get(field, ())), help=help, height=130, **stored)

    def rename(self, new: str) -> None:
        self.draft.rename_type(self.section, self.name, new)
        _choose(self.section, new.strip())

    def field(self, name: str, convert: Callable[[Any], object] = lambda value: value) -> dict[str, Any]:
        return kept(self.key(name), lambda value: self.draft.set(self.kind, name, convert(value)))

    def key(self, *parts: str) -> str:
        return state.key(self.section, self.name, *parts)
