"""What became of a story that two captures both show: was it promoted, demoted or retitled?"""

from collections.abc import Sequence

from locator.derive.articles.misreadings import is_part_of, may_be_garbled, may_be_misread
from locator.history.coverage import read_alike
from locator.store.pages.captures import Sighting, StoredCapture
from locator.text.words import letters, same_headline

UP, DOWN, LEVEL = 1, -1, 0
# The factors by which something must change before that counts.
PROMINENCE_STEP = 1.25
PROMINENCE_LEAP = 2.0  # outweighs a change of size the other way, and any that a new headline brings
AREA_STEP = 1.2
AREA_LEAP = 2.0  # counts whatever the prominence: a picture card became a line of text, say
TYPE_STEP = 1.2
TYPE_LEAP = 1.4  # two readings of one headline from pixels differ less
ORDER_STEP = 1.2  # 5th to 6th counts, 50th to 51st doesn't
SAME_TYPE = 1.05
LABEL_BYTES = 24  # about three words, in any script
SAME_SLOT = 0.8  # the share of the smaller box that lies inside the larger


def direction(old: Sighting, new: Sighting, places: tuple[int, int]) -> int:
    """UP for a promotion, DOWN for a demotion, else LEVEL.

    `places` are the story's old and new place in reading order, among the stories that are on both pages.
    """
    if not (old.has_box and new.has_box):
        return LEVEL
    if old.lead or new.lead:
        return new.lead - old.lead
    has_same_size = (old.width, old.height, old.font_size) == (new.width, new.height, new.font_size)
    if has_same_size and not rank_change(old, new) and not _step(old.prominence, new.prominence, PROMINENCE_STEP):
        return LEVEL  # as most stories are, from one capture to the next
    size = size_change(old, new)
    has_same_words = same_headline(old.headline, new.headline)
    prominence = _step(old.prominence, new.prominence, PROMINENCE_STEP if has_same_words else PROMINENCE_LEAP)
    if size and size == -prominence:
        return _step(old.prominence, new.prominence, PROMINENCE_LEAP)
    if size and size == _step(old.box.area, new.box.area, AREA_LEAP):
        return size
    # Prominence also changes when the stories above change their size. That alone is no move.
    if prominence and prominence in (size, _step(new.rank, old.rank, 1)):
        return prominence
    if new.box.hits(old.box):  # the same slot: only its neighbours have changed
        return LEVEL
    # Either alone misleads: ranks shift as others enter, and places leap when few stories are on both pages.
    order = rank_change(old, new)
    is_borne_out = order == -_step(*places, ORDER_STEP) and -order not in (size, prominence)
    return order if is_borne_out else LEVEL


def keeps_its_slots(before: Sequence[Sighting], after: Sequence[Sighting]) -> bool:
    """Whether a story's most prominent teaser of each screenshot stands in the same slot on the other.

    Then only the reading differs: its picture, or a line of its headline, was found just once.
    """
    old, new = before[0], after[0]
    return any(_is_same_slot(old, each) for each in after) and any(_is_same_slot(new, each) for each in before)


def rank_change(old: Sighting, new: Sighting) -> int:
    """UP for a clear step towards the start of the page, DOWN for one away from it, else LEVEL."""
    return -_step(old.rank, new.rank, ORDER_STEP)


def size_change(old: Sighting, new: Sighting) -> int:
    """UP when the teaser is clearly larger, DOWN when it is clearly smaller, else LEVEL."""
    has_picture = any(each.picture or each.fingerprint for each in (old, new))
    if has_picture or same_headline(old.headline, new.headline):
        return _step(old.box.area, new.box.area, AREA_STEP)
    # The box of a bare headline grows with its words, so the type must tell.
    return _step(old.font_size, new.font_size, TYPE_STEP) if old.font_size and new.font_size else LEVEL


def is_retitled(
    before: Sequence[Sighting], after: Sequence[Sighting], earlier: StoredCapture, later: StoredCapture
) -> bool:
    """Whether one wording went and another came. A second teaser with its own wording, coming or going, is not that."""
    if before[0].headline == after[0].headline:
        return False
    old, new = ([each for each in teasers if each.headline] for teasers in (before, after))
    went = any(not any(same_words(each, other, earlier, later) for other in new) for each in old)
    came = any(not any(same_words(other, each, earlier, later) for other in old) for each in new)
    return went and came


def same_words(old: Sighting, new: Sighting, earlier: StoredCapture, later: StoredCapture) -> bool:
    """Whether two teasers of one article may have had the same headline, however differently it was read."""
    if same_headline(old.headline, new.headline):
        return True
    if _differs_by_kicker(old, new) or _differs_by_kicker(new, old):
        return True
    if _is_label_for(old, new) or _is_label_for(new, old):
        return True
    if (earlier.from_pixels or later.from_pixels) and may_be_misread(old.headline, new.headline):
        return True
    if (old.unsure_words or new.unsure_words) and may_be_garbled(old.headline, new.headline):
        return True
    if read_alike(earlier, later):
        return earlier.has_layout != later.has_layout and is_part_of(old.headline, new.headline)
    # Other rules may cut a kicker off, or take another of the card's texts for its headline.
    has_other_type = _step(old.font_size or 0, new.font_size or 0, SAME_TYPE) != LEVEL
    card_text = " ".join(filter(None, (new.kicker, new.headline, new.summary)))
    is_on_card = is_part_of(old.headline, new.headline) or is_part_of(old.headline, card_text)
    return has_other_type or is_on_card or not new.box.hits(old.box)


def _is_same_slot(one: Sighting, other: Sighting) -> bool:
    has_other_type = _step(one.font_size or 0, other.font_size or 0, TYPE_LEAP) != LEVEL
    return not has_other_type and one.box.overlap(other.box) >= SAME_SLOT * min(one.box.area, other.box.area)


def _differs_by_kicker(bare: Sighting, typed: Sighting) -> bool:
    """Whether one slot sets a kicker apart that another types before the headline, as in "Storm: Bridge is shut"."""
    if bare.kicker and letters(bare.kicker + bare.headline) == letters(typed.headline):
        return True
    has_moved = not bare.has_box or not bare.box.hits(typed.box)
    return has_moved and typed.headline.endswith(f": {bare.headline}")


def _is_label_for(label: Sighting, teaser: Sighting) -> bool:
    """Whether a few of a headline's words stand for it in another place, as they do in a strip of topics."""
    is_short = len(label.headline.encode()) <= LABEL_BYTES < len(teaser.headline.encode())
    return (
        is_short and label.has_box and not label.box.overlap(teaser.box) and is_part_of(label.headline, teaser.headline)
    )


def _step(old: float, new: float, factor: float) -> int:
    """UP when a number grew by `factor` or more, DOWN when it shrank as much.

    >>> _step(10, 13, 1.25), _step(13, 10, 1.25), _step(10, 11, 1.25)
    (1, -1, 0)
    """
    if new > old and new >= factor * old:
        return UP
    if old > new and old >= factor * new:
        return DOWN
    return LEVEL
