"""`track alert` and `track watch`."""

import sys

import click

from locator.alerts import alerts, watches
from locator.cli.show import show_table, warn
from locator.cli.track import db_option
from locator.cli.track.common import device_option, say, when
from locator.cli.track.search import is_url
from locator.errors import InputError
from locator.store.alerts import all_alerts, digest_schedules, remove_alert, watched_articles, watched_words
from locator.store.identity import find_articles
from locator.store.sites import all_sites, find_sites
from locator.store_api import Store

UNDELIVERED = 1


@click.group()
def alert() -> None:
    """Send alerts to chat, mail or a webhook, through Apprise."""


@alert.command()
@click.argument("target", metavar="APPRISE_URL")
@click.option("--site", "name", metavar="SITE", help="Only for this homepage. Default: all.")
@device_option
@click.option("--on", "events", type=click.Choice(alerts.EVENTS), multiple=True, help="May be repeated. Default: all.")
@db_option
def add(target: str, name: str | None, device: str | None, events: tuple[str, ...], db: str | None) -> None:
    """Send alerts to this address. With -, it is read from standard input and stays out of the shell's history."""
    if device and not name:
        raise InputError("--device needs --site")
    if target == "-":
        target = sys.stdin.readline().strip()
    with Store(db, create=True) as store:
        site_ids: list[int | None] = [None]  # an alert on all sites
        if name:
            site_ids = [site.id for site in find_sites(store, name, device)]
        for site_id in site_ids:
            say(f"Added alert {alerts.add_alert(store, target, site_id, events or alerts.EVENTS)}")


@alert.command("list")
@db_option
def list_(db: str | None) -> None:
    """List the alerts. Their addresses hold tokens, and are not shown."""
    with Store(db) as store:
        labels = {site.id: site.label for site in all_sites(store)}
        rows = [
            (each.id, each.service, ",".join(each.events), labels[each.site_id] if each.site_id else "all")
            for each in all_alerts(store)
        ]
        scheduled = [
            (labels[each.site_id] if each.site_id else "all", f"{each.every} ({each.timezone})", when(each.due_at))
            for each in digest_schedules(store)
        ]
    show_table(("#", "Service", "On", "Site"), rows)
    if scheduled:
        say("")
        show_table(("Digest of", "Every", "Next (UTC)"), scheduled)


@alert.command()
@click.argument("number", type=click.IntRange(1, 10**9))
@db_option
def remove(number: int, db: str | None) -> None:
    """Remove the alert with this number."""
    with Store(db) as store:
        remove_alert(store, number)
    say(f"Removed alert {number}")


@alert.command()
@db_option
def test(db: str | None) -> int:
    """Send a test message to every alert. Exits 1 if one was not delivered."""
    with Store(db) as store:
        found = all_alerts(store)
    if not found:
        raise InputError("there are no alerts; add one with: locate track alert add APPRISE_URL")
    sent = [alerts.send_test(each) for each in found]
    for each, delivered in zip(found, sent, strict=True):
        say(f"Alert {each.id} ({each.service}): {'sent' if delivered else 'NOT DELIVERED'}")
    return 0 if all(sent) else UNDELIVERED


@click.command()
@click.argument("typed", metavar="[ARTICLE_URL... | WORDS...]", nargs=-1)
@click.option("--remove", "stop", is_flag=True, help="Stop watching these.")
@db_option
def watch(typed: tuple[str, ...], stop: bool, db: str | None) -> None:
    """Be alerted when these articles leave or fall, or when an article with all these words appears or takes the lead.

    Prints all that is watched.
    """
    words = " ".join(each for each in typed if not is_url(each))
    with Store(db) as store:
        if words and stop:
            watches.unwatch_words(store, words)
        elif words:
            watches.watch_words(store, words)
        for url in filter(is_url, typed):
            if stop:
                watches.unwatch_article(store, url)
                continue
            watches.watch_article(store, url)
            if not find_articles(store, url):
                warn(f"No capture has shown {url} yet. It is watched from when one does.")
        for each in (*watched_articles(store), *watched_words(store)):
            say(each)
        if not stop and not any("watched" in each.events for each in all_alerts(store)):
            click.echo("Nobody is alerted yet; run: locate track alert add APPRISE_URL", err=True)
