import pytest

from locator.model.geometry import Box
from locator.vision.claims import Claim, choose


def claim(teaser, y, weight):
    """Teasers whose names start alike are of one story."""
    box = Box(0, y, 200, 20)
    return Claim(teaser, teaser[0], box, box, None, 1, weight)


@pytest.mark.parametrize(
    ("claims", "expected"),
    [
        ([], {}),
        ([("a", 0, 5), ("a", 50, 9)], {"a": 50}),
        ([("a", 0, 5), ("b", 0, 9)], {"b": 0}),
        ([("a", 0, 8), ("a", 50, 5), ("b", 0, 9)], {"a": 50, "b": 0}),
        ([("a", 245, 5), ("b", 249, 9)], {"b": 249}),
        ([("a", 0, 9), ("a", 50, 9)], {}),
        ([("a", 0, 9), ("b", 0, 9)], {}),
        ([("a", 0, 9), ("b", 0, 9), ("c", 0, 2)], {}),
        ([("a1", 0, 9), ("a2", 0, 9)], {"a1": 0}),
        ([("a1", 0, 9), ("a1", 900, 9), ("a2", 0, 9), ("a2", 900, 9)], {"a1": 0, "a2": 900}),
    ],
)
def test_the_strongest_claim_wins_and_a_tie_between_stories_is_no_answer(claims, expected):
    assert {teaser: won.box.y for teaser, won in choose([claim(*each) for each in claims]).items()} == expected
