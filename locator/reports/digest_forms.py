"""The digest in words."""

import base64
import io
from datetime import datetime, tzinfo

from locator.history.health import Health
from locator.history.outlets.appearances import standing_name
from locator.reports.advice import Advice
from locator.reports.bulletin import Bulletin, Entry, place_name
from locator.reports.digest import Digest, SiteChange, SiteGap, SiteLead
from locator.reports.links import Links
from locator.store.base import BaseStore
from locator.store.database import StoreError
from locator.store.pages import captures
from locator.store.tracking.sites import Site
from locator.times import length

HEADLINES_OF_A_GAP = 2  # besides the first
PICTURE_SIZE = (360, 240)  # twice what the page shows, for sharp screens


def as_bulletin(digest: Digest, zone: tzinfo, *, with_pictures: bool = True) -> Bulletin:
    """The sections that have entries. A lead has its picture if its screenshot is kept."""
    return Bulletin(
        f"Digest of {digest.site.title if digest.site else 'all sites'}",
        _Words(digest, zone, with_pictures).sections(),
        _period(digest.scope.since.astimezone(zone), digest.scope.until.astimezone(zone)),
        digest.notes,
        digest.links.front_page(digest.site),
    )


def advice_entry(advice: Advice, links: Links) -> Entry:
    teaser, details = advice.teaser, (advice.reason, advice.place)
    return Entry(advice.action, teaser.title, teaser.url, links.box(advice.capture, teaser), details)


class _Words:
    def __init__(self, digest: Digest, zone: tzinfo, with_pictures: bool) -> None:
        self._digest, self._zone, self._links, self._with_pictures = digest, zone, digest.links, with_pictures

    def sections(self) -> dict[str, list[Entry]]:
        digest = self._digest
        advised = {article_id for each in digest.advice for article_id in each.article_ids}
        gaps = [each for each in digest.gaps if advised.isdisjoint(one.article_id for one in each.gap.story.articles)]
        sections = {
            "What to move next": [advice_entry(each, self._links) for each in digest.advice],
            "Leads": list(map(self._lead, digest.leads)),
            "Rivals lead with": list(map(self._lead, digest.rival_leads)),
            "Gaps against rivals": list(map(self._gap, gaps)),
            "Main moves": list(map(self._move, digest.moves)),
            "Rewrites": list(map(self._rewrite, digest.rewrites)),
            "Sites in trouble": list(map(self._trouble, digest.failing)),
        }
        return {title: entries for title, entries in sections.items() if entries}

    def _lead(self, entry: SiteLead) -> Entry:
        site, lead, is_latest = entry
        if not lead.seconds:
            stood = f"seen at {self._when(lead.last)}"
        elif is_latest:
            stood = f"since {self._when(lead.first)}, {length(lead.seconds)} so far"
        else:
            stood = f"from {self._when(lead.first)}, for {length(lead.seconds)}"
        picture = _lead_picture(self._digest.store, lead.capture_id) if self._with_pictures else None
        view = self._links.article(lead.article_id)
        return Entry(self._label(site, stood), lead.headline or "(a picture)", lead.url, view, picture=picture)

    def _gap(self, entry: SiteGap) -> Entry:
        site, gap = entry
        first = gap.high[0].articles[0]
        other_plays = [play for play in gap.story.plays if play.site not in (site, first.site)]
        others = sorted((play.articles[0] for play in other_plays), key=lambda each: each.best_standing)
        shown = others[:HEADLINES_OF_A_GAP] + ([gap.ours] if gap.ours else [])
        details = [f"{each.site.title}, {standing_name(each.best_standing)}: {each.title}" for each in shown]
        if len(others) > HEADLINES_OF_A_GAP:
            details.append(f"In all, {len(others) + 1} other outlets have it.")
        height = "it led" if first.best_standing == 1 else f"it reached {standing_name(first.best_standing)}"
        label = f"{gap.verdict.capitalize()} on {site.title}; {height} on {first.site.title}"
        return Entry(label, first.title, first.url, self._links.article(first.article_id), tuple(details))

    def _move(self, entry: SiteChange) -> Entry:
        site, change = entry
        before, after = (side and place_name(side) for side in (change.before, change.after))
        verbs = {"entered": f"new at {after}", "left": f"left the page from {before}"}
        what = verbs.get(change.kind, f"{change.kind} from {before} to {after}")
        return self._story(self._label(site, f"{self._when(change.at)}, {what}"), change.sighting)

    def _rewrite(self, entry: SiteChange) -> Entry:
        site, change = entry
        was = [f"Was: {change.before.title}"] if change.before else []
        return self._story(self._label(site, self._when(change.at)), change.sighting, *was)

    def _story(self, label: str, teaser: captures.Sighting, *details: str) -> Entry:
        return Entry(label, teaser.title, teaser.url, self._links.article(teaser.article_id), details)

    def _trouble(self, health: Health) -> Entry:
        site = health.site
        label = f"{site.title}, {site.failures_in_a_row} failed in a row" if site.failures_in_a_row else site.title
        return Entry(label, health.cause or "", view=self._links.health(site))

    def _label(self, site: Site, text: str) -> str:
        """A site's own digest does not name it in every line."""
        return text[0].upper() + text[1:] if site == self._digest.site else f"{site.title}, {text}"

    def _when(self, moment: datetime) -> str:
        """With the day, unless it is the period's last."""
        local = moment.astimezone(self._zone)
        is_last_day = local.date() == self._digest.scope.until.astimezone(self._zone).date()
        return f"{local:%H:%M}" if is_last_day else f"{local.day} {local:%b %H:%M}"


def _period(start: datetime, end: datetime) -> str:
    """Without saying a day twice.

    >>> from datetime import UTC
    >>> _period(datetime(2027, 1, 4, 8, tzinfo=UTC), datetime(2027, 1, 4, 9, tzinfo=UTC))
    '4 Jan 2027, 08:00 to 09:00 UTC'
    >>> _period(datetime(2026, 12, 31, 8, tzinfo=UTC), datetime(2027, 1, 1, 8, tzinfo=UTC))
    '31 Dec 2026 08:00 to 1 Jan 2027 08:00 UTC'
    """
    if start == end:
        return f"{end.day} {end:%b %Y, %H:%M %Z}"
    if start.date() == end.date():
        return f"{end.day} {end:%b %Y}, {start:%H:%M} to {end:%H:%M %Z}"
    year = f" {start.year}" if start.year != end.year else ""
    return f"{start.day} {start:%b}{year} {start:%H:%M} to {end.day} {end:%b %Y %H:%M %Z}"


def _lead_picture(store: BaseStore, capture_id: int) -> str | None:
    """As a data: address. None when the screenshot is gone, or its place cannot be reached."""
    digests, teasers = captures.tile_digests(store, capture_id), captures.sightings(store, capture_id)
    if not (digests and teasers):
        return None
    try:
        image = store.screenshots.crop(digests, teasers[0].box)
    except OSError, StoreError:
        return None
    image.thumbnail(PICTURE_SIZE)
    jpeg = io.BytesIO()
    image.save(jpeg, "JPEG", quality=80)
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg.getvalue()).decode()}"
