"""Records that are not all children of one element: grids, lists split over containers, and non-contiguous records."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from rapidfuzz.distance.Indel import normalized_similarity as similarity

from locator.records.markup import kinds
from locator.records.page import Node, Page, Run, spread
from locator.records.prices import has_price
from locator.records.siblings import ITEMS, SAME

_MAX_CLIMB = 6  # levels from two containers to the ancestor that they share
_MAX_BETWEEN = 200  # characters between two parts of a list: room for a heading or an advert
_OPEN_LISTS = 4  # the latest lists at one path, any of which the next part may continue


def join_cousins(page: Page, regions: Iterable[list[Run]], threshold: float) -> list[list[Run]]:
    """Join the regions that continue each other in like containers, and add the lone records of such containers."""
    by_path: dict[int, list[list[Run]]] = defaultdict(list)
    parents = set()
    for region in regions:
        parent = region[0][0].parent
        assert parent
        by_path[parent.path].append(region)
        parents.add(parent)
    for node in page.elements:
        if node.path in by_path and node not in parents and page.fields(node) > 1:
            by_path[node.path].extend([run] for run in _lone_records(page, node))
    joined: list[list[Run]] = []
    for parts in by_path.values():
        lists: list[list[Run]] = []
        for part in sorted(parts, key=lambda part: part[0][0].start):
            earlier = (each for each in reversed(lists[-_OPEN_LISTS:]) if _continues(page, each, part, threshold))
            if (home := next(earlier, None)) is None:
                lists.append(part)
            else:
                home += part
        # Lone records join a list but make none: one in each container is a field of the containers.
        joined += (each for each in lists if any(run[0].parent in parents for run in each))
    return joined


def _lone_records(page: Page, parent: Node) -> list[Run]:
    """What could be the only record of a container, such as the last row of a grid."""
    items = [child for child in parent.children if page.has_content(child)]
    runs: list[Run] = [(item,) for item in items if page.fields(item) > 1]
    if len(items) == 2 and items[0].tag == "dt":
        return [tuple(items)]
    return runs if len(items) <= 2 else []


def _continues(page: Page, earlier: list[Run], part: list[Run], threshold: float) -> bool:
    """Whether `part` goes on with the list `earlier`: it follows closely, in a like container, with like records."""
    before, after = earlier[-1], part[0]
    if after[0].first < before[-1].last or not _akin(before[0], after[0]):
        return False
    between = page.characters(before[-1].last, after[0].first)
    if between > max(_MAX_BETWEEN, page.length(before)):
        return False
    ours, theirs = earlier[-3:], part[:3]
    shapes = [page.shape_of(run[0], run[-1]) for run in ours]
    alike = max(similarity(page.shape_of(run[0], run[-1]), shape) for run in theirs for shape in shapes)
    if before[0].classes or before[0].tag in ITEMS:
        return alike >= threshold
    # With no name to go by, it takes the same make, and records of about the same weight.
    light, heavy = sorted(sum(map(page.length, runs)) / len(runs) for runs in (ours, theirs))
    several = {max(sum(map(page.fields, run)) for run in runs) > 1 for runs in (ours, theirs)}
    return alike >= max(threshold, (threshold + SAME) / 2) and heavy <= 3 * light + 10 and len(several) == 1


def _akin(one: Node, other: Node) -> bool:
    """Whether two nodes stand in containers of the same names, under an ancestor not far up."""
    ancestors = zip(one.lineage(_MAX_CLIMB + 1), other.lineage(_MAX_CLIMB + 1), strict=False)
    for level, (ours, theirs) in enumerate(ancestors):
        if ours is theirs:
            return True
        our_names, their_names = (_names(ours), _names(theirs)) if level else (ours.classes, theirs.classes)
        if our_names != their_names and set(our_names).isdisjoint(their_names):
            return False
    return False


def _names(node: Node) -> tuple[str, ...]:
    return node.classes or kinds(node.attributes.get("id") or "")


def column_records(page: Page) -> Iterator[list[Run]]:
    """Non-contiguous records: pictures in one row, names in the next, prices in a third. A record is a column."""
    for parent in page.elements:
        if sum(len(row.children) > 1 for row in parent.children) < 2 or parent.tag == "tr":
            continue
        records: list[Run] = []
        for band in _bands(page, [row for row in parent.children if page.has_content(row)]):
            columns = zip_longest(*(row.children for row in band))
            runs = (tuple(cell for cell in column if cell and page.has_content(cell)) for column in columns)
            records += (run for run in runs if run)
        if len(records) > 1 and _are_items(page, records):
            yield records


def _bands(page: Page, rows: list[Node]) -> Iterator[list[Node]]:
    """The groups of neighbouring rows that make records together, such as a row of pictures and a row of prices.

    Within a row the cells are of one sort. The rows of a group differ in sort, and fill the same columns.
    """
    band: list[Node] = []
    sorts: list[tuple[str, bool]] = []
    model: list[tuple[str, bool]] = []
    columns: list[int] = []
    for row in [*rows, None]:
        filled = [place for place, cell in enumerate(row.children) if page.has_content(cell)] if row else []
        sort = _sort_of_cells(page, [row.children[place] for place in filled]) if row else None
        fills_columns = set(filled) <= set(columns) and len(filled) * 2 > len(columns)
        if row and band and sort and fills_columns and sort not in (sorts[0], *model[:1]):
            band.append(row)
            sorts.append(sort)
            continue
        is_wide = len(columns) > 1 or sorts == model
        if 1 < len(band) < 8 and len(set(sorts)) > len(sorts) / 2 and is_wide and not _is_grid(page, band):
            model = sorts
            yield band
        band, sorts, columns = [], [], []
        if row and sort:
            band, sorts, columns = [row], [sort], filled


def _is_grid(page: Page, band: list[Node]) -> bool:
    """Whether the cells of two rows are whole records of one make, which merely start differently."""
    one, other = (next(cell for cell in row.children if page.has_content(cell)) for row in band[:2])
    alike = similarity(page.shape_of(one, one), page.shape_of(other, other))
    return min(page.fields(one), page.fields(other)) > 1 and one.classes == other.classes and alike > 0.65


def _sort_of_cells(page: Page, cells: list[Node]) -> tuple[str, bool] | None:
    """How all the cells of a row start, and whether they show a price. None where they differ."""
    if not cells or cells[0].tag not in ("td", "div", "li", "span", "a"):
        return None
    opening, names = page.opening(cells[0]), cells[0].classes[:1]
    shape = page.shape_of(cells[0], cells[0])
    for cell in cells[1:]:
        if cell.classes[:1] != names:
            return None
        if page.opening(cell) != opening and similarity(page.shape_of(cell, cell), shape) < 0.75:
            return None
    priced = {any(has_price(piece.text) for piece in page.pieces_of([cell], 8)) for cell in cells}
    return (opening, priced.pop()) if len(priced) == 1 else None


def _are_items(page: Page, records: list[Run]) -> bool:
    """Columns are records where they show goods or links. A header over one row of data is not that."""
    sample = spread(records, 8)
    pieces = [page.pieces_of(run, 8) for run in sample]
    shown = sum(any(piece.image or piece.node.link or has_price(piece.text) for piece in each) for each in pieces)
    return shown == len(sample) and all(sum(map(page.fields, run)) < 20 for run in sample)
