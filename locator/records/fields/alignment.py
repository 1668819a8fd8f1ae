"""Edit-distance alignment of two sequences, with a score for each possible pair (Needleman and Wunsch, 1970)."""

from collections.abc import Sequence


def align(scores: Sequence[Sequence[float]]) -> dict[int, int]:
    """Pair rows with columns, keeping the order of both, so that the pairs' scores have the greatest sum.

    Only positive scores pair. Of equally good columns, the leftmost is taken. Returns the column of each paired row.

    >>> align([[2, 0, 0], [0, -1, 3]])
    {0: 0, 1: 2}
    """
    width = len(scores[0]) if scores else 0
    totals = [[0.0] * (width + 1)]  # the greatest sum for the first so many rows and columns
    for row in scores:
        above, line, best = totals[-1], [0.0], 0.0
        for column, score in enumerate(row):
            paired, skipped = above[column] + score, above[column + 1]
            if paired > best:
                best = paired
            if skipped > best:
                best = skipped
            line.append(best)
        totals.append(line)
    # Walk back from the end, along the steps that gave the greatest sum.
    pairs, down, across = {}, len(scores), width
    while down and across:
        if totals[down][across] == totals[down][across - 1]:
            across -= 1
        elif totals[down][across] == totals[down - 1][across]:
            down -= 1
        else:
            down, across = down - 1, across - 1
            pairs[down] = across
    return dict(reversed(pairs.items()))
