"""Whether a capture is the whole homepage, judged against the site's last whole captures.

A page alone cannot tell whether a failed request cost it anything, nor whether five stories are all that it has.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from statistics import median_low
from typing import NamedTuple

from locator.errors import CaptureError
from locator.model.faults import Mark, Mishap
from locator.model.geometry import Box
from locator.model.results import Placement, Result
from locator.store import captures
from locator.store.base import BaseStore
from locator.store.captures import Sighting, StoredCapture
from locator.urls import Mention, PageLinks, address
from locator.wholeness import Flaw
from locator.wholeness.suspects import Weight, suspects_in

MAY_BE_A_NOTICE, STILL_LOADING = str(Flaw(mishap=Mishap.MAY_BE_A_NOTICE)), str(Flaw(mishap=Mishap.STILL_LOADING))
NO_ITEMS = "listed nothing"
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


# What clears a page of suspicion.
_AS_EVER = Likeness(size=1, layout=0.9)  # one that seemed partial
_NEARLY_AS_EVER = Likeness(size=0.97, layout=0.6)  # one with a new failure that seemed harmless
_NOT_BROKEN = Likeness(size=0.75, layout=0.6)  # one with just the failures that the last whole capture had


def judged(store: BaseStore, site_id: int, result: Result) -> Result:
    """The result with `partial` and `stretch` settled. Raises CaptureError if it only stands in for the homepage."""
    suspects = tuple(str(flaw) for flaw, weight in suspects_in(result.faults).items() if weight < Weight.SURE)
    result = replace(result, suspects=suspects)
    beside = _captures_beside(store, site_id, result)
    result = replace(result, stretch=beside[0].stretch if beside else 0)
    if all(each.method == "ocr" for each in _placements(result)):  # what was read from pixels says too little
        return result
    whole = _comparable(beside)
    is_surely_partial = result.partial and result.partial not in result.suspects
    if not whole:
        is_accepted = result.partial and not is_surely_partial and _is_how_it_always_was(store, site_id, result)
        return replace(result, partial=None) if is_accepted else result

    pages = [captures.sightings(store, each.id) for each in whole]
    usual = median_low(each.article_count for each in whole)
    shared = _shared_stories(result, pages)
    is_recent = abs(result.captured_at - whole[0].captured_at) < _RECENT
    if not shared and _is_notice(result, usual, pages[0], is_recent=is_recent):
        count = len(result.articles)
        raise CaptureError(f"the page is not the homepage: it shows none of its {usual} stories, and {count} other")
    if is_surely_partial:
        return result
    layout = max(_share_in_place(page, _placements(result)) for page in pages)  # a homepage varies through the day
    flaw = _harmful_failure(result, whole, layout, shared) or _shrinkage(result, usual, shared, pages)
    if flaw and not _has_lasted(store, site_id, result, flaw, since=whole[0].captured_at):
        return replace(result, partial=flaw)
    if flaw in result.suspects or _has_recovered(result, whole, layout):
        return replace(result, partial=None, stretch=result.stretch + 1)
    return replace(result, partial=None)


def _captures_beside(store: BaseStore, site_id: int, result: Result) -> list[StoredCapture]:
    """The last whole ones, the nearest first. An import that is older than all others is compared with later ones."""
    at = result.captured_at
    earlier = captures.captures_before(store, site_id, at, COMPARED, skip_partial=True)[::-1]
    return earlier or captures.captures_after(store, site_id, at, COMPARED, skip_partial=True)


def _comparable(beside: Sequence[StoredCapture]) -> list[StoredCapture]:
    whole = [each for each in beside if each.article_count and not each.from_pixels]
    whole = [each for each in whole if each.stretch == beside[0].stretch]
    if whole and whole[0].article_count >= FEW_STORIES:  # far larger ones are of the design before
        return [each for each in whole if whole[0].article_count >= _SHRUNK * each.article_count]
    return whole


def _is_how_it_always_was(store: BaseStore, site_id: int, result: Result) -> bool:
    """For a site that has had no whole capture. Many have a request that always fails, and must be tracked."""
    last = captures.captures_before(store, site_id, result.captured_at)
    if not last or not result.partial or last[0].partial != result.partial:
        return False
    if result.partial == MAY_BE_A_NOTICE:
        return _has_new_stories(store, result, last[0])
    if Mark.HOLE not in result.faults.marks:
        return True
    first = captures.captures_after(store, site_id)[0]
    return _has_lasted(store, site_id, result, result.partial, since=first.captured_at)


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


def _harmful_failure(result: Result, whole: Sequence[StoredCapture], layout: float, shared: int) -> str | None:
    """The suspect that is to blame, if the page has fewer stories than before, or another layout."""
    new = [each for each in result.suspects if each not in whole[0].suspects or each == STILL_LOADING]
    if MAY_BE_A_NOTICE in new and not shared:
        return MAY_BE_A_NOTICE
    failures = [each for each in new or result.suspects if each != MAY_BE_A_NOTICE]
    if not failures:
        return None
    least, count_before = _NOT_BROKEN, min(each.article_count for each in whole)
    if new and result.partial:
        least, count_before = _AS_EVER, whole[0].article_count
    elif new:
        least = _NEARLY_AS_EVER
    is_harmless = len(result.articles) >= least.size * count_before and layout >= least.layout
    return None if is_harmless else failures[0]


def _has_recovered(result: Result, whole: Sequence[StoredCapture], layout: float) -> bool:
    """Whether a request that had failed in all these captures now works, and shows that they lacked something."""
    always_failed = set.intersection(*(set(each.suspects) for each in whole)) - {MAY_BE_A_NOTICE}
    mended = [each for each in always_failed - set(result.suspects) if not each.endswith(NO_ITEMS)]  # that is news
    if any("style sheet" in each for each in mended):
        return True
    has_grown = len(result.articles) > max(each.article_count for each in whole)
    return bool(mended) and (has_grown or layout < _AS_EVER.layout)


def _shrinkage(result: Result, usual: int, shared: int, pages: Sequence[Sequence[Sighting]]) -> str | None:
    """A page that lacks a part has its old stories in their old layout. A new design has not."""
    count = len(result.articles)
    if result.cut or count >= _SHRUNK * usual:
        return None
    kept_layout = _share_in_place(_placements(result), [each for page in pages for each in page])
    is_remainder = shared > count / 2 and kept_layout >= _AS_EVER.layout
    is_strange = count < FEW_STORIES or (not shared and count <= _SURE_NOTICE * usual)
    return f"it shows far fewer than its usual {usual} stories" if is_remainder or is_strange else None


def _has_lasted(store: BaseStore, site_id: int, result: Result, flaw: str, since: datetime) -> bool:
    """A notice can last too, but its links never change."""
    recent = captures.captures_before(store, site_id, result.captured_at, COMPARED)
    if [each.partial for each in recent] != [flaw] * COMPARED or result.captured_at - since < _LASTING:
        return False
    is_failure = flaw in result.suspects and flaw != MAY_BE_A_NOTICE
    return is_failure or _has_new_stories(store, result, recent[0])


def _has_new_stories(store: BaseStore, result: Result, earlier: StoredCapture) -> bool:
    return _shared_stories(result, [captures.sightings(store, earlier.id)]) < len(result.articles)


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
