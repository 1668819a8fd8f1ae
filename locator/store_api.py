"""The store as its users see it."""

from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime, timedelta, tzinfo
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING

from locator import times
from locator.derive.upgrading import bring_up_to_date
from locator.errors import InputError
from locator.history.article.life import History, history
from locator.history.changes import Change, changes
from locator.history.health import Health, health
from locator.history.outlets import subjects
from locator.history.outlets.scope import last_day, outlets, whole_record
from locator.history.outlets.subjects import Subject
from locator.limits import MAX_ID
from locator.model.options import known_device
from locator.store.base import BaseStore
from locator.store.news.identity import StoredArticle, find_articles, get_article
from locator.store.news.lookups import layouts_of, one_layout_each
from locator.store.pages.captures import captures_before
from locator.store.pages.corrections import Correction, all_corrections
from locator.store.tracking.sites import Panel, Site, all_sites, find_sites, rivals_of

if TYPE_CHECKING:
    import pyarrow as pa

    from locator.derive.corrections.correcting_by_name import ArticleName
    from locator.derive.rereading import Reread
    from locator.history.outlets.rivals import Rivals
    from locator.history.outlets.stories import Stories
    from locator.reports.advice import Advice
    from locator.reports.digest import Digest
    from locator.reports.pictures.picture import Picture

SiteName = str | int | Site
SiteNames = SiteName | Iterable[SiteName]
Time = datetime | date | timedelta | str | None
Progress = Callable[[str, int, int], None]  # a task, its steps that are done, and all its steps
DEFAULT_SPAN = timedelta(days=1)  # of changes


class Store(BaseStore):
    """What `locate track` has recorded, and the answers that it gives.

    `location` is the path of an SQLite file or a postgresql:// URL. Without one, it is $LOCATOR_DB, or else the
    default store. A store that does not exist is an error, unless `create` is true.

    In every method, `site` is one of `sites()`, its number, or a homepage's name or address. These two stand for all
    of its devices unless `device` names one. Where an answer can cover several sites, a list of them works too.

    A time is a datetime, a date, a timedelta (that long ago), or text such as "2027-01-04T08:30" or "6h". It is in UTC
    unless it names a zone.
    """

    def __init__(self, location: str | Path | None = None, *, create: bool = False) -> None:
        super().__init__(location, create=create)
        with self.upgrading():
            bring_up_to_date(self)

    def __repr__(self) -> str:
        return f"<Store {self.name}>"

    def sites(
        self,
        site: SiteNames | None = None,
        device: str | None = None,
        *,
        country: str | None = None,
        language: str | None = None,
        group: str | None = None,
    ) -> list[Site]:
        """All tracked sites, or those that the arguments name."""
        device = device and known_device(device)
        if site is None:
            found = [each for each in all_sites(self) if device in (None, each.device)]
        elif isinstance(site, Site):
            found = find_sites(self, str(site.id), device)
        elif isinstance(site, str) or not isinstance(site, Iterable):
            found = find_sites(self, str(site), device)
        else:
            found = list({each.id: each for name in site for each in self.sites(name, device)}.values())
        return Panel(*([each] if each else [] for each in (country, language, group))).among(found)

    def join_sites(self, site: SiteName, other: SiteName, *, progress: Progress | None = None) -> list[Site]:
        """Make two sites one, for good. `site` stays, and takes over the history of `other`. Returns its layouts."""
        from locator.derive.joining import join_sites

        homepage = self.sites(site)[0]
        join_sites(self, homepage, layouts_of(self, self.sites(other)[0]))
        self._catch_up(progress)
        return layouts_of(self, homepage)

    def status(self) -> list[Health]:
        """Each site's last capture, lead and failures."""
        return health(self)

    def history(self, article: str | int, site: SiteNames | None = None, device: str | None = None) -> list[History]:
        """Where an article stood and for how long, on each site that showed it.

        `article` is its URL, or an `article_id` from one of the tables.
        """
        chosen = {each.id for each in self.sites(site, device)}
        found = (history(self, each) for each in self._articles(article) if each.site_id in chosen)
        return [each for each in found if each]

    def _articles(self, article: str | int) -> list[StoredArticle]:
        if isinstance(article, str):
            return find_articles(self, article)
        # A data frame gives NumPy's integers, or floats where its column has gaps.
        if not isinstance(article, Real) or not 0 < float(article) <= MAX_ID:
            raise InputError(f"an article is named by its URL or its article_id, not by {article!r}")
        stored = get_article(self, int(article))
        return [stored] if stored else []

    def changes(
        self, site: SiteNames | None = None, since: Time = None, until: Time = None, device: str | None = None
    ) -> list[Change]:
        """What entered, left, moved or was retitled, site by site and oldest first.

        By default, in each site's last captured 24 hours.
        """
        start, end = period(since, until)
        found: list[Change] = []
        for each in self.sites(site, device):
            found += changes(self, each.id, start or default_start(self, each, end), end)
        return found

    def correct(
        self,
        site: SiteName,
        *,
        not_news: ArticleName | None = None,
        whole_block: bool = False,
        news: str | None = None,
        lead: ArticleName | None = None,
        headline: tuple[ArticleName, str] | None = None,
        join: tuple[ArticleName, ArticleName] | None = None,
        split: ArticleName | None = None,
        same_story: tuple[ArticleName, ArticleName] | None = None,
        other_story: tuple[ArticleName, ArticleName] | None = None,
        at: Time = None,
        device: str | None = None,
        progress: Progress | None = None,
    ) -> list[Correction]:
        """Make one correction, on each of the site's devices, as `locate track correct` does.

        An article is named by its URL or its article_id. `at` chooses the capture, or the time of a split.
        """
        from locator.derive.corrections import correcting_by_name as by_name

        wishes = not_news, news, lead, headline, join, split, same_story, other_story
        if sum(map(bool, wishes)) != 1 or (whole_block and not not_news):
            raise InputError("make just one correction; the whole block goes with not news only")
        sites, moment, made = self.sites(site, device), period(at, None)[0], []
        if not_news:
            made = by_name.not_news(self, sites, not_news, whole_block=whole_block)
        elif news:
            made = by_name.news(self, sites, news)
        elif lead:
            made = by_name.lead(self, sites, lead, moment)
        elif headline:
            made = by_name.headline(self, sites, *headline, moment)
        elif join:
            made = by_name.join(self, sites, *join)
        elif split:
            made = by_name.split(self, sites, split, moment)
        elif pair := same_story or other_story:
            made = by_name.story(self, sites, *pair, is_same=bool(same_story))
        self._catch_up(progress)
        return made

    def corrections(self, site: SiteNames | None = None, device: str | None = None) -> list[Correction]:
        """The corrections that hold, oldest first."""
        site_ids = {each.id for each in self.sites(site, device)}
        return [each for each in all_corrections(self) if each.site_id in site_ids]

    def undo(self, correction: int | Correction, *, progress: Progress | None = None) -> Correction:
        """Take a correction back, and return it."""
        from locator.derive.corrections import correcting

        undone = correcting.undo(self, correction if isinstance(correction, int) else correction.id)
        self._catch_up(progress)
        return undone

    def _catch_up(self, progress: Progress | None) -> None:
        from locator.derive.corrections import correcting

        total = 0
        for left in correcting.catch_up(self):
            total = max(total, left)
            if progress:
                progress("Correcting captures", total - left, total)
        if progress and total:
            progress("Correcting captures", total, total)

    def reread(self, site: SiteNames | None = None, device: str | None = None) -> Reread:
        """Apply today's rules to the stored captures, and tell what that changed."""
        from locator.derive.rereading import reread

        *_, outcome = reread(self, [each.id for each in self.sites(site, device)])
        return outcome

    def placements(
        self, site: SiteNames | None = None, since: Time = None, until: Time = None, device: str | None = None
    ) -> pa.Table:
        """One row for each teaser in each capture. docs/codebook.md describes the columns."""
        return self.table("placements", site, since, until, device)

    def spells(
        self, site: SiteNames | None = None, since: Time = None, until: Time = None, device: str | None = None
    ) -> pa.Table:
        """One row for each spell of an article on the page, above the fold or as the lead."""
        return self.table("spells", site, since, until, device)

    def headlines(
        self, site: SiteNames | None = None, since: Time = None, until: Time = None, device: str | None = None
    ) -> pa.Table:
        """One row for each change of a headline."""
        return self.table("headlines", site, since, until, device)

    def picture(
        self,
        site: SiteName,
        at: Time = None,
        *,
        story: str = "",
        screens: int | None = None,
        device: str | None = None,
        timezone: str = "UTC",
    ) -> Picture:
        """The front page nearest to `at`, or the latest, with each teaser's box, rank and changes.

        Here and in the other pictures, `story` is a URL or words of a headline, and stands out. `screens` keeps to the
        top of the page. The device is desktop if that is tracked. `timezone` is that of the captions and of the times.
        """
        from locator.reports.pictures.stills import marked_page

        zone, [chosen] = times.zone_named(timezone), one_layout_each(self.sites(site, device))
        return marked_page(self, chosen, period(at, None, zone)[0], zone, story, screens)

    def contact_sheet(
        self,
        sites: SiteNames = (),
        at: Time = None,
        since: Time = None,
        until: Time = None,
        *,
        story: str = "",
        screens: int = 1,
        device: str | None = None,
        timezone: str = "UTC",
    ) -> Picture:
        """Several sites, or all, at one moment. Or one site hour by hour, by default in its last captured 24 hours."""
        from locator.reports.pictures.stills import sheet_of_hours, sheet_of_outlets

        chosen = one_layout_each(self._named(sites, device))
        zone = times.zone_named(timezone)
        if len(chosen) == 1 and not at:
            start, end = period(since, until, zone)
            start = start or default_start(self, chosen[0], end)
            return sheet_of_hours(self, chosen[0], start, end, zone, story, screens)
        if since or until:
            raise InputError(
                "a sheet shows one site over a period, or several at one moment; name the site or the time"
            )
        return sheet_of_outlets(self, chosen, period(at, None, zone)[0], zone, story, screens)

    def film(
        self,
        story: str,
        site: SiteName | None = None,
        since: Time = None,
        until: Time = None,
        *,
        device: str | None = None,
        timezone: str = "UTC",
    ) -> Picture:
        """An animated image that follows one story over its front page. By default, of its last day there."""
        from locator.reports.pictures.film import film, find_story

        zone = times.zone_named(timezone)
        chosen, article_id = find_story(self, one_layout_each(self.sites(site, device)), story)
        return film(self, chosen, article_id, *period(since, until, zone), zone)

    def story_table(
        self, site: SiteNames | None = None, since: Time = None, until: Time = None, device: str | None = None
    ) -> pa.Table:
        """One row for each article, with the story that it is part of. `stories` gives the same as objects."""
        return self.table("stories", site, since, until, device)

    def table(
        self,
        name: str,
        site: SiteNames | None = None,
        since: Time = None,
        until: Time = None,
        device: str | None = None,
    ) -> pa.Table:
        """Any table of docs/codebook.md, such as "captures" or "topics"."""
        from locator.reports.tables import batches_of, schema_of
        from locator.reports.tables.formats import arrow_table

        return arrow_table(schema_of(name), batches_of(name, self, self.sites(site, device), *period(since, until)))

    def search(
        self,
        words: str,
        site: SiteNames | None = None,
        since: Time = None,
        until: Time = None,
        device: str | None = None,
        limit: int = subjects.LISTED,
    ) -> Subject:
        """Who had `words`, a query, in a headline, kicker or summary: first when, how long as the lead, at what share.

        It covers the whole record unless a period is given, and lists the latest `limit` articles.
        """
        scope = whole_record(self, self.sites(site, device), *period(since, until))
        return subjects.search(self, scope, words, limit)

    def set_topics(self, codebook: str | Path | None = None, codes: str | Path | None = None) -> None:
        """Store a codebook, or add your own codes, from CSV files. `table("topics")` then has the figures."""
        from locator.importing.topic_files import import_codebook, import_codes

        if codebook:
            import_codebook(self, Path(codebook))
        if codes:
            import_codes(self, Path(codes))

    def stories(
        self, since: Time = None, until: Time = None, sites: SiteNames = (), device: str | None = None
    ) -> Stories:
        """The articles of a period, grouped by event. By default, of all outlets in the last captured 24 hours.

        Each homepage counts once: on `device` (by default the desktop) if it is tracked on that, else on another.
        """
        from locator.history.outlets.stories import Stories

        return Stories(self, last_day(self, outlets(self._named(sites), device=device), *period(since, until)))

    def rivals(
        self,
        site: SiteName,
        since: Time = None,
        until: Time = None,
        against: SiteNames = (),
        device: str | None = None,
    ) -> Rivals:
        """What the sites `against`, or its rivals, play high and `site` lacks; its exclusives; and who was first."""
        from locator.history.outlets.rivals import rivals
        from locator.history.outlets.stories import Stories

        (ours,) = one_layout_each(self.sites(site, device))
        scope = last_day(self, outlets(self.sites(against) or rivals_of(self, ours), ours), *period(since, until), ours)
        return rivals(Stories(self, scope), ours)

    def advice(
        self, site: SiteName, at: Time = None, against: SiteNames = (), device: str | None = None
    ) -> list[Advice]:
        """What to move next on the site's last capture, or on the last one up to `at`. The weightiest comes first."""
        from locator.reports.advice import advice

        (ours,) = one_layout_each(self.sites(site, device))
        return advice(self, ours, period(None, at)[1], self.sites(against) or None)

    def digest(
        self,
        site: SiteName | None = None,
        since: Time = None,
        until: Time = None,
        against: SiteNames = (),
        device: str | None = None,
    ) -> Digest:
        """The period in two minutes' reading, for the desk of `site` or about all sites: see `.text()`, `.html()`."""
        from locator.reports.digest import digest

        ours = None if site is None else one_layout_each(self.sites(site, device))[0]
        chosen = outlets(self.sites(against) or (rivals_of(self, ours) if ours else self.sites()), ours, device)
        return digest(self, last_day(self, chosen, *period(since, until), ours), ours)

    def _named(self, names: SiteNames, device: str | None = None) -> list[Site]:
        """All sites when no name is given."""
        return self.sites(names, device) or self.sites(None, device)


def default_start(store: BaseStore, site: Site, until: datetime | None) -> datetime | None:
    """The start of the site's last captured 24 hours; None when it has no capture."""
    latest = captures_before(store, site.id, until)
    return latest[0].captured_at - DEFAULT_SPAN if latest else None


def period(since: Time, until: Time, zone: tzinfo = UTC) -> tuple[datetime | None, datetime | None]:
    """Both ends as datetimes. A date as the end counts in full, and a time that names no zone is in `zone`.

    >>> [str(end) for end in period("2027-01-04", date(2027, 1, 5))]
    ['2027-01-04 00:00:00+00:00', '2027-01-05 23:59:59+00:00']
    """
    start = times.moment(_as_text(since), zone) if since else None
    end = times.last_moment(_as_text(until), zone) if until else None
    times.check_order(start, end)
    return start, end


def _as_text(time: date | timedelta | str) -> str:
    if isinstance(time, timedelta):
        return (times.now() - abs(time)).isoformat()
    return str(time)  # ISO 8601 for the dates and times of Python, NumPy and pandas alike
