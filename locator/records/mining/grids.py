"""Lists whose records stand in several containers, such as the rows of a grid."""

from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz.distance.Indel import normalized_similarity as similarity

from locator.records.dom.page import ITEMS, Node, ParsedPage, Run
from locator.records.dom.tags import kinds
from locator.records.mining.typical import strict

_MAX_CLIMB = 6  # levels from two containers to the ancestor that they share
_MAX_BETWEEN = 200  # characters between two parts of a list: room for a heading or an advert
_COMPARED = 3  # records on either side of a joint
_OPEN_LISTS = 4  # the latest lists at one path, any of which the next part may continue


def join_cousins(page: ParsedPage, regions: Iterable[list[Run]], threshold: float) -> list[list[Run]]:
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


def _lone_records(page: ParsedPage, parent: Node) -> list[Run]:
    """What could be the only record of a container, such as the last row of a grid."""
    items = [child for child in parent.children if page.has_content(child)]
    return [(item,) for item in items if page.fields(item) > 1] if len(items) <= 2 else []


def _continues(page: ParsedPage, earlier: list[Run], part: list[Run], threshold: float) -> bool:
    """Whether `part` goes on with the list `earlier`: it follows closely, in a like container, with like records."""
    before, after = earlier[-1], part[0]
    if after[0].first < before[-1].last or not _akin(before[0], after[0]):
        return False
    between = page.characters(before[-1].last, after[0].first)
    if between > max(_MAX_BETWEEN, page.length(before)):
        return False
    ours, theirs = earlier[-_COMPARED:], part[:_COMPARED]
    shapes = [page.shape_of(run[0], run[-1]) for run in ours]
    alike = max(similarity(page.shape_of(run[0], run[-1]), shape) for run in theirs for shape in shapes)
    if before[0].classes or before[0].tag in ITEMS:
        return alike >= threshold
    # With no class to go by, it takes much the same markup, and records that are as rich.
    is_as_rich = _has_fields(page, ours) == _has_fields(page, theirs)
    return alike >= max(threshold, strict(threshold)) and is_as_rich


def _has_fields(page: ParsedPage, runs: list[Run]) -> bool:
    """Whether any of the records has several fields."""
    return any(sum(map(page.fields, run)) > 1 for run in runs)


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
