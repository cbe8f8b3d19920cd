"""The server's side of one open workbench: it carries out the browser's requests, each once and in order.

The browser shows a decision at once and sends every request that has no answer yet, again and again. Each has
a number, and the version of the task that was on the screen.
"""

import base64
import threading
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import groupby
from typing import Any

from curator.documents.data import load_data
from curator.model.errors import CuratorError, OutdatedError, PatchError
from curator.model.plan import Preview, Result
from curator.model.review import OPEN, Patch, Task
from curator.review.rows import patch_text
from curator.space import Space

from .view import node_cards, view

Request = Mapping[str, Any]
Answer = dict[str, Any]

_CHANGED = "This task was changed elsewhere, so that was not saved. It is now up to date: look again and repeat it."


class Desk:
    _task: Task
    _stamp: object
    _cards: dict[str, Any]
    _view: dict[str, Any]
    _outdated: str | None

    def __init__(self, space: Space, id: str) -> None:
        self.space, self.id = space, id
        self.destination: str | None = None
        """Where the user asked to go, once all that came before was saved."""
        self._lock = threading.Lock()
        self._client: str | None = None
        self._answers: dict[int, Answer] = {}
        self._done = 0
        self._made: dict[int, list[str]] = {}
        self._own: set[int] = set()
        """The versions that this workbench moved on from. Having seen one of them is as good as seeing the next."""
        self._outcome: Answer | None = None
        # If the graph has moved since the task was planned, the user is to see what accepting would do now.
        fresh, stored = self._load(), self._task.plan.preview
        if fresh and stored and fresh.model_dump_json() != stored.model_dump_json():
            self._task = space.reviews.refresh(id, self._task.version)

    def serve(self, outbox: Mapping[str, Any] | None) -> dict[str, Any]:
        """Carries out what is new in the outbox, and returns the workbench's data."""
        with self._lock:
            if outbox and outbox["client"] != self._client:
                self._client, self._answers, self._done, self._made, self._own = outbox["client"], {}, 0, {}, set()
            if outbox:
                waiting = {request["number"] for request in outbox["requests"]}
                self._answers = {number: answer for number, answer in self._answers.items() if number in waiting}
                self._carry_out(request for request in outbox["requests"] if request["number"] > self._done)
            summary = self.space.stores.tasks.summary(self.id)
            if summary is None or summary.version != self._task.version or self._stamp != self._present():
                self._load()
            if self._view.get("version") != self._task.version:
                self._view = view(self.space, self._task, self._cards)
            counts = self.space.reviews.counts()
            return self._view | {
                "client": self._client,
                "answers": self._answers,
                "outdated": self._outdated,
                "outcome": self._outcome,
                "waiting": sum(counts.get(status, 0) for status in OPEN) - (self._task.status in OPEN),
            }

    def _present(self) -> object:
        schema = self.space.schema
        return self.space.stores.ledger.head(), schema and schema.fingerprint

    def _load(self) -> Preview | None:
        """Returns an open task's preview as of now, unless its plan is outdated."""
        self._stamp, self._task = self._present(), self.space.reviews.get(self.id)
        self._cards, self._outdated, self._view = {}, None, {}
        try:
            return self.space.planner.preview(self._task.plan).preview if self._task.status in OPEN else None
        except CuratorError as error:
            self._outdated = str(error)
            return None

    def _carry_out(self, requests: Iterable[Request]) -> None:
        for rejecting, group in groupby(list(requests), lambda request: request["do"] == "reject_fact"):
            run = list(group)
            # Rejections that piled up while the last was being stored become one patch.
            if rejecting and len(run) > 1:
                with suppress(CuratorError):  # Then each is tried alone, so that one fails alone.
                    self._record(run, self._answer(run))
                    continue
            for request in run:
                # The answers that are still kept are those that the user had not seen when asking.
                failed = any("error" in answer for answer in self._answers.values())
                try:
                    if failed and request["do"] in ("accept", "go"):
                        raise PatchError("A step before this was not saved. Check the list, and try again.")
                    self._record([request], self._answer([request]))
                except CuratorError as error:
                    self._record([request], {"error": str(error), "field": getattr(error, "field", None)})

    def _record(self, batch: list[Request], answer: Answer) -> None:
        self._answers |= {request["number"]: answer for request in batch}
        self._done = batch[-1]["number"]

    def _answer(self, batch: list[Request]) -> Answer:
        request, reviews = batch[0], self.space.reviews
        match request["do"]:
            case "go":
                self.destination = request["to"]
                return {}
            case "search":
                ids = [n.id for n in self.space.graph.search(request["text"], limit=60) if n.type == request["type"]]
                cards = node_cards(self.space, ids[:8])
                return {"cards": [cards[id] for id in ids if id in cards]}
            case "download":
                return {"text": patch_text(self._task.plan)}
        version = min(request["version"] for request in batch)
        while version in self._own:
            version += 1
        summary = self.space.stores.tasks.summary(self.id)
        if summary is None or not version == summary.version == self._task.version:
            raise OutdatedError(_CHANGED)
        reason = request.get("reason", "")
        match request["do"]:
            case "accept":
                self._executed(reviews.accept(self.id, version))
            case "resume":
                self._executed(reviews.resume(self.id, version))
            case "reject":
                self._moved(reviews.reject(self.id, version, reason=reason))
            case "request_changes":
                self._moved(reviews.request_changes(self.id, version, reason=reason))
            case "archive":
                self._moved(reviews.archive(self.id, version))
            case "refresh":
                self._moved(reviews.refresh(self.id, version))
            case "retry":
                self.space.retry(self.id)
                self._load()
                return {"same": self._task.version == version}
            case _:
                before = {decision.id for decision in self._task.plan.decisions}
                if (patch := self._patch(batch)) != Patch():
                    self._moved(reviews.patch(self.id, patch, version, reason=reason))
                made = [decision.id for decision in self._task.plan.decisions if decision.id not in before]
                self._made[request["number"]] = made
                return {"made": made}
        return {}

    def _patch(self, batch: list[Request]) -> Patch:
        """Positions and decisions' ids are looked up here, since the browser may be several versions behind."""
        request, plan = batch[0], self._task.plan
        match request["do"]:
            case "reject_fact":
                return Patch(reject_relations=tuple(dict.fromkeys(each["key"] for each in batch)))
            case "restore":
                ids = plan.extraction.decided.get(request["key"], ()) if plan.extraction else ()
                rejections = [d for d in plan.in_force if d.id in ids and d.kind == "reject"]
                if cause := next((d.entity for d in rejections if request["sort"] == "fact" and d.entity), None):
                    raise PatchError(f"This fact went with {cause.name}, which is rejected. Keep {cause.name} first.")
                return Patch(undo=tuple(decision.id for decision in rejections))
            case "keep_claim":
                withdrawn = plan.preview.withdrawn if plan.preview else ()
                return Patch(
                    keep=tuple(n for n, w in enumerate(withdrawn) if f"claim:{w.claim.fact}" == request["item"])[:1]
                )
            case "release_claim":
                return Patch(undo=tuple(d.id for d in plan.in_force if f"claim:{d.claim}" == request["item"]))
            case "undo":
                made = self._made.get(request["of"], ()) if "of" in request else [d.id for d in plan.decisions[-1:]]
                return Patch(undo=tuple(decision.id for decision in plan.decisions if decision.id in made))
            case "upload":
                name = request["name"]
                return Patch.parse(load_data(base64.b64decode(request["bytes"]), name, PatchError), name)
        return Patch.parse(request["patch"])

    def _moved(self, task: Task) -> None:
        self._own.add(task.version - 1)
        self._task, self._outdated = task, None

    def _executed(self, result: Result) -> None:
        self._outcome = {"message": result.message, "surprises": result.surprises}
        self._load()
