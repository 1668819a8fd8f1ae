"""From teasers and their boxes on a screenshot to placements with rank, prominence and lead. No browser is needed."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from locator.model.geometry import Box
from locator.model.results import Article, Placement
from locator.model.teaser import Teaser
from locator.pipeline.prominence import standings
from locator.pipeline.ranking import reading_order
from locator.urls import original


class Match(NamedTuple):
    """Where a teaser was found, how sure that is, and by which method."""

    box: Box  # in the screenshot's pixels
    score: float
    method: str


class Screen(NamedTuple):
    """How a screenshot shows its page."""

    width: int  # in the screenshot's pixels
    fold: int  # the height of the first screen, likewise
    scale: float = 1  # the screenshot's pixels for each pixel of the teasers' own boxes
    right_to_left: bool = False


def place(matches: Mapping[Teaser, Match], news: Iterable[Teaser], screen: Screen) -> dict[Teaser, Placement]:
    """The placement of each matched teaser.

    Only `news` takes up a rank or has prominence, so neither depends on which other teasers were asked for.
    """
    found = [teaser for teaser in news if teaser in matches]
    boxes = [matches[teaser].box for teaser in found]
    ranked = [found[index] for index in reading_order(boxes, screen.right_to_left, screen.scale)]
    in_order = [_placement(teaser, matches[teaser], rank, screen) for rank, teaser in enumerate(ranked, 1)]
    weighed = standings(in_order, screen.width, screen.fold, [teaser.unusual for teaser in ranked])
    placements = {
        teaser: replace(placement, **standing._asdict())
        for teaser, placement, standing in zip(ranked, in_order, weighed, strict=True)
    }
    for teaser in matches.keys() - placements.keys():
        news_above = sum(box.y < matches[teaser].box.y for box in boxes)
        placements[teaser] = _placement(teaser, matches[teaser], news_above + 1, screen)
    return placements


def placements_of(teasers: Iterable[Teaser], placements: Mapping[Teaser, Placement]) -> tuple[Placement, ...]:
    """The placements of one article's teasers, by rank."""
    return tuple(sorted((placements[each] for each in teasers if each in placements), key=lambda each: each.rank))


def in_reading_order(articles: Iterable[Article]) -> tuple[Article, ...]:
    """Articles by the rank of their first placement. Those that have none come last."""
    return tuple(sorted(articles, key=lambda each: each.placements[0].rank if each.placements else math.inf))


def _placement(teaser: Teaser, match: Match, rank: int, screen: Screen) -> Placement:
    picture = teaser.picture or ""
    return Placement(
        box=match.box.rounded(),
        headline=teaser.headline,
        score=round(match.score, 3),
        method=match.method,
        rank=rank,
        above_fold=match.box.y < screen.fold,
        picture=original(picture) if picture.startswith("http") else None,
        font_size=teaser.font_size,
        region=teaser.region,
        kicker=teaser.kicker,
        summary=teaser.summary,
        card=_on_screenshot(teaser.card, teaser, match, screen),
        picture_box=_on_screenshot(teaser.picture_box, teaser, match, screen),
        kind=teaser.kind,
        external=teaser.external,
        unsure_words=teaser.unsure_words,
        block=teaser.block,
    )


def _on_screenshot(part: Box | None, teaser: Teaser, match: Match, screen: Screen) -> Box | None:
    """A teaser's card or picture stands to the box that was found as it does to the teaser's own box."""
    if not part:
        return None
    return part.moved(-teaser.box.x, -teaser.box.y).scaled(screen.scale).moved(match.box.x, match.box.y).rounded()
