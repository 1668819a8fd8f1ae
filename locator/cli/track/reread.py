"""`track reread`."""

import click

from locator.cli.progress import ProgressLine
from locator.cli.show import json_option, show_json
from locator.cli.track import db_option
from locator.cli.track.common import device_option, say
from locator.derive.rereading import DIFFERENCES, Reread, reread
from locator.store_api import Store
from locator.text.plurals import counted


@click.command()
@click.argument("name", metavar="[SITE]", required=False)
@device_option
@json_option
@db_option
def command(name: str | None, device: str | None, as_json: bool, db: str | None) -> None:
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
            _show(outcome, as_json=as_json)


def _show(outcome: Reread, *, as_json: bool) -> None:
    if as_json:
        show_json(outcome.to_dict())
        return
    say(f"Read {outcome.done:,} of {counted(outcome.total, 'capture')} again; {outcome.changed:,} changed")
    for name, words in DIFFERENCES.items():
        if outcome.differences[name]:
            say(f"  {words}: {outcome.differences[name]:,}")
    if outcome.without_survey:
        say(f"Left as they are, since an earlier release kept no survey: {counted(outcome.without_survey, 'capture')}")
