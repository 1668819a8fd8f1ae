"""Give teasers their articles, as if the site's captures had come in the order of their times.

A teaser's article is decided once, at the first capture that shows its key, and only by what came before. When the past
changes, the decisions that may rest on it are taken again, the earliest first.
"""

import heapq
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime

import sqlalchemy as sa

from locator.derive.articles import ids
from locator.derive.articles.identity import PageOfTeasers, identify
from locator.derive.articles.pins import Pins
from locator.store.news import articles
from locator.store.news.articles import StoredTeaser
from locator.store.news.identity import add_aliases, filing_names
from locator.store.pages import captures
from locator.store.pages.corrections import corrections_of
from locator.store.pages.traces import traces_of

LOOK_BACK = 4  # captures in which a new teaser is sought
LOOK_BACK_WITHOUT_URL = 8  # reading from pixels misses a teaser now and then
PAGES_KEPT = 2 * LOOK_BACK_WITHOUT_URL


def derive_articles(
    connection: sa.Connection, site_id: int, times: Iterable[datetime], removed: Collection[StoredTeaser] = ()
) -> None:
    """Decide again at the site's captures of these times, and at the later ones that this bears on.

    `removed` are the teasers that have just been deleted, or are now first seen later than before.
    """
    replay = _Replay(connection, site_id)
    for at in times:
        replay.ask(at)
    replay.ask_again_about({each.article_id for each in removed if each.article_id})
    replay.run()
    ids.settle(connection, site_id, replay.moves, removed)


def times_that_look_at(connection: sa.Connection, site_id: int, at: datetime) -> list[datetime]:
    """This time, and those of the later captures whose new teasers are sought in a capture of this time."""
    later = captures.beside(connection, site_id, at, LOOK_BACK_WITHOUT_URL, later=True)
    return [at, *(each.captured_at for each in later)]


class _Replay:
    """A queue of the times at which to decide."""

    def __init__(self, connection: sa.Connection, site_id: int) -> None:
        self._connection, self._site_id = connection, site_id
        self._pins = Pins(corrections_of(connection, site_id))
        self._queue: list[datetime] = []
        self._asked: set[datetime] = set()
        self._now: datetime | None = None
        self._pages: dict[int, PageOfTeasers] = {}  # by capture, as they are stored
        self.moves: set[tuple[int, int]] = set()  # an article that has lost a teaser, and the one that got it

    def ask(self, at: datetime) -> None:
        if at not in self._asked and (self._now is None or at > self._now):
            self._asked.add(at)
            heapq.heappush(self._queue, at)

    def ask_again_about(self, article_ids: Iterable[int]) -> None:
        keys = set()
        for teaser in articles.teasers_of_articles(self._connection, article_ids):
            if teaser.key not in keys:
                keys.add(teaser.key)
                self.ask(teaser.first_seen)

    def run(self) -> None:
        while self._queue:
            self._now = heapq.heappop(self._queue)
            if capture := captures.capture_of_second(self._connection, self._site_id, self._now):
                self._decide(capture)

    def _decide(self, capture: captures.StoredCapture) -> None:
        connection, site_id, at = self._connection, self._site_id, capture.captured_at
        page = self._page(capture)
        fresh = [each for each in page.teasers if each.first_seen == at]
        unfiled = [each for each in fresh if not each.article_id]
        sights = articles.first_sights(connection, site_id, {each.key for each in fresh})
        for each in fresh:
            first_seen, article_id = sights[each.key]
            each.article_id = article_id if first_seen < at else None
        new = [each for each in fresh if not each.article_id]
        former = {each.key: sights[each.key][1] for each in new}
        if new:
            ids.give_ids(connection, site_id, at, self._new_articles(capture, page, new), former)

        changed = [
            each for each in fresh if each in unfiled or former.get(each.key, each.article_id) != each.article_id
        ]
        if changed:
            self._save(capture, changed, former)
            if captures.beside(connection, site_id, at, 1, later=True):
                self._ask_what_rests_on([each for each in changed if each.key in former], former, at)

    def _new_articles(
        self, capture: captures.StoredCapture, page: PageOfTeasers, new: Sequence[StoredTeaser]
    ) -> list[list[StoredTeaser]]:
        """Give the `new` teasers earlier articles where they have any, and return the others in groups."""
        connection, site_id, at = self._connection, self._site_id, capture.captured_at
        look_back = LOOK_BACK if all(each.url for each in new) else LOOK_BACK_WITHOUT_URL
        earlier = [self._page(each) for each in captures.beside(connection, site_id, at, look_back, later=False)]
        names = {name for each in new for url in (each.url, each.former_url) if url for name in filing_names(url)}
        namesakes = articles.earlier_namesakes(connection, site_id, names, at)

        pinned = self._pins.groups(new)
        for part, group in pinned.items():
            members = articles.teasers_with(connection, site_id, keys=part.keys, urls=part.urls)
            earliest = (each for each in members if each.first_seen < at and self._pins.part_of(each) == part)
            article_id = next((each.article_id for each in earliest), None)
            for each in group:
                each.article_id = article_id
        founders = [group for group in pinned.values() if not group[0].article_id]
        others = [each for each in page.teasers if not any(each in group for group in founders)]
        return founders + identify(page._replace(teasers=others), earlier, namesakes)

    def _page(self, capture: captures.StoredCapture) -> PageOfTeasers:
        if capture.id not in self._pages:
            if len(self._pages) > PAGES_KEPT:
                del self._pages[next(iter(self._pages))]
            self._pages[capture.id] = self._read_page(capture)
        return self._pages[capture.id]

    def _read_page(self, capture: captures.StoredCapture) -> PageOfTeasers:
        teasers = articles.teasers_of_page(self._connection, capture.id)
        text = traces_of(self._connection, [capture.id])[capture.id].text if capture.from_pixels else ""
        return PageOfTeasers(teasers, bool(capture.partial), capture.was_live, text)

    def _save(
        self, capture: captures.StoredCapture, changed: Sequence[StoredTeaser], former: dict[int, int | None]
    ) -> None:
        connection, site_id = self._connection, self._site_id
        article_of_key = {each.key: each.article_id for each in changed if each.article_id}
        articles.assign(connection, site_id, article_of_key)
        self._pages.clear()
        ids.note_new_keys(connection, site_id, article_of_key)
        linked = [(each.article_id, each.url) for each in changed if each.url and each.article_id]
        add_aliases(connection, {(name, article_id) for article_id, url in linked for name in filing_names(url)})
        older = articles.with_teasers(connection, dict(linked), before=capture.captured_at)
        older -= articles.without_url(connection, older)
        articles.set_first_urls(connection, {n: url for n, url in reversed(linked) if n not in older})

        moved = {key: old for key, old in former.items() if old and old != article_of_key.get(key, old)}
        self.moves |= {(old, article_of_key[key]) for key, old in moved.items()}
        recounted = articles.teasers_with(connection, site_id, keys=moved)
        articles.count_articles(connection, [capture.id], [each.id for each in recounted])

    def _ask_what_rests_on(self, changed: Sequence[StoredTeaser], former: dict[int, int | None], at: datetime) -> None:
        """The later teasers of the articles that these had before, and the next of each that has one of their names."""
        self.ask_again_about({old for each in changed if (old := former[each.key])})
        names = {name for each in changed if each.url for name in filing_names(each.url)}
        related = set[int]().union(*articles.filed_under(self._connection, self._site_id, names).values())
        related |= {each.article_id for each in changed if each.article_id}
        for later in articles.next_sights(self._connection, related, at):
            self.ask(later)
