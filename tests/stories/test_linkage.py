import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist

from locator.stories import linkage as ours
from locator.stories.linkage import link


def linked(count, chances):
    """`chances` has every pair's, in the order of `pdist`."""
    numbers = link(*np.triu_indices(count, 1), np.array(chances, np.float32), np.arange(count))
    return partition(numbers)


def partition(numbers):
    return {tuple(np.flatnonzero(numbers == number)) for number in set(numbers)}


@pytest.mark.parametrize("seed", range(5))
def test_without_its_allowances_it_is_textbook_average_linkage(seed, monkeypatch):
    for name, value in {"TIE": 1e-9, "STRENGTH_IN_NUMBERS": 0, "NEGLIGIBLE": 0, "NEEDED": 0.4}.items():
        monkeypatch.setattr(ours, name, value)
    chance = np.random.default_rng(seed)
    rows = chance.normal(size=(60, 24))[chance.integers(60, size=300)] + chance.normal(size=(300, 24))
    expected = fcluster(linkage(rows, "average", "cosine"), 1 - 0.4, "distance")
    assert 40 < len(set(expected)) < 200
    assert linked(300, 1 - pdist(rows, "cosine")) == partition(expected)


def test_copies_join_at_once(monkeypatch):
    rounds, components = [], ours.components
    monkeypatch.setattr(ours, "components", lambda *given: rounds.append(1) or components(*given))
    assert len(linked(200, [0.99] * (100 * 199))) == 1
    assert len(rounds) == 2  # one finds the islands


@pytest.mark.parametrize(("size", "stories"), [(1, 2), (5, 1)])
def test_only_a_large_story_takes_in_a_side_piece(size, stories):
    assert len(linked(size + 1, np.where(np.triu_indices(size + 1, 1)[1] == size, 0.4, 0.9))) == stories
