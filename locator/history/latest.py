"""What a new capture shows that is worth an alert, beyond its `changes`."""

from locator.history import layout_tests
from locator.history.coverage import read_alike
from locator.history.pages import StoredPage, pages, took_the_place_of
from locator.store.base import BaseStore
from locator.store.pages.captures import Sighting, StoredCapture, captures_before


def new_lead(store: BaseStore, capture: StoredCapture) -> tuple[Sighting, Sighting] | None:
    """The former lead and the new one, if this capture is the first to show another story in the lead."""
    earlier, later = _with_previous(store, capture)
    old, new = earlier.lead, later.lead
    if not old or not new or old.article_id == new.article_id:
        return None
    was_missed = old.article_id in later.unlocated or new.article_id in earlier.unlocated
    if was_missed or (capture.from_pixels and (later.hides(old) or earlier.hides(new))):
        return None
    is_other_slide = later.hides(old) and earlier.hides(new)
    if is_other_slide or capture.id in layout_tests.switches(store, [capture]):
        return None
    if read_alike(earlier.capture, capture) or took_the_place_of(new, old, later):
        return old, new
    return None


def pushed_below_fold(store: BaseStore, capture: StoredCapture) -> list[Sighting]:
    """The stories that other stories, and not an ad, have just pushed off the first screen."""
    earlier, later = _with_previous(store, capture)
    if not read_alike(earlier.capture, capture) or not capture.has_layout:
        return []
    if capture.id in layout_tests.switches(store, [capture]):
        return []
    pushed = []
    for article, after in later.teasers.items():
        before = earlier.teasers.get(article, [])
        has_sunk = any(each.above_fold for each in before) and not any(each.above_fold for each in after)
        if has_sunk and after[0].rank > before[0].rank:
            pushed.append(after[0])
    return pushed


def _with_previous(store: BaseStore, capture: StoredCapture) -> tuple[StoredPage, StoredPage]:
    """The page before and this one. A partial capture, or a stretch's first, is compared with itself."""
    before = captures_before(store, capture.site_id, capture.captured_at, skip_partial=True)
    if not before or capture.partial or before[0].stretch != capture.stretch:
        (page,) = pages(store, [capture])
        return page, page
    earlier, later = pages(store, [before[0], capture])
    return earlier, later
