"""Notice a site that serves two layouts by turns, as in an A/B test. What differs between them is no news."""

from collections.abc import Sequence
from itertools import pairwise

from locator.store.base import BaseStore
from locator.store.pages import captures
from locator.store.pages.captures import StoredCapture

TOP_PLACES = 3  # the articles in them tell one layout from another
MEMORY = 6  # captures within which a layout must return

Top = tuple[int, ...]


def switches(store: BaseStore, series: Sequence[StoredCapture]) -> dict[int, set[int]]:
    """The ids of those of these consecutive whole captures that switch between two layouts, with the articles on top.

    A switch goes back to a recent layout, or leaves one that soon returns. So the latest capture switches only if it
    goes back, and the first switch of all is news when it happens.
    """
    site_id = series[0].site_id
    around = [
        *captures.captures_before(store, site_id, series[0].captured_at, MEMORY + 1, skip_partial=True),
        *series,
        *captures.captures_after(store, site_id, series[-1].captured_at, MEMORY, skip_partial=True),
    ]
    ids = [each.id for each in around if each.has_layout and not each.from_pixels]
    tops = list(captures.top_articles(store, ids, TOP_PLACES).values())
    found = {}
    for index, (old, new) in enumerate(pairwise(tops), 1):
        before, after = tops[max(0, index - 1 - MEMORY) : index], tops[index + 1 : index + 1 + MEMORY]
        if old != new and (new in before or old in after or _have_swapped_twice(before, old, new)):
            found[ids[index]] = {*old, *new}
    return found


def _have_swapped_twice(before: Sequence[Top], old: Top, new: Top) -> bool:
    """Whether these two leads have already taken turns, whatever else has changed meanwhile."""
    turns = set(pairwise(top[:1] for top in before))
    return old[:1] != new[:1] and {(old[:1], new[:1]), (new[:1], old[:1])} <= turns
