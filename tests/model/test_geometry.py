import pytest
from hypothesis import given
from hypothesis import strategies as st

from locator.model.geometry import Box
from locator.pipeline.ranking import reading_order

boxes = st.builds(Box, st.integers(-500, 500), st.integers(-500, 500), st.integers(1, 400), st.integers(1, 400))


@given(boxes, boxes)
def test_iou_is_a_symmetric_share(a, b):
    assert 0 <= a.iou(b) == b.iou(a) <= 1
    assert (a.iou(b) == 1) == (a == b)


@given(boxes, boxes)
def test_the_intersection_lies_in_both_and_both_lie_in_the_union(a, b):
    union = Box.around([a, b])
    assert union.intersection(a) == a
    assert union.intersection(b) == b
    if shared := a.intersection(b):
        assert a.intersection(shared) == b.intersection(shared) == shared
        assert a.gap(b) == 0


@given(boxes, boxes, st.integers(-99, 99), st.sampled_from([0.5, 2, 3]))
def test_iou_survives_moving_and_scaling(a, b, shift, factor):
    assert a.moved(shift, -shift).scaled(factor).iou(b.moved(shift, -shift).scaled(factor)) == pytest.approx(a.iou(b))


@pytest.mark.parametrize(
    ("box", "is_hit"), [(Box(0, 0, 100, 50), True), (Box(0, 0, 100, 49), False), (Box(60, 0, 100, 100), False)]
)
def test_the_hit_rule(box, is_hit):
    assert box.hits(Box(0, 0, 100, 100)) == is_hit


@given(st.lists(boxes, unique=True, max_size=12), st.booleans())
def test_reading_order_does_not_depend_on_the_order_given(given_boxes, right_to_left):
    def read(some):
        return [some[index] for index in reading_order(some, right_to_left)]

    assert read(given_boxes) == read(given_boxes[::-1])
    assert sorted(read(given_boxes)) == sorted(given_boxes)


def test_a_row_is_read_in_the_pages_direction():
    row_and_one_below = [Box(0, 310, 200, 100), Box(0, 10, 200, 200), Box(300, 0, 200, 200)]
    assert reading_order(row_and_one_below, right_to_left=False) == [1, 2, 0]
    assert reading_order(row_and_one_below, right_to_left=True) == [2, 1, 0]
