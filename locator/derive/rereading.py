"""Apply today's rules to the captures that are stored, with no browser."""

import os
from collections import Counter, deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import dataclass, field
from itertools import batched
from signal import SIG_IGN, SIGINT, signal

from locator.derive.derivation import Derivation
from locator.derive.evidence import Evidence
from locator.model.reading import Reading, Traces
from locator.store.base import BaseStore
from locator.store.pages import captures, evidence
from locator.store.pages.captures import Sighting, StoredCapture
from locator.store.pages.evidence import Packed
from locator.store.pages.traces import traces_of, write_traces

CAPTURES_PER_TRANSACTION = 10
WORTH_PROCESSES = 20  # captures; fewer are read before other processes would have started


@dataclass
class Reread:
    """How far a reread has come, and what it has changed. Teasers are counted once for each capture."""

    total: int  # captures that have a survey
    without_survey: int  # those of earlier releases, which stay as they are
    done: int = 0
    changed: int = 0
    differences: Counter[str] = field(default_factory=Counter)

    def to_dict(self) -> dict[str, int]:
        counts = {name: getattr(self, name) for name in ("total", "done", "changed", "without_survey")}
        return counts | {name: self.differences[name] for name in DIFFERENCES}


DIFFERENCES = {
    "teasers_added": "teasers added",
    "teasers_dropped": "teasers dropped",
    "headlines": "other headlines",
    "leads": "other leads",
    "now_whole": "captures now whole",
    "now_partial": "captures now partial",
}


def reread(store: BaseStore, site_ids: Sequence[int]) -> Generator[Reread]:
    """Yields its progress, first at the start. Whenever it is stopped, the store is whole, and keeps what was done.

    The captures that the oldest rules read come first, so that a second run goes on where one was stopped.
    """
    series = [each for site_id in site_ids for each in captures.captures_between(store, site_id, with_misdated=True)]
    todo = sorted((each for each in series if each.verdict is not None), key=lambda each: each.rules)
    progress = Reread(total=len(todo), without_survey=len(series) - len(todo))
    yield progress
    for batch in batched(_read_all(store, todo), CAPTURES_PER_TRANSACTION, strict=False):
        for site_id in {capture.site_id for capture, *_ in batch}:
            _store(store, site_id, [each for each in batch if each[0].site_id == site_id], progress)
        progress.done += len(batch)
        yield progress


def read(packed: Packed) -> tuple[Reading, Traces]:
    """What today's rules make of a stored survey."""
    seen = Evidence.from_dict(packed.unpack_survey() or {})
    result = seen.search()
    return seen.reading(result), seen.traces(result)


def _read_all(store: BaseStore, todo: Sequence[StoredCapture]) -> Iterator[tuple[StoredCapture, Reading, Traces]]:
    """In the order given, on all cores. A capture that was deleted meanwhile is passed over."""

    def load(capture: StoredCapture) -> Packed | None:
        with store.reading() as connection:
            return evidence.load(connection, capture.id)

    loaded = ((capture, packed) for capture in todo if (packed := load(capture)))
    cores = os.process_cpu_count() or 1
    if cores == 1 or len(todo) < WORTH_PROCESSES:
        yield from ((capture, *read(packed)) for capture, packed in loaded)
        return
    pool = ProcessPoolExecutor(cores, initializer=signal, initargs=(SIGINT, SIG_IGN))
    waiting: deque[tuple[StoredCapture, Future[tuple[Reading, Traces]]]] = deque()
    try:
        for capture, packed in loaded:
            waiting.append((capture, pool.submit(read, packed)))
            if len(waiting) > CAPTURES_PER_TRANSACTION + cores:
                first, answer = waiting.popleft()
                yield first, *answer.result()
        yield from ((capture, *answer.result()) for capture, answer in waiting)
    finally:
        pool.shutdown(cancel_futures=True)


def _store(
    store: BaseStore, site_id: int, batch: Sequence[tuple[StoredCapture, Reading, Traces]], progress: Reread
) -> None:
    before = _pages(store, [capture for capture, *_ in batch])
    with store.writing() as connection:
        derivation = Derivation(connection, site_id)
        for old, reading, traces in batch:
            capture, packed = captures.capture_with_id(connection, old.id), evidence.load(connection, old.id)
            if not capture or not packed:
                continue
            if traces != traces_of(connection, [capture.id])[capture.id]:
                write_traces(connection, capture.id, traces)
            if reading != packed.unpack_reading():
                evidence.replace_reading(connection, capture.id, packed, reading)
                derivation.add(capture, reading)
            else:  # the rules for whole pages and for the same article may have changed all the same
                derivation.check(capture, reading)
        derivation.finish()
    for capture_id, after in _pages(store, [capture for capture, *_ in batch]).items():
        differences = _differences(*before[capture_id], *after)
        progress.changed += bool(differences)
        progress.differences += differences


def _pages(store: BaseStore, some: Sequence[StoredCapture]) -> dict[int, tuple[StoredCapture, list[Sighting]]]:
    current = filter(None, (captures.get_capture(store, each.id) for each in some))
    return {each.id: (each, captures.sightings(store, each.id)) for each in current}


def _differences(
    old: StoredCapture, old_teasers: Sequence[Sighting], new: StoredCapture, new_teasers: Sequence[Sighting]
) -> Counter[str]:
    before, after = (Counter(each.article_id for each in teasers) for teasers in (old_teasers, new_teasers))
    old_words, new_words = ({(each.article_id, each.headline) for each in some} for some in (old_teasers, new_teasers))
    old_lead, new_lead = ([each.article_id for each in some if each.lead] for some in (old_teasers, new_teasers))
    return +Counter(
        teasers_added=(after - before).total(),
        teasers_dropped=(before - after).total(),
        headlines=sum(0 < after[article_id] <= before[article_id] for article_id, _ in new_words - old_words),
        leads=int(old_lead != new_lead),
        now_whole=int(bool(old.partial and not new.partial)),
        now_partial=int(bool(new.partial and not old.partial)),
    )
