"""One site against the others: what it lacks or buries, what it has alone, and who was first."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import batched
from typing import Any, Literal, NamedTuple

from locator.errors import InputError
from locator.history.outlets.appearances import Appearance, standing_name
from locator.history.outlets.scope import DAY, Scope, site_fields
from locator.history.outlets.stories import Play, Stories, Story
from locator.store.news.appearances import UNPLACED
from locator.store.tracking.sites import Site

HIGH = 5  # an outlet plays a story high when it is among its five most prominent
LOW = 10  # and buries it when it is neither among its ten most prominent nor above the fold
JUDGED_AT_ONCE = 500  # stories
SAME_ROUND = timedelta(minutes=10)  # sites that are due together are captured within so long of one another

Finding = Literal["missing", "buried", "related", "unknown"]


class Shortfall(NamedTuple):
    """A story that rivals play high, and we do not."""

    story: Story
    verdict: Finding
    high: list[Play]  # the rivals that play it high, the highest first
    ours: Appearance | None  # our buried or related article

    @property
    def remark(self) -> str:
        """The verdict in words."""
        if self.verdict == "buried" and self.ours:
            return f"buried at {standing_name(self.ours.best_standing)}"
        remarks = {"related": "perhaps covered", "unknown": "no whole capture of ours can tell"}
        return remarks.get(self.verdict, self.verdict)

    @property
    def is_sure(self) -> bool:
        return self.verdict in ("missing", "buried")

    @property
    def order(self) -> tuple[int, ...]:
        """The sure ones first; then by how many rivals play it high, how many have it, and how high."""
        return not self.is_sure, -len(self.high), -len(self.story.plays), self.high[0].best_standing

    def to_dict(self) -> dict[str, Any]:
        return {"verdict": self.verdict, "ours": self.ours and self.ours.to_dict(), "story": self.story.to_dict()}


class Rivals(NamedTuple):
    """How one site compares with the others in a period."""

    site: Site
    scope: Scope
    compared: list[Site]
    in_other_languages: list[Site]  # left out, since all their stories would seem to be missing
    gaps: list[Shortfall]  # those that the most rivals play high come first
    exclusives: list[Story]  # among our ten most prominent, and with nothing like them elsewhere
    shared: list[Story]  # those that we and a rival both had

    @property
    def ahead(self) -> list[Story]:
        """The stories that we surely had first."""
        return [story for story in self.shared if story.first and story.first.site.id == self.site.id]

    @property
    def behind(self) -> list[Story]:
        """The stories that some rival surely had before us."""
        return [story for story in self.shared if _was_beaten(story, self.site)]

    @property
    def undecided(self) -> int:
        """Of how many shared stories the captures cannot tell who was first."""
        return len(self.shared) - len(self.ahead) - len(self.behind)

    def to_dict(self) -> dict[str, Any]:
        return {
            **site_fields(self.site),
            **self.scope.to_dict(),
            "rivals": [site_fields(site) for site in self.compared],
            "in_other_languages": [site_fields(site) for site in self.in_other_languages],
            "gaps": [gap.to_dict() for gap in self.gaps],
            **{name: [each.to_dict() for each in getattr(self, name)] for name in ("exclusives", "ahead", "behind")},
        }


def rivals(stories: Stories, site: Site) -> Rivals:
    """How `site` compares with the other outlets of `stories`. With no rival to compare, all lists are empty."""
    compared, sites = _in_our_language(stories, site), stories.scope.sites
    ours = [story for story in stories.all if story.play_of(site)]
    shared = [story for story in ours if any(play.site.id in compared for play in story.plays)]
    alone = [story for story in ours if not any(play.site.id in compared for play in story.plays)]
    return Rivals(
        site,
        stories.scope,
        compared=[sites[site_id] for site_id in sorted(compared)],
        in_other_languages=[sites[each] for each in sorted(stories.languages.keys() - compared - {site.id})],
        gaps=sorted(gaps(stories, site, stories.all), key=lambda gap: gap.order),
        exclusives=_exclusives(stories, [story for story in alone if _is_prominent(story, site)], compared),
        shared=shared,
    )


def gaps(stories: Stories, site: Site, among: Iterable[Story]) -> Iterator[Shortfall]:
    """Those of these stories that rivals play high and `site` does not. The weightiest are judged and yielded first."""
    compared, unjudged = _in_our_language(stories, site), []
    for story in among:
        high = [play for play in story.plays if play.best_standing <= HIGH and play.site.id in compared]
        if not (high and story.main_article.headline):  # of a picture alone, nobody can say who else has it
            continue
        high.sort(key=lambda play: play.best_standing)
        if not (own := story.play_of(site)):
            unjudged.append(Shortfall(story, "missing", high, None))
        elif LOW < own.best_standing < UNPLACED and not own.above_fold:
            unjudged.append(Shortfall(story, "buried", high, own.articles[0]))
    captured = _whole_captures(stories, {site.id})
    for batch in batched(sorted(unjudged, key=lambda gap: gap.order), JUDGED_AT_ONCE, strict=False):
        for gap, related in zip(batch, stories.related([gap.story for gap in batch], {site.id}), strict=True):
            if gap.verdict == "missing" and related:
                yield gap._replace(verdict="related", ours=related)
            elif gap.verdict == "missing" and not _would_have_shown(captured, gap.story):
                yield gap._replace(verdict="unknown")
            else:
                yield gap


def _in_our_language(stories: Stories, site: Site) -> set[int]:
    """The ids of the other sites that have it."""
    if site.id not in stories.languages:
        raise InputError(f"{site.title} has no capture in this period; choose another")
    return {each for each, language in stories.languages.items() if language == stories.languages[site.id]} - {site.id}


def _is_prominent(story: Story, site: Site) -> bool:
    return any(each.headline and each.site.id == site.id and each.best_standing <= LOW for each in story.articles)


def _exclusives(stories: Stories, alone: list[Story], compared: Collection[int]) -> list[Story]:
    captured = _whole_captures(stories, compared)
    pairs = zip(alone, stories.related(alone, compared), strict=True)
    sure = [story for story, related in pairs if not related and _would_have_shown(captured, story)]
    return sorted(sure, key=lambda story: story.main_article.best_standing)


def _was_beaten(story: Story, site: Site) -> bool:
    own = story.play_of(site)
    return bool(own and own.missing_at and own.missing_at >= story.plays[0].first_seen)


def _whole_captures(stories: Stories, site_ids: Collection[int]) -> list[datetime]:
    """When one of these sites was captured from top to bottom, oldest first."""
    own = (each for each in stories.captures if each.site_id in site_ids)
    return [each.captured_at for each in own if not (each.is_partial or each.is_cut)]


def _would_have_shown(captured: Sequence[datetime], story: Story) -> bool:
    """Whether one of these captures was made while the story was news."""
    start = story.plays[0].first_seen - SAME_ROUND
    end = max(article.last_seen for article in story.articles) + DAY
    return bisect_left(captured, start) < bisect_right(captured, end)
