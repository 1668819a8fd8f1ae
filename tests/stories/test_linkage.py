import numpy as np
import pytest
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage

from locator.stories import linkage as ours
from locator.stories.linkage import Vectors, link


def vectors(rows, days=None):
    rows = np.array(rows, np.float32)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    return Vectors(sparse.csr_array(rows[:, :3]), rows[:, 3:], np.array(days or [0] * len(rows), np.float32))


def partition(numbers):
    return {tuple(np.flatnonzero(numbers == number)) for number in set(numbers)}


@pytest.mark.parametrize("seed", range(5))
def test_the_groups_are_those_of_textbook_average_linkage(seed, monkeypatch):
    monkeypatch.setattr(ours, "TIE", 1e-6)
    chance = np.random.default_rng(seed)
    rows = chance.normal(size=(60, 24))[chance.integers(60, size=300)] + chance.normal(size=(300, 24))
    expected = fcluster(linkage(rows, "average", "cosine"), 1 - 0.4, "distance")
    assert 40 < len(set(expected)) < 200
    assert partition(link(vectors(rows), 0.4)) == partition(expected)


def test_copies_join_at_once(monkeypatch):
    rounds, nearest = [], ours.most_alike
    monkeypatch.setattr(ours, "most_alike", lambda *given, **named: rounds.append(1) or nearest(*given, **named))
    assert len(set(link(vectors([[1, 0, 0, 1]] * 500 + [[0, 1, 0, 0]]), 0.5))) == 2
    assert len(rounds) <= 2


def test_the_same_words_weeks_later_are_another_story():
    assert list(link(vectors([[1, 0, 0, 1]] * 3, days=[0, 2, 21]), 0.3)) == [0, 0, 2]
