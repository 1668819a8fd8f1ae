"""What goes into the digest. Each list is cut short, so that a person reads the whole in two minutes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, tzinfo
from itertools import islice
from typing import Any, NamedTuple

from locator.errors import InputError
from locator.history.changes import Change, changes
from locator.history.health import Health, health
from locator.history.outlets.leads import Lead, leads
from locator.history.outlets.rivals import Shortfall, gaps
from locator.history.outlets.scope import Scope, site_fields
from locator.history.outlets.stories import Stories, Story
from locator.reports.advice import Advice, Grouped, advice
from locator.reports.links import Links, dashboard_links
from locator.store.base import BaseStore
from locator.store.tracking.sites import Site
from locator.stories.model_files import NoModelError

OUR_LEADS, OUTLETS, MOVES, REWRITES, GAPS, FAILING = 5, 5, 4, 3, 3, 5
TOP = 10  # a move counts when the story was among the ten most prominent, before or after it
CANDIDATE_STORIES = 10  # the most widely played ones decide which outlets the digest of all sites is about


class SiteLead(NamedTuple):
    site: Site
    lead: Lead
    is_latest: bool  # no later capture of the period has another lead


class SiteChange(NamedTuple):
    site: Site
    change: Change


class SiteGap(NamedTuple):
    site: Site
    gap: Shortfall


@dataclass
class Digest:
    """A period for the morning meeting: of one site against its rivals, or of all sites when `site` is None."""

    store: BaseStore = field(repr=False)  # the page takes its pictures from it
    scope: Scope
    site: Site | None
    links: Links
    advice: list[Advice] = field(default_factory=list)  # for `site`, at the end of the period
    leads: list[SiteLead] = field(default_factory=list)  # ours; or without a site, each outlet's latest
    rival_leads: list[SiteLead] = field(default_factory=list)
    moves: list[SiteChange] = field(default_factory=list)
    rewrites: list[SiteChange] = field(default_factory=list)
    gaps: list[SiteGap] = field(default_factory=list)
    failing: list[Health] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what was left out, and why

    def text(self, zone: tzinfo = UTC) -> str:
        """The short form, for a chat or a mail. The first line is its title."""
        from locator.reports.digest_forms import as_bulletin

        bulletin = as_bulletin(self, zone, with_pictures=False)
        return f"{bulletin.subject}\n\n{bulletin.text()}"

    def html(self, zone: tzinfo = UTC) -> str:
        """One page that needs no other file. Ask for it while the store is open."""
        from locator.reports.digest_forms import as_bulletin

        return as_bulletin(self, zone).html()

    def to_dict(self) -> dict[str, Any]:
        def listed(pairs: Sequence[tuple[Any, ...]]) -> list[dict[str, Any]]:
            return [{**site_fields(site), **entry.to_dict()} for site, entry, *_ in pairs]

        return {
            "site": self.site and self.site.url,
            **self.scope.to_dict(),
            "advice": [each.to_dict() for each in self.advice],
            **{name: listed(getattr(self, name)) for name in ("leads", "rival_leads", "moves", "rewrites", "gaps")},
            "failing": [each.to_dict() for each in self.failing],
            "notes": self.notes,
        }


def digest(store: BaseStore, scope: Scope, site: Site | None, grouped: Grouped = Stories) -> Digest:
    """The digest of `scope`. `grouped` gives its stories; without them, the digest says so and has the rest."""
    if len(scope.sites) == 1:
        (site,) = scope.sites.values()
    found = Digest(store, scope, site, dashboard_links(store))
    runs = leads(store, scope)
    stories = None
    if len(runs) > 1:
        try:
            stories = grouped(store, scope)
        except (NoModelError, InputError) as error:
            found.notes.append(f"Gaps against rivals are left out: {error}.")
    others = [each for each in _by_weight(scope, stories) if each.id in runs and each != site]
    latest = [SiteLead(each, runs[each.id][-1], is_latest=True) for each in others[:OUTLETS]]
    if site:
        found.leads, found.rival_leads = _longest(site, runs.get(site.id, [])), latest
        _note_rest(found, len(runs.get(site.id, [])) - OUR_LEADS, "Shorter leads")
    else:
        found.leads = latest
    _note_rest(found, len(others) - OUTLETS, "Other outlets")
    if not found.leads:
        found.notes.append("No capture in this period has a lead to report.")
    # The sites whose changes are told. Pages that were saved without their styles have changes, but no lead.
    about = [site] if site else [each.site for each in latest] or list(scope.sites.values())[:OUTLETS]
    changed = [SiteChange(each, one) for each in about for one in changes(store, each.id, scope.since, scope.until)]
    if tested := {each.site.title for each in changed if each.change.possible_test}:
        found.notes.append(f"Left out as a possible test of two layouts: moves on {', '.join(sorted(tested))}.")
    changed = [each for each in changed if not each.change.possible_test]
    found.moves, found.rewrites = _main_moves(changed), _main_rewrites(changed)
    if kinds := Counter(each.change.kind for each in changed):
        found.notes.append(f"All changes: {', '.join(f'{count:,} {kind}' for kind, count in kinds.most_common())}.")
    if stories:
        found.gaps = _main_gaps(stories, [each for each in about if each.id in runs])
    if site and site.id in runs:
        against = list(scope.sites.values()) if stories else []
        found.advice = advice(store, site, scope.until, against, (lambda *_: stories) if stories else grouped)
    failing = [each for each in health(store) if each.is_troubled]
    found.failing = sorted(failing, key=lambda each: each.site != site)[:FAILING]
    _note_rest(found, len(failing) - FAILING, "Other failing sites")
    return found


def _note_rest(found: Digest, count: int, what: str) -> None:
    if count > 0:
        found.notes.append(f"{what} that are not listed: {count:,}.")


def _by_weight(scope: Scope, stories: Stories | None) -> list[Site]:
    """The outlets that have the most of the widely played stories come first."""
    widest: list[Story] = stories.all[:CANDIDATE_STORIES] if stories else []
    return sorted(scope.sites.values(), key=lambda site: -sum(bool(story.play_of(site)) for story in widest))


def _longest(site: Site, runs: Sequence[Lead]) -> list[SiteLead]:
    """The latest lead and those that stood longest, oldest first."""
    kept = [*sorted(runs[:-1], key=lambda run: -run.seconds)[: OUR_LEADS - 1], *runs[-1:]]
    return [SiteLead(site, run, run is runs[-1]) for run in sorted(kept, key=lambda run: run.first)]


def _main_moves(changed: Sequence[SiteChange]) -> list[SiteChange]:
    """By how much of the page's prominence a story won or lost; one move for each. The leads are told elsewhere."""
    largest: dict[int, SiteChange] = {}
    for each in sorted(changed, key=lambda each: (-_share_moved(each.change), each.change.sighting.place)):
        best = min(filter(None, (each.change.before, each.change.after)), key=lambda side: side.place)
        if each.change.kind != "retitled" and not best.lead and best.place <= TOP:
            largest.setdefault(each.change.sighting.article_id, each)
    return sorted(list(largest.values())[:MOVES], key=lambda each: each.change.at)


def _share_moved(change: Change) -> float:
    before, after = (side.share if side else 0 for side in (change.before, change.after))
    return abs(after - before)


def _main_rewrites(changed: Sequence[SiteChange]) -> list[SiteChange]:
    """The latest rewrite of each of the most prominent stories."""
    latest = {each.change.sighting.article_id: each for each in changed if each.change.kind == "retitled"}
    main = sorted(latest.values(), key=lambda each: (-each.change.sighting.share, each.change.sighting.place))[
        :REWRITES
    ]
    return sorted(main, key=lambda each: each.change.at)


def _main_gaps(stories: Stories, about: Sequence[Site]) -> list[SiteGap]:
    """Only those that are sure, and each story once."""
    main = []
    for site in about:
        sure = (gap for gap in gaps(stories, site, stories.all) if gap.is_sure)
        main += [SiteGap(site, gap) for gap in islice(sure, GAPS)]
    by_story: dict[int, SiteGap] = {}
    for each in sorted(main, key=lambda each: each.gap.order):
        by_story.setdefault(each.gap.story.main_article.article_id, each)
    return list(by_story.values())[:GAPS]
