"""Which picture goes with which headline."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from functools import partial
from itertools import islice

from locator.model.geometry import Box
from locator.teasers.candidate import Candidate
from locator.teasers.survey import Element, Link, Picture, Survey
from locator.urls import Address, address, names_story

SMALLEST_SIDE = 36  # px; below this, a picture is an icon
PORTRAIT_SIDE = 70  # px; below this, it may be an author's portrait
LIST_LENGTH = 8  # a block with more headlines than this is a section, and no card
LINKED_GAP = 400  # px between a headline and a picture that links to the same article
PARTED_GAP = 300  # the same, where other stories share their block
UNLINKED_GAP = 160  # and for a picture that does not link to it
CARD_DEPTH = 10  # how many levels above a picture its card may start
_IMAGE_FILES = (".jpg", ".jpeg", ".png", ".webp")
_BYLINE_HINTS = frozenset({"byline", "author", "avatar", "profile"})
_DECORATION_HINTS = frozenset({"icon", "logo", "avatar", "sprite", "emoji", "badge"})


def is_photo(picture: Picture) -> bool:
    """Whether a picture can be a teaser's, as icons, logos, rules and patterns cannot."""
    is_sprite = max(picture.box.width, picture.box.height) < SMALLEST_SIDE
    short, long = sorted(picture.whole)
    if is_sprite or short < SMALLEST_SIDE or long > 8 * short:
        return False
    if picture.element.tag == "svg" or (picture.is_backdrop and not picture.is_fitted):
        return short >= PORTRAIT_SIDE
    return short >= PORTRAIT_SIDE or not picture.element.hint_words & _DECORATION_HINTS


def attach_pictures(survey: Survey, teasers: list[Candidate]) -> list[Candidate]:
    """Give each headline its picture. A linked picture that is near no headline of its article is a teaser itself."""
    headlines = _Headlines(teasers)
    claims: dict[Candidate, list[Picture]] = defaultdict(list)
    alone: dict[Address, list[Candidate]] = defaultdict(list)
    overlaid = {link.element.parent: link for link in survey.links if link.box and not survey.texts_in(link.element)}
    for picture in filter(is_photo, survey.pictures):
        link = picture.element.link
        teaser = headlines.of_article(link, picture) if link else None
        if teaser := teaser or (headlines.of_card(picture) if _may_be_a_cards(picture) else None):
            claims[teaser].append(picture)
        elif min(picture.box[2:]) >= SMALLEST_SIDE and (link := link or _link_over(picture, overlaid)):
            _add_alone(alone[address(link.url)], Candidate(survey, link, None, picture))
    for teaser, pictures in claims.items():
        photos = [picture for picture in pictures if not _is_wallpaper(picture, teaser)]
        teaser.picture = max(photos, key=partial(_merit, teaser), default=None)
    return teasers + [teaser for group in alone.values() for teaser in group]


def _is_wallpaper(picture: Picture, teaser: Candidate) -> bool:
    """Whether it is a pattern or a drawn frame behind the headline."""
    is_drawn = not picture.is_fitted or picture.address.endswith((".svg", ".gif")) or "image/svg" in picture.address
    return picture.is_backdrop and is_drawn and picture.box.contains(*_box(teaser).centre)


def _merit(teaser: Candidate, picture: Picture) -> tuple[bool, bool, float]:
    """A large picture beats a small one; then one that links to the article; then a real one, its backdrop."""
    link = picture.element.link
    is_large = min(picture.box.width, picture.box.height) >= PORTRAIT_SIDE
    is_plain = picture.element.tag in ("img", "video")
    weight = (
        1
        if is_plain
        else 0.1
        if picture.element.holds(_anchor(teaser) if teaser.headline else picture.element)
        else 0.5
    )
    return is_large, link is not None and link.key == teaser.link.key, weight * picture.box.area


def _may_be_a_cards(picture: Picture) -> bool:
    """Whether a picture that does not link to a card's article can still be that card's.

    It may link to a section, to an author or to its own file, but not to another story. A small one in a byline is not.
    """
    link, side = picture.element.link, min(picture.whole)
    if link and not link.url.lower().endswith(_IMAGE_FILES):
        found = address(link.url)
        return side >= PORTRAIT_SIDE and not found.query and not names_story(found.path)
    in_byline = any(element.hint_words & _BYLINE_HINTS for element in islice(picture.element.lineage(), 4))
    return side >= PORTRAIT_SIDE or (side >= 48 and not in_byline)


def _link_over(picture: Picture, overlaid: dict[Element | None, Link]) -> Link | None:
    """The empty link that is laid over a picture."""
    for ancestor in islice(picture.element.lineage(), CARD_DEPTH):
        link = overlaid.get(ancestor)
        if link and link.box and link.box.iou(picture.box) > 0.5:
            return link
    return None


def _add_alone(group: list[Candidate], teaser: Candidate) -> None:
    """Of an article's pictures that touch, keep the largest."""
    assert teaser.picture
    for other in group:
        if other.picture and other.box.gap(teaser.box) < SMALLEST_SIDE / 2:
            other.picture = max(other.picture, teaser.picture, key=partial(_merit, other))
            return
    group.append(teaser)


class _Headlines:
    """The teasers that have a headline, by article and by place in the document."""

    def __init__(self, teasers: list[Candidate]) -> None:
        self.by_article: dict[str, list[Candidate]] = defaultdict(list)
        for teaser in teasers:
            self.by_article[teaser.link.key].append(teaser)
        self.ordered = sorted(teasers, key=lambda teaser: _anchor(teaser).index)
        self.starts = [_anchor(teaser).index for teaser in self.ordered]

    def of_article(self, link: Link, picture: Picture) -> Candidate | None:
        """The headline of the same article that is the picture's closest kin, and then its nearest."""
        near = [each for each in self.by_article[link.key] if _box(each).gap(picture.box) <= LINKED_GAP]
        for ancestor in picture.element.lineage() if near else ():
            if kin := [teaser for teaser in near if ancestor.holds(_anchor(teaser))]:
                best = min(kin, key=lambda teaser: _box(teaser).gap(picture.box))
                has_strangers = len(self._within(ancestor)) > len(kin)
                return None if has_strangers and _box(best).gap(picture.box) > PARTED_GAP else best
        return None

    def of_card(self, picture: Picture) -> Candidate | None:
        """The leading headline of the smallest block that holds both the picture and a headline."""
        for ancestor in islice(picture.element.lineage(), CARD_DEPTH):
            if full := list(islice(filter(_is_titled, self._within(ancestor)), LIST_LENGTH + 1)):
                return _lead_of(full, picture)
        return None

    def _within(self, element: Element) -> list[Candidate]:
        return self.ordered[bisect_left(self.starts, element.index) : bisect_left(self.starts, element.end)]


def _is_titled(teaser: Candidate) -> bool:
    """Whether its text is a story's title, and not a label or an author's name."""
    assert teaser.headline
    headline = teaser.headline
    if names_story(address(teaser.url).path):
        return headline.words >= 2 or headline.element.is_heading
    return headline.is_full


def _lead_of(teasers: list[Candidate], picture: Picture) -> Candidate | None:
    scores = [teaser.headline.prominence if teaser.headline else 0 for teaser in teasers]
    lead = teasers[scores.index(max(scores))]
    is_list = scores.count(max(scores)) > 1
    is_embed = picture.element.tag in ("iframe", "object", "embed")
    if len(teasers) > LIST_LENGTH or (is_list and picture.is_backdrop) or (is_embed and len(teasers) > 1):
        return None
    if is_list:
        equals = [teaser for teaser, score in zip(teasers, scores, strict=True) if score == max(scores)]
        lead = min(equals, key=lambda teaser: _box(teaser).gap(picture.box))
    reach = SMALLEST_SIDE if is_list else UNLINKED_GAP if len(teasers) > 1 else LINKED_GAP
    return lead if _box(lead).gap(picture.box) <= reach else None


def _anchor(teaser: Candidate) -> Element:
    assert teaser.headline
    return teaser.headline.main.element


def _box(teaser: Candidate) -> Box:
    assert teaser.headline
    return teaser.headline.box
