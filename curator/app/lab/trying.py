"""One text under the variant being edited."""

from functools import partial

import streamlit as st

from curator.evaluation.trial import Trial
from curator.model.errors import CuratorError
from curator.model.protocols import Message
from curator.space import Space
from curator.views.highlight import Span

from ..fields import kept
from ..text import marked_text, plain
from .adopting import announce
from .editing import Editor


def edit_and_try(space: Space) -> None:
    editor = Editor(space)
    left, right = st.columns([5, 6], gap="large")
    with left:
        editor.draw()
    with right:
        try:
            _try(editor)
        except CuratorError as error:
            st.error(plain(error))


def _try(editor: Editor) -> None:
    lab, memory = editor.space.lab, editor.memory
    typing = kept(f"lab_text:{editor.space.name}", partial(memory.__setitem__, "text"))
    text = st.text_area("Text to try", memory.get("text", ""), placeholder="Paste a paragraph.", **typing)
    variant = editor.sheet.variant()
    announce(editor.space, variant)
    has_prompt = hasattr(lab.extractor(variant), "messages")
    with st.container(horizontal=True):
        tried = st.button("Try it", type="primary")
        previewed = has_prompt and st.button("Show the prompt only")
    if previewed:
        return _prompts(lab.prompts(text, variant))
    inputs = (text, variant.replace(name=""), editor.space.schema)
    if tried:
        with st.spinner("Reading"):
            memory["trial"] = inputs, lab.try_text(text, variant)
    if "trial" not in memory:
        st.caption("You will see what was found, what was dropped and why. Nothing is written to the graph.")
        return None
    before, trial = memory["trial"]
    if before != inputs:
        st.caption("This result is from before your last edit. Try it again.")
    _result(trial)
    if has_prompt and trial.extraction.statements:
        help = "Adds the text and what was kept to the variant. Correct the reply there."
        st.button(
            "Keep as a worked example", help=help, on_click=editor.sheet.add_example, args=(trial.worked_example(),)
        )
    return None


def _result(trial: Trial) -> None:
    found = trial.extraction
    for issue in found.errors:
        st.error(plain(f"Chunk {issue.chunk} was not read. {issue.message}"))
    names = ["Candidates", f"Issues ({len(found.issues)})", *(["Prompt", "Raw reply"] if trial.prompts else [])]
    tabs = st.tabs(names)
    with tabs[0]:
        _candidates(trial)
    with tabs[1]:
        facts = {find.key: find.fact for find in trial.finds}
        for issue in found.issues[:200]:
            about = f"**{plain(facts[issue.candidate])}**: " if issue.candidate in facts else ""
            st.markdown(f"{about}{plain(issue.message)}")
        if not found.issues:
            st.caption("Nothing was dropped, and every chunk was read.")
    if trial.prompts:
        with tabs[2]:
            _prompts(trial.prompts)
        for chunk in trial.prompts:
            tabs[3].code(found.replies.get(chunk, "(No reply came.)"), None, wrap_lines=True)
        usage = found.usage
        st.caption(f"{usage.prompt_tokens:,} tokens in, {usage.completion_tokens:,} out, {usage.seconds:.1f} s")


def _candidates(trial: Trial) -> None:
    finds, place = trial.finds, st.container()
    chosen = finds
    if finds:
        rows = [{"Candidate": f.fact, "Confidence": f.confidence, "Outcome": f.dropped or "Kept"} for f in finds]
        columns = {"Confidence": st.column_config.NumberColumn(format="%.2f", width="small")}
        picked = st.dataframe(
            rows, hide_index=True, column_config=columns, on_select="rerun", selection_mode="single-row"
        )
        chosen = [finds[row] for row in picked["selection"]["rows"] if row < len(finds)] or finds
        st.caption(
            "Relations are green in the text, names orange, and what was dropped red. Tick a row to see it alone."
        )
    else:
        st.info("Nothing was found. Check that the schema has these types and, for the rules extractor, their phrases.")
    spans = [
        Span(*find.span, find.key, "removed" if find.dropped else "added" if len(find.names) == 2 else "changed")
        for find in chosen
        if find.span
    ]
    with place:
        marked_text(trial.extraction.document.text, spans, key="lab_trial", height=220)


def _prompts(prompts: dict[str, list[Message]]) -> None:
    for number, messages in enumerate(prompts.values(), 1):
        for message in messages:
            st.caption(f"Chunk {number}, {message['role']}" if len(prompts) > 1 else message["role"].title())
            st.code(message["content"], None, wrap_lines=True)
