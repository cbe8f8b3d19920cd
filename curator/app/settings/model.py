"""The form for a language model: its server, its key, and the connection test."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from curator import configuration
from curator.app.text import plain
from curator.configuration import Setting
from curator.extraction.llm import endpoint, keys
from curator.extraction.llm.presets import PRESETS
from curator.model.errors import InputError
from curator.settings import Settings

_OTHER = "Another server"


class ModelForm:
    """Draws itself. `changes` is what saving would write."""

    def __init__(self, settings: Settings, described: Mapping[str, Setting]) -> None:
        fixed = settings.given
        present = configuration.address(settings)
        names = [*PRESETS, _OTHER]
        usual = next((name for name, preset in PRESETS.items() if preset.base_url == present), _OTHER)
        first, second = st.columns([1, 2])
        name = first.selectbox("Server", names, names.index(usual), disabled="base_url" in fixed)
        preset = PRESETS.get(name)
        typed = second.text_input(
            "Address",
            present if name == usual else preset.base_url if preset else "",
            placeholder="http://localhost:8000/v1",
            key=f"address-{name}-{present}",
            disabled="base_url" in fixed,
        )
        if preset and preset.note:
            st.caption(plain(preset.note))
        try:
            self.address: str | None = configuration.checked_address(typed) if typed.strip() else None
        except InputError as error:
            self.address = None
            st.warning(plain(error))
        first, second = st.columns([1, 2])
        self.model = first.text_input(
            "Model", settings.model or "", placeholder="Its name on that server", disabled="model" in fixed
        ).strip()
        # The field belongs to one address, so a key typed for one server is gone when another is chosen.
        field = f"key-{self.address}-{st.session_state.get('saves')}"
        held = bool(self.address and keys.find_key(self.address))
        needed = "Needed" if preset and preset.needs_key else "Only if the server asks for one"
        self._key = second.text_input(
            "API key",
            type="password",
            key=field,
            autocomplete="off",
            placeholder="A key is set for this address. Type to replace it." if held else needed,
            disabled=self.address is None,
            help="It is sent to this address alone, and kept in the system's keyring, never in the workspace.",
        )
        first, second, third = st.columns(3)
        concurrency = preset.concurrency if preset and name != usual else settings.concurrency
        price = "In your own currency. With no price, no money is shown."
        changes: dict[str, Any] = {
            "base_url": self.address,
            "model": self.model,
            "concurrency": first.number_input("Calls at a time", 1, 256, concurrency, disabled="concurrency" in fixed),
        }
        for column, setting, kind in ((second, "prompt_price", "prompt"), (third, "completion_price", "reply")):
            changes[setting] = column.number_input(
                f"Price of a million {kind} tokens",
                min_value=0.0,
                value=getattr(settings, setting),
                step=0.1,
                format="%g",
                help=price,
                disabled=setting in fixed,
            )
        self.changes = changes
        self.held = held
        self.complete = bool(self.address and (self.model or described["model"].value))
        in_force = self.address == present and described["extractor"].value == "llm"
        if self.address and not in_force:
            local = endpoint.is_local(self.address)
            (st.info if local else st.warning)(f"**Once this is saved.** {plain(endpoint.destination(self.address))}")

    def keep_key(self) -> str:
        """Returns what to tell the person."""
        if not (self.address and self._key.strip()):
            return ""
        if keys.remember_key(self.address, self._key):
            return "The key is in the system's keyring."
        return "This computer has no keyring, so the key lasts until the app stops."

    def test(self, model: str) -> None:
        from curator.extraction.llm.extractor import LlmExtractor
        from curator.extraction.llm.probe import probe

        with st.spinner("Sending two made-up texts, and none of yours…"):
            findings = probe(LlmExtractor(model=model, base_url=self.address, api_key=self._key, timeout=120))
        for finding in findings:
            {"ok": st.success, "warning": st.warning, "error": st.error}[finding.level](plain(finding.message))
