"""The headlines and the pictures that an article had, one after the other."""

from collections.abc import Callable, Sequence
from datetime import datetime
from operator import attrgetter
from typing import Any, NamedTuple

from locator import urls
from locator.history import moves
from locator.history.coverage import read_alike
from locator.model.results import timestamp
from locator.store.pages.captures import Sighting, StoredCapture
from locator.store.pages.fingerprints import same_picture

MAX_VARIANTS = 20  # a value that returns after more others than this is no test
SAME_WIDTH = 0.1  # of a teaser's width; in a slot that differs more, a picture may be cropped anew
Seen = tuple[StoredCapture, Sequence[Sighting]]  # an article's teasers in one capture, the most prominent first
Likeness = Callable[[Sighting, Sighting, StoredCapture, StoredCapture], bool]


class Version(NamedTuple):
    """A run of captures with one headline, or one picture."""

    value: str
    first: datetime
    last: datetime
    sighting: Sighting  # the first, to crop from
    possible_test: bool  # part of an A-B-A flip

    def to_dict(self, name: str) -> dict[str, Any]:
        times = {"first": timestamp(self.first), "last": timestamp(self.last)}
        return {name: self.value, **times, "possible_test": self.possible_test}


def headlines(seen: Sequence[Seen]) -> list[Version]:
    """An article's headlines, from the captures that show it, oldest first."""
    return _versions(seen, attrgetter("headline"), moves.same_words)


def pictures(seen: Sequence[Seen]) -> list[Version]:
    """Likewise its pictures. One that has no address is named by its fingerprint."""
    return _versions(seen, _picture_name, _may_be_same_picture)


def _picture_name(teaser: Sighting) -> str | None:
    if teaser.picture or teaser.fingerprint is None:
        return teaser.picture
    return f"fingerprint:{teaser.fingerprint:016x}"


def _may_be_same_picture(old: Sighting, new: Sighting, earlier: StoredCapture, later: StoredCapture) -> bool:
    if same_picture(old.fingerprint, new.fingerprint):
        return True
    if not read_alike(earlier, later) and (old.width, old.height) != (new.width, new.height):
        return True  # other rules may have paired the headline with another of the page's pictures
    if old.picture and new.picture:
        return urls.picture_key(old.picture) == urls.picture_key(new.picture)
    has_other_slot = abs(old.width - new.width) > SAME_WIDTH * old.width
    return has_other_slot or not read_alike(earlier, later)


class _Run:
    """A version while it is being followed."""

    def __init__(self, capture: StoredCapture, teaser: Sighting, value: str) -> None:
        self.first, self.first_teaser, self.value = capture, teaser, value
        self.last, self.last_teaser = capture, teaser
        self.possible_test = False


def _versions(seen: Sequence[Seen], value_of: Callable[[Sighting], str | None], alike: Likeness) -> list[Version]:
    """The runs of one value. A value holds while any of the article's teasers shows it."""
    runs: list[_Run] = []
    run, value = None, None  # the last run, and its value as the last capture spelt it
    for capture, teasers in seen:
        if run and value_of(teasers[0]) == value:
            run.last, run.last_teaser = capture, teasers[0]
            continue
        having = [each for each in teasers if value_of(each)]
        if not having:
            continue
        same = [each for each in having if run and alike(run.last_teaser, each, run.last, capture)]
        teaser = (same or having)[0]
        value = value_of(teaser) or ""
        if not run or not same:
            run = _Run(capture, teaser, value)
            runs.append(run)
            _mark_flip(runs, alike)
        elif capture.rules > run.last.rules:
            run.value = value  # the newer rules read it better
        run.last, run.last_teaser = capture, teaser
    return [
        Version(run.value, run.first.captured_at, run.last.captured_at, run.first_teaser, run.possible_test)
        for run in runs
    ]


def _mark_flip(runs: Sequence[_Run], alike: Likeness) -> None:
    """If the last run's value was there before, it and all that came between are a possible test."""
    new, recent = runs[-1], runs[-MAX_VARIANTS:]
    for index, old in enumerate(recent[:-2]):
        is_comparable = read_alike(old.last, new.first)
        if old.value == new.value or (is_comparable and alike(old.last_teaser, new.first_teaser, old.last, new.first)):
            for run in recent[index:]:
                run.possible_test = True
            return
