"""`track captures`, `correct` and `reread`: mending what is stored."""

from datetime import datetime
from typing import Any

import click

from locator import times
from locator.cli.options import json_option
from locator.cli.show import ProgressLine, say, show_json, show_table, warn, when
from locator.cli.track import db_option
from locator.cli.track.options import NUMBER, device_option, period_options
from locator.derive import recording
from locator.derive.rereading import DIFFERENCES, Reread, reread
from locator.errors import InputError
from locator.store.pages.captures import StoredCapture, captures_between, get_capture
from locator.store.pages.corrections import Correction
from locator.store.tracking.sites import Site
from locator.store_api import Store
from locator.text.plurals import counted

number_argument = click.argument("number", type=NUMBER)


@click.group()
def captures() -> None:
    """List the captures, or delete or re-date one."""


@captures.command("list")
@click.argument("name", metavar="[SITE]", required=False)
@period_options
@device_option
@json_option
@db_option
def list_(
    name: str | None, since: datetime | None, until: datetime | None, device: str | None, as_json: bool, db: str | None
) -> None:
    """List the captures of one site or of all, oldest first."""
    times.check_order(since, until)
    with Store(db) as store:
        sites = store.sites(name, device)
        found = [
            (site, each)
            for site in sites
            for each in captures_between(store, site.id, since, until, with_misdated=True)
        ]
    if as_json:
        show_json({"captures": [{"site": site.url, "device": site.device, **each.to_dict()} for site, each in found]})
    elif found:
        show_table(("Number", "Time (UTC)", "Site", "Articles", "Page", "Source"), [_row(*each) for each in found])
    else:
        warn("There are no such captures")


@captures.command()
@number_argument
@db_option
def delete(number: int, db: str | None) -> None:
    """Delete capture NUMBER and its screenshot, for good."""
    with Store(db) as store:
        described = _describe(store, number)
        recording.delete_capture(store, number)
    say(f"Deleted {described}")


@captures.command()
@number_argument
@click.argument("time", type=times.moment)
@db_option
def redate(number: int, time: datetime, db: str | None) -> None:
    """Move capture NUMBER to its true TIME, such as 2024-03-01T08:00 (UTC)."""
    if time > times.now():
        raise InputError(f"{when(time)} UTC lies in the future")
    with Store(db) as store:
        described = _describe(store, number)
        recording.redate_capture(store, number, time)
    say(f"Moved {described} to {when(time)} UTC")


def _describe(store: Store, number: int) -> str:
    capture = get_capture(store, number)
    if not capture:
        raise InputError(f"there is no capture {number}; see: locate track captures list")
    (site,) = store.sites(capture.site_id)
    return f"the capture of {site.label} at {when(capture.captured_at)} UTC"


def _row(site: Site, capture: StoredCapture) -> tuple[object, ...]:
    page = "cut short" if capture.cut else "whole"
    if not capture.has_layout:
        page += ", markup only"
    if capture.partial:
        page = f"partial: {capture.partial}"
    return capture.id, when(capture.captured_at), site.label, capture.article_count, page, capture.source


@click.command()
@click.argument("name", metavar="[SITE]", required=False)
@click.option("--not-news", metavar="ARTICLE", help="Leave this link out of the news.")
@click.option("--block", "whole_block", is_flag=True, help="With --not-news: and whatever stands in its block.")
@click.option("--news", metavar="URL", help="List this link as news.")
@click.option("--lead", metavar="ARTICLE", help="Its slot leads, in every capture of that layout.")
@click.option("--headline", nargs=2, metavar="ARTICLE WORDS", help="Give a better headline than the one that was read.")
@click.option("--join", nargs=2, metavar="ARTICLE ARTICLE", help="These are one article.")
@click.option("--split", metavar="ARTICLE", help="This URL is an article of its own. With --at: from that time on.")
@click.option("--same-story", nargs=2, metavar="ARTICLE OTHER", help="They report one event. OTHER is of any site.")
@click.option("--other-story", nargs=2, metavar="ARTICLE OTHER", help="They report different events.")
@click.option("--at", metavar="TIME", type=times.moment, help="The capture that is meant. Default: the article's last.")
@click.option("--undo", metavar="NUMBER", type=NUMBER, help="Take a correction back.")
@device_option
@json_option
@db_option
def correct(
    name: str | None, undo: int | None, device: str | None, as_json: bool, db: str | None, **wishes: Any
) -> None:
    """Correct what was read from a site's pages, past and future. With no option, list the corrections.

    An ARTICLE is a URL, a path or an article_id. A correction causes no change and no alert.
    """
    whole_block, at = wishes.pop("whole_block"), wishes.pop("at")
    wishes = {option: value for option, value in wishes.items() if value}
    if len(wishes) + bool(undo) > 1:
        raise click.UsageError("make one correction at a time")
    if (wishes and not name) or (not wishes and (whole_block or at)):
        raise click.UsageError("name the SITE and what to correct, such as: example.com --not-news URL")
    with Store(db) as store:
        if undo:
            verb, found = "Undone", [store.undo(undo, progress=ProgressLine())]
        elif name and wishes:
            made = store.correct(name, **wishes, whole_block=whole_block, at=at, device=device, progress=ProgressLine())
            verb, found = "Correction", made
        else:
            verb, found = None, store.corrections(name, device)
        labels = {site.id: site.label for site in store.sites()}
    if as_json:
        show_json({"corrections": [each.to_dict() for each in found]})
    elif verb:
        for each in found:
            say(f"{verb} {each.id}, {labels[each.site_id]}: {each}")
    else:
        _show_corrections(found, labels)


def _show_corrections(found: list[Correction], labels: dict[int, str]) -> None:
    if found:
        rows = [(each.id, when(each.made_at), labels[each.site_id], str(each)) for each in found]
        show_table(("Number", "Made (UTC)", "Site", "Correction"), rows)
    else:
        warn("There are no corrections")


@click.command()
@click.argument("name", metavar="[SITE]", required=False)
@device_option
@json_option
@db_option
def reread_(name: str | None, device: str | None, as_json: bool, db: str | None) -> None:
    """Apply today's rules to the stored captures of one site or of all. It needs no browser, and sends no alert.

    You may stop it at any time: what it has done is kept.
    """
    with Store(db) as store:
        show = ProgressLine()
        steps = reread(store, [site.id for site in store.sites(name, device)])
        outcome = next(steps)
        try:
            for _ in steps:
                show("Reading captures", outcome.done, outcome.total)
        finally:
            steps.close()
            _show_reread(outcome, as_json=as_json)


def _show_reread(outcome: Reread, *, as_json: bool) -> None:
    if as_json:
        show_json(outcome.to_dict())
        return
    say(f"Read {outcome.done:,} of {counted(outcome.total, 'capture')} again; {outcome.changed:,} changed")
    for name, words in DIFFERENCES.items():
        if outcome.differences[name]:
            say(f"  {words}: {outcome.differences[name]:,}")
    if outcome.without_survey:
        say(f"Left as they are, since an earlier release kept no survey: {counted(outcome.without_survey, 'capture')}")
