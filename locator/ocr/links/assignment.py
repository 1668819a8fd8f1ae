"""Pair two sets so that the pairs are worth most in all."""

from collections.abc import Mapping


def best_assignment(worth: Mapping[tuple[int, int], float]) -> list[tuple[int, int]]:
    """Of the (row, column) pairs in `worth`, those of the greatest total in which no row or column occurs twice.

    >>> best_assignment({(0, 0): 3, (0, 1): 2, (1, 0): 2})
    [(0, 1), (1, 0)]
    """
    if len({row for row, _ in worth}) == len({column for _, column in worth}) == len(worth):
        return sorted(worth)  # nothing competes, and SciPy is slow to import
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    rows, columns = (1 + max(side) for side in zip(*worth, strict=True))
    # Each row gets a stand-in column of next to no worth, so that it may stay without a real one.
    edges = {(row, columns + row): 1e-6 for row in range(rows)} | dict(worth)
    graph = csr_array((list(edges.values()), tuple(zip(*edges, strict=True))), shape=(rows, columns + rows))
    pairs = zip(*min_weight_full_bipartite_matching(graph, maximize=True), strict=True)
    return [(int(row), int(column)) for row, column in pairs if column < columns]
