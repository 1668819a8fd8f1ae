"""Rounding a figure for a reader."""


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
