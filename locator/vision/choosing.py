"""Which teaser gets which place, when several look alike: the strongest claim first, and a tie is no answer."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from locator.model.geometry import Box

TIE = 0.93  # a claim with this share of another's weight is as good
SAME_HEADLINE = 0.6  # of the smaller headline's area: two that share more are read from the same letters
SAME_PICTURE = 0.5  # IoU
SAME_SHAPE = 0.9  # IoU of two boxes laid on each other
_BAND = 256  # pixels: only claims that touch one band of the page are compared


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
