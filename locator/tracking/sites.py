"""Pausing, resuming and removing sites. `store.tracking.sites` adds and changes them."""

from collections.abc import Sequence

from locator import times
from locator.store.base import BaseStore
from locator.store.pages import retention
from locator.store.tracking import sites
from locator.store.tracking.sites import Site


def pause(store: BaseStore, layouts: Sequence[Site]) -> list[Site]:
    """Stop capturing a homepage's layouts for now. Like the functions below, it returns those that it changed."""
    return _set_state(store, layouts, "paused")


def resume(store: BaseStore, layouts: Sequence[Site]) -> list[Site]:
    return _set_state(store, layouts, "active")


def remove(store: BaseStore, layouts: Sequence[Site], *, delete_history: bool = False) -> list[Site]:
    """Stop tracking them, and with the last of a homepage's layouts stop taking its readers' clicks."""
    from locator.clicks.live import stop_if_removed  # it loads NumPy

    if delete_history:
        sites.delete_sites(store, layouts)
    else:
        layouts = _set_state(store, layouts, "archived")
    stop_if_removed(store, layouts[0])
    if delete_history:
        retention.tidy(store, times.now())
    return list(layouts)


def _set_state(store: BaseStore, layouts: Sequence[Site], state: sites.State) -> list[Site]:
    # Pausing a homepage and resuming it must not revive a device that was removed.
    chosen = [site for site in layouts if site.state != "archived"] or list(layouts)
    sites.set_state(store, chosen, state)
    return chosen
