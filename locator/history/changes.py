"""What changed from one capture to the next. Partial captures are passed over."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from itertools import chain, pairwise
from typing import Any, Literal, NamedTuple

from locator.derive.articles.misreadings import may_be_misread, stands_in
from locator.history import coverage, layout_tests, moves
from locator.history.pages import StoredPage, pages, took_the_place_of
from locator.model.results import timestamp
from locator.store.base import BaseStore
from locator.store.pages import captures
from locator.store.pages.captures import Sighting, StoredCapture
from locator.store.pages.traces import link_numbers

Kind = Literal["entered", "left", "promoted", "demoted", "retitled"]
RUN_UP = 3  # captures read before the first one asked for, to learn what a short page hid
HIDDEN_AT_MOST = timedelta(days=1)  # a story that is linked but hidden for longer is forgotten
HIDDEN_CAPTURES = 100  # that are searched for such stories


class Change(NamedTuple):
    """One thing that happened to one article. `before` is None when it entered, and `after` when it left."""

    kind: Kind
    at: datetime  # the capture that first showed it
    since: datetime  # the capture that it is compared with: it happened between the two
    before: Sighting | None
    after: Sighting | None
    site_id: int
    possible_test: bool = False  # the site seems to serve two layouts by turns, and this is how they differ

    @property
    def sighting(self) -> Sighting:
        """The story as last seen."""
        latest = self.after or self.before
        assert latest
        return latest

    @property
    def weight(self) -> tuple[bool, float, int]:
        """To sort by: what touches the lead weighs most, and then what is most prominent, before or after."""
        sides = [each for each in (self.before, self.after) if each]
        return any(each.lead for each in sides), max(each.prominence for each in sides), -self.sighting.place

    @property
    def resized(self) -> str | None:
        """How the box changed, for a promotion or demotion that the story's rank does not explain."""
        if self.kind not in ("promoted", "demoted") or not self.before or not self.after:
            return None
        way, word = (moves.UP, "larger") if self.kind == "promoted" else (moves.DOWN, "smaller")
        is_explained = self.before.lead or self.after.lead or moves.rank_change(self.before, self.after) == way
        return word if moves.size_change(self.before, self.after) == way and not is_explained else None

    def to_dict(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "at": timestamp(self.at),
            "since": timestamp(self.since),
            "url": self.sighting.url,
            "headline": self.sighting.headline,
            "article_id": self.sighting.article_id,
            "before": self.before and self.before.to_dict(),
            "after": self.after and self.after.to_dict(),
            "possible_test": self.possible_test,
        }


def changes(
    store: BaseStore, site_id: int, since: datetime | None = None, until: datetime | None = None
) -> Iterator[Change]:
    """The changes first shown by the captures from `since` to `until`, both included, oldest first."""
    series = [each for each in captures.captures_between(store, site_id, since, until) if not each.partial]
    if not series:
        return
    start, end = series[0].captured_at, series[-1].captured_at
    switches = layout_tests.switches(store, series)
    if series[-1].from_pixels:  # the next capture tells whether a story has left, or was only missed
        series += captures.captures_after(store, site_id, end, skip_partial=True)
    series = _run_up(store, series[0]) + series
    id_at = {each.captured_at: each.id for each in series}
    for change in _walk(pages(store, series), _hidden_on(store, series[0])):
        if start <= change.at <= end:
            on_top = switches.get(id_at[change.at], set())
            is_moved = change.kind in ("promoted", "demoted")
            is_of_layout = change.kind != "retitled" and (is_moved or change.sighting.article_id in on_top)
            yield change._replace(possible_test=bool(on_top) and is_of_layout)


def compare(store: BaseStore, earlier: StoredCapture, later: StoredCapture) -> list[Change]:
    """The changes between any two captures of a site, leaving out what lies between."""
    if earlier.partial or later.partial:
        return []
    return list(_walk(pages(store, [earlier, later]), {}))


def _run_up(store: BaseStore, first: StoredCapture) -> list[StoredCapture]:
    recent = captures.captures_before(store, first.site_id, first.captured_at, RUN_UP, skip_partial=True)
    if recent and recent[0].cut and (whole := captures.whole_capture(store, recent[0], later=False)):
        return [whole, *recent]
    return recent


def _hidden_on(store: BaseStore, capture: StoredCapture) -> dict[int, StoredPage]:
    """The articles that a capture links but does not show, each with the last page that did."""
    (page,) = pages(store, [capture])
    if not page.traces.links:
        return {}
    at = capture.captured_at
    before = captures.captures_before(store, capture.site_id, at, HIDDEN_CAPTURES, skip_partial=True)
    recent = {each.captured_at: each for each in before if at - each.captured_at <= HIDDEN_AT_MOST}
    recent = {time: each for time, each in recent.items() if coverage.read_alike(each, capture)}
    shown = sorted(captures.last_shown(store, [each.id for each in recent.values()]), key=lambda each: each[2])
    last = {article: recent[time] for article, url, time in shown if page.traces.links & link_numbers(url)}
    read = {each.capture.id: each for each in pages(store, list(set(last.values())))}
    return {article: read[each.id] for article, each in last.items()}


def _walk(series: Iterable[StoredPage], hidden: dict[int, StoredPage]) -> Iterator[Change]:
    front = None
    for page, following in pairwise(chain(series, [None])):
        assert page
        if front is None:
            front = _Front(page, hidden)
        elif coverage.read_alike(front.previous.capture, page.capture):
            yield from front.turn_to(page, following)
        else:
            yield from _across_rules(front.previous, page)
            front = _Front(page, {})


class _Front:
    """What is on the homepage as far as we know. A short page may hide a story without ending its stay."""

    def __init__(self, first: StoredPage, hidden: dict[int, StoredPage]) -> None:
        self.previous = first
        self._fullest = first  # the last page that was not short
        self._recent = [first]
        self._last_shown = hidden | dict.fromkeys(first.teasers, first)  # by article

    def turn_to(self, page: StoredPage, following: StoredPage | None) -> Iterator[Change]:
        """The changes that the next page shows."""
        staying = [article for article in page.teasers if article in self._last_shown]
        old_places = _places({article: self._last_shown[article].teasers[article][0] for article in staying})
        new_places = _places({article: page.teasers[article][0] for article in staying})
        for article, (now, *_) in sorted(page.teasers.items(), key=lambda item: item[1][0].rank):
            if earlier := self._last_shown.get(article):
                yield from _moves(earlier, page, article, (old_places[article], new_places[article]))
            elif lacking := self._page_without(now, page):
                yield _change("entered", lacking, page, None, now)
        not_shown = [
            shown.teasers[article][0] for article, shown in self._last_shown.items() if article not in page.teasers
        ]
        missing = [each for each in not_shown if not page.may_have(each)]
        for last_seen in sorted(missing, key=lambda each: each.rank):
            if self._has_left(last_seen, page, following):
                yield _change("left", self._last_shown.pop(last_seen.article_id), page, last_seen, None)
        self._remember(page, hidden={each.article_id for each in not_shown if each not in missing})

    def _page_without(self, new: Sighting, page: StoredPage) -> StoredPage | None:
        """The last page that surely lacked a story or, among screenshots, did not have it in view."""
        if page.capture.from_pixels and len(self._recent) == 1 and _is_vacant(self.previous, new, page):
            return None
        # A story may be linked, on a slide or in a menu, shortly before it is shown.
        before_it_was_linked = (each for each in reversed(self._recent) if not _links_unshown(each, new))
        nearest = next(before_it_was_linked, self.previous)
        for earlier in (nearest, self._fullest):
            if earlier.may_have(new):
                return None
            if any(tells(earlier.capture, page.capture, new) for tells in (coverage.would_show, coverage.is_in_view)):
                return earlier
        return None

    def _has_left(self, last_seen: Sighting, page: StoredPage, following: StoredPage | None) -> bool:
        if not coverage.shows_that_it_left(page.capture, self.previous.capture, last_seen):
            return False
        if not page.capture.from_pixels:
            return True
        # Reading misses a teaser now and then.
        if following:
            return not following.may_have(last_seen)
        shown = self._last_shown[last_seen.article_id]
        return (page.capture.has_link_list and bool(last_seen.url)) or not _is_vacant(page, last_seen, shown)

    def _remember(self, page: StoredPage, hidden: set[int]) -> None:
        if not coverage.is_short(page.capture, self.previous.capture):
            self._fullest = page
        self.previous = page
        self._recent = [*self._recent, page][-RUN_UP:]
        self._last_shown.update(dict.fromkeys(page.teasers, page))
        # Where every page is cut, stories that sank below the cut would pile up for ever.
        oldest = page.capture.captured_at - HIDDEN_AT_MOST
        kept = {article for article in hidden if self._last_shown[article].capture.captured_at >= oldest}
        kept = kept.union(page.unlocated, *(each.teasers for each in (*self._recent, self._fullest)))
        self._last_shown = {article: shown for article, shown in self._last_shown.items() if article in kept}


def _links_unshown(page: StoredPage, story: Sighting) -> bool:
    return page.traces.links is not None and story.article_id not in page.unlocated and page.hides(story)


def _moves(earlier: StoredPage, later: StoredPage, article: int, places: tuple[int, int]) -> Iterator[Change]:
    before, after = earlier.teasers[article], later.teasers[article]
    old, new = before[0], after[0]
    before = _as_on(later, before, earlier)
    has_stayed = later.capture.from_pixels and moves.keeps_its_slots(before, after)
    is_stand_in_lead = (new.lead and _misses_lead(later, earlier)) or (old.lead and _misses_lead(earlier, later))
    way = moves.direction(before[0], new, places)
    if way and not has_stayed and not is_stand_in_lead:
        yield _change("promoted" if way == moves.UP else "demoted", earlier, later, old, new)
    if moves.is_retitled(before, after, earlier.capture, later.capture):
        # On a screenshot, the old words may still stand unread, or the new ones may have stood there before.
        had_both = _has_unread_words(later, old) or _has_unread_words(earlier, new)
        if not had_both:
            yield _change("retitled", earlier, later, old, new)


def _has_unread_words(page: StoredPage, teaser: Sighting) -> bool:
    """Whether a screenshot has this headline in a text that was not taken for one of its story's teasers."""
    is_read = any(may_be_misread(each.headline, teaser.headline) for each in page.teasers[teaser.article_id])
    return not is_read and stands_in(teaser.headline, page.traces.text, is_unsure=teaser.unsure_words)


def _misses_lead(page: StoredPage, other: StoredPage) -> bool:
    """Whether the other screenshot's lead lingers on this one unread, so that it may be the lead here too."""
    if not page.capture.from_pixels or not other.lead or other.lead.url:
        return False
    return page.hides(other.lead)


def _across_rules(earlier: StoredPage, later: StoredPage) -> Iterator[Change]:
    """Other rules find other teasers, headlines and leads on the same page. Only what happened in one slot counts."""
    if earlier.capture.from_pixels or later.capture.from_pixels or earlier.capture.stretch != later.capture.stretch:
        return
    gone = [each for each, *_ in earlier.teasers.values() if not later.may_have(each)]
    has_new_lead = earlier.lead and later.lead and took_the_place_of(later.lead, earlier.lead, later)
    for article, after in sorted(later.teasers.items(), key=lambda item: item[1][0].rank):
        new = after[0]
        if before := earlier.teasers.get(article):
            old = before[0]
            if has_new_lead and old.lead != new.lead:
                yield _change("promoted" if new.lead else "demoted", earlier, later, old, new)
            if moves.is_retitled(before, after, earlier.capture, later.capture):
                yield _change("retitled", earlier, later, old, new)
        elif not earlier.may_have(new):
            replaced = next((old for old in gone if took_the_place_of(new, old, later)), None)
            if not replaced:
                continue
            gone.remove(replaced)
            yield _change("entered", earlier, later, None, new)
            if coverage.shows_that_it_left(later.capture, earlier.capture, replaced):
                yield _change("left", earlier, later, replaced, None)


def _is_vacant(page: StoredPage, sighting: Sighting, shown_on: StoredPage) -> bool:
    """Whether nothing was read at the place that a teaser has on another screenshot."""
    place = sighting.box.scaled(page.capture.width / shown_on.capture.width)
    return not any(each.box.overlap(place) for teasers in page.teasers.values() for each in teasers)


def _as_on(page: StoredPage, teasers: list[Sighting], shown_on: StoredPage) -> list[Sighting]:
    """Another capture's teasers in this one's pixels: screenshots of one page come in several densities."""
    scale = page.capture.width / shown_on.capture.width if page.capture.from_pixels else 1
    return teasers if scale == 1 else [each._replace(**each.box.scaled(scale).rounded()._asdict()) for each in teasers]


def _places(teasers: dict[int, Sighting]) -> dict[int, int]:
    """Each article's place in reading order among these, from 1."""
    in_order = sorted(teasers, key=lambda article: teasers[article].rank)
    return {article: place for place, article in enumerate(in_order, 1)}


def _change(
    kind: Kind, earlier: StoredPage, later: StoredPage, before: Sighting | None, after: Sighting | None
) -> Change:
    capture = later.capture
    return Change(kind, capture.captured_at, earlier.capture.captured_at, before, after, capture.site_id)
