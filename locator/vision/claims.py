"""What the pixels say of each teaser, the places that it claims, and which of rival claims holds.

Nothing here knows where a teaser stood. The strongest claim goes first, and a tie is no answer.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from locator.model.geometry import Box
from locator.vision.comparison import SAME_FONT, Comparison, FilteredPatch
from locator.vision.indexed import IndexedScreenshot

TIE = 0.93  # a claim with this share of another's weight is as good
SAME_HEADLINE = 0.6  # of the smaller headline's area: two that share more are read from the same letters
SAME_PICTURE = 0.5  # IoU
SAME_SHAPE = 0.9  # IoU of two boxes laid on each other
_BAND = 256  # pixels: only claims that touch one band of the page are compared

SLACK = 4  # pixels by which a headline and its picture may disagree on the teaser's place
PICTURE_FACTOR = 2.0  # a picture that agrees multiplies a headline's claim by this, and one that differs divides it
SCORE_POWER, WORST_POWER = 4, 0.5  # how fast a headline's claim falls with its score, and with its worst letter's
FONT_WITNESSES = 3  # headlines read in a typeface, which show that the screenshot has that typeface
SHORT_HEADLINE = 3000  # pixels in its patch: two or three words of small type
SHORT_READABLE = 0.78  # the least score of such a headline; when blurred, other words come near to that
LEGIBLE = 0.5  # the correlation from which a headline that is not read letter for letter still backs its picture


@dataclass(frozen=True, eq=False)
class Claim:
    """One teaser's case for one place."""

    owner: Hashable  # the teaser
    article: str  # teasers of one article may swap places without harm
    box: Box
    headline: Box | None  # where the headline was seen; None if the picture alone makes the case
    picture: Box | None  # the picture's slot, seen or not
    score: float
    weight: float  # the heavier of two rival claims wins

    def excludes(self, other: Claim) -> bool:
        """Do both rest on the same pixels?"""
        if self.headline and other.headline:
            return self.headline.overlap(other.headline) > SAME_HEADLINE * min(self.headline.area, other.headline.area)
        return bool(self.picture and other.picture and self.picture.iou(other.picture) > SAME_PICTURE)


def rivals(claims: Sequence[Claim]) -> dict[Claim, set[Claim]]:
    """For each claim, those that cannot also be true: its teaser's other claims, and others' on the same pixels."""
    found: dict[Claim, set[Claim]] = {claim: set() for claim in claims}
    for one, other in _pairs(claims):
        if one.owner == other.owner or one.excludes(other):
            found[one].add(other)
            found[other].add(one)
    return found


def choose(claims: Sequence[Claim]) -> dict[Hashable, Claim]:
    """At most one place for each teaser, and one teaser for each place."""
    against = rivals(claims)
    standing = set(claims)
    chosen = {}
    for claim in sorted(claims, key=lambda claim: -claim.weight):
        if claim not in standing:
            continue
        tied = _tied_with(claim, against, standing)
        if _may_swap(tied):
            chosen[claim.owner] = claim
            tied = {claim}
        standing -= tied.union(*(against[each] for each in tied))
    return chosen


def _tied_with(best: Claim, against: dict[Claim, set[Claim]], standing: set[Claim]) -> set[Claim]:
    tied, fresh = {best}, [best]
    while fresh:
        equals = {each for each in against[fresh.pop()] & standing if each.weight >= TIE * best.weight} - tied
        tied |= equals
        fresh += equals
    return tied


def _may_swap(tied: set[Claim]) -> bool:
    """Whether the answer is the same whichever of the tied claims wins.

    That is so when a page shows one article twice in the same way: either teaser may take either place.
    It is not so for one teaser that fits two places, since one of those must be something else.
    """
    shapes = [claim.box._replace(x=0, y=0) for claim in tied]
    is_one_article = len({claim.article for claim in tied}) == 1
    is_one_shape = all(shape.iou(shapes[0]) > SAME_SHAPE for shape in shapes)
    places_by_teaser = Counter(claim.owner for claim in tied)
    has_teaser_for_each_place = len(places_by_teaser) >= max(places_by_teaser.values())
    return is_one_article and is_one_shape and has_teaser_for_each_place


def _pairs(claims: Sequence[Claim]) -> Iterator[tuple[Claim, Claim]]:
    by_owner, by_band = defaultdict(list), defaultdict(list)
    for claim in claims:
        by_owner[claim.owner].append(claim)
        for band in range(int(claim.box.y // _BAND), int(claim.box.bottom // _BAND) + 1):
            by_band[band].append(claim)
    for group in (*by_owner.values(), *by_band.values()):
        yield from combinations(group, 2)


@dataclass(eq=False)
class Clues:
    """One teaser's headline and picture, and every place at which each was seen."""

    article: str
    headline_box: Box | None  # both from the top left of the teaser's box
    picture_box: Box | None
    headline: FilteredPatch | None = None
    picture: FilteredPatch | None = None
    headlines: list[Comparison] = field(default_factory=list)  # wherever each was seen
    pictures: list[Comparison] = field(default_factory=list)
    is_glimpsed: bool = False  # something like the headline was seen, if not letter for letter

    @property
    def is_in_our_font(self) -> bool:
        """Whether the headline was seen just as we draw it."""
        return any(seen.score >= SAME_FONT for seen in self.headlines)

    def look_for_headline(self, screenshot: IndexedScreenshot) -> None:
        """Note every place at which the headline reads the same."""
        is_short = self.headline and self.headline.patch.pixels.size < SHORT_HEADLINE
        least_score = SHORT_READABLE if is_short else 0
        self.headlines, best_score = screenshot.find(
            self.headline, lambda seen: seen.reads_the_same and seen.score >= least_score
        )
        self.is_glimpsed = best_score >= LEGIBLE

    def look_for_picture(self, screenshot: IndexedScreenshot) -> None:
        """Note every place at which the picture looks the same."""
        self.pictures, _ = screenshot.find(self.picture, lambda seen: seen.looks_the_same)

    def box_at(self, seen: Comparison) -> Box:
        """The teaser's whole box, if its headline or picture is what was `seen`."""
        return Box.around(box for box in (self.headline_box, self.picture_box) if box).moved(seen.x, seen.y)

    def claim(self, seen: Comparison, weight: float, *, by_headline: bool) -> Claim:
        """The claim on the place where the headline, or else the picture, was `seen`."""
        headline = self.headline_box.moved(seen.x, seen.y) if self.headline_box and by_headline else None
        picture = self.picture_box.moved(seen.x, seen.y) if self.picture_box else None
        return Claim(self, self.article, self.box_at(seen), headline, picture, seen.score, weight)


def claims(teasers: Collection[Clues], screenshot: IndexedScreenshot) -> list[Claim]:
    """Every place that each teaser can claim, by its headline or by its picture."""
    fonts = _shared_fonts(teasers)
    found: list[Claim] = []
    for teaser in teasers:
        found += _by_headline(teaser, screenshot)
        found += _by_picture(teaser, screenshot, fonts)
    return found


def in_doubt(teasers: Collection[Clues], screenshot: IndexedScreenshot) -> set[Clues]:
    """Those whose picture could change the answer."""
    contested = {claim.owner for claim, others in rivals(claims(teasers, screenshot)).items() if others}
    read = Counter(each.headline.patch.font for each in teasers if each.headline and each.is_in_our_font)

    def is_plainly_missing(each: Clues) -> bool:
        """Not a trace of a headline that stands on plain ground, in a typeface in which others were read."""
        is_on_picture = each.headline_box and each.picture_box and each.headline_box.overlap(each.picture_box)
        is_readable = each.headline and read[each.headline.patch.font] >= FONT_WITNESSES
        return bool(is_readable and not is_on_picture and not each.is_glimpsed)

    return {each for each in teasers if each in contested or not (each.headlines or is_plainly_missing(each))}


def _by_headline(teaser: Clues, screenshot: IndexedScreenshot) -> Iterator[Claim]:
    """More ink weighs more, so a headline beats its own prefix; a better fit weighs more, so it beats a near twin."""
    for seen in teaser.headlines:
        assert teaser.headline
        weight = teaser.headline.ink * seen.score**SCORE_POWER * seen.worst**WORST_POWER
        if teaser.picture:
            beside = teaser.picture.compare(screenshot.page, seen.x, seen.y, SLACK)
            weight *= PICTURE_FACTOR if beside and beside.looks_the_same else 1 / PICTURE_FACTOR
        yield teaser.claim(seen, weight, by_headline=True)


def _by_picture(teaser: Clues, screenshot: IndexedScreenshot, shared_fonts: set[str]) -> Iterator[Claim]:
    """The places where only the picture was seen. These claims weigh under 2, so any headline's claim beats them."""
    for seen in teaser.pictures:
        if any(max(abs(seen.x - each.x), abs(seen.y - each.y)) <= SLACK for each in teaser.headlines):
            continue
        backing = 0.0
        if teaser.headline and (beside := teaser.headline.compare(screenshot.page, seen.x, seen.y, SLACK)):
            if beside.score < LEGIBLE and teaser.headline.patch.font in shared_fonts:
                continue  # the headline would have been recognised, so the picture now serves another
            backing = max(beside.score - LEGIBLE, 0)
        yield teaser.claim(seen, seen.typical + backing, by_headline=False)


def _shared_fonts(teasers: Collection[Clues]) -> set[str]:
    """The typefaces that the screenshot's machine drew as ours does: most headlines seen in them were read."""
    balance: Counter[str] = Counter()
    for each in teasers:
        if each.headline and (each.headlines or each.pictures):
            balance[each.headline.patch.font] += 1 if each.is_in_our_font else -1
    return {font for font, count in balance.items() if count >= 0}
