"""Has an extractor read the chunks of many documents: cached, a bounded number at once, and no chunk twice."""

import queue
import threading
import time
from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from curator.model.candidates import Candidates, Issue, Passage, checked
from curator.model.document import Document
from curator.model.errors import ChunkError, CuratorError, ExtractionError, ModelAccessError
from curator.model.extraction import Reading, errors
from curator.model.options import Options
from curator.model.progress import Progress
from curator.model.protocols import Extractor, fingerprint_of
from curator.model.schema import Schema
from curator.model.value import digest

from .evidence import locate
from .pipeline import Pipeline

# Replies are stored this often, so that an interrupted run loses next to none and a quick one makes few commits.
_SAVE_EVERY = 0.1
# How long Ctrl-C waits for the calls under way, which are already paid for.
_GRACE = 5.0


class Cache(Protocol):
    def get(self, keys: Collection[str]) -> dict[str, Candidates]: ...

    def put(self, replies: Mapping[str, tuple[str, Candidates]]) -> None: ...


class Estimate(NamedTuple):
    documents: int
    chunks: int
    cached: int
    tokens: int
    """The prompt tokens of the chunks that are not cached; 0 for an extractor with no prompt."""


class Reader:
    """One run. After a ModelAccessError, or once it is cancelled, it starts no more calls."""

    def __init__(
        self,
        pipeline: Pipeline,
        schema: Schema,
        options: Options,
        cache: Cache | None = None,
        progress: Progress | None = None,
    ) -> None:
        if pipeline.extractor is None:
            raise ExtractionError("The pipeline has no extractor.")
        self.pipeline, self.schema, self.options = pipeline, schema, options
        self.extractor: Extractor = pipeline.extractor
        self.progress = progress or Progress()
        self._cache = cache if getattr(self.extractor, "cached", False) else None
        self._stop: CuratorError | None = None
        self._settings = digest(
            fingerprint_of(self.extractor), schema.fingerprint, str((options.max_entities, options.max_relations))
        )

    def read(self, documents: Sequence[Document], *, force: bool = False) -> Iterator[list[Reading] | CuratorError]:
        """For each document its readings, or the reason why it has none. The calls are over when this returns."""
        passages = [self._passages(document) for document in documents]
        wanted: dict[str, list[Passage]] = {}
        for key, passage in (pair for pairs in passages for pair in pairs):
            wanted.setdefault(key, []).append(passage)
        cached = self._cache.get(wanted) if self._cache and not force else {}
        self.progress.chunks += len(wanted)
        self.progress.chunks_done += len(cached)
        self.progress.chunks_cached += len(cached)
        self.progress.changed()
        fresh = self._call({key: group for key, group in wanted.items() if key not in cached})
        return (self._readings(pairs, cached, fresh) for pairs in passages)

    def estimate(self, documents: Sequence[Document]) -> Estimate:
        from .llm.tokens import estimate_tokens

        passages = {key: passage for document in documents for key, passage in self._passages(document)}
        cached = self._cache.get(passages) if self._cache else {}
        messages = getattr(self.extractor, "messages", None)
        tokens = sum(estimate_tokens(messages(p)) for key, p in passages.items() if messages and key not in cached)
        return Estimate(len(documents), len(passages), len(cached), tokens)

    def _passages(self, document: Document) -> list[tuple[str, Passage]]:
        chunks = self.pipeline.chunks(document, self.options)
        passages = [Passage(chunk, document, self.schema, self.options) for chunk in chunks]
        return [(self._key(passage), passage) for passage in passages]

    def _key(self, passage: Passage) -> str:
        chunk = passage.chunk
        if not getattr(self.extractor, "cached", False):
            return f"{id(passage.document)}/{chunk.id}"
        if messages := getattr(self.extractor, "messages", None):
            return digest(self._settings, *(message["content"] for message in messages(passage)), length=40)
        return digest(self._settings, passage.document.title, str(chunk.terms), chunk.context, chunk.text, length=40)

    def _readings(
        self, pairs: list[tuple[str, Passage]], cached: Mapping[str, Candidates], fresh: dict[str, Candidates]
    ) -> list[Reading] | CuratorError:
        readings = []
        for key, passage in pairs:
            if (found := cached.get(key) or fresh.get(key)) is not None:
                readings.append(locate(found, passage, cached=key in cached))
                if found.usage and key in fresh:  # One call may serve several documents, and is paid for once.
                    fresh[key] = found.replace(usage=None)
            elif self._stop:
                return self._stop
            else:
                message = "Not read, because another chunk had failed."
                readings.append(locate(_failure("NOT_READ", message), passage))
        return readings

    def _call(self, work: Mapping[str, list[Passage]]) -> dict[str, Candidates]:
        pending = deque(work.items())
        done: queue.SimpleQueue[tuple[str, Candidates] | BaseException | None] = queue.SimpleQueue()
        failed: set[str] = set()
        count = min(len(pending), max(1, getattr(self.extractor, "concurrency", 1)))
        # Daemon threads, since Python would wait at exit for a pool's calls, however long they hang.
        for _ in range(count):
            threading.Thread(target=self._work, args=(pending, failed, done), daemon=True).start()
        found: dict[str, Candidates] = {}
        unsaved: dict[str, tuple[str, Candidates]] = {}
        raised: BaseException | None = None
        saved, deadline = time.monotonic(), float("inf")
        while count and time.monotonic() < deadline:
            try:
                item = done.get(timeout=_SAVE_EVERY)
                if item is None:
                    count -= 1
                elif isinstance(item, BaseException):
                    raise item
                else:
                    key, found[key] = item[0], item[1]
                    if not errors(found[key].issues):
                        unsaved[key] = (work[key][0].document.id, found[key])
                    self.progress.chunks_done += 1
                    self.progress.changed()
            except queue.Empty:
                pass
            except BaseException as error:
                pending.clear()
                deadline = 0.0 if raised else time.monotonic() + _GRACE
                raised = raised or error
            if time.monotonic() - saved >= _SAVE_EVERY:
                self._save(unsaved, pending)
                saved = time.monotonic()
        self._save(unsaved, pending)
        if raised:
            raise raised
        return found

    def _save(self, unsaved: dict[str, tuple[str, Candidates]], pending: deque[tuple[str, list[Passage]]]) -> None:
        try:
            if self._cache:
                self._cache.put(unsaved)
        except BaseException:
            pending.clear()
            raise
        unsaved.clear()

    def _work(
        self,
        pending: deque[tuple[str, list[Passage]]],
        failed: set[str],
        done: "queue.SimpleQueue[tuple[str, Candidates] | BaseException | None]",
    ) -> None:
        try:
            while not self._stop:
                try:
                    key, passages = pending.popleft()
                except IndexError:
                    break
                documents = {passage.document.id for passage in passages}
                if self.progress.cancelled:
                    self._stop = ExtractionError("Cancelled before it was fully read. What was read is cached.")
                elif self.options.keep_going or not documents <= failed:
                    found = self._extract(passages[0])
                    if errors(found.issues):
                        failed.update(documents)
                    done.put((key, found))
        except ModelAccessError as error:
            self._stop = error
        except BaseException as error:
            done.put(error)
        finally:
            done.put(None)

    def _extract(self, passage: Passage) -> Candidates:
        try:
            found = checked(self.extractor.extract(passage))
        except ModelAccessError:
            raise
        except ChunkError as error:
            return _failure(error.code, str(error), error.reply).replace(usage=error.usage)
        except Exception as error:  # Users' own extractors raise what they like, and it costs only this chunk.
            return _failure("EXTRACTOR_FAILED", f"The extractor raised {type(error).__name__}: {error}")
        for what, number, limit in (
            ("entities", len(found.entities), self.options.max_entities),
            ("relations", len(found.relations), self.options.max_relations),
        ):
            if number > limit:
                message = f"It has {number} {what}, and the limit is {limit}. Use smaller chunks, or raise max_{what}."
                return _failure("SIZE_LIMIT", message, found.reply).replace(usage=found.usage)
        return found


def _failure(code: str, message: str, reply: str | None = None) -> Candidates:
    return Candidates(issues=(Issue(severity="ERROR", code=code, message=message),), reply=reply)


def unread(document: str, issues: Sequence[Issue], *, reviewing: bool = False) -> ExtractionError:
    """The error for a result that may not go on."""
    causes = [issue for issue in issues if issue.code != "NOT_READ"] or list(issues)
    first = f"chunk {causes[0].chunk}: {causes[0].message}" if causes[0].chunk else causes[0].message
    more = f" ({len(causes) - 1} more errors.)" if len(causes) > 1 else ""
    if not causes[0].chunk:
        step = "Send it to review and say which node it is, or use the partial option (--partial) to leave it out."
    elif reviewing:
        step = "Retry the failed chunks, or go on with the rest (a patch with allow_errors)."
    else:
        step = "Run it again to retry, or use the partial option (--partial) to take the rest."
    return ExtractionError(f"{document} was not fully read, so nothing changed: {first}{more} {step}")
