"""One site against the others: what it lacks or buries, what it has alone, and who was first."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any, Literal, NamedTuple

from locator.errors import InputError
from locator.history.outlets.appearances import Appearance, standing_name
from locator.history.outlets.scope import DAY, Scope, site_fields
from locator.history.outlets.stories import Play, Stories, Story
from locator.store.appearances import UNPLACED
from locator.store.sites import Site

HIGH = 5  # an outlet plays a story high when it is among its five most prominent
LOW = 10  # and buries it when it is neither among its ten most prominent nor above the fold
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
    by_site = defaultdict(list)
    for article in stories.articles:
        by_site[article.site.id].append(article)
    if not (ours := by_site.pop(site.id, None)):
        raise InputError(f"{site.title} has no capture in this period; choose another")
    language = _language(stories, ours)
    compared = {each for each in by_site if _language(stories, by_site[each]) == language}
    theirs = [article for site_id in compared for article in by_site[site_id]]
    lacked, buried, alone, shared = [], [], [], []
    for story in stories.all:
        own, high = story.play_of(site), _playing_high(story, compared)
        rival_has_it = any(play.site.id in compared for play in story.plays)
        if own and rival_has_it:
            shared.append(story)
        if not story.main_article.headline:  # of a picture alone, nobody can say who else has it
            continue
        if high and not own:
            lacked.append(story)
        elif high and own and LOW < own.best_standing < UNPLACED and not own.above_fold:
            buried.append(Shortfall(story, "buried", high, own.articles[0]))
        elif own and not rival_has_it and own.best_standing <= LOW:
            alone.append(story)
    scope = stories.scope
    return Rivals(
        site,
        scope,
        compared=[scope.sites[site_id] for site_id in sorted(compared)],
        in_other_languages=[scope.sites[site_id] for site_id in sorted(by_site.keys() - compared)],
        gaps=sorted([*_absences(stories, lacked, ours, compared), *buried], key=lambda gap: gap.order),
        exclusives=_exclusives(stories, alone, theirs),
        shared=shared,
    )


def _playing_high(story: Story, site_ids: Collection[int]) -> list[Play]:
    high = (play for play in story.plays if play.site.id in site_ids and play.best_standing <= HIGH)
    return sorted(high, key=lambda play: play.best_standing)


def _absences(
    stories: Stories, lacked: list[Story], ours: list[Appearance], compared: Collection[int]
) -> Iterator[Shortfall]:
    captured = _whole_captures(stories, ours)
    for story, related in zip(lacked, stories.related(lacked, ours), strict=True):
        verdict: Finding
        if related:
            verdict = "related"
        elif _would_have_shown(captured, story):
            verdict = "missing"
        else:
            verdict = "unknown"
        yield Shortfall(story, verdict, _playing_high(story, compared), related)


def _exclusives(stories: Stories, alone: list[Story], theirs: list[Appearance]) -> list[Story]:
    captured = _whole_captures(stories, theirs)
    pairs = zip(alone, stories.related(alone, theirs), strict=True)
    sure = [story for story, related in pairs if not related and _would_have_shown(captured, story)]
    return sorted(sure, key=lambda story: story.main_article.best_standing)


def _was_beaten(story: Story, site: Site) -> bool:
    own = story.play_of(site)
    return bool(own and own.missing_at and own.missing_at >= story.plays[0].first_seen)


def _language(stories: Stories, articles: Sequence[Appearance]) -> str:
    return Counter(stories.grouping.language_of[each.article_id] for each in articles).most_common(1)[0][0]


def _whole_captures(stories: Stories, articles: Sequence[Appearance]) -> list[datetime]:
    """When one of these articles' sites was captured from top to bottom, oldest first."""
    site_ids = {article.site.id for article in articles}
    whole = (each for each in stories.captures if not (each.is_partial or each.is_cut))
    return [each.captured_at for each in whole if each.site_id in site_ids]


def _would_have_shown(captured: Sequence[datetime], story: Story) -> bool:
    """Whether one of these captures was made while the story was news."""
    start = story.plays[0].first_seen - SAME_ROUND
    end = max(article.last_seen for article in story.articles) + DAY
    return bisect_left(captured, start) < bisect_right(captured, end)
