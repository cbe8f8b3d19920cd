"""The tasks of a space, to open one by one or to judge in bulk."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import streamlit as st

from curator import configuration
from curator.app import navigation
from curator.app.documents import runs
from curator.app.paging import page_of
from curator.app.text import plain, when
from curator.model.errors import CuratorError
from curator.model.plan import Result, Results
from curator.model.progress import Progress
from curator.model.review import OPEN, TaskStatus, TaskSummary
from curator.space import Space

from .view import title

_PAGE = 20
_GROUPS: dict[str, tuple[TaskStatus, ...]] = {
    "Waiting": OPEN,
    "Interrupted": ("EXECUTING", "FAILED"),
    "Accepted": ("COMPLETED",),
    "Rejected": ("REJECTED",),
    "Archived": ("ARCHIVED",),
}
_KINDS = {"RETRACTION": ":red-badge[Retraction]", "UPKEEP": ":violet-badge[Upkeep]"}


def queue(space: Space) -> None:
    st.title("Review")
    _last_results()
    counts = space.reviews.counts()
    if not counts:
        st.info("Nothing waits for review. When you extract a document, its changes wait here until you accept them.")
        return navigation.link("documents", "Add documents")
    sizes = {group: sum(counts.get(status, 0) for status in statuses) for group, statuses in _GROUPS.items()}
    with st.container(horizontal=True, vertical_alignment="center"):
        group = st.segmented_control(
            "Status",
            list(_GROUPS),
            default="Waiting",
            required=True,
            format_func=lambda group: f"{group} {sizes[group]:,}",
            key="review_group",
            label_visibility="collapsed",
        )
        wanted = st.text_input("Document", placeholder="Filter by document", label_visibility="collapsed")
        doubts = st.selectbox(
            "Doubts",
            ["With or without doubts", "With doubts", "Without doubts"],
            label_visibility="collapsed",
            width=210,
        )
    tasks = [
        task
        for task in space.reviews.query(_GROUPS[group or "Waiting"])
        if wanted.strip().casefold() in title(task.document).casefold()
        and doubts != ("Without doubts" if task.doubts else "With doubts")
    ]
    if not tasks:
        st.info("No task matches these filters." if sizes[group or "Waiting"] else f"No task is {str(group).lower()}.")
        navigation.link("documents", "Add documents")
        return navigation.link("graph", "See the graph")
    if group == "Waiting":
        _bulk(space, tasks)
    rows = st.container(gap=None, key="review_rows")
    shown = tasks[page_of(len(tasks), _PAGE, key="review:page")]
    with rows:
        st.html(
            "<style>.st-key-review_rows [data-testid=stHorizontalBlock]"
            "{ margin: 0; padding: 0.45rem 0; border-top: 1px solid #8883; }</style>"
        )
        for task in shown:
            _row(task, group == "Waiting")


def _ticked() -> set[tuple[str, int]]:
    """Tasks with the version that was shown when they were ticked. One that changes loses its tick."""
    ticked: set[tuple[str, int]] = st.session_state.setdefault("review_ticked", set())
    return ticked


def _bulk(space: Space, tasks: Sequence[TaskSummary]) -> None:
    shown = [(task.id, task.version) for task in tasks]
    chosen = dict(pair for pair in reversed(shown) if pair in _ticked())
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Review one by one", type="secondary" if chosen else "primary"):
            navigation.go("review", task=tasks[0].id)
        if len(chosen) < len(shown):
            st.button(f"Select all {len(shown):,}", on_click=_ticked().update, args=[shown])
        else:
            st.button("Select none", on_click=_ticked().clear)
        for verb, judge in (("Accept", space.reviews.accept_all), ("Reject", space.reviews.reject_all)):
            st.button(
                f"{verb} {len(chosen):,} selected" if chosen else f"{verb} selected",
                key=f"review_{verb.lower()}",
                type="primary" if verb == "Accept" else "secondary",
                disabled=not chosen,
                on_click=_judge,
                args=(judge, chosen, f"{verb}ed"),
            )
        destination = configuration.in_use(space.settings, space.variant).destination
        hint = f"Reads the selected texts with the present schema and extractor, and keeps your edits. {destination}"
        if st.button("Read again", disabled=not chosen, help=plain(hint)):
            _ticked().difference_update(chosen.items())
            runs.start(space, partial(_read_again, list(chosen)), ())
            navigation.go("documents")
        if doubtful := sum(bool(task.doubts) for task in tasks if task.id in chosen):
            st.caption(f"{doubtful:,} of them with doubts, such as conflicts or unread text.")


def _read_again(ids: Sequence[str], space: Space, _: object, progress: Progress) -> Sequence[Result]:
    return space.retry(ids, progress=progress)


def _judge(judge: Callable[[Mapping[str, int]], Results], chosen: dict[str, int], done: str) -> None:
    ticked, state = _ticked(), st.session_state
    # The second of two quick clicks finds nothing ticked.
    if versions := {id: version for id, version in chosen.items() if (id, version) in ticked}:
        ticked.difference_update(versions.items())
        try:
            state["review_results"] = done, judge(versions)
        except CuratorError as error:
            state["review_results"] = done, Results([Result.failure(None, error)])


def _last_results() -> None:
    done, results = st.session_state.pop("review_results", ("", ()))
    if good := [result for result in results if result.ok]:
        st.success(f"{done} {len(good):,} {'task' if len(good) == 1 else 'tasks'}.")
    notes = [f"- {plain(title(result.document))}: {plain(note)}" for result in good for note in result.surprises]
    if notes:
        with st.expander(f"Differences from the previews, since the graph had changed meanwhile ({len(notes):,})"):
            st.markdown("\n".join(notes[:200]))
    if failed := [f"- {plain(r.document or '')} {plain(r.message)}" for r in results if not r.ok]:
        st.error("\n".join([f"{len(failed):,} not {done.lower()}:", *failed[:20]]))


def _row(task: TaskSummary, waiting: bool) -> None:
    pair = (task.id, task.version)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        if waiting:
            st.session_state[key := f"review_tick_{task.id}"] = pair in _ticked()
            st.checkbox(
                f"Select {plain(title(task.document))}",
                key=key,
                label_visibility="collapsed",
                on_change=_ticked().symmetric_difference_update,
                args=[{pair}],
            )
        with st.container(width=260):
            navigation.link("review", f"**{plain(title(task.document))}**", task=task.id)
        badges = [_KINDS.get(task.kind, "")]
        badges += [":blue-badge[Changes requested]"] * (task.status == "CHANGES_REQUESTED")
        badges += [f":orange-badge[{task.doubts} to check]"] * bool(waiting and task.doubts)
        st.markdown(" ".join([*badges, plain(task.summary)]), width="stretch")
        st.caption(when(task.updated_at), width="content")
