"""Which picture goes with which headline."""

from collections import defaultdict
from functools import partial
from itertools import islice

from locator.model.geometry import Box
from locator.teasers.candidate import Candidate, InOrder
from locator.teasers.cards.photos import PORTRAIT_SIDE, SMALLEST_SIDE, is_banner, is_photo, is_wallpaper, may_be_a_cards
from locator.teasers.headlines.headline import Headline
from locator.teasers.news.addresses import destination
from locator.teasers.survey import Link, Picture, Survey
from locator.urls import Address, address

LIST_LENGTH = 8  # a block with more headlines than this is a section, and no card
LINKED_GAP = 400  # px between a headline and a picture that links to the same article
PARTED_GAP = 300  # the same, where other stories share their block
UNLINKED_GAP = 160  # and for a picture that does not link to it
CARD_DEPTH = 10  # how many levels above a picture its card may start


def attach_pictures(survey: Survey, titled: list[Candidate]) -> list[Candidate]:
    """Give each headline its picture. A linked picture that is near no headline of its article is a teaser itself."""
    headlines = _Headlines(titled)
    claims: dict[Candidate, list[Picture]] = defaultdict(list)
    alone: dict[Address, list[Candidate]] = defaultdict(list)
    for picture in filter(is_photo, survey.pictures):
        if owner := headlines.owner_of(picture):
            claims[owner].append(picture)
        elif (link := picture.element.link) and min(picture.box.width, picture.box.height) >= SMALLEST_SIDE:
            _add_alone(alone[address(link.url)], Candidate(survey, link, None, picture))
    for picture in filter(is_banner, survey.pictures):
        link = picture.element.link
        if link and not headlines.near(link, picture):
            _add_alone(alone[address(link.url)], Candidate(survey, link, None, picture))
    for owner, pictures in claims.items():
        photos = [picture for picture in pictures if not is_wallpaper(picture, _box(owner), owner.link.box)]
        owner.picture = max(photos, key=partial(_merit, owner), default=None)
    return titled + [candidate for group in alone.values() for candidate in group]


def _merit(candidate: Candidate, picture: Picture) -> tuple[bool, bool, float]:
    """A large picture beats a small one, and then one that links to the article wins."""
    link = picture.element.link
    is_large = min(picture.box.width, picture.box.height) >= PORTRAIT_SIDE
    return is_large, link is not None and link.key == candidate.link.key, picture.box.area


def _add_alone(group: list[Candidate], candidate: Candidate) -> None:
    """Of an article's pictures that touch, keep the best."""
    assert candidate.picture
    for other in group:
        if other.picture and other.box.gap(candidate.box) < SMALLEST_SIDE / 2:
            other.picture = max(other.picture, candidate.picture, key=partial(_merit, other))
            return
    group.append(candidate)


class _Headlines:
    """The candidates that have a headline, by article and by place in the document."""

    def __init__(self, titled: list[Candidate]) -> None:
        self.by_article: dict[str, list[Candidate]] = defaultdict(list)
        for candidate in titled:
            self.by_article[candidate.link.key].append(candidate)
        self.in_order = InOrder(titled)

    def owner_of(self, picture: Picture) -> Candidate | None:
        link = picture.element.link
        owner = self._of_article(link, picture) if link else None
        return owner or (self._of_card(picture) if may_be_a_cards(picture) else None)

    def near(self, link: Link, picture: Picture) -> list[Candidate]:
        """The headlines of a link's article that stand near its picture."""
        return [each for each in self.by_article.get(link.key, ()) if _box(each).gap(picture.box) <= LINKED_GAP]

    def _of_article(self, link: Link, picture: Picture) -> Candidate | None:
        """The headline of the same article that is the picture's closest kin, and then its nearest."""
        in_row = [each for each in self.by_article.get(link.key, ()) if _are_level(_box(each), picture.box)]
        near = list(dict.fromkeys(self.near(link, picture) + in_row))
        for ancestor in picture.element.lineage():
            if kin := [each for each in near if ancestor.holds(each.anchor)]:
                best = min(kin, key=lambda each: _box(each).gap(picture.box))
                has_strangers = len(self.in_order.within(ancestor, most=len(kin) + 1)) > len(kin)
                return None if has_strangers and _box(best).gap(picture.box) > PARTED_GAP else best
        return None

    def _of_card(self, picture: Picture) -> Candidate | None:
        """The leading headline of the smallest block that holds both the picture and a headline."""
        for ancestor in islice(picture.element.lineage(), CARD_DEPTH):
            if titled := list(islice(filter(_is_titled, self.in_order.within(ancestor)), LIST_LENGTH + 1)):
                return _lead_of(titled, picture)
        return None


def _are_level(one: Box, other: Box) -> bool:
    return one.y < other.bottom and other.y < one.bottom


def _is_titled(candidate: Candidate) -> bool:
    """Whether its text is a story's title, and not a label or an author's name."""
    headline = _headline(candidate)
    found = destination(candidate.url)
    if found.names_story or found.has_id_in_query:
        return headline.words >= 2 or headline.element.is_heading
    return headline.is_full


def _lead_of(titled: list[Candidate], picture: Picture) -> Candidate | None:
    """The one of a block's headlines that an unlinked picture in the block belongs to, if any."""
    is_embed = picture.element.tag in ("iframe", "object", "embed")
    if len(titled) > LIST_LENGTH or (is_embed and len(titled) > 1):
        return None
    top = max((_headline(each) for each in titled), key=lambda headline: headline.prominence)
    leads = [each for each in titled if _headline(each).main.markup == top.main.markup]
    nearest = min(leads, key=lambda each: _box(each).gap(picture.box))
    if len(titled) == 1:
        reach = LINKED_GAP
    elif len(leads) == 1:  # a story with its related links
        reach = UNLINKED_GAP
    else:
        reach = SMALLEST_SIDE
    column = nearest.survey.box_of(_headline(nearest).element) if len(leads) == 1 else None  # its words may be few
    return nearest if (column or _box(nearest)).gap(picture.box) <= reach else None


def _headline(candidate: Candidate) -> Headline:
    assert candidate.headline
    return candidate.headline


def _box(candidate: Candidate) -> Box:
    return _headline(candidate).box
