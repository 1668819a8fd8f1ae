"""Stories for a server, which is asked about the same period again and again."""

import threading
import time
from typing import NamedTuple

import sqlalchemy as sa

from locator.history.outlets.scope import Scope
from locator.history.outlets.stories import Stories
from locator.store.base import BaseStore
from locator.store.schema import captures

KEPT = 3  # periods; 20,000 articles take about 100 MB
SLOW_SECONDS = 3
# A slow grouping is also used after new captures have come, for this many times as long as it took. With a hundred
# sites some capture is always new, and the server would do nothing but group.
REUSE = 10
ROLLED_ON = 0.02  # of a period's length: moved by no more, it is the same period


class _Kept(NamedTuple):
    stories: Stories
    state: tuple[object, ...]
    fresh_until: float


class StoryCache:
    """Call it like `Stories`. It is safe to share between threads."""

    def __init__(self) -> None:
        self._kept: list[_Kept] = []
        self._lock = threading.Lock()

    def __call__(self, store: BaseStore, scope: Scope) -> Stories:
        sum_of_times = sa.func.sum(sa.type_coerce(captures.c.captured_at, sa.BigInteger))  # a re-dating changes it
        with store.reading() as connection:
            query = sa.select(sa.func.count(), sa.func.max(captures.c.id), sum_of_times)
            state = (scope.since, scope.until, *connection.execute(query.where(*scope.conditions)).one())
        with self._lock:
            start = time.monotonic()
            for kept in self._kept:
                is_recent = start < kept.fresh_until and _is_nearly(kept.stories.scope, scope)
                if kept.stories.scope.sites.keys() == scope.sites.keys() and (kept.state == state or is_recent):
                    return kept.stories
            stories = Stories(store, scope)
            took = time.monotonic() - start
            fresh_until = start + REUSE * took if took > SLOW_SECONDS else start
            self._kept = [_Kept(stories, state, fresh_until), *self._kept[: KEPT - 1]]
            return stories


def _is_nearly(old: Scope, new: Scope) -> bool:
    """Whether `new` is the same period, rolled on a little."""
    little = (new.until - new.since) * ROLLED_ON
    return old.since <= new.since <= old.since + little and old.until <= new.until <= old.until + little
