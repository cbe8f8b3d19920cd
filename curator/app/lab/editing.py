"""The form of one variant. Each variant's unsaved edits are kept while the tab is open."""

from functools import partial
from typing import Any

import streamlit as st

from curator import extractors
from curator.evaluation.sheets import Sheet
from curator.evaluation.variants import DEFAULT
from curator.model.errors import CuratorError, InputError
from curator.model.variant import Variant
from curator.space import Space

from ..fields import kept, tell
from ..text import plain
from .adopting import adopt_button

_EXTRACTORS = {"": "As in Settings", "rules": "Rules (offline)", "local": "Local models", "llm": "Language model"}


class Editor:
    def __init__(self, space: Space) -> None:
        self.space, self.variants = space, space.lab.variants
        self.memory = st.session_state.setdefault(f"lab:{space.name}", {"sheets": {}, "generation": 0})
        self.names = self.variants.names()
        wanted = self.memory.get("opened", self.variants.adopted().name)
        self.opened: str = wanted if wanted in self.names else DEFAULT
        self.saved = self.variants.get(self.opened)
        base, sheet = self.memory["sheets"].get(self.opened, (None, None))
        if base is None or (base != self.saved and sheet == Sheet.of(base)):  # With no edits, it follows what is saved.
            base, sheet = self.memory["sheets"][self.opened] = self.saved, Sheet.of(self.saved)
            self.redraw()
        self.base: Variant = base
        self.sheet: Sheet = sheet

    def draw(self) -> None:
        fields = self.sheet.fields
        top, bottom = st.columns(2), st.columns(2)
        opening = kept(self.key("opened"), partial(self.memory.__setitem__, "opened"))
        help = "A variant is one way to extract: an extractor with its model, instructions and options."
        top[0].selectbox("Variant", self.names, self.names.index(self.opened), help=help, **opening)
        name = "" if fields["name"] == DEFAULT else fields["name"]
        top[1].text_input("Save as", name, placeholder="A name", **self.field(fields, "name"))
        choosing = kept(self.key("extractor"), lambda kind: fields.update(extractor=kind or None))
        index = list(_EXTRACTORS).index(fields["extractor"] or "")
        bottom[0].selectbox("Extractor", _EXTRACTORS, index, format_func=_EXTRACTORS.__getitem__, **choosing)
        chosen = Variant(extractor=fields["extractor"], model=fields["model"] or None)
        kind = extractors.kind_of(self.space.settings, chosen)
        if kind == "llm":
            usual = self.space.settings.model or "The model's name"
            bottom[1].text_input("Model", fields["model"] or "", placeholder=usual, **self.field(fields, "model"))
            self.prompt()
        elif kind == "rules":
            trainings = ["", *self.space.lab.trainings()]
            bottom[1].selectbox(
                "Training",
                trainings,
                trainings.index(fields["trained"]) if fields["trained"] in trainings else 0,
                format_func=lambda name: name or "None",
                **kept(self.key("trained"), lambda name: fields.update(trained=name or None)),
            )
        if kind != "llm":
            st.caption("This extractor has no prompt. Tune it with the options below, and with the schema's phrases.")
        self.options()
        self.buttons()

    def prompt(self) -> None:
        fields = self.sheet.fields
        advice = "Added to the prompt, such as: Count board members as working for the company."
        st.text_area("Instructions", fields["instructions"], placeholder=advice, **self.field(fields, "instructions"))
        form = "One a line: term = meaning"
        st.text_area("Glossary", fields["glossary"], placeholder=form, height=68, **self.field(fields, "glossary"))
        with st.expander(f"Worked examples ({len(fields['examples'])})", expanded=bool(fields["examples"])):
            st.caption("Texts with the reply that you want. The model is shown them, so they are never scored.")
            for number, example in enumerate(fields["examples"], 1):
                st.text_area(f"Text {number}", example["text"], height=68, **self.field(example, "text", number))
                st.text_area(f"Reply {number}", example["reply"], **self.field(example, "reply", number))
                st.button(f"Remove example {number}", on_click=self.remove_example, args=(number - 1,))
            st.button("Add an example", on_click=self.sheet.add_example)

    def options(self) -> None:
        options = self.sheet.fields["options"]
        left, right = st.columns(2)
        help = "A find with less confidence is dropped. A reviewer can still rescue it."
        left.number_input(
            "Confidence threshold",
            0.0,
            1.0,
            options["min_confidence"],
            0.05,
            help=help,
            **self.field(options, "min_confidence"),
        )
        help = "The most characters that are read at once."
        right.number_input(
            "Chunk size", 50, None, options["chunk_size"], 100, help=help, **self.field(options, "chunk_size")
        )
        with st.expander("More options"):
            for name, label in (
                ("require_evidence", "Require a quote from the text"),
                ("include_inferred", "Keep relations that are inferred, not stated"),
                ("include_opinions", "Keep opinions"),
            ):
                st.checkbox(label, options[name], **self.field(options, name))
            for name, label in (("overlap", "Overlap of chunks"), ("context_size", "Earlier characters as context")):
                st.number_input(label, 0, None, options[name], 50, **self.field(options, name))

    def buttons(self) -> None:
        edited, name = self.sheet != Sheet.of(self.saved), self.sheet.fields["name"].strip()
        if self.base != self.saved:
            st.warning(f"{plain(self.opened)} was changed elsewhere while you were editing. Saving replaces that.")
        # What a save would replace is part of the button, so that a click consents only to what the page showed.
        other = self.variants.get(name) if name in self.names else None
        replaces = name != DEFAULT and other is not None and other != self.base
        with st.container(horizontal=True):
            label = f"Replace {plain(name)}" if replaces else "Save variant"
            st.button(label, type="primary", key="lab_save", on_click=self.save, args=(other,))
            if edited:
                st.button("Discard edits", on_click=self.forget)
            else:
                adopt_button(self.space, self.saved, "Adopt", "lab_adopt")
                if self.opened not in (DEFAULT, self.variants.adopted().name):
                    with st.popover("Delete"):
                        st.button(f"Delete {plain(self.opened)} for good", on_click=self.delete)
        if edited:
            st.caption("Not saved. A trial uses these edits; scoring uses saved variants.")

    def save(self, shown: Variant | None) -> None:
        try:
            variant = self.sheet.variant()
            if variant.name in ("", DEFAULT):
                raise InputError("Type a name under “Save as” first.")
            if variant.name in self.variants.names() and self.variants.get(variant.name) != shown:
                raise InputError(f"A different {variant.name} is saved already. Replace it, or choose another name.")
            self.variants.save(variant)
        except CuratorError as error:
            return tell(str(error), ok=False)
        self.forget()
        self.memory["sheets"].pop(variant.name, None)
        self.memory["opened"] = variant.name
        tell(f"Saved {variant.name}. Score it to see how good it is, or adopt it to have the space use it.")

    def delete(self) -> None:
        self.variants.delete(self.opened)
        self.forget()

    def forget(self) -> None:
        self.memory["sheets"].pop(self.opened, None)
        self.redraw()

    def remove_example(self, index: int) -> None:
        del self.sheet.fields["examples"][index]
        self.redraw()

    def redraw(self) -> None:
        self.memory["generation"] += 1

    def field(self, holder: dict[str, Any], name: str, number: int = 0) -> dict[str, Any]:
        return kept(self.key(f"{name} {number}"), partial(holder.__setitem__, name))

    def key(self, name: str) -> str:
        return repr((self.space.name, self.memory["generation"], self.opened, name))
