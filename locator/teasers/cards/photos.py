"""A teaser's photo: which pictures can be one, as icons, logos and patterns cannot, and whose each is."""

import math
from collections import defaultdict
from functools import partial
from itertools import islice

from locator.model.geometry import Box
from locator.teasers import vocabulary
from locator.teasers.candidate import Candidate, InOrder
from locator.teasers.headlines.headline import Headline
from locator.teasers.news.addresses import destination
from locator.teasers.survey import Link, Picture, Survey
from locator.urls import Address, address, names_story

SMALLEST_SIDE = 36  # px; below this, a picture is an icon
THUMBNAIL_SIDE = 48  # px; an unlinked picture must have this much
PORTRAIT_SIDE = 70  # px; below this, it may be an author's portrait
LONGEST_SHAPE = 8  # times as long as wide; a longer picture is a rule, or a line of type
BANNER_WIDTH = 300  # px; a line of type this long may be a headline that is baked into a picture
LINKED_OVERLAP = 0.7  # IoU of a link with the background that it covers
BYLINE_DEPTH = 4  # how many levels above a portrait its byline may start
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
    for picture in filter(_is_banner, survey.pictures):
        link = picture.element.link
        if link and not headlines.near(link, picture):
            _add_alone(alone[address(link.url)], Candidate(survey, link, None, picture))
    for owner, pictures in claims.items():
        photos = [picture for picture in pictures if not _is_wallpaper(picture, _box(owner), owner.link.box)]
        owner.picture = max(photos, key=partial(_merit, owner), default=None)
    return titled + [candidate for group in alone.values() for candidate in group]


def is_photo(picture: Picture) -> bool:
    """Whether a picture has the size and shape of a teaser's."""
    short, long = sorted(picture.whole)
    if short < SMALLEST_SIDE or long > LONGEST_SHAPE * short:
        return False
    if picture.element.tag == "svg" or (picture.is_backdrop and not picture.is_fitted):
        return short >= PORTRAIT_SIDE
    return short >= PORTRAIT_SIDE or not picture.element.hint_words & vocabulary.DECORATION_HINTS


def _is_banner(picture: Picture) -> bool:
    """Whether it is a linked image in the shape of one line of type."""
    width, height = picture.whole
    is_linked_image = picture.element.link is not None and picture.element.tag in ("img", "area")
    return is_linked_image and picture.box.width >= BANNER_WIDTH and width > LONGEST_SHAPE * height


def _may_be_a_cards(picture: Picture) -> bool:
    """Whether a picture that does not link to a card's article can still be that card's.

    It may link to a section, to an author or to its own file, but not to another story. A small one in a byline is not.
    """
    link, side = picture.element.link, min(picture.whole)
    if link and not destination(link.url).place.endswith(vocabulary.IMAGE_FILES):
        found = address(link.url)
        return side >= PORTRAIT_SIDE and not found.query and not names_story(found.path)
    above = islice(picture.element.lineage(), BYLINE_DEPTH)
    in_byline = any(element.hint_words & vocabulary.BYLINE_HINTS for element in above)
    return side >= PORTRAIT_SIDE or (side >= THUMBNAIL_SIDE and not in_byline)


def _is_wallpaper(picture: Picture, headline: Box, link: Box | None) -> bool:
    """Whether it is a pattern behind a headline. A background that is scaled, or that the link covers, is a photo."""
    is_linked = link is not None and link.iou(picture.box) > LINKED_OVERLAP
    return picture.is_backdrop and picture.box.contains(*headline.centre) and not (picture.is_fitted or is_linked)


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
        return owner or (self._of_card(picture) if _may_be_a_cards(picture) else None)

    def near(self, link: Link, picture: Picture) -> list[Candidate]:
        """The headlines of a link's article that stand near its picture, or level with it."""
        row = picture.box._replace(x=0, width=math.inf)
        own = self.by_article.get(link.key, ())
        return [each for each in own if _box(each).gap(picture.box) <= LINKED_GAP or _box(each).overlap(row)]

    def _of_article(self, link: Link, picture: Picture) -> Candidate | None:
        """The headline of the same article that is the picture's closest kin, and then its nearest."""
        near = self.near(link, picture)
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
    return nearest if _box(nearest).gap(picture.box) <= reach else None


def _headline(candidate: Candidate) -> Headline:
    assert candidate.headline
    return candidate.headline


def _box(candidate: Candidate) -> Box:
    return _headline(candidate).box
