"""`track alert`, `watch`, `digest` and `advice`."""

import sys
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import click

from locator import times
from locator.alerts import alerts, digests, watches
from locator.cli.options import FILE, json_option
from locator.cli.show import say, show_json, show_table, warn, when
from locator.cli.track import db_option
from locator.cli.track.history import is_url
from locator.cli.track.options import NUMBER, against_option, device_option, outlet_device_option, period_options
from locator.errors import InputError
from locator.files import replacing
from locator.store.news.identity import find_articles
from locator.store.news.lookups import one_layout_each
from locator.store.tracking.alerts import all_alerts, digest_schedules, remove_alert, watched_articles, watched_words
from locator.store.tracking.schedule import NEVER
from locator.store.tracking.sites import Site, all_sites, find_sites
from locator.store_api import Store

UNDELIVERED = 1
NOBODY = "no alert takes this digest; add one with: locate track alert add APPRISE_URL"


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
@click.argument("number", type=NUMBER)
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
            warn("Nobody is alerted yet; run: locate track alert add APPRISE_URL")


@click.command()
@click.argument("site", required=False)
@against_option
@outlet_device_option
@period_options
@click.option("--timezone", metavar="ZONE", type=times.zone_name, default="UTC", help="Of its times, and of --every.")
@click.option("-o", "--output", type=FILE, help="Write it as an HTML page.")
@click.option("--send", is_flag=True, help="Send it through the alert targets now.")
@click.option("--every", metavar="SCHEDULE", help="Send it on a schedule: '0 7 * * 1-5', 12h, or never.")
@json_option
@db_option
def digest(
    site: str | None,
    device: str | None,
    timezone: str,
    output: Path | None,
    send: bool,
    every: str | None,
    as_json: bool,
    db: str | None,
    **scope: Any,
) -> int:
    """The day in two minutes: leads, main moves and rewrites, gaps against rivals, and failing sites.

    It is written for the desk of SITE, or without one about all sites. By default it covers the last captured 24 hours.
    """
    if every and (any(scope.values()) or output or send or as_json):
        raise InputError("--every goes only with SITE, --device and --timezone: it covers the time since the last one")
    zone = ZoneInfo(timezone)
    with Store(db) as store:
        ours = one_layout_each(store.sites(site, device))[0] if site else None
        if every:
            _schedule(store, ours, every, zone)
            return 0
        if send and not alerts.receivers(store, ours, digests.EVENT):
            raise InputError(NOBODY)
        found = store.digest(site, device=device, **scope)
        if output:
            output.parent.mkdir(parents=True, exist_ok=True)
            with replacing(output) as stream:
                stream.write(found.html(zone).encode())
            warn(f"Wrote {output}")
        if as_json:
            show_json(found.to_dict())
        elif not output:
            click.echo(found.text(zone))
        if send and (waiting := ", ".join(str(each.alert) for each in digests.send(store, found, zone))):
            warn(f"Not delivered yet to alert {waiting}; locate track run keeps trying")
            return UNDELIVERED
    if send:
        warn("Sent")
    return 0


def _schedule(store: Store, site: Site | None, every: str, zone: ZoneInfo) -> None:
    name = f"digest of {site.title if site else 'all sites'}"
    if every.lower() in (NEVER, "off"):
        digests.unschedule(store, site)
        say(f"The {name} is no longer sent")
        return
    first = digests.schedule(store, site, every, zone.key).astimezone(zone)
    say(f"The {name} is first sent on {first:%Y-%m-%d at %H:%M %Z}, by locate track run or a worker")
    if not alerts.receivers(store, site, digests.EVENT):
        warn(f"So far {NOBODY}")


@click.command()
@click.argument("site")
@click.option("--at", metavar="TIME", type=times.last_moment, help="As of this time (UTC). Default: the last capture.")
@against_option
@outlet_device_option
@json_option
@db_option
def advice(site: str, as_json: bool, db: str | None, **scope: Any) -> None:
    """Say what to move next on SITE, by its own pace, its clicks and its rivals."""
    with Store(db) as store:
        found = store.advice(site, **scope)
    if as_json:
        show_json({"advice": [each.to_dict() for each in found]})
        return
    for each in found:
        say(f"{each.action}: {each.teaser.title}")
        for line in filter(None, (each.reason, each.place, each.teaser.url)):
            say(f"  {line}")
    if not found:
        warn("Nothing stands out, or there is too little history to tell.")
