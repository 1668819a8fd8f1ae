"""Which of the records of one cut belong to a list. Each is compared with the most typical one, the *model*."""

from rapidfuzz.distance.Indel import normalized_similarity as similarity

from locator.records.dom.page import BLOCKS, ITEMS, Node, spread
from locator.records.mining.landmarks import MAX_BLOCKS, Siblings, Span

SAME = 0.85  # tag strings this similar are the same kind of thing: no larger unit explains them better
_UNDER_ANOTHER_CLASS = 0.7  # the similarity that a record needs if it shares no class with the model
_SAMPLE = 7  # records, of which the most typical is the model


class Typical:
    """The most typical of some records, and how like it each of them is."""

    def __init__(self, siblings: Siblings, spans: list[Span], threshold: float) -> None:
        """There must be two `spans` or more. `threshold` is the similarity from which a record belongs."""
        self._siblings, self._spans, self._threshold = siblings, spans, threshold
        self._shapes = [siblings.shape(span) for span in spans]
        self._index = _most_typical(self._shapes)
        self.span = spans[self._index]
        # For each record, its similarity to the model; 0 if it does not belong. The model gets the best of the others'.
        self.likeness = [self._likeness(index) for index in range(len(spans))]
        self.likeness[self._index] = max(self.likeness[: self._index] + self.likeness[self._index + 1 :])

    def fit(self, index: int) -> float:
        """How well the model explains one record, from 0 to 1."""
        alike = self.likeness[index]
        if self._siblings.start_alike(self._spans[index][0], self.span[0]):
            alike = (alike + 1) / 2  # what differs is then an optional part
        return min(1, alike / SAME) ** 2

    def _likeness(self, index: int) -> float:
        start, stop = self._spans[index]
        items = self._siblings.items
        if stop - start > MAX_BLOCKS and sum(each.tag in BLOCKS for each in items[start:stop]) > MAX_BLOCKS:
            return 0
        item, typical = items[start], items[self.span[0]]
        if item.tag != typical.tag and [child.tag for child in item.children] == [typical.tag]:
            item = item.children[0]  # indented, as search engines set a site's further results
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
        # It has much more or much less in it than the model. It must start as that does.
        is_substantial = sum(self._siblings.fields[start:stop]) > 1 or bool(item.classes) or item.tag in (*ITEMS, "dt")
        return is_substantial and self._siblings.start_alike(start, self.span[0])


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
