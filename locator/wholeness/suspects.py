"""How much each fault of a capture weighs, by the page alone.

Live sites always have failing requests: adverts, counters, a widget that was taken down. So a loss weighs by whose it
is and by the marks on the page. The words of its address say nothing: /api/tracker may well hold the election's
results. Where the page alone cannot tell, it is taken for partial, and its site's earlier captures may clear it.
"""

from collections.abc import Set
from enum import IntEnum

from locator.model.faults import Cause, Faults, Loss, Mark, Mishap, Party
from locator.urls import is_advert
from locator.wholeness.verdict import Flaw

_HEALTHY_TOO = {Cause.EMPTY, Cause.REPORTED_ERROR, Cause.NO_ITEMS, Cause.NO_LINKS, Cause.NOT_RUN, Cause.NO_MESSAGE}
_NO_LOGIN = 401


class Weight(IntEnum):
    NONE = 0
    POSSIBLE = 1  # the page is whole, unless earlier captures show that it lacks something
    LIKELY = 2  # it is partial, unless they show that it lacks nothing
    SURE = 3


def suspects_in(faults: Faults) -> dict[Flaw, Weight]:
    """Whatever may have cost the page a part, the weightiest first."""
    weights = {Flaw(remark=faults.remark): Weight.SURE} if faults.remark else {}
    for loss in faults.losses:
        weights[Flaw(loss)] = weight_of(loss, faults.marks)
    for mishap in sorted(faults.mishaps):
        is_cut_off = mishap in (Mishap.FILE_CUT_OFF, Mishap.ARCHIVE_CUT_OFF)
        weights[Flaw(mishap=mishap)] = Weight.SURE if is_cut_off else Weight.LIKELY
    in_order = sorted(weights.items(), key=lambda each: (-each[1], each[0].mishap is None and each[1] == Weight.SURE))
    return {flaw: weight for flaw, weight in in_order if weight}


def flaw_alone(faults: Faults) -> Flaw | None:
    """Why the page is partial, as far as it can tell itself."""
    return next((flaw for flaw, weight in suspects_in(faults).items() if weight >= Weight.LIKELY), None)


def weight_of(loss: Loss, marks: Set[Mark] = frozenset()) -> Weight:
    """
    >>> weight_of(Loss("https://post.example/api/tag/politics", "data", Cause.STATUS, Party.SITE, 500)).name
    'LIKELY'
    >>> weight_of(Loss("https://other.example/a.js", "script", Cause.NO_ANSWER)).name
    'NONE'
    """
    is_own, is_sheet = loss.party is Party.SITE, loss.part == "style sheet"
    if is_advert(loss.url) or loss.status == _NO_LOGIN:
        return Weight.POSSIBLE if is_own and loss.cause is not Cause.NEVER_SAVED else Weight.NONE
    if loss.cause is Cause.LOST_BY_ARCHIVE and (is_own or is_sheet):
        return Weight.SURE
    if (Mark.UNSTYLED if is_sheet else Mark.EMPTY_MAIN) in marks:
        return Weight.SURE if is_sheet or loss.party is not Party.OTHER else Weight.LIKELY
    if loss.cause is Cause.NEVER_SAVED:
        return Weight.NONE
    if _is_missed(loss, marks):
        return Weight.LIKELY
    return Weight.POSSIBLE if is_sheet or loss.party is not Party.OTHER else Weight.NONE


def _is_missed(loss: Loss, marks: Set[Mark]) -> bool:
    """Whether the page is taken to lack what the request would have brought."""
    is_own = loss.party is Party.SITE
    if loss.part == "style sheet":  # a page that still has styles can spare one that is empty or gone for good
        return is_own and loss.may_pass and loss.cause is not Cause.EMPTY
    has_hole = Mark.HOLE in marks or (loss.part == "frame" and is_own and Mark.SPARSE in marks)
    if has_hole and Mark.SPARSE in marks:
        return True
    if loss.party is Party.OTHER or (loss.is_post and not is_own and not loss.inserts):
        return False
    has_room = has_hole or Mark.SLOT in marks
    if loss.cause in _HEALTHY_TOO:
        return has_room and not loss.is_post and loss.cause is not Cause.NO_ITEMS
    if has_room or loss.inserts:
        return True
    if loss.part == "data":
        return is_own and not loss.is_post
    return is_own and loss.may_pass and loss.cause is not Cause.GARBLED  # a page may answer for a script that is gone
