"""Join two sites that are one outlet, as after a move to another address."""

from collections.abc import Sequence
from datetime import UTC, datetime

from locator.derive.derivation import Derivation
from locator.errors import InputError
from locator.store.base import BaseStore
from locator.store.database import SITES_LOCK
from locator.store.joining import hand_over
from locator.store.pages import captures, staleness
from locator.store.pages.corrections import corrections_of
from locator.store.tracking.sites import Site, ensure_site

_ALWAYS = datetime(1, 1, 1, tzinfo=UTC), datetime(9999, 1, 1, tzinfo=UTC)


def join_sites(store: BaseStore, homepage: Site, others: Sequence[Site]) -> None:
    """Make the history of each of `others` that of `homepage` on the same device. `correcting.catch_up` must follow."""
    if any(each.key == homepage.key for each in others):
        raise InputError(f"both names mean {homepage.url}; name two different sites")
    for other in others:
        _join(store, ensure_site(store, homepage.source, {"device": other.device}), other)


def _join(store: BaseStore, heir: Site, old: Site) -> None:
    with store.writing() as connection:
        store.lock(connection, SITES_LOCK)
        emptying = Derivation(connection, old.id)
        moving = sorted(captures.during(connection, old.id, *_ALWAYS), key=lambda each: each.captured_at)
        for capture in reversed(moving):  # the latest first, so that no teaser has to be dated anew
            emptying.remove(capture)
        emptying.finish()
        hand_over(connection, old, heir)

        filling, moved_ids = Derivation(connection, heir.id), {each.id for each in moving}
        for capture in captures.during(connection, heir.id, *_ALWAYS):
            if capture.id in moved_ids:
                filling.add(capture)
        filling.finish()
        for correction in corrections_of(connection, heir.id):
            staleness.mark_affected(connection, correction)
