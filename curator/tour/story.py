"""The story: what is done to the space at each step."""

from collections.abc import Iterator
from contextlib import suppress

from curator import workspace
from curator.model.errors import ExtractionError, InputError
from curator.model.options import Options
from curator.model.plan import Stage
from curator.space import Space

from .cast import ScriptedModel, Texts, texts
from .steps import Observer, Step

CRASH_STAGES: tuple[Stage, ...] = ("PREPARED", "GRAPH_APPLIED", "STATE_COMMITTED")
DEFAULT_CRASH: Stage = "GRAPH_APPLIED"


class _Crash(BaseException):
    """Like the end of the process, it passes every handler that would tidy up."""


def play(language: str = "english", crash_after: str = DEFAULT_CRASH) -> list[Step]:
    """Runs the whole story in a workspace in memory, and returns what was to be seen after each step."""
    words, stage = texts(language), crash_after.strip().upper()
    if stage not in CRASH_STAGES:
        raise InputError(f"The tour can crash after {', '.join(CRASH_STAGES)}; not after {crash_after!r}.")
    model = ScriptedModel(words)
    options = Options(context_size=0)
    with workspace.open(":memory:", space="tour", extractor=model, options=options) as space:
        space.set_schema(words.graph_schema())
        return list(_story(space, model, words, stage))


def _story(space: Space, model: ScriptedModel, words: Texts, stage: str) -> Iterator[Step]:
    see = Observer(space, model, words).see

    profile = words.document("profile", "mira", "oban", "jonas", "kelp")
    plan = space.plan(profile)
    yield see("plan", profile, plan)
    space.execute(plan)
    yield see("execute", profile, plan)

    news = words.document("news", "mira_again", "skerry")
    space.execute(plan := space.plan(news))
    yield see("second_source", news, plan)

    profile = words.document("profile", "mira", "oban", "kelp")
    space.execute(plan := space.plan(profile, stale="keep"))
    yield see("update_keep", profile, plan)

    profile = words.document("profile", "mira", "oban")
    space.execute(plan := space.plan(profile, stale="delete"))
    yield see("update_delete", profile, plan)

    profile, model.fails_on = words.document("profile", "mira", "oban_again", "ferries"), "oban_again"
    refused = None
    with suppress(ExtractionError):
        refused = space.plan(profile, stale="delete")
    yield see("failed_chunk", profile, refused)
    space.execute(plan := space.plan(profile, stale="delete", partial=True))
    yield see("partial", profile, plan)
    model.fails_on = None
    space.execute(plan := space.plan(profile, stale="delete"))
    yield see("retry", profile, plan)

    space.execute(plan := space.plan_retraction(news.id))
    yield see("retraction", news, plan)
    space.execute(plan := space.plan(news))
    yield see("late_message", news, plan)

    def crash(reached: Stage) -> None:
        if reached == stage:
            raise _Crash

    visit, space.executor.on_stage = words.document("visit", "mallaig"), crash
    plan = space.plan(visit)
    with suppress(_Crash):
        space.execute(plan)
    space.executor.on_stage = None
    yield see("crash", visit, plan)
    space.recover()
    yield see("recovery", visit, plan)

    blog = words.document("blog", "rival")
    space.execute(plan := space.plan(blog))
    yield see("conflict", blog, plan)
