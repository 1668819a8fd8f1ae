"""Bring a site's derived tables up to date with its evidence and corrections, inside one transaction.

    evidence ─rules─▶ reading ─earlier captures─▶ verdict ─corrections─▶ teasers ─earlier teasers─▶ articles

Each step depends only on what is stored of this capture and of earlier ones, so the order in which captures arrive
does not matter. After a change, later captures are gone through until their results stay as they were.
"""

import json
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

import sqlalchemy as sa

from locator import wholeness
from locator.derive.articles import ids
from locator.derive.articles.replay import derive_articles, times_that_look_at
from locator.derive.corrections.corrected import corrected, without
from locator.derive.evergreens import evergreens, periods_that_look_at, weekly_captures
from locator.derive.furniture import distant_screenshots, screenshots_that_look_at, without_furniture
from locator.model.reading import Reading
from locator.store.news import articles
from locator.store.news.articles import StoredTeaser
from locator.store.pages import captures, evidence, writing
from locator.store.pages.captures import StoredCapture
from locator.store.pages.corrections import corrections_of
from locator.store.pages.traces import link_numbers, traces_of
from locator.wholeness import LOOK_BACK, Flaw, PageTeaser, Verdict

READINGS_KEPT = 100


class Derivation:
    """Tell it what has changed, and then call `finish`."""

    def __init__(self, connection: sa.Connection, site_id: int) -> None:
        writing.lock_site(connection, site_id)
        self._connection, self._site_id = connection, site_id
        self._corrections = corrections_of(connection, site_id)
        self._readings: dict[int, Reading] = {}  # by capture
        self._unwritten: set[int] = set()  # captures whose teasers must be written again
        self._unjudged: set[datetime] = set()  # times from which verdicts may change
        self._unidentified: set[datetime] = set()  # times at which articles may change
        self._changed: set[datetime] = set()  # times at which the captures of later weeks see something else
        self._changed_screenshots: set[datetime] = set()  # the same for those days before and after
        self._removed: list[StoredTeaser] = []

    def add(self, capture: StoredCapture, reading: Reading | None = None) -> None:
        """A capture is new at its time, or has been read anew."""
        if reading:
            self._readings[capture.id] = reading
        self._unwritten.add(capture.id)
        self._unjudged.add(capture.captured_at)
        self._note_screenshot(capture)

    def check(self, capture: StoredCapture, reading: Reading) -> None:
        """A capture reads as before, but the later steps may have other rules."""
        self._readings[capture.id] = reading
        self._unjudged.add(capture.captured_at)
        self._unidentified.add(capture.captured_at)

    def remove(self, capture: StoredCapture) -> None:
        """A capture is about to be deleted, or to be given another time."""
        self._keep_reading(capture)
        self._write(capture, replace(self._reading(capture), teasers=()))
        self._changed.add(capture.captured_at)
        self._unjudged.add(capture.captured_at)
        self._note_screenshot(capture)

    def correct(self, capture: StoredCapture) -> None:
        """The corrections that bear on a capture have changed."""
        self._keep_reading(capture)
        self._write(capture, self._corrected(capture))

    def identify_again(self, at: datetime) -> None:
        """The articles of the teasers that were first seen at this time may have changed."""
        self._unidentified.add(at)

    def finish(self) -> None:
        while self._unjudged:
            self._judge_from(min(self._unjudged))
        for capture in self._weeks_later():
            if self._reading(capture).unsure_links:
                self._write(capture, self._corrected(capture))
        around = (screenshots_that_look_at(self._connection, self._site_id, at) for at in self._changed_screenshots)
        for capture in sorted(set[StoredCapture]().union(*around), key=lambda each: each.captured_at):
            self.correct(capture)
        derive_articles(self._connection, self._site_id, self._unidentified, self._removed)

    def _note_screenshot(self, capture: StoredCapture) -> None:
        if capture.from_pixels:
            self._changed_screenshots.add(capture.captured_at)

    def _judge_from(self, start: datetime) -> None:
        self._unjudged.discard(start)
        unchanged_whole = 0
        for capture in self._captures_from(start):
            self._unjudged.discard(capture.captured_at)
            judged = self._judged(capture)
            if judged != capture:
                values = {name: getattr(judged, name) for name in ("verdict", "partial", "stretch")}
                writing.update_captures(self._connection, [capture.id], **values)
            is_rewritten = capture.id in self._unwritten or _way_to_write(judged) != _way_to_write(capture)
            if is_rewritten:
                self._changed.add(capture.captured_at)
                self._write(judged, self._corrected(judged))
            if is_rewritten or judged != capture:
                unchanged_whole = 0
            elif (unchanged_whole := unchanged_whole + (not capture.partial)) == LOOK_BACK:
                return

    def _weeks_later(self) -> list[StoredCapture]:
        """The captures whose evergreens may be others now, oldest first."""
        found = set()
        for at in self._changed:
            for start, end in periods_that_look_at(self._connection, self._site_id, at):
                found.update(captures.during(self._connection, self._site_id, start, end))
        return sorted(found, key=lambda each: each.captured_at)

    def _captures_from(self, start: datetime) -> Iterator[StoredCapture]:
        if first := captures.capture_of_second(self._connection, self._site_id, start):
            yield first
        while later := captures.beside(self._connection, self._site_id, start, LOOK_BACK, later=True):
            yield from later
            start = later[-1].captured_at

    def _judged(self, capture: StoredCapture) -> StoredCapture:
        """One that has no survey keeps the verdict that it came with."""
        if capture.verdict is None and capture.id not in self._unwritten:
            return capture
        around = self._connection, self._site_id, capture.captured_at, LOOK_BACK
        recent = captures.beside(*around, later=False)
        stretch = recent[0].stretch if recent else 0
        if capture.verdict is None:
            return capture._replace(stretch=stretch)
        if recent and None not in (recent[0].settings, capture.settings) and recent[0].settings != capture.settings:
            verdict = replace(wholeness.judge(self._page(capture), []), starts_stretch=True)
        else:
            whole = captures.beside(*around, later=False, skip_partial=True)
            earlier = {each.captured_at: each for each in (*recent, *whole) if each.stretch == stretch}
            verdict = wholeness.judge(self._page(capture), [self._page(earlier[at]) for at in sorted(earlier)])
        partial = writing.storable_text(verdict.partial)
        return capture._replace(
            verdict=json.dumps(verdict.to_dict()), partial=partial, stretch=stretch + verdict.starts_stretch
        )

    def _page(self, capture: StoredCapture) -> wholeness.Page:
        """The judge sees a capture as the rules read it, so that a correction never makes a page partial."""
        reading = self._reading(capture)
        teasers = [
            PageTeaser(url, shown.headline, shown.picture, shown.box, shown.font_size) if shown else PageTeaser(url, "")
            for url, shown, *_ in reading.teasers
        ]
        page = reading.faults, reading.cut, reading.from_pixels, reading.has_layout
        return wholeness.Page(capture.captured_at, teasers, *page, verdict_of(capture))

    def _reading(self, capture: StoredCapture) -> Reading:
        if capture.id not in self._readings:
            if len(self._readings) > READINGS_KEPT:  # a long replay needs only the last few
                self._readings.clear()
            self._readings[capture.id] = reading_of(self._connection, capture)
        return self._readings[capture.id]

    def _keep_reading(self, capture: StoredCapture) -> None:
        """An earlier release kept nothing but the rows. Before they are changed, they become the evidence."""
        if not evidence.load(self._connection, capture.id):
            packed = evidence.pack(self._connection, self._site_id, capture.captured_at, None, self._reading(capture))
            evidence.insert(self._connection, capture.id, packed)

    def _corrected(self, capture: StoredCapture) -> Reading:
        reading = self._reading(capture)
        if verdict_of(capture).is_stand_in:
            return replace(reading, teasers=())
        if also_news := self._made_news(capture):
            reading = _read_with(self._connection, capture, also_news) or reading
        if reading.unsure_links:
            earlier = [self._reading(each) for each in weekly_captures(self._connection, capture)]
            reading = without(reading, evergreens(reading, earlier))
        result = corrected(reading, self._corrections)
        writing.update_captures(self._connection, [capture.id], corrected=result != reading or bool(also_news))
        if capture.from_pixels:
            return without_furniture(result, list(map(self._reading, distant_screenshots(self._connection, capture))))
        return result

    def _made_news(self, capture: StoredCapture) -> list[str]:
        """The URLs that the user calls news, and that a capture links without listing them."""
        wanted = [each.url for each in self._corrections if each.kind == "news" and each.url]
        if not wanted:
            return []
        links = traces_of(self._connection, [capture.id])[capture.id].links or frozenset()
        return [url for url in wanted if links & link_numbers(url)]

    def _write(self, capture: StoredCapture, reading: Reading) -> None:
        connection, site_id = self._connection, self._site_id
        self._unwritten.discard(capture.id)
        before = articles.teasers_of_page(connection, capture.id)
        kept = writing.write_teasers(connection, capture, reading)
        # A row that an earlier capture shows too stays as it is.
        dropped = [each for each in before if each.id not in kept and each.first_seen == capture.captured_at]
        writing.tidy_teasers(connection, [each.id for each in dropped])
        self._removed += dropped
        if dropped:
            heirs = _heirs(dropped, articles.teasers_of_page(connection, capture.id))
            ids.note_new_keys(connection, site_id, heirs)
        articles.count_articles(connection, [capture.id])
        self._unidentified.update(times_that_look_at(connection, site_id, capture.captured_at))


def verdict_of(capture: StoredCapture) -> Verdict:
    if capture.verdict is not None:
        return Verdict.from_dict(json.loads(capture.verdict))
    return Verdict(Flaw(remark=capture.partial) if capture.partial else None)


def reading_of(connection: sa.Connection, capture: StoredCapture) -> Reading:
    """What the rules read from a capture, before any correction."""
    packed = evidence.load(connection, capture.id)
    return packed.unpack_reading() if packed else writing.reading_in_rows(connection, capture)


def _way_to_write(capture: StoredCapture) -> tuple[bool, bool]:
    """A partial page has no lead, and one that stands in for the homepage has no teasers."""
    return bool(capture.partial), verdict_of(capture).is_stand_in


def _read_with(connection: sa.Connection, capture: StoredCapture, also_news: list[str]) -> Reading | None:
    from locator.derive.evidence import Evidence  # it loads the rules

    packed = evidence.load(connection, capture.id)
    if not packed or not (stored := packed.unpack_survey()):
        return None
    seen = Evidence.from_dict(stored)
    return seen.reading(seen.search(also_news))


def _heirs(dropped: list[StoredTeaser], page: list[StoredTeaser]) -> dict[int, int]:
    """For the key of each teaser that new rules read in the place of an old one, the old one's article."""

    def is_same(old: StoredTeaser, new: StoredTeaser) -> bool:
        if old.url and new.url:
            return old.url == new.url
        return any(box.hits(other) for _, box in new.places for _, other in old.places)

    new = [each for each in page if not each.article_id]
    return {each.key: old.article_id for each in new for old in dropped if old.article_id and is_same(old, each)}
