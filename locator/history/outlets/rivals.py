"""One site against the others: what it lacks or buries, what it has alone, and who was first."""

from __future__ import annotations

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from locator.errors import InputError
from locator.history.outlets.appearances import Appearance, standing_name
from locator.history.outlets.scope import Scope, site_fields, site_name
from locator.history.outlets.stories import Play, Stories, Story
from locator.store.base import BaseStore
from locator.store.schema import captures
from locator.store.sites import Site

HIGH = 5  # an outlet plays a story high when it is among its five most prominent
LOW = 10  # and buries it when it is neither among its ten most prominent nor above the fold

Verdict = Literal["missing", "buried", "related", "unknown"]


class Shortfall(NamedTuple):
    """A story that rivals play high, and we do not."""

    story: Story
    verdict: Verdict
    high: list[Play]  # the rivals that play it high, the highest first
    ours: Appearance | None  # our buried or related article

    @property
    def remark(self) -> str:
        """The verdict in words."""
        if self.ours is None:
            return "missing" if self.verdict == "missing" else "not on the part of the page that was captured"
        place = standing_name(self.ours.best_standing)
        return f"buried at {place}" if self.verdict == "buried" else "perhaps covered"

    def to_dict(self) -> dict[str, Any]:
        return {"verdict": self.verdict, "ours": self.ours and self.ours.to_dict(), "story": self.story.to_dict()}


class Rivals(NamedTuple):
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


def rivals(store: BaseStore, stories: Stories, site: Site) -> Rivals:
    """How `site` compares with the other outlets of `stories`. With no rival to compare, all lists are empty."""
    by_site = defaultdict(list)
    for article in stories.articles:
        by_site[article.site.id].append(article)
    if not (ours := by_site.pop(site.id, None)):
        raise InputError(f"{site_name(site)} has no capture in this period; choose an earlier one")
    language = _language(stories, ours)
    compared = [each for each in sorted(by_site) if _language(stories, by_site[each]) == language]
    theirs = [article for site_id in compared for article in by_site[site_id]]
    unseen: Verdict = "missing" if _was_captured_whole(store, stories.scope, site) else "unknown"
    gaps, exclusives, shared = [], [], []
    for story in stories.all if compared else ():
        own, others = story.play_of(site), [play for play in story.plays if play.site.id in compared]
        high = sorted((play for play in others if play.best_standing <= HIGH), key=lambda play: play.best_standing)
        if own and others:
            shared.append(story)
        if not story.main_article.headline:  # of a picture alone, nobody can say who else has it
            continue
        if high and not own:
            related = stories.related(story, ours)
            gaps.append(Shortfall(story, "related" if related else unseen, high, related))
        elif high and own and own.best_standing > LOW and not own.above_fold:
            gaps.append(Shortfall(story, "buried", high, own.articles[0]))
        elif own and not others and own.best_standing <= LOW and not stories.related(story, theirs):
            exclusives.append(story)
    sites = stories.scope.sites
    return Rivals(
        site,
        stories.scope,
        [sites[site_id] for site_id in compared],
        [sites[site_id] for site_id in sorted(by_site) if site_id not in compared],
        sorted(gaps, key=lambda gap: (gap.verdict == "related", -len(gap.high), gap.high[0].best_standing)),
        sorted(exclusives, key=lambda story: story.main_article.best_standing),
        shared,
    )


def _was_beaten(story: Story, site: Site) -> bool:
    own = story.play_of(site)
    return bool(own and own.missing_at and own.missing_at >= story.plays[0].first_seen)


def _language(stories: Stories, articles: Sequence[Appearance]) -> str:
    """English, or else the script of most letters, such as LATIN or ARABIC. Finer than this we cannot tell."""
    if 2 * sum(map(stories.is_english, articles)) > len(articles):
        return "English"
    letters = filter(str.isalpha, "".join(article.headline for article in articles))
    scripts = Counter(unicodedata.name(letter, "").partition(" ")[0] for letter in letters)
    scripts["CJK"] += scripts.pop("HIRAGANA", 0) + scripts.pop("KATAKANA", 0)  # Japanese mixes the three
    return scripts.most_common(1)[0][0]


def _was_captured_whole(store: BaseStore, scope: Scope, site: Site) -> bool:
    """Whether the site's last capture in the period could have shown a story anywhere on the page."""
    whole = sa.select(captures.c.partial.is_(None) & ~captures.c.cut).where(*scope.conditions)
    latest = whole.where(captures.c.site_id == site.id).order_by(captures.c.captured_at.desc()).limit(1)
    with store.reading() as connection:
        return bool(connection.scalar(latest))
