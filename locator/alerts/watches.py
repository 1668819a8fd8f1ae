"""Watches: on an article, which may leave or fall, and on words, which may come onto a page or take its lead."""

from collections.abc import Iterator

from locator import urls
from locator.errors import InputError
from locator.history.changes import changes
from locator.history.coverage import read_alike
from locator.history.latest import new_lead, pushed_below_fold
from locator.privacy import without_passwords
from locator.reports.bulletin import Entry, place_name
from locator.reports.links import dashboard_links
from locator.store.base import BaseStore
from locator.store.news.identity import find_articles
from locator.store.news.search import Query, holds, key_of, matching_teasers, parse
from locator.store.pages import captures
from locator.store.pages.captures import Sighting, StoredCapture
from locator.store.tracking import alerts
from locator.store.tracking.sites import Site, web_address

type News = tuple[str, list[Entry]]  # an alert's title, and what it lists

MAX_LISTED = 5  # headlines in one message


def watch_article(store: BaseStore, url: str) -> None:
    url = without_passwords(web_address(url))
    alerts.set_article_watch(store, str(urls.address(url)), url)


def unwatch_article(store: BaseStore, url: str) -> None:
    if not alerts.set_article_watch(store, str(urls.address(web_address(url))), None):
        raise InputError(f"{without_passwords(url)} is not watched; see: locate track watch")


def watch_words(store: BaseStore, words: str) -> None:
    """Start watching a query, as `Store.search` takes it. Another spelling of a watched one replaces it."""
    alerts.set_word_watch(store, _key(words), " ".join(words.split()))


def unwatch_words(store: BaseStore, words: str) -> None:
    """Stop watching a query, in any of its spellings."""
    if not alerts.set_word_watch(store, _key(words), None):
        raise InputError(f"{words} is not watched; see: locate track watch")


def news(store: BaseStore, site: Site, capture: StoredCapture) -> Iterator[News]:
    """A message for each watch that this capture brings news of."""
    yield from _article_news(store, site, capture)
    yield from _word_news(store, site, capture)


def _article_news(store: BaseStore, site: Site, capture: StoredCapture) -> Iterator[News]:
    known = (article for url in alerts.watched_articles(store) for article in find_articles(store, url))
    untold = {article.id for article in known if article.site_id == site.id}
    links = dashboard_links(store)
    for change in changes(store, site.id, capture.captured_at, capture.captured_at) if untold else ():
        story, is_news = change.sighting, change.kind in ("left", "demoted") and not change.possible_test
        if story.article_id in untold and change.before and is_news:
            untold.remove(story.article_id)
            title = f"A watched article {'fell on' if change.after else 'left'} {site.title}"
            move = f"From {place_name(change.before)}" + (f" to {place_name(story)}" if change.after else "")
            yield title, [Entry(move, story.title, story.url, links.article(story.article_id))]
    for story in pushed_below_fold(store, capture) if untold else ():
        if story.article_id in untold:
            entry = Entry(f"Now {place_name(story)}", story.title, story.url, links.box(capture, story))
            yield f"A watched article fell below the fold on {site.title}", [entry]


def _word_news(store: BaseStore, site: Site, capture: StoredCapture) -> Iterator[News]:
    queries = alerts.watched_words(store)
    if not (queries and _can_tell(store, capture)):
        return
    shown, leads = captures.sightings(store, capture.id), new_lead(store, capture)
    for words in queries:
        query = parse(words)
        matches = [teaser for teaser in shown if _holds(query, teaser)]
        article_ids = [teaser.article_id for teaser in matches]
        told = alerts.matched_elsewhere(store, matching_teasers(store, query), article_ids, capture.id)
        took_the_lead = bool(leads and _holds(query, leads[1]))
        to_tell: dict[int, Sighting] = {}
        for teaser in matches:
            if teaser.article_id not in told or (teaser.lead and took_the_lead):  # a return is no news
                to_tell.setdefault(teaser.article_id, teaser)
        if to_tell:
            yield _found(store, words, site, capture, list(to_tell.values()))


def _can_tell(store: BaseStore, capture: StoredCapture) -> bool:
    """A partial page may be misread, and new rules may find words that were always there."""
    before = captures.captures_before(store, capture.site_id, capture.captured_at, skip_partial=True)
    return not capture.partial and all(read_alike(previous, capture) for previous in before)


def _key(words: str) -> str:
    return key_of(parse(words))


def _holds(query: Query, teaser: Sighting) -> bool:
    return holds(query, teaser.headline, teaser.kicker, teaser.summary)


def _found(store: BaseStore, words: str, site: Site, capture: StoredCapture, found: list[Sighting]) -> News:
    links = dashboard_links(store)
    entries = [Entry(place_name(each).capitalize(), each.title, each.url, links.box(capture, each)) for each in found]
    more = f", in {len(found)} articles" if len(found) > MAX_LISTED else ""
    return f"“{words}” {'leads' if found[0].lead else 'is on'} {site.title}{more}", entries[:MAX_LISTED]
