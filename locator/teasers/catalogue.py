"""All the teasers of a page: the news, and the rest in case a user asks for one."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from locator.model.capture import Capture
from locator.model.teaser import Teaser
from locator.teasers.candidate import Candidate, by_frame
from locator.teasers.cards.blocks import name_blocks
from locator.teasers.cards.candidates import find_candidates
from locator.teasers.cards.kinds import kind_of
from locator.teasers.cards.parts import Cards
from locator.teasers.cards.regions import name_regions
from locator.teasers.links import ArticleLinks
from locator.teasers.markup import in_one_column
from locator.teasers.news.addresses import destination, own_site
from locator.teasers.news.selection import Weights, reads_as_teaser, select_news
from locator.teasers.survey import Survey
from locator.teasers.taught import taught_teasers
from locator.urls import article_key

if TYPE_CHECKING:
    from locator.records import Wrapper

SAME_CARD_GAP = 60  # px


@dataclass(frozen=True)
class Catalogue:
    """What `read_teasers` finds on a page."""

    news: Sequence[Teaser]  # in the order of the markup
    unsure: frozenset[Teaser]  # those of `news` that only just passed, and have no date in their address
    links: ArticleLinks  # every link and every teaser, news or not, by article
    right_to_left: bool
    mentions: frozenset[Teaser]  # no displays of their own: labels in a menu or a topic strip, words of a sentence
    covered: frozenset[Teaser]  # those that lie under something opaque
    bare_links: frozenset[str]  # the keys of articles whose link is drawn, but has no teaser
    doubt: str | None  # why `news` is probably not all of the page's news

    def teasers_of(self, url: str) -> list[Teaser] | None:
        """The article's teasers: empty when it is linked but not shown, and None when it is not linked.

        A mention counts only where the article has nothing better.
        """
        teasers = self.links.teasers_of(url)
        if not teasers:
            return teasers
        return [each for each in teasers if each not in self.mentions] or teasers

    def may_be_shown(self, url: str) -> bool:
        """Whether a link to the article is drawn though it has no teaser: a bare icon, or one below the cut."""
        return article_key(url) in self.bare_links


def surveys_of(capture: Capture) -> list[Survey]:
    """The capture's frames, as the rules read them."""
    frames = capture.frames if capture.has_layout else map(in_one_column, capture.frames)
    return [Survey(frame, number, capture.has_layout) for number, frame in enumerate(frames)]


def read_teasers(capture: Capture, wrapper: Wrapper | None = None, weights: Weights | None = None) -> Catalogue:
    """The teasers of a capture. This needs neither a browser nor the screenshot.

    The teasers that a `wrapper` finds are news, and replace those that the rules find in the same cards.
    `weights` stand in for the shipped ones.

    Where the capture has no layout, the boxes are made up: they tell the order of the markup and nothing else.
    """
    surveys = surveys_of(capture)
    taught = taught_teasers(capture, surveys[0], wrapper) if wrapper else []
    found = _outside_cards_of(taught, [candidate for survey in surveys for candidate in find_candidates(survey)])
    site = own_site(capture.url, (candidate.url for candidate in [*taught, *found]))
    selected, labels, unusual, unsure, doubt = select_news(found, site, weights)
    news = sorted([*taught, *selected], key=lambda each: (each.survey.number, each.anchor.index))
    teasers = _teasers([*taught, *found], set(news), site)
    teasers |= {candidate: replace(teasers[candidate], unusual=True) for candidate in unusual}
    not_news = teasers.keys() - set(news)
    return Catalogue(
        news=[teasers[candidate] for candidate in news],
        unsure=frozenset(teasers[candidate] for candidate in unsure),
        links=ArticleLinks(teasers.values(), (url for survey in surveys for url in survey.urls)),
        right_to_left=surveys[0].right_to_left,
        mentions=frozenset(
            teasers[candidate] for candidate in not_news if candidate in labels or not reads_as_teaser(candidate)
        ),
        covered=frozenset(teaser for candidate, teaser in teasers.items() if candidate.is_covered),
        bare_links=frozenset(surveys[0].drawn - {candidate.link.key for candidate in teasers}),
        doubt=None if taught else doubt,
    )


def _teasers(candidates: Sequence[Candidate], news: set[Candidate], site: str) -> dict[Candidate, Teaser]:
    """Each candidate as a plain value. Only a display of its own has a card and a block; only news has a region."""
    teasers = {each: replace(each.as_teaser(), external=destination(each.url).site != site) for each in candidates}
    for survey, in_frame in by_frame(candidates):
        own_news = [each for each in in_frame if each in news]
        finder = Cards(survey, own_news)
        cards = {each: finder.card_of(each) for each in in_frame if each in news or reads_as_teaser(each)}
        regions = name_regions(survey, {each: cards[each] for each in own_news})
        blocks = name_blocks(list(cards), regions)
        for candidate, card in cards.items():
            teasers[candidate] = replace(
                teasers[candidate],
                kicker=card.kicker,
                summary=card.summary,
                card=card.box,
                kind=kind_of(candidate, card),
                region=regions.get(candidate),
                block=blocks[candidate],
            )
    return teasers


def _outside_cards_of(taught: Sequence[Candidate], found: Sequence[Candidate]) -> list[Candidate]:
    """Those of `found` that stand apart from every taught teaser of their article."""
    boxes = defaultdict(list)
    for candidate in taught:
        boxes[candidate.link.key].append(candidate.box)
    return [each for each in found if all(each.box.gap(box) > SAME_CARD_GAP for box in boxes[each.link.key])]
