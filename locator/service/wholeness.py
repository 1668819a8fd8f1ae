"""Whether a capture is the whole homepage, judged against the site's last whole captures.

A page alone cannot tell whether a failed request cost it anything, nor whether five stories are all that it has.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from statistics import median_low
from typing import NamedTuple

from locator.errors import CaptureError
from locator.model.geometry import Box
from locator.model.results import Placement, Result
from locator.store import captures
from locator.store.base import BaseStore
from locator.store.captures import Sighting, StoredCapture
from locator.urls import Mention, PageLinks, address

COMPARED = 3  # whole captures
FEW_STORIES = 5  # a notice or a consent form has fewer long links than this
_TINY_SITE = 3  # one with fewer stories may well replace them all with one
# Shares of the usual number of stories.
_NOTICE = 0.6  # at or below it, a few links that are all new are a notice
_SURE_NOTICE = 0.25  # the same, however long ago the site was last seen
_SHRUNK = 0.5  # below it, a page is partial unless it has a new design
_RECENT = timedelta(days=2)
_LASTING = timedelta(hours=6)  # a flaw that stays this long, and for COMPARED captures, is how the site now is
_SAME_EDGE = 3  # pixels


class Likeness(NamedTuple):
    """A page against an earlier one, in shares of the earlier."""

    size: float  # the number of stories
    layout: float  # the teasers' places and type sizes that are still in use


_AS_EVER = Likeness(size=0.97, layout=0.9)  # clears a page that seemed partial
_BROKEN = Likeness(size=0.75, layout=0.6)  # below it, a failure that seemed harmless was not


def judged(store: BaseStore, site_id: int, result: Result) -> Result:
    """The result with `partial` set or cleared. Raises CaptureError if the page only stands in for the homepage."""
    if all(each.method == "ocr" for each in _placements(result)):  # what was read from pixels says too little
        return result
    is_surely_partial = result.partial and result.partial != result.suspect
    recent = captures.captures_before(store, site_id, result.captured_at, COMPARED)
    whole = _whole_captures(store, site_id, result)
    if not whole:
        has_failed_so_before = bool(recent) and recent[-1].partial == result.partial
        return replace(result, partial=None) if has_failed_so_before and not is_surely_partial else result

    pages = [captures.sightings(store, each.id) for each in whole]
    usual = median_low(each.article_count for each in whole)
    shared = _shared_stories(result, pages)
    is_recent = abs(result.captured_at - whole[0].captured_at) < _RECENT
    if not shared and _is_notice(result, usual, pages[0], is_recent=is_recent):
        count = len(result.articles)
        raise CaptureError(f"the page is not the homepage: it shows none of its {usual} stories, and {count} other")
    if is_surely_partial:
        return result
    likeness = _likeness(result, whole, pages)
    flaw = _harmful_failure(result, likeness) or _shrinkage(result, usual, shared, pages)
    if flaw and _has_lasted(store, result, recent, whole[0], flaw):
        flaw = None
    return replace(result, partial=flaw)


def _whole_captures(store: BaseStore, site_id: int, result: Result) -> list[StoredCapture]:
    """The nearest first. An import that is older than all others is compared with later ones."""
    at = result.captured_at
    earlier = captures.captures_before(store, site_id, at, COMPARED, skip_partial=True)[::-1]
    beside = earlier or captures.captures_after(store, site_id, at, COMPARED, skip_partial=True)
    whole = [each for each in beside if each.article_count and not each.from_pixels]
    if whole and whole[0].article_count >= FEW_STORIES:  # far larger ones are of the design before
        return [each for each in whole if whole[0].article_count >= _SHRUNK * each.article_count]
    return whole


def _is_notice(result: Result, usual: int, last_page: Sequence[Sighting], *, is_recent: bool) -> bool:
    """For a page with none of the site's stories. A small new design sets its links as news, and a notice does not."""
    count = len(result.articles)
    if count >= FEW_STORIES or usual < _TINY_SITE:
        return False
    as_news = sum(any(_is_set_as_news(each.url, one.picture) for one in each.placements) for each in result.articles)
    if as_news >= 2:
        return False
    was_set_as_news = all(_is_set_as_news(each.url, each.picture) for each in last_page[:FEW_STORIES])
    if is_recent and was_set_as_news and not as_news:
        return True
    return count <= usual * (_NOTICE if is_recent else _SURE_NOTICE)


def _is_set_as_news(url: str | None, picture: str | None) -> bool:
    """Whether a teaser has a picture, or a date or an id in its address."""
    return bool(picture or (url and re.search(r"\d{4}", str(address(url)._replace(host="")))))


def _harmful_failure(result: Result, likeness: Likeness) -> str | None:
    least = _AS_EVER if result.partial else _BROKEN
    is_harmless = likeness.size >= least.size and likeness.layout >= least.layout
    return None if is_harmless else result.suspect


def _shrinkage(result: Result, usual: int, shared: int, pages: Sequence[Sequence[Sighting]]) -> str | None:
    """A page that lacks a part has its old stories in their old layout. A new design has not."""
    count = len(result.articles)
    if result.cut or count >= _SHRUNK * usual:
        return None
    kept_layout = _share_in_place(_placements(result), [each for page in pages for each in page])
    is_remainder = shared > count / 2 and kept_layout >= _AS_EVER.layout
    is_strange = count < FEW_STORIES or (not shared and count <= _SURE_NOTICE * usual)
    return f"it shows far fewer than its usual {usual} stories" if is_remainder or is_strange else None


def _has_lasted(
    store: BaseStore, result: Result, recent: Sequence[StoredCapture], last_whole: StoredCapture, flaw: str
) -> bool:
    """A notice can last too, but its links never change."""
    if [each.partial for each in recent] != [flaw] * COMPARED or result.captured_at - last_whole.captured_at < _LASTING:
        return False
    count = len(result.articles)
    is_alive = _shared_stories(result, [captures.sightings(store, recent[0].id)]) < count
    return is_alive or flaw == result.suspect


def _likeness(result: Result, whole: Sequence[StoredCapture], pages: Sequence[Sequence[Sighting]]) -> Likeness:
    """Against whichever of the earlier pages is most like it, as a homepage varies through the day."""
    size = len(result.articles) / min(each.article_count for each in whole)
    return Likeness(size, layout=max(_share_in_place(page, _placements(result)) for page in pages))


def _shared_stories(result: Result, pages: Sequence[Sequence[Sighting]]) -> int:
    """How many of the result's articles stood on one of these pages, at the same address or with the same headline."""
    earlier = [each for page in pages for each in page]
    links = PageLinks(Mention(each.url) for each in earlier if each.url)
    headlines = {each.headline for each in earlier if each.headline}
    return sum(
        bool(article.url and links.find(article.url)) or any(each.headline in headlines for each in article.placements)
        for article in result.articles
    )


def _share_in_place(teasers: Sequence[Placement | Sighting], others: Sequence[Placement | Sighting]) -> float:
    """The share of `teasers` for which one of `others` has the same type size and stands in the same column."""
    columns = {(each.font_size, each.box._replace(y=0, height=0)) for each in others}
    in_place = sum(
        any(size == each.font_size and _are_aligned(box, each.box) for size, box in columns) for each in teasers
    )
    return in_place / len(teasers) if teasers else 1


def _are_aligned(a: Box, b: Box) -> bool:
    return min(abs(a.x - b.x), abs(a.right - b.right), abs(a.centre[0] - b.centre[0])) <= _SAME_EDGE


def _placements(result: Result) -> list[Placement]:
    return [each for article in result.articles for each in article.placements]
