"""Puts what execution did into results and measures."""

from collections import Counter
from collections.abc import Sequence

from curator.model.errors import CuratorError, RefusedError
from curator.model.graph import Diff
from curator.model.plan import Operation, Outcome, PlanKind, Result

from .verdicts import Verdict

_OUTCOMES: dict[PlanKind, Outcome] = {
    "INGESTION": "ingested",
    "RETRACTION": "retracted",
    "UPKEEP": "applied",
    "NO_OP": "unchanged",
}


def result(verdict: Verdict, fault: CuratorError | None) -> Result:
    plan, entry = verdict.plan, verdict.entry
    if verdict.error:
        return Result.failure(plan.document, verdict.error, plan.id)
    if fault and entry:
        return _stopped(plan.document, plan.id, fault)
    return Result(
        plan.document,
        verdict.outcome,
        verdict.message,
        operation=plan.id if entry else None,
        revision=entry.state.revision if entry and entry.state else plan.base or None,
        diff=verdict.diff,
        surprises=_surprises(plan.preview.diff, verdict.diff) if plan.preview else (),
        issues=(*(plan.extraction.issues if plan.extraction else ()), *verdict.issues),
    )


def finished(operation: Operation, fault: CuratorError | None) -> Result:
    if fault:
        return _stopped(operation.document, operation.id, fault)
    return Result(operation.document, _OUTCOMES[operation.kind], f"Recovered. {operation.summary}", None, operation.id)


def repeated(operation: Operation) -> Result:
    if operation.stage == "ABANDONED":
        return Result.failure(operation.document, RefusedError(f"Operation {operation.id} was abandoned. Plan again."))
    return Result(operation.document, "unchanged", "This plan was already executed.", None, operation.id)


def measures(verdicts: Sequence[Verdict]) -> dict[str, float]:
    totals: Counter[str] = Counter()
    for verdict in verdicts:
        totals["no_ops"] += verdict.outcome == "unchanged"
        totals["registry_hits"] += (hits := sum([binding.known for binding in verdict.bindings.values()]))
        totals["registry_misses"] += len(verdict.bindings) - hits
        for issue in verdict.issues:
            totals[f"issue:{issue.code}"] += 1
    return dict(totals)


def _stopped(document: str | None, operation: str, fault: CuratorError) -> Result:
    advice = f"{fault} The plan is stored: run `curator recover` to finish it."
    return Result(document, "failed", advice, operation=operation, error=fault)


def _surprises(expected: Diff, actual: Diff) -> tuple[str, ...]:
    names = expected.names | actual.names
    notes = []
    for before, after in (
        ({c.edge.key: c.kind for c in expected.edges}, {c.edge.key: c.kind for c in actual.edges}),
        ({c.node.id: c.kind for c in expected.nodes}, {c.node.id: c.kind for c in actual.nodes}),
    ):
        was: dict[object, str] = dict(before.items())
        now: dict[object, str] = dict(after.items())
        for key in was | now:
            if was.get(key) != now.get(key):
                what = f"{names[key[0]]} {key[1]} {names[key[2]]}" if isinstance(key, tuple) else names[str(key)]
                notes.append(
                    f"{what}: {now.get(key, 'untouched')}, where the preview said {was.get(key, 'untouched')}."
                )
    return tuple(notes)
