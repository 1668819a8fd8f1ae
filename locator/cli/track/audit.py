"""`track audit`."""

import click

from locator.cli.options import json_option, open_option
from locator.cli.show import say, show_json, show_table, warn
from locator.cli.track import db_option
from locator.cli.track.options import SiteSelection, selection_options
from locator.derive.corrections import auditing, correcting
from locator.derive.corrections.auditing import MAX_SAMPLE, MAX_SEED
from locator.errors import InputError
from locator.reports.audit import MEASURES, audit_report
from locator.store.research.audits import all_questions
from locator.store_api import Store

_SIZE = click.IntRange(1, MAX_SAMPLE)


@click.command(context_settings={"show_default": True})
@click.option(
    "--seed", type=click.IntRange(0, MAX_SEED), default=1, help="It names the sample. Give it again to go on."
)
@click.option("--captures", type=_SIZE, default=auditing.CAPTURES, help="Of each site.")
@click.option("--teasers", type=_SIZE, default=auditing.TEASERS, help="Of each capture.")
@selection_options
@click.option("--report", is_flag=True, help="Ask nothing; only print the rates. So does --json.")
@json_option
@open_option
@db_option
def command(
    seed: int,
    captures: int,
    teasers: int,
    chosen: SiteSelection,
    report: bool,
    as_json: bool,
    open_browser: bool,
    db: str | None,
) -> None:
    """Check a random sample of captures and teasers in your browser, and get the error rates by outlet.

    Your answers become corrections. The rates are those before any correction.
    """
    with Store(db) as store:
        sites = chosen.sites(store)
        if not (report or as_json):
            if all_questions(store, seed):
                warn(f"The sites that were drawn with the seed {seed} keep their sample; another --seed draws anew.")
            auditing.draw(store, sites, seed, captures, teasers, chosen.since, chosen.until)
            _ask(store, seed, open_browser)
        found = audit_report(all_questions(store, seed), sites)
    if not found.questions:
        raise InputError(f"these sites have no audit with the seed {seed}; start one with: locate track audit")
    if as_json:
        show_json(found.to_dict())
        return
    rows = [(title, *(each or "-" for each in rates.values())) for title, rates in found.outlets.items()]
    show_table(("Outlet", *map(str.capitalize, MEASURES)), rows)
    say(f"{found.answered} of {found.questions} questions are answered. {found.methods}")


def _ask(store: Store, seed: int, open_browser: bool) -> None:
    from locator.web.app import create_app
    from locator.web.server import Server

    server, path = Server(create_app(store)), f"/audit?seed={seed}"
    warn(f"Answer at {server.url}{path} and press Ctrl+C here when you stop. Each answer is saved at once.")
    server.run(open_browser=open_browser, path=path)
    for _ in correcting.catch_up(store):
        warn("Correcting the older captures...")
