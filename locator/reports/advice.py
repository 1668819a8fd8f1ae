"""What to move next: one short list from a site's pace, its clicks and its rivals."""

import logging
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import islice, takewhile
from typing import Any, Literal, NamedTuple

from locator import times
from locator.clicks import counting, report
from locator.errors import InputError
from locator.history.outlets.rivals import SAME_ROUND, Shortfall, gaps
from locator.history.outlets.scope import DAY, Scope, outlets, site_fields
from locator.history.outlets.stories import Stories
from locator.history.stays import HIGH, overstayed
from locator.model.results import timestamp
from locator.reports.bulletin import place_name
from locator.store.base import BaseStore
from locator.store.news.lookups import first_and_last_seen
from locator.store.pages import captures
from locator.store.pages.captures import Sighting, StoredCapture
from locator.store.tracking.sites import Site, rivals_of
from locator.stories.model_files import NoModelError

Kind = Literal["missing", "buried", "stale", "underplayed", "overplayed"]
Grouped = Callable[[BaseStore, Scope], Stories]

EACH = 3  # pieces of advice from each of the three sources
WORTH_DEMOTING = 10  # places: further down, a weak story takes no room that matters
ONE_RIVALS_TOP = 3  # places: what only one rival plays high counts when it is among these
FRESH = timedelta(hours=6)  # an older capture does not tell what a rival plays now
MOST_UNCHOSEN_RIVALS = 10  # among more outlets, a site must name its rivals
log = logging.getLogger(__name__)


class Shown(NamedTuple):
    """A teaser, and the capture that shows its box."""

    site: Site
    capture: StoredCapture
    teaser: Sighting


class Advice(NamedTuple):
    """One story to move. Its site, capture and teaser are ours, but a rival's where the story is missing."""

    kind: Kind
    site: Site
    capture: StoredCapture
    teaser: Sighting
    age: timedelta  # at that capture, since its site first showed it
    in_place: timedelta  # how long it has been the lead, high, or lower: see `place`
    usual: timedelta | None = None  # of a stale story: how long others stand there
    click_ratio: float | None = None  # its clicks over the usual for its positions
    rivals: tuple[Shown, ...] = ()  # those that play it high, the highest first

    @property
    def action(self) -> str:
        actions = {"missing": "Add", "buried": "Move up", "underplayed": "Move up", "overplayed": "Move down"}
        return actions.get(self.kind, "Replace or refresh")

    @property
    def reason(self) -> str:
        """As a sentence."""
        if self.usual:
            habit = "A lead here usually stands" if self.teaser.lead else f"Stories usually stay in the top {HIGH}"
            return f"{habit} for {_length(self.usual)}."
        if self.click_ratio is not None:
            return f"It gets {self.click_ratio:.1f} times the usual clicks of its place."
        plays = [f"{place_name(each.teaser)} on {each.site.title}" for each in self.rivals[:EACH]]
        more = f", and high on {len(self.rivals) - EACH} more" if len(self.rivals) > EACH else ""
        return f"It is {' and '.join(plays)}{more}{'; you lack it' if self.kind == 'missing' else ''}."

    @property
    def place(self) -> str:
        """Where it stands, for how long, and its age, as a sentence."""
        where = place_name(self.teaser) + (f" on {self.site.title}" if self.kind == "missing" else "")
        where = where[0].upper() + where[1:]
        if not self.age:
            return f"{where}, new on the page."
        band = "" if self.teaser.lead else f", {'in' if self.teaser.place <= HIGH else 'below'} the top {HIGH}"
        stood = f"for {_length(self.in_place)}" if self.in_place else "since the last capture"
        return f"{where}{band} {stood}; {_length(self.age)} old."

    @property
    def article_ids(self) -> set[int]:
        """All articles that it is about."""
        return {self.teaser.article_id, *(each.teaser.article_id for each in self.rivals)}

    def to_dict(self) -> dict[str, Any]:
        return {
            **_shown_fields(Shown(self.site, self.capture, self.teaser)),
            "kind": self.kind,  # in place of the teaser's
            "action": self.action,
            "reason": self.reason,
            "age_seconds": int(self.age.total_seconds()),
            "in_place_seconds": int(self.in_place.total_seconds()),
            "usual_seconds": self.usual and int(self.usual.total_seconds()),
            "click_ratio": self.click_ratio and round(self.click_ratio, 3),
            "rivals": list(map(_shown_fields, self.rivals)),
        }


def advice(
    store: BaseStore,
    site: Site,
    at: datetime | None = None,
    against: Sequence[Site] | None = None,
    grouped: Grouped = Stories,
) -> list[Advice]:
    """What to move on the site's last whole capture up to `at`. It is empty where the data is too thin to tell.

    `against` stands in for the site's own rivals; an empty list leaves rivals out. `grouped` gives their stories.
    """
    capture = _last_whole(store, site, at or times.now())
    ours = _best_teasers(store, site, capture) if capture else {}
    if not (capture and ours):
        return []
    clicks = _judged_by_clicks(store, capture)
    still_read = {each.sighting.article_id for each in clicks if each.interval and each.interval[0] > 1}
    stale = sorted(overstayed(store, capture).items(), key=lambda each: ours[each[0]].teaser.place)
    sources = (
        _from_rivals(store, site, capture, ours, _chosen_rivals(store, site) if against is None else against, grouped),
        _from_clicks(store, clicks, ours),
        (_advice(store, "stale", ours[each], usual=usual) for each, usual in stale if each not in still_read),
    )
    found: dict[int, Advice] = {}
    for source in sources:
        for each in islice((each for each in source if each.teaser.article_id not in found), EACH):
            found[each.teaser.article_id] = each
    return sorted(found.values(), key=_urgency)


def _urgency(piece: Advice) -> int:
    """The highest place that is at stake."""
    return min(each.place for each in (piece.teaser, *(rival.teaser for rival in piece.rivals)))


def _last_whole(store: BaseStore, site: Site, until: datetime) -> StoredCapture | None:
    after = until + timedelta(seconds=1)
    return next(iter(captures.captures_before(store, site.id, after, skip_partial=True)), None)


def _best_teasers(store: BaseStore, site: Site, capture: StoredCapture) -> dict[int, Shown]:
    """Each article's most prominent teaser that has a box, by the article's id."""
    boxed = (each for each in reversed(captures.sightings(store, capture.id)) if each.has_box)
    return {each.article_id: Shown(site, capture, each) for each in boxed}


def _judged_by_clicks(store: BaseStore, capture: StoredCapture) -> list[report.StoryClicks]:
    return report.page_report(store, capture).stories if counting.latest(store, capture.site_id) else []


def _from_clicks(store: BaseStore, clicks: Sequence[report.StoryClicks], ours: dict[int, Shown]) -> Iterator[Advice]:
    """Those that miss the usual by the most clicks come first."""
    for story in sorted(clicks, key=lambda each: -abs(each.clicks - (each.expected or 0))):
        shown = ours[story.sighting.article_id]
        if story.verdict == "promote":
            yield _advice(store, "underplayed", shown, click_ratio=story.ratio)
        elif story.verdict == "demote" and shown.teaser.place <= WORTH_DEMOTING:
            yield _advice(store, "overplayed", shown, click_ratio=story.ratio)


def _chosen_rivals(store: BaseStore, site: Site) -> list[Site]:
    found = rivals_of(store, site)
    return found if site.rivals or len({each.key for each in found}) <= MOST_UNCHOSEN_RIVALS else []


def _from_rivals(
    store: BaseStore,
    site: Site,
    capture: StoredCapture,
    ours: dict[int, Shown],
    against: Sequence[Site],
    grouped: Grouped,
) -> Iterator[Advice]:
    """The sure gaps of the last day that the rivals still play high. Their later captures are left out."""
    until, theirs = capture.captured_at + SAME_ROUND, dict[int, Shown]()
    for rival in (each for each in outlets(against, site) if each.id != site.id):
        if (latest := _last_whole(store, rival, until)) and until - latest.captured_at <= FRESH:
            theirs |= _best_teasers(store, rival, latest)
    if not theirs:
        return
    scope = Scope({site.id: site} | {each.site.id: each.site for each in theirs.values()}, until - DAY, until)
    try:
        stories = grouped(store, scope)
        high_now = stories.on_same_stories(each for each, shown in theirs.items() if shown.teaser.place <= HIGH)
        found = list(gaps(stories, site, (each for each in stories.all if each.articles[0].article_id in high_now)))
    except (NoModelError, InputError) as error:
        log.warning("the advice leaves the rivals out: %s", error)
        return
    for gap in found:
        high = _playing_high(gap, theirs)
        if not gap.is_sure or not high or (len(high) == 1 and high[0].teaser.place > ONE_RIVALS_TOP):
            continue
        if gap.verdict == "missing":
            yield _advice(store, "missing", high[0], rivals=high)
        elif gap.ours and gap.ours.article_id in ours:
            yield _advice(store, "buried", ours[gap.ours.article_id], rivals=high)


def _playing_high(gap: Shortfall, theirs: dict[int, Shown]) -> tuple[Shown, ...]:
    """The best teaser of each rival that plays the story high now, the highest first."""
    shown = (theirs[each.article_id] for play in gap.high for each in play.articles if each.article_id in theirs)
    best: dict[int, Shown] = {}
    for each in sorted(shown, key=lambda each: each.teaser.place):
        if each.teaser.place <= HIGH:
            best.setdefault(each.site.id, each)
    return tuple(best.values())


def _advice(store: BaseStore, kind: Kind, shown: Shown, **grounds: Any) -> Advice:
    site, capture, teaser = shown
    now = capture.captured_at
    first_seen, _ = first_and_last_seen(store, teaser.article_id) or (now, now)
    places: dict[int, int] = {}
    for each in captures.sightings_of(store, [teaser.article_id]):
        if each.has_box:
            places[each.capture_id] = min(each.place, places.get(each.capture_id, each.place))

    def stood_alike(then: StoredCapture) -> bool:
        place = places.get(then.id)
        return place == 1 if teaser.lead else place is not None and (place <= HIGH) == (teaser.place <= HIGH)

    series = [each for each in captures.captures_between(store, site.id, first_seen, now) if not each.partial]
    since = min((each.captured_at for each in takewhile(stood_alike, reversed(series))), default=now)
    return Advice(kind, site, capture, teaser, now - first_seen, now - since, **grounds)


def _length(time: timedelta) -> str:
    """In its two largest units."""
    return " ".join(times.length(int(time.total_seconds())).split()[:4])


def _shown_fields(shown: Shown) -> dict[str, Any]:
    site, capture, teaser = shown
    where = {"capture_id": capture.id, "captured_at": timestamp(capture.captured_at), "place": teaser.place}
    return {**site_fields(site), **where, "article_id": teaser.article_id, **teaser.to_dict()}
