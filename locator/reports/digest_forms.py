"""The digest in words. The text and the page say the same, from one list of sections."""

import base64
import io
from datetime import datetime, tzinfo
from typing import NamedTuple

from locator.history.health import Health
from locator.history.outlets.appearances import standing_name
from locator.history.outlets.scope import site_name
from locator.privacy import without_controls
from locator.reports.digest import Digest, SiteChange, SiteGap, SiteLead
from locator.store import captures
from locator.store.base import BaseStore
from locator.store.database import StoreError
from locator.store.sites import Site
from locator.templating import environment
from locator.times import length

HEADLINES_OF_A_GAP = 2  # besides the first
MAX_LETTERS = 160  # of a line
PICTURE_SIZE = (360, 240)  # twice what the page shows, for sharp screens


class Entry(NamedTuple):
    label: str  # when, where and what
    headline: str
    url: str | None = None
    details: tuple[str, ...] = ()
    lead_of: int | None = None  # the capture whose lead illustrates it


def as_text(digest: Digest, zone: tzinfo) -> str:
    """The title, then each section that has entries, then the notes."""
    words = _Words(digest, zone)
    lines = [f"{words.title}, {words.period}"]
    for title, entries in words.sections().items():
        lines += ["", title.upper()]
        for entry in entries:
            lines += [f"- {entry.label}: {_short(entry.headline)}", *(f"  {_short(each)}" for each in entry.details)]
    if digest.notes:
        lines += ["", *digest.notes]
    return "\n".join(map(without_controls, lines))


def as_html(digest: Digest, zone: tzinfo, dashboard: str | None = None) -> str:
    """The same with links, and a picture of each lead whose screenshot is kept. `dashboard` is a link back to it."""
    words = _Words(digest, zone)
    return environment.get_template("digest.html").render(
        title=words.title,
        period=words.period,
        sections=words.sections(),
        notes=digest.notes,
        dashboard=dashboard,
        picture=lambda capture_id: _lead_picture(digest.store, capture_id),
    )


class _Words:
    def __init__(self, digest: Digest, zone: tzinfo) -> None:
        self._digest, self._zone = digest, zone
        self.title = f"Digest of {site_name(digest.site) if digest.site else 'all sites'}"
        start, end = digest.scope.since.astimezone(zone), digest.scope.until.astimezone(zone)
        self.period = _period(start, end)

    def sections(self) -> dict[str, list[Entry]]:
        digest = self._digest
        sections = {
            "Leads": list(map(self._lead, digest.leads)),
            "Rivals lead with": list(map(self._lead, digest.rival_leads)),
            "Gaps against rivals": list(map(self._gap, digest.gaps)),
            "Main moves": list(map(self._move, digest.moves)),
            "Rewrites": list(map(self._rewrite, digest.rewrites)),
            "Failing sites": list(map(self._failure, digest.failing)),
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
        return Entry(self._label(site, stood), lead.headline or "(a picture)", lead.url, lead_of=lead.capture_id)

    def _gap(self, entry: SiteGap) -> Entry:
        site, gap = entry
        first = gap.high[0].articles[0]
        other_plays = [play for play in gap.story.plays if play.site not in (site, first.site)]
        others = sorted((play.articles[0] for play in other_plays), key=lambda each: each.best_standing)
        shown = others[:HEADLINES_OF_A_GAP] + ([gap.ours] if gap.ours else [])
        details = [f"{site_name(each.site)}, {standing_name(each.best_standing)}: {each.title}" for each in shown]
        if len(others) > HEADLINES_OF_A_GAP:
            details.append(f"In all, {len(others) + 1} other outlets have it.")
        height = "it led" if first.best_standing == 1 else f"it reached {standing_name(first.best_standing)}"
        label = f"{gap.verdict.capitalize()} on {site_name(site)}; {height} on {site_name(first.site)}"
        return Entry(label, first.title, first.url, tuple(details))

    def _move(self, entry: SiteChange) -> Entry:
        site, change = entry
        before, after = (side and standing_name(side.standing) for side in (change.before, change.after))
        verbs = {"entered": f"new at {after}", "left": f"left the page from {before}"}
        what = verbs.get(change.kind, f"{change.kind} from {before} to {after}")
        return Entry(self._label(site, f"{self._when(change.at)}, {what}"), change.sighting.title, change.sighting.url)

    def _rewrite(self, entry: SiteChange) -> Entry:
        site, change = entry
        was = (f"Was: {change.before.title}",) if change.before else ()
        return Entry(self._label(site, self._when(change.at)), change.sighting.title, change.sighting.url, was)

    def _failure(self, health: Health) -> Entry:
        site, failure = health.site, health.last_failure
        if health.condition == "failing" and failure:
            return Entry(f"{site_name(site)}, {site.failures_in_a_row} failed in a row", failure.cause)
        return Entry(site_name(site), f"its capture is overdue since {self._when(site.due_at)}")

    def _label(self, site: Site, text: str) -> str:
        """A site's own digest does not name it in every line."""
        return text[0].upper() + text[1:] if site == self._digest.site else f"{site_name(site)}, {text}"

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
    """
    if start == end:
        return f"{end.day} {end:%b %Y, %H:%M %Z}"
    if start.date() == end.date():
        return f"{end.day} {end:%b %Y}, {start:%H:%M} to {end:%H:%M %Z}"
    return f"{start.day} {start:%b %H:%M} to {end.day} {end:%b %Y %H:%M %Z}"


def _short(text: str) -> str:
    return text if len(text) <= MAX_LETTERS else text[: MAX_LETTERS - 1] + "…"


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
