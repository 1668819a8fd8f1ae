"""Whether a capture is the whole homepage, judged against the site's earlier captures.

A page alone cannot tell whether a failed request cost it anything, nor whether five stories are all that it has.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from statistics import median_low
from typing import NamedTuple

from locator.model.faults import Cause, Mark, Mishap
from locator.wholeness.page import Page, PageTeaser
from locator.wholeness.small_page import has_date_or_id
from locator.wholeness.suspects import Weight, flaw_alone, suspects_in
from locator.wholeness.verdict import Flaw, Verdict

LOOK_BACK = 3  # captures
_FEW_STORIES = 5  # a notice or a consent form has fewer long links than this
_TINY_SITE = 3  # one with fewer stories may well replace them all with one
# Shares of the usual number of stories.
_NOTICE = 0.6  # at or below it, a few links that are all new may be a notice
_SHRUNK = 0.5  # below it, a page is partial unless it has a new design
_STRANGE = 0.25  # at or below it, a page with none of the site's stories is partial, whatever its design
_LASTING = timedelta(hours=6)  # a flaw that stays this long, and for LOOK_BACK captures, is how the site now is
_LASTING_UNCHANGED = timedelta(days=3)  # the same for a small page whose links stand still, as a notice's do

_MAY_BE_A_NOTICE = Flaw(mishap=Mishap.MAY_BE_A_NOTICE)
_EMPTIED = Flaw(mishap=Mishap.EMPTIED_BY_SCRIPT)
_STILL_LOADING = Flaw(mishap=Mishap.STILL_LOADING)


class Resemblance(NamedTuple):
    """A page against earlier ones, in shares of the earlier."""

    stories: float
    layout: float


# What clears a page of suspicion.
_AS_EVER = Resemblance(stories=1, layout=0.9)  # one that seemed partial
_NEARLY_AS_EVER = Resemblance(stories=0.97, layout=0.6)  # one with a new fault that seemed harmless
_NOT_BROKEN = Resemblance(stories=0.75, layout=0.6)  # one with just the faults that the last whole capture had


def judge(page: Page, earlier: Sequence[Page]) -> Verdict:
    """`earlier` has the site's last LOOK_BACK captures and its last LOOK_BACK whole ones, the oldest first."""
    if page.from_pixels:  # what was read from pixels says too little to be compared
        return Verdict(flaw_alone(page.faults))
    earlier = [each for each in earlier if not each.from_pixels]
    whole = _comparable(earlier)
    if not whole:
        return _judge_new_site(page, earlier)
    if _is_surely_partial(page):
        return _flawed(page, flaw_alone(page.faults), earlier)
    if flaw := _harmful_fault(page, whole) or _shrinkage(page, whole):
        verdict = _flawed(page, flaw, earlier)
        return _accepted_in_time(page, verdict, earlier) or replace(verdict, is_stand_in=_is_notice(page, whole))
    return Verdict(starts_stretch=_has_recovered(page, whole))


def _comparable(earlier: Sequence[Page]) -> list[Page]:
    """The last whole captures of the present stretch and design, the latest first."""
    whole = []
    for each in reversed(earlier):
        if not each.verdict.flaw and each.story_count:
            whole.append(each)
        if each.verdict.starts_stretch or len(whole) == LOOK_BACK:
            break
    return [each for each in whole if whole[0].story_count >= _SHRUNK * each.story_count]


def _judge_new_site(page: Page, earlier: Sequence[Page]) -> Verdict:
    """For a site that has had no whole capture. Many have a request that always fails, and must be tracked."""
    verdict = _flawed(page, flaw_alone(page.faults), earlier)
    if not verdict.flaw or verdict.flawed_since == page.captured_at or _is_surely_partial(page):
        return verdict
    if verdict.flaw == _MAY_BE_A_NOTICE:
        is_accepted = _has_new_stories(page, earlier[-1])
    else:
        has_hole = verdict.flaw == _EMPTIED or (verdict.flaw.loss and page.faults.marks & {Mark.HOLE, Mark.EMPTY_MAIN})
        is_accepted = not has_hole or _has_lasted(page, verdict, earlier, _LASTING)
    return Verdict() if is_accepted else verdict


def _is_surely_partial(page: Page) -> bool:
    return Weight.SURE in suspects_in(page.faults).values()


def _flawed(page: Page, flaw: Flaw | None, earlier: Sequence[Page]) -> Verdict:
    if not flaw:
        return Verdict()
    since = earlier[-1].verdict.flawed_since if earlier and _has_flaw(earlier[-1], flaw) else None
    return Verdict(flaw, flawed_since=since or page.captured_at)


def _has_flaw(page: Page, flaw: Flaw) -> bool:
    return page.verdict.flaw is not None and page.verdict.flaw.key == flaw.key


def _harmful_fault(page: Page, whole: Sequence[Page]) -> Flaw | None:
    """The suspect that is to blame, if the page has fewer stories than before, or another layout."""
    suspects = suspects_in(page.faults)
    known = {each.key for each in suspects_in(whole[0].faults)} - {_STILL_LOADING}
    new = [each for each in suspects if each.key not in known]
    if _MAY_BE_A_NOTICE in new and not page.stories_shared_with(whole):
        return _MAY_BE_A_NOTICE
    blamed = next((each for each in new or suspects if each != _MAY_BE_A_NOTICE), None)
    if not blamed:
        return None
    least, count_before = _NOT_BROKEN, min(each.story_count for each in whole)
    if new and suspects[blamed] >= Weight.LIKELY:
        least, count_before = _AS_EVER, whole[0].story_count
    elif new:
        least = _NEARLY_AS_EVER
    is_harmless = page.story_count >= least.stories * count_before and _kept_layout(page, whole) >= least.layout
    return None if is_harmless else blamed


def _kept_layout(page: Page, whole: Sequence[Page]) -> float:
    """How much of an earlier layout is still in use. The best counts, since a homepage varies through the day."""
    return max(each.layout_shared_with([page]) for each in whole)


def _shrinkage(page: Page, whole: Sequence[Page]) -> Flaw | None:
    """A page that lacks a part has its old stories in their old layout. A new design has not."""
    count, usual = page.story_count, _usual_count(whole)
    if _may_be_notice(page, whole):
        return Flaw(usual_stories=usual)
    if page.cut or count >= _SHRUNK * usual:
        return None
    shared = page.stories_shared_with(whole)
    is_remainder = shared > count / 2 and page.layout_shared_with(whole) >= _AS_EVER.layout
    is_strange = count < _FEW_STORIES or (not shared and count <= _STRANGE * usual)
    return Flaw(usual_stories=usual) if is_remainder or is_strange else None


def _usual_count(whole: Sequence[Page]) -> int:
    return median_low(each.story_count for each in whole)


def _may_be_notice(page: Page, whole: Sequence[Page]) -> bool:
    """A few links, all new, and not set as the site's news is."""
    count, usual = page.story_count, _usual_count(whole)
    as_news = len({each.url for each in page.teasers if _is_set_as_news(each)})
    if count >= _FEW_STORIES or usual < _TINY_SITE or as_news >= 2 or page.stories_shared_with(whole):
        return False
    was_set_as_news = all(map(_is_set_as_news, whole[0].teasers[:_FEW_STORIES]))
    return count <= _NOTICE * usual or (was_set_as_news and not as_news)


def _is_notice(page: Page, whole: Sequence[Page]) -> bool:
    """With more links, it may as well be a small new design."""
    return page.story_count < _TINY_SITE and _may_be_notice(page, whole)


def _is_set_as_news(teaser: PageTeaser) -> bool:
    """Whether it has a picture, or a date or an id in its address."""
    return bool(teaser.picture or (teaser.url and has_date_or_id(teaser.url)))


def _accepted_in_time(page: Page, verdict: Verdict, earlier: Sequence[Page]) -> Verdict | None:
    """The verdict if the flaw has become how the site is. A notice can last too, but its links stand still."""
    if not verdict.flaw or not _has_lasted(page, verdict, earlier, _LASTING):
        return None
    if not verdict.flaw.usual_stories and verdict.flaw != _MAY_BE_A_NOTICE:
        return Verdict(starts_stretch=True)
    if _has_new_stories(page, earlier[-LOOK_BACK]):
        return Verdict()
    if page.story_count >= _TINY_SITE and _has_lasted(page, verdict, earlier, _LASTING_UNCHANGED):
        return Verdict(starts_stretch=True)
    return None


def _has_lasted(page: Page, verdict: Verdict, earlier: Sequence[Page], span: timedelta) -> bool:
    if not (verdict.flaw and verdict.flawed_since) or page.captured_at - verdict.flawed_since < span:
        return False
    return sum(_has_flaw(each, verdict.flaw) for each in earlier[-LOOK_BACK:]) == LOOK_BACK


def _has_new_stories(page: Page, before: Page) -> bool:
    return page.stories_shared_with([before]) < page.story_count


def _has_recovered(page: Page, whole: Sequence[Page]) -> bool:
    """Whether a fault that all these captures had is gone, and shows that they lacked something."""
    keys = [{each.key for each in suspects_in(one.faults)} for one in whole]
    gone = set.intersection(*keys) - {each.key for each in suspects_in(page.faults)} - {_MAY_BE_A_NOTICE}
    mended = [each for each in suspects_in(whole[0].faults) if each.key in gone and not _had_just_no_news(each)]
    if not mended:
        return False
    if any(each.loss and each.loss.part == "style sheet" for each in mended):
        return True
    has_grown = page.story_count > max(each.story_count for each in whole)
    return has_grown or _kept_layout(page, whole) < _AS_EVER.layout


def _had_just_no_news(flaw: Flaw) -> bool:
    """An empty list of breaking news is no fault once it fills."""
    return flaw.loss is not None and flaw.loss.cause is Cause.NO_ITEMS
