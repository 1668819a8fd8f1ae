"""Reading order."""

from collections.abc import Sequence

from locator.model.geometry import Box

ROW_TOLERANCE = 40  # CSS px by which the tops of one row's boxes may differ


def reading_order(boxes: Sequence[Box], right_to_left: bool, scale: float = 1) -> list[int]:
    """The indices of `boxes` row by row from the top, and along each row in the page's direction."""
    rows: list[list[int]] = []
    row_end = float("-inf")
    for index in sorted(range(len(boxes)), key=lambda index: (boxes[index].y, boxes[index])):
        box = boxes[index]
        if box.y >= row_end:
            rows.append([])
            row_end = box.y + min(ROW_TOLERANCE * scale, box.height / 2)
        rows[-1].append(index)

    def start(index: int) -> float:
        return -boxes[index].right if right_to_left else boxes[index].x

    return [index for row in rows for index in sorted(row, key=start)]
