"""What is about to come in, and the questions that it raises."""

from collections import Counter
from collections.abc import Sequence

import streamlit as st

from curator.app.text import plain
from curator.intake import arrivals as intake
from curator.intake.arrivals import Arrival, Change
from curator.space import Space

_WORDS: dict[Change, str] = {
    "new": "new",
    "changed": "changed",
    "renamed": "renamed",
    "gone": "gone",
    "unchanged": "unchanged",
    "retracted": "retracted earlier",
    "superseded": "superseded",
    "kept": "gone but kept",
    "refused": "refused",
}
_MOST_LINES = 8


def table(arrivals: Sequence[Arrival]) -> None:
    counts = Counter(arrival.change for arrival in arrivals)
    st.markdown(f"**{', '.join(f'{counts[change]:,} {word}' for change, word in _WORDS.items() if counts[change])}.**")
    order = list(_WORDS)
    rows = [
        {"File": a.name, "Change": _WORDS[a.change], "Document": a.id, "Note": a.note}
        for a in sorted(arrivals, key=lambda arrival: order.index(arrival.change))
    ]
    st.dataframe(rows, hide_index=True, height=300 if len(rows) > _MOST_LINES else "content")


def notes(arrivals: Sequence[Arrival], *, restoring: bool) -> None:
    refused = [a for a in arrivals if a.change == "refused" and not a.resembles]
    if refused:
        lines = [a.note if a.note.startswith(a.name) else f"{a.name}: {a.note}" for a in refused]
        rest = " The others can go on." if any(arrival.document for arrival in arrivals) else ""
        st.error(f"**Refused.**{rest}{_list(lines)}")
    if noted := [f"{a.name}: {' '.join(a.document.notes)}" for a in arrivals if a.document and a.document.notes]:
        st.warning(f"**Read, with a note.**{_list(noted)}")
    if not restoring and (retracted := [a.name for a in arrivals if a.change == "retracted"]):
        st.info(f"**Retracted earlier.** To bring these back, tick Restore in the options.{_list(retracted)}")


def versions(arrivals: Sequence[Arrival]) -> set[str] | None:
    """The names of the look-alikes to take as new versions; None until the person has answered."""
    offers = {arrival.name: arrival.resembles for arrival in arrivals if arrival.resembles}
    if not offers:
        return set()
    with st.container(border=True):
        st.markdown(_list([f"{name} looks like a new version of {old}" for name, old in offers.items()]))
        answers = ["New versions", "Separate documents", *(["Let me choose"] if len(offers) > 1 else [])]
        key = f"versions-{hash(tuple(offers.items()))}"
        answer = st.radio("Take them as", answers, index=None, horizontal=True, key=key)
        if answer == "Let me choose":
            return set(st.multiselect("New versions", offers, format_func=lambda name: f"{name} → {offers[name]}"))
    return None if answer is None else set(offers if answer == "New versions" else ())


def namesakes(space: Space, arrivals: Sequence[Arrival]) -> Sequence[Arrival]:
    """Says which uploads replace a document of the same name, and offers to keep both."""
    if not (names := [arrival.name for arrival in arrivals if arrival.change == "changed"]):
        return arrivals
    notice = st.empty()
    if not st.checkbox("These are different documents: keep both"):
        notice.warning(f"**This replaces the document of the same name**, as its new version.{_list(names)}")
        return arrivals
    apart = intake.kept_apart(arrivals, space.stores)
    notice.info(f"**Nothing is replaced.**{_list([f'{a.name} comes in as {a.id}' for a in apart if a.name in names])}")
    return apart


def _list(lines: Sequence[str]) -> str:
    """Markdown. Past a few lines it is one paragraph, which stays short and still names them all."""
    if len(lines) > _MOST_LINES:
        return "\n\n" + " · ".join(map(plain, lines[:200])) + (f" and {len(lines) - 200:,} more" * (len(lines) > 200))
    return "\n" + "".join(f"\n- {plain(line)}" for line in lines)
