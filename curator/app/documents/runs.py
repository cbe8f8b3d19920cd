"""Extraction in a thread of its own. A run belongs to its space, so it outlasts a change of page and a reload."""

import logging
import threading
from collections.abc import Callable, Sequence

from curator.model.errors import CuratorError, RefusedError
from curator.model.plan import Plan, Result
from curator.model.progress import Progress
from curator.space import Space

Work = Callable[[Progress], Sequence[Plan | Result]]

_runs: dict[tuple[object, str], "Run"] = {}
_lock = threading.Lock()


class Run:
    def __init__(self, work: Work) -> None:
        self.progress = Progress()
        self.plans: list[Plan] = []
        """Ready, and waiting for a person to execute them."""
        self.results: list[Result] = []
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def finished(self, within: float = 0) -> bool:
        self._thread.join(within)
        return not self._thread.is_alive()

    def _run(self, work: Work) -> None:
        try:
            outcome = work(self.progress)
        except CuratorError as error:
            outcome = [Result.failure(None, error)]
        except Exception as error:  # Nobody else would see it, and the page would report a run that did nothing.
            logging.getLogger(__name__).exception("A run failed.")
            outcome = [Result.failure(None, CuratorError(f"The run stopped on {type(error).__name__}: {error}"))]
        self.plans = [item for item in outcome if isinstance(item, Plan)]
        self.results = [item for item in outcome if isinstance(item, Result)]


def start(space: Space, work: Work) -> Run:
    with _lock:
        if (run := current(space)) and (run.plans or not run.finished()):
            raise RefusedError("Another window has started a run in this space. Finish or cancel that one first.")
        run = _runs[_key(space)] = Run(work)
    return run


def current(space: Space) -> Run | None:
    """The space's last run, until it is dismissed."""
    return _runs.get(_key(space))


def dismiss(space: Space) -> None:
    if (run := current(space)) and run.finished():
        _runs.pop(_key(space), None)


def _key(space: Space) -> tuple[object, str]:
    return space.settings.folder, space.name
