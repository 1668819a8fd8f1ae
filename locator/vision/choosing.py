"""Which teaser gets which place, when several look alike: the strongest claim first, and a tie is no answer."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from locator.model.geometry import Box

TIE = 0.93  # a claim with this share of another's weight is as good
_BAND = 256  # pixels: only claims that touch one band of the page are compared


@dataclass(frozen=True, eq=False)
class Claim:
    """One teaser's case for one place."""

    owner: Hashable
    story: str  # teasers of one story may swap places without harm
    box: Box
    headline: Box | None  # where the headline was seen; None if the picture alone makes the case
    picture: Box | None  # the picture's slot, seen or not
    score: float
    weight: float

    def excludes(self, other: Claim) -> bool:
        """Do both rest on the same pixels?"""
        if self.headline and other.headline:
            return self.headline.overlap(other.headline) > 0.6 * min(self.headline.area, other.headline.area)
        return bool(self.picture and other.picture and self.picture.iou(other.picture) > 0.5)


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
        if _harmless(tied):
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


def _harmless(tied: set[Claim]) -> bool:
    """One story in one shape throughout, which has a teaser for each of the places."""
    owners = [claim.owner for claim in tied]
    shapes = [claim.box._replace(x=0, y=0) for claim in tied]
    is_alike = len({claim.story for claim in tied}) == 1 and all(shape.iou(shapes[0]) > 0.9 for shape in shapes)
    return is_alike and max(map(owners.count, owners)) <= len(set(owners))


def _pairs(claims: Sequence[Claim]) -> Iterator[tuple[Claim, Claim]]:
    by_owner, by_band = defaultdict(list), defaultdict(list)
    for claim in claims:
        by_owner[claim.owner].append(claim)
        for band in range(int(claim.box.y // _BAND), int(claim.box.bottom // _BAND) + 1):
            by_band[band].append(claim)
    for group in (*by_owner.values(), *by_band.values()):
        yield from combinations(group, 2)
