"""Extraction in a thread of its own. A run belongs to its space, so it outlasts a change of page and a reload."""

import logging
import threading
from collections.abc import Callable, Sequence

from curator.model.document import Document
from curator.model.errors import CuratorError, RefusedError
from curator.model.plan import Plan, Result
from curator.model.progress import Progress
from curator.space import Space

Work = Callable[[Space, Sequence[Document], Progress], Sequence[Plan | Result]]
"""It is given its space, so that a second try reads with the settings of that moment."""

_runs: dict[tuple[object, str], "Run"] = {}
_lock = threading.Lock()


class Run:
    def __init__(self, space: Space, work: Work, documents: Sequence[Document]) -> None:
        self.work, self._documents = work, documents
        self.progress = Progress()
        self.plans: list[Plan] = []
        """Ready, and waiting for a person to execute them."""
        self.results: list[Result] = []
        self._thread = threading.Thread(target=self._run, args=(space,), daemon=True)
        self._thread.start()

    def finished(self, within: float = 0) -> bool:
        self._thread.join(within)
        return not self._thread.is_alive()

    @property
    def failed(self) -> list[Document]:
        """What to try again. An upload or a pasted text is kept nowhere else."""
        ids = {result.document for result in self.results if not result.ok}
        return [document for document in self._documents if document.id in ids or None in ids]

    def _run(self, space: Space) -> None:
        try:
            outcome = self.work(space, self._documents, self.progress)
        except CuratorError as error:
            outcome = [Result.failure(None, error)]
        except Exception as error:  # Nobody else would see it, and the page would report a run that did nothing.
            logging.getLogger(__name__).exception("A run failed.")
            outcome = [Result.failure(None, CuratorError(f"The run stopped on {type(error).__name__}: {error}"))]
        self.plans = [item for item in outcome if isinstance(item, Plan)]
        self.results = [item for item in outcome if isinstance(item, Result)]


def start(space: Space, work: Work, documents: Sequence[Document]) -> Run:
    with _lock:
        if (run := current(space)) and (run.plans or not run.finished()):
            raise RefusedError("Another window has started a run in this space. Finish or cancel that one first.")
        run = _runs[_key(space)] = Run(space, work, documents)
    return run


def current(space: Space) -> Run | None:
    """The space's last run, until it is dismissed."""
    return _runs.get(_key(space))


def dismiss(space: Space) -> None:
    if (run := current(space)) and run.finished():
        _runs.pop(_key(space), None)


def _key(space: Space) -> tuple[object, str]:
    return space.settings.folder, space.name
