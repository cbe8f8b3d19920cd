"""When a version is skipped, needs no change, or is refused. Planning asks first; execution asks again."""

from datetime import datetime

from curator.model.document import Request
from curator.model.errors import NotFoundError, OutdatedError
from curator.model.ledger import DocumentState
from curator.model.plan import Plan


def late(state: DocumentState | None, request: Request, *, retracting: bool = False) -> str | None:
    """Why this message comes too late to change the document, if it does."""
    if state is None:
        return None
    stated = request.source_time
    if stated and state.source_time and stated < state.source_time:
        return f"Its source time, {_show(stated)}, is older than {_show(state.source_time)}, which was already seen."
    if state.retracted_at and not (retracting or request.restore or (stated and stated > state.retracted_at)):
        return "It was retracted. To bring it back, use the restore option (--restore)."
    return None


def is_current(state: DocumentState | None, plan: Plan) -> bool:
    """Whether the active revision has the plan's text, versions and fingerprint."""
    return (
        state is not None
        and state.status == "ACTIVE"
        and not plan.request.force
        and (state.content_hash, state.fingerprint) == (plan.content_hash, plan.fingerprint)
        and (state.version, state.schema_version) == (plan.request.version, plan.request.schema_version)
    )


def require_base(state: DocumentState | None, plan: Plan) -> None:
    if state is None and plan.kind == "RETRACTION":
        raise NotFoundError(f"There is no document {plan.document!r}. `curator documents` lists the ids.")
    if (revision := state.revision if state else 0) != plan.base:
        raise OutdatedError(
            f"The plan was made on revision {plan.base} of {plan.document}, which is now at revision {revision}. "
            "Refresh the plan; that calls no model and keeps your edits."
        )


def latest(one: datetime | None, other: datetime | None) -> datetime | None:
    return max(filter(None, (one, other)), default=None)


def _show(moment: datetime) -> str:
    return moment.isoformat(timespec="seconds")
