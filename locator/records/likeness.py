"""Which of the records of one cut belong to a list. Each is compared with the most typical one, the *model*."""

from collections import Counter

from rapidfuzz.distance.Indel import normalized_similarity as similarity

from locator.records.landmarks import MAX_BLOCKS, Siblings, Span
from locator.records.page import BLOCKS, ITEMS, Node, spread

SAME = 0.85  # tag strings this similar are the same kind of thing: no larger unit explains them better
_UNDER_ANOTHER_CLASS = 0.7  # the similarity that a record needs if it shares no class with the model
_STARTS_DIFFERENTLY = 0.9  # a factor on the similarity of a record of several siblings
_SAMPLE = 7  # records, of which the most typical is the model


class Model:
    """The most typical of some records, and how like it each of them is."""

    def __init__(self, siblings: Siblings, spans: list[Span], threshold: float) -> None:
        """There must be two `spans` or more. `threshold` is the similarity from which a record belongs."""
        self._siblings, self._spans, self._threshold = siblings, spans, threshold
        self._shapes = [siblings.shape(span) for span in spans]
        self._shape_counts = Counter(self._shapes)
        self._index = _most_typical(self._shapes)
        self.span = spans[self._index]
        # For each record, its similarity to the model; 0 if it does not belong. The model gets the best of the others'.
        self.likeness = [self._likeness(index) for index in range(len(spans))]
        self.likeness[self._index] = max(self.likeness[: self._index] + self.likeness[self._index + 1 :])

    def fit(self, index: int) -> float:
        """How well the model explains one record, from 0 to 1."""
        start, stop = self._spans[index]
        alike = self.likeness[index]
        if self._siblings.start_alike(start, self.span[0]):
            # What differs is then an optional part. That is surer if the record has a class, or an exact twin.
            has_twin = self._shape_counts[self._shapes[index]] > 1
            forgiven = 1 / 2 if has_twin or self._siblings.items[start].classes else 1 / 3
            alike += forgiven * (1 - alike)
        elif stop - start > 1:
            alike = _STARTS_DIFFERENTLY * min(alike, SAME)
        return min(1, alike / SAME) ** 2

    def _likeness(self, index: int) -> float:
        start, stop = self._spans[index]
        items = self._siblings.items
        if stop - start > MAX_BLOCKS and sum(each.tag in BLOCKS for each in items[start:stop]) > MAX_BLOCKS:
            return 0
        item, typical = items[start], items[self.span[0]]
        if item.tag != typical.tag and [child.tag for child in item.children] == [typical.tag]:
            item = item.children[0]  # indented, or otherwise wrapped
        alike = similarity(self._shapes[index], self._shapes[self._index])
        if stop - start == 1 and _is_another_element(item, typical, alike):
            return 0
        return alike if self._belongs(index, item, alike) else 0

    def _belongs(self, index: int, item: Node, alike: float) -> bool:
        """Whether a record that starts with `item`, and is so `alike` to the model, is one of the list."""
        start, stop = self._spans[index]
        typical = self._siblings.items[self.span[0]]
        if item.classes != typical.classes and set(item.classes).isdisjoint(typical.classes):
            # Under another class it takes much the same markup. Stripes have that, and adverts do not.
            is_substantial = sum(self._siblings.fields[start:stop]) > 1 or item.size > 1 or item.tag == "li"
            return is_substantial and alike >= max(self._threshold, _UNDER_ANOTHER_CLASS)
        if alike >= self._threshold:
            return True
        if alike < self._threshold**2:
            return False
        # It has much more or much less in it than the model. It must start as that does, or be like a neighbour.
        is_substantial = sum(self._siblings.fields[start:stop]) > 1 or bool(item.classes) or item.tag in (*ITEMS, "dt")
        if is_substantial and self._siblings.start_alike(start, self.span[0]):
            return True
        return self._is_bridged(index, index - 1) or self._is_bridged(index, index + 1)

    def _is_bridged(self, index: int, neighbour: int) -> bool:
        """Whether a record is much like its neighbour, and that in turn much like the model."""
        if not 0 <= neighbour < len(self._spans) or neighbour == self._index:
            return False
        own, between, model = (self._shapes[each] for each in (index, neighbour, self._index))
        return min(similarity(own, between), similarity(between, model)) >= strict(self._threshold)


def strict(threshold: float) -> float:
    """The similarity that is asked for where other signs are weak: halfway from `threshold` to `SAME`."""
    return (threshold + SAME) / 2


def _most_typical(shapes: list[str]) -> int:
    """The index of the tag string that is most like the others, among a sample."""
    sample = spread(list(range(len(shapes))), _SAMPLE)
    return max(sample, key=lambda one: sum(similarity(shapes[one], shapes[other]) for other in sample))


def _is_another_element(item: Node, typical: Node, alike: float) -> bool:
    """Whether a single sibling has another tag than the model, or is a row of one cell among rows of many."""
    if item.tag != typical.tag:
        return alike < SAME
    if item.tag != "tr":
        return False
    fewest, most = sorted((len(item.children), len(typical.children)))
    return fewest == 1 and most > 2
