"""The ways in: files, pasted text, a folder, or the next version of one document."""

from collections.abc import Sequence

import streamlit as st

from curator.app.session import remembered
from curator.app.text import plain
from curator.intake import arrivals as intake
from curator.intake.arrivals import Arrival
from curator.model.document import Document, Request
from curator.model.errors import CuratorError
from curator.model.plan import Plan, Result
from curator.model.progress import Progress
from curator.space import Space

from . import arriving, options, running
from .options import Choices

_KINDS = "PDF, Word, PowerPoint, Excel, CSV, HTML, EPUB, Markdown, text or JSON Lines"
_REVIEW = "Extract and review"
_REVIEW_HELP = "Each document's facts wait in Review, where you correct and accept them."


def add(space: Space) -> None:
    ways = ["Upload files", "Paste text", "Sync a folder"]
    way = st.segmented_control("Add documents", ways, default=ways[0], required=True, label_visibility="collapsed")
    try:
        if way == "Sync a folder":
            _sync(space)
        elif way == "Paste text":
            _paste(space)
        else:
            _upload(space)
    except CuratorError as error:
        st.error(plain(error))


def new_version(space: Space, document: Document) -> None:
    ways = ["Upload a file", "Edit the text"]
    if st.radio("From", ways, horizontal=True, label_visibility="collapsed") == ways[0]:
        _upload(space, document.id)
        return
    text = st.text_area("Text", document.text, height=320, key=f"text-{document.id}-{document.content_hash}")
    choices = options.ask(space)
    # Offsets of pages and headings hold only for the text that they were found in.
    edited = Document(id=document.id, text=text, title=document.title, metadata=document.metadata)
    _extract(space, [document if text == document.text else edited], choices)


def _upload(space: Space, id: str | None = None) -> None:
    # No list of suffixes, so that a file of another kind is refused with advice.
    key = f"files-{space.name}-{id}-{st.session_state.get('runs')}"
    if id:
        files = [file] if (file := st.file_uploader("The new version. Its file may have any name.", key=key)) else []
    else:
        files = st.file_uploader(_KINDS, accept_multiple_files=True, key=key)
    if not files:
        return
    questions, choices = st.container(), options.ask(space)
    found = remembered(
        "uploads",
        lambda: intake.uploads(((f.name, f.getvalue()) for f in files), space.stores, id=id, encoding=choices.encoding),
        [file.file_id for file in files],
        choices.encoding,
    )
    with questions:
        documents = _settled(space, found, choices, named=bool(id))
    _extract(space, documents, choices)


def _paste(space: Space) -> None:
    key, hint = f"pasted-{st.session_state.get('runs')}", "The same name later makes a new version."
    name = st.text_input("Name", placeholder="meeting-notes", help=hint, key=f"{key}-name").strip()
    text = st.text_area("Text", height=200, key=key)
    if not (name and text.strip()):
        # A field sends its text when the person leaves it, which this gives them a reason to do.
        if st.button("Continue"):
            st.warning("Give both a name and a text.")
        return
    questions, choices = st.container(), options.ask(space)
    document = Document(id=name, text=text.replace("\0", " "))
    found = remembered(
        "pasted",
        lambda: intake.with_resemblances(intake.compared([(name, document)], space.stores), space.stores),
        name,
        document.content_hash,
    )
    with questions:
        documents = _settled(space, found, choices)
    _extract(space, documents, choices)


def _settled(space: Space, found: Sequence[Arrival], choices: Choices, named: bool = False) -> list[Document] | None:
    """The documents to read, once the person has said which are new versions."""
    arriving.notes(found, restoring=bool(choices.request.get("restore")))
    found = found if named else arriving.namesakes(space, found)
    if (versions := arriving.versions(found)) is None:
        return None
    return [arrival.document for arrival in intake.as_versions(found, versions) if arrival.document]


def _extract(space: Space, documents: list[Document] | None, choices: Choices) -> None:
    if documents:
        options.estimate(space, documents, choices)
    elif documents is None:
        st.caption("Say above whether these are new versions, to go on.")
    with st.container(horizontal=True):
        review = st.button(_REVIEW, type="primary", disabled=not documents, help=_REVIEW_HELP)
        direct = st.button(
            "Extract and preview here", disabled=not documents, help="See the plan as a graph, and execute it as it is."
        )
    if not documents:
        return

    def submit(space: Space, documents: Sequence[Document], progress: Progress) -> Sequence[Result]:
        going = choices.options.replace(keep_going=True)
        return space.ingest(
            documents, review=True, options=going, partial=choices.partial, progress=progress, **choices.request
        )

    def plan(space: Space, documents: Sequence[Document], progress: Progress) -> Sequence[Plan | Result]:
        reader = space.reader(choices.options, choices.partial, progress)
        return space.importer.plan(documents, Request.of(choices.request), reader)

    if review or direct:
        running.begin(space, submit if review else plan, documents)


def _sync(space: Space) -> None:
    key = f"folder-{space.name}"
    if key not in st.session_state:  # The person has been elsewhere, and the files may have changed meanwhile.
        _forget_survey()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = st.text_input(
            "A folder on this computer",
            space.stores.records.get("sync", "folder") or "",
            key=key,
            help="New and changed files are read. For a file that is gone, a retraction is proposed in Review.",
        )
        if st.button("Look again"):
            _forget_survey()
    # Windows adds the quotation marks to a copied path.
    if not (folder := typed.strip().strip('"')):
        return
    questions, choices = st.container(), options.ask(space)
    found = remembered(
        "survey",
        lambda: space.sync.survey(folder, encoding=choices.encoding),
        folder,
        choices.encoding,
        st.session_state.get("looks"),
        st.session_state.get("runs"),
    )
    with questions:
        arriving.table(found)
        arriving.notes(found, restoring=bool(choices.request.get("restore")))
        versions = arriving.versions(found)
    if versions is not None:
        taken = intake.as_versions(found, versions)
        options.estimate(space, [a.document for a in taken if a.document and a.change != "refused"], choices)
    with st.container(horizontal=True):
        review = st.button("Sync and review", type="primary", disabled=versions is None, help=_REVIEW_HELP)
        direct = st.button("Sync and execute", disabled=versions is None, help="Retractions still wait in Review.")

    def sync(space: Space, _: Sequence[Document], progress: Progress) -> Sequence[Result]:
        going = choices.options.replace(keep_going=True) if review else choices.options
        return space.sync(
            folder,
            versions=versions,
            encoding=choices.encoding,
            review=review,
            options=going,
            partial=choices.partial,
            progress=progress,
            **choices.request,
        )

    if review or direct:
        space.stores.records.put("sync", "folder", folder)
        running.begin(space, sync)


def _forget_survey() -> None:
    st.session_state["looks"] = st.session_state.get("looks", 0) + 1
