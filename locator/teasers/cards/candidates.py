"""From links to candidates: one headline for each card, however many links the card has."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from locator.model.geometry import Box
from locator.teasers.candidate import Candidate
from locator.teasers.cards.linked import LinkedHeadlines
from locator.teasers.cards.photos import attach_pictures, is_photo
from locator.teasers.cards.unlinked import CARD_GAP, headline_beside
from locator.teasers.headlines.headline import Headline
from locator.teasers.survey import Link, Survey, Text
from locator.urls import address, names_story

CAPTION_GAP = 80  # px between a picture's link and the headline that it belongs to
CAPTION_PROMINENCE = 0.6  # of the headline's; a caption is set plainer than this
REPEAT_LETTERS = 30  # two texts that start with so many equal letters are one headline shown twice

Titled = tuple[Link, Headline]


def find_candidates(survey: Survey) -> list[Candidate]:
    """A candidate for everything that is linked and seen, news or not."""
    titled = _without_captions(_one_link_per_headline(_headlines(LinkedHeadlines(survey))))
    return attach_pictures(survey, [Candidate(survey, link, headline) for link, headline in titled])


def _headlines(linked: LinkedHeadlines) -> Iterator[Titled]:
    """The headline of each card, and then the short texts that stand in none."""
    short: list[Titled] = []
    shown: dict[str, list[Box]] = defaultdict(list)
    for card in _cards(linked):
        found = _headlines_of(linked, card)
        yield from found
        shown[card[0].key] += [headline.box for _, headline in found]
        if not found and not any(is_photo(picture) for link in card for picture in link.pictures):
            short += _most_prominent([(link, own) for link in card if (own := linked.own[link])])
    for link, headline in short:
        is_apart = all(headline.box.gap(box) > CAPTION_GAP for box in shown[link.key])
        if not shown[link.key] or (is_apart and headline.words >= 2):
            yield link, headline


def _cards(linked: LinkedHeadlines) -> Iterator[list[Link]]:
    """Links to one article that stand together, with no other story between them."""
    stories = set(linked.stories)
    open_cards: dict[str, list[Link]] = {}
    for link in linked.links:
        card = open_cards.pop(link.key, [])
        if card and linked.extent(card[-1]).gap(linked.extent(link)) > CARD_GAP:
            yield card
            card = []
        if link in stories:
            yield from open_cards.values()
            open_cards.clear()
        open_cards[link.key] = [*card, link]
    yield from open_cards.values()


def _headlines_of(linked: LinkedHeadlines, card: list[Link]) -> list[Titled]:
    """The card's best headline, linked or not, and any other that is a teaser of its own."""
    inside = [(link, own) for link in card if (own := linked.own[link])]
    full = [(link, own) for link, own in inside if linked.is_full(own)]
    titles = [(link, own) for link, own in inside if linked.is_full(own) or not linked.is_stock(own)]
    beside = [] if full else [(link, found) for link in card if (found := headline_beside(linked, link))]
    if not beside and not any(map(linked.is_story, card)):
        return []
    best = _most_prominent(titles + beside)
    return best + [other for other in full if other[0] is not best[0][0] and _is_second_teaser(*other, *best[0])]


def _most_prominent(titled: list[Titled]) -> list[Titled]:
    return sorted(titled, key=lambda pair: -pair[1].prominence)[:1]


def _is_second_teaser(link: Link, headline: Headline, best_link: Link, best: Headline) -> bool:
    """Whether another linked text beside a headline is a teaser too, and not its summary or its kicker."""
    if headline.element is best.element or headline.box.overlap(best.box):
        return False
    is_repeat = headline.text[:REPEAT_LETTERS] == best.text[:REPEAT_LETTERS] and len(headline.text) <= len(best.text)
    return is_repeat or headline.style == best.style or address(link.url) != address(best_link.url)


def _one_link_per_headline(titled: Iterable[Titled]) -> list[Titled]:
    """Where several links of a card claim its unlinked headline, the story's gets it, and not a share button."""

    def strength(pair: Titled) -> tuple[bool, float]:
        link = pair[0]
        return names_story(address(link.url).path), link.box.area if link.box else 0

    owners: dict[Text, Titled] = {}
    for pair in titled:
        main = pair[1].main
        owners[main] = max(owners.get(main, pair), pair, key=strength)
    return list(owners.values())


def _without_captions(titled: list[Titled]) -> list[Titled]:
    """Drop a linked caption that other stories part from its headline in the markup, but not on the page."""
    by_address = defaultdict(list)
    for link, headline in titled:
        if not link.pictures:
            by_address[address(link.url)].append(headline)

    def is_caption(link: Link, words: Headline, of: Headline) -> bool:
        if words.prominence >= CAPTION_PROMINENCE * of.prominence or not (link.pictures or words.is_caption):
            return False
        shown = [words.box, link.box, *(picture.box for picture in link.pictures)]
        reach = CARD_GAP if words.is_caption else CAPTION_GAP
        return Box.around(box for box in shown if box).gap(of.box) < reach

    return [
        (link, words)
        for link, words in titled
        if not any(is_caption(link, words, of) for of in by_address[address(link.url)])
    ]
