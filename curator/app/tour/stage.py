"""One step of the tour: the graph beside the four kinds of state."""

from typing import Literal

import streamlit as st

from curator.tour.cast import Texts, texts
from curator.tour.steps import State, Step, Tone
from curator.tour.story import CRASH_STAGES, DEFAULT_CRASH, play
from curator.views.drawing import payload
from curator.views.picture import Picture

from ..components import component
from ..navigation import link
from ..text import marked_text, plain

_STEP, _CRASH = "tour:step", "tour:crash"
_HEIGHT = 470
_COLOURS: dict[Tone, Literal["gray", "green", "orange", "red"]] = {
    "quiet": "gray",
    "good": "green",
    "waiting": "orange",
    "bad": "red",
}


def show(language: str) -> None:
    words, crash_after = texts(language), st.session_state.get(_CRASH, DEFAULT_CRASH)
    steps, index = _played(language, crash_after), st.session_state.get(_STEP, 0)
    step, labels = steps[index], words.labels
    _controls(index, len(steps), words)
    with st.container(height=84, border=False, gap="xsmall", key="tour-step"):
        st.markdown(f"#### {plain(step.title)}")
        st.markdown(plain(step.explanation))
    graph, states = st.columns([5, 2])
    with graph:
        data = {"whole": payload(_whole(steps)), "picture": payload(step.picture), "height": _HEIGHT}
        component("tour")(key=f"tour:{language}", data=data, height=_HEIGHT)
        st.caption(plain(labels["text"].format(document=step.document)))
        marked_text(step.text, step.marks, key="tour:text")
    with states:
        for state in step.states:
            _card(state, words)
        if step.key in ("crash", "recovery"):
            st.selectbox(
                labels["crash_after"],
                CRASH_STAGES,
                index=CRASH_STAGES.index(crash_after),
                format_func=words.codes.__getitem__,
                key="tour:picked",
                on_change=_crash_again,
                args=([one.key for one in steps].index("crash"),),
            )
        elif step is steps[-1]:
            link("documents", labels["own"])
        elif index == 0:
            st.caption(labels["about"])


@st.cache_resource(show_spinner=False)
def _played(language: str, crash_after: str) -> list[Step]:
    """The story is the same each time, so going back is only looking at an earlier step."""
    return play(language, crash_after)


def _whole(steps: list[Step]) -> Picture:
    """The last picture, with the edges that went before it."""
    lines = {line.id: line for step in steps for line in step.picture.edges}
    return steps[-1].picture._replace(edges=tuple(lines.values()))


def _controls(index: int, count: int, words: Texts) -> None:
    labels = words.labels
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(labels["back"], disabled=index == 0, on_click=_go, args=(index - 1,), shortcut="Left")
        last = index == count - 1
        st.button(labels["next"], type="primary", disabled=last, on_click=_go, args=(index + 1,), shortcut="Right")
        st.progress((index + 1) / count, labels["step"].format(number=index + 1, count=count))
        st.button(labels["restart"], type="tertiary", icon=":material/replay:", on_click=_go, args=(0,))


def _card(state: State, words: Texts) -> None:
    with st.container(border=True, gap="xxsmall", key=f"tour-{state.kind}"):
        st.markdown(f"**{words.labels[state.kind]}** &nbsp; :{_COLOURS[state.tone]}-badge[{plain(state.value)}]")
        st.caption(words.labels[f"{state.kind}_asks"])
        st.text(state.detail)


def _go(index: int) -> None:
    st.session_state[_STEP] = index


def _crash_again(index: int) -> None:
    st.session_state[_CRASH] = st.session_state["tour:picked"]
    _go(index)
