"""A rate with its 95% interval, and rounding it for a reader."""

from collections.abc import Collection
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

Z = NormalDist().inv_cdf(0.975)


class Rate(NamedTuple):
    right: int
    of: int
    percent: float
    interval: tuple[float, float]  # in percent

    def __str__(self) -> str:
        low, high = self.interval
        return f"{rounded(self.percent, 1, 100)}% ({low:.1f}-{high:.1f}; {self.right}/{self.of})"


def rate(pages: Collection[tuple[int, int]]) -> Rate | None:
    """From how many were right on each page, and of how many. None if nothing was judged.

    The interval is Wilson's. Mistakes come in clusters, so it takes the sample as smaller by the factor by which pages
    differ more than chance would have them (Kish's design effect). Given as one page, all count as independent.

    >>> print(rate([(9, 10)] * 10), rate([(10, 10)] * 9 + [(0, 10)]))
    90.0% (82.6-94.5; 90/100) 90.0% (59.6-98.2; 90/100)
    """
    pages = [each for each in pages if each[1]]
    if not pages:
        return None
    right, total = map(sum, zip(*pages, strict=True))
    share, size = right / total, float(total)
    if len(pages) > 1 and (spread := sum((some - share * of) ** 2 for some, of in pages)):
        variance = spread / total**2 * len(pages) / (len(pages) - 1)
        size = min(total, max(len(pages), share * (1 - share) / variance))
    middle, reach = share + Z**2 / (2 * size), Z * sqrt(share * (1 - share) / size + (Z / (2 * size)) ** 2)
    low, high = (100 * end / (1 + Z**2 / size) for end in (middle - reach, middle + reach))
    return Rate(right, total, 100 * right / total, (max(0, low), min(high, 100)))


def rounded(value: float, digits: int, *limits: float) -> str:
    """A figure with `digits` decimals, or with as many more as keep it under a limit that it does not reach.

    >>> rounded(100 * 63 / 68, 1, 100)
    '92.6'
    >>> rounded(0.496, 2, 0.5), rounded(0.5, 2, 0.5), rounded(99.96, 1, 100)
    ('0.496', '0.50', '99.96')
    """
    while any(value < limit <= round(value, digits) for limit in limits):
        digits += 1
    return f"{value:.{digits}f}"
