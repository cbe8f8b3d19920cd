"""Scoring and training variants, and one run in detail."""

import streamlit as st

from curator.evaluation.runs import Part, Run
from curator.model.errors import CuratorError
from curator.model.progress import Progress
from curator.space import Space

from .. import words
from ..fields import tell
from ..text import plain
from . import figures
from .adopting import adopt_button, announce
from .gold import choose_gold


def score(space: Space) -> None:
    lab = space.lab
    with st.container(horizontal=bool(lab.gold_names()), vertical_alignment="bottom"):
        gold, names, chosen = choose_gold(space, "lab_score_gold"), lab.variants.names(), []
        if gold:
            newest = st.session_state.get(f"lab:{space.name}", {}).get("opened")
            usual = [name for name in names if name in (lab.variants.adopted().name, newest)]
            chosen = st.multiselect("Variants", names, usual)
            fresh = st.checkbox("Skip the cache", help="Asks the model again, to measure its tokens and time.")
    for name in chosen:
        try:
            _foresee(space, str(gold), name)
        except CuratorError as error:  # The saved runs below stay within reach.
            st.error(plain(error))
    if gold and st.button("Score", type="primary", key="lab_score", disabled=not chosen):
        runs = [_evaluate(space, gold, name, fresh) for name in chosen]
        if len(runs) > 1:
            st.query_params["tab"] = "compare"
        st.rerun()
    if summaries := lab.runs(100):
        _saved_run(space, {row["run"]: f"{row['run']}: {row['variant']} on {row['gold']}" for row in summaries})
        with st.expander("All runs"):
            figures.runs_table(summaries)


def train(space: Space) -> None:
    st.markdown(
        "Training teaches the offline rules extractor the names and wordings of your texts. It runs on this computer, "
        "and needs 150 sentences or so. It may not help, so score it. The result is a variant to adopt."
    )
    with st.container(width=520):
        if not (gold := choose_gold(space, "lab_train_gold")):
            return
        name = st.text_input("Save as the variant", "trained").strip()
        held = st.checkbox("Hold back a fifth to score it on", True, help="What it was trained on is never scored.")
        if not st.button(
            "Train again" if name in space.lab.variants.names() else "Train", type="primary", key="lab_train"
        ):
            return
    with st.spinner("Training"):
        training = space.lab.train(space.lab.saved_gold(gold), name=name, hold_out=0.2 if held else 0.0)
    said = f"Saved the variant “{name}”, which learned from {training.examples} of the examples."
    if training.held_out:
        untrained = training.variant.replace(name="untrained rules", trained=None)
        with st.spinner("Scoring"):
            run = space.lab.evaluate(space.lab.saved_gold(gold), training.variant, save=False)
            space.lab.evaluate(run.gold, untrained)
            space.lab.save_run(run)
        st.query_params["tab"] = "compare"
    tell(said if training.held_out else f"{said} Adopt it under Edit and try, or score it on other gold.")
    st.rerun()


def _foresee(space: Space, gold: str, name: str) -> None:
    announce(space, name)
    if hasattr(space.lab.extractor(name), "messages"):
        cost = space.lab.estimate(space.lab.saved_gold(gold), name)
        cached = f"{cost.cached} of {cost.chunks} chunks are cached"
        st.caption(f"{plain(name)} would send about {cost.tokens:,} tokens; {cached}.")


def _evaluate(space: Space, gold: str, name: str, fresh: bool) -> Run:
    label, shown = f"Scoring {plain(name)}", 0
    bar = st.progress(0, label)

    def advance(progress: Progress) -> None:
        nonlocal shown
        if (percent := 100 * progress.chunks_done // max(progress.chunks, 1)) > shown:
            bar.progress(shown := percent, f"{label}: {progress.chunks_done} of {progress.chunks} chunks")

    return space.lab.evaluate(space.lab.saved_gold(gold), name, fresh=fresh, progress=Progress(advance))


def _saved_run(space: Space, labels: dict[str, str]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        run = space.lab.run(st.selectbox("Run", labels, format_func=labels.__getitem__))
        shown = st.segmented_control(
            "Of", ["Relations", "Entities"], default="Relations", required=True, label_visibility="collapsed"
        )
        adopt_button(space, run.variant, f"Adopt {plain(run.variant.name)}", "lab_adopt_run")
        with st.popover("Delete"):
            st.button(f"Delete run {run.id} for good", on_click=space.lab.delete_run, args=(run.id,))
    part: Part = "entities" if shown == "Entities" else "relations"
    if part == "entities" and not run.entity_verdicts:
        st.info("This gold lists no entities, so only relations are scored.")
        return
    found, summary = run.entities if part == "entities" else run.relations, run.summary()
    cells = st.columns(6)
    cells[0].metric("Precision", f"{found.precision:.2f}", help="The share of its finds that are right.")
    cells[1].metric("Recall", f"{found.recall:.2f}", help="The share of the gold that it found.")
    cells[2].metric("F1", f"{found.f1:.2f}", help="One figure that balances the two. 1 is perfect.")
    cells[3].metric("Examples", f"{summary['examples']:,}")
    cells[4].metric("Tokens", f"{summary['tokens']:,}")
    cells[5].metric("Time", f"{run.seconds:.1f} s")
    figures.notes(run.notes)
    if run.failures:
        with st.expander(f"Failed chunks ({len(run.failures)})"):
            figures.table([{name.title(): value for name, value in f._asdict().items()} for f in run.failures])
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("By type")
        figures.table(
            [
                {"Type": name, "Precision": s.precision, "Recall": s.recall, "F1": s.f1}
                | {"Right": s.hits, "False": s.false, "Missed": s.misses}
                for name, s in run.by_type(part).items()
            ]
        )
        if run.dropped:
            counts = "; ".join(f"{words.issue(code).lower()} ({count:,})" for code, count in run.dropped.items())
            st.caption(plain(f"Candidates that the checks dropped, and that would not reach the graph: {counts}."))
    with right:
        st.subheader("Relations by threshold")
        figures.curve([run])
    _mistakes(run, part)


def _mistakes(run: Run, part: Part) -> None:
    st.subheader("Misses and false finds")
    if not (mistakes := run.mistakes(part)):
        st.caption("There are none.")
        return
    left, right = st.columns(2, gap="large")
    rows = [
        {"Mistake": "False find" if m.outcome == "false" else "Missed", "Fact": m.fact, "Confidence": m.confidence}
        for m in mistakes
    ]
    with left:
        chosen = mistakes[figures.pick(rows, f"lab_mistakes_{run.id}_{part}")]
    with right:
        weak = "It was found, but below the threshold." if chosen.confidence is not None else "It was not found."
        st.markdown(f"**{plain(chosen.fact)}**. {'It is not in the gold.' if chosen.outcome == 'false' else weak}")
        figures.in_text(chosen.example, chosen.names, chosen.quote, "lab_mistake")
