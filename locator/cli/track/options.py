"""The options that the subcommands share."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import wraps
from typing import Any, NamedTuple

import click

from locator import times
from locator.cli.options import DEVICE, FILE
from locator.limits import MAX_ID
from locator.store.tracking.sites import Panel, Site
from locator.store_api import Store

type Command = Callable[..., Any]

NUMBER = click.IntRange(1, MAX_ID)
DAY = click.DateTime(["%Y-%m-%d"])

device_option = click.option("--device", type=DEVICE, help="Only this device. Default: all.")
outlet_device_option = click.option("--device", type=DEVICE, help="Of each outlet. Default: desktop, if it is tracked.")
sites_option = click.option("--site", "names", metavar="SITE", multiple=True, help="May be repeated. Default: all.")
against_option = click.option(
    "--against", metavar="SITE", multiple=True, help="A rival. May be repeated. Default: its own rivals, or all others."
)
plot_option = click.option("--plot", type=FILE, help="Draw it into a PNG, SVG or PDF file.")


class SiteSelection(NamedTuple):
    """The sites and the period that a question is about."""

    names: Sequence[str]
    device: str | None
    panel: Panel
    since: datetime | None
    until: datetime | None

    def sites(self, store: Store) -> list[Site]:
        return self.panel.among(store.sites(self.names or None, self.device))


def period_options(command: Command) -> Command:
    """Add --since and --until."""
    click.option("--until", metavar="TIME", type=times.last_moment, help="Likewise; a date counts in full.")(command)
    since = click.option("--since", metavar="TIME", type=times.moment, help="A date or time (UTC), or an age: 6h, 2d.")
    return since(command)


def panel_options(command: Command) -> Command:
    """Add --country, --language and --group to a command, which receives them as `panel: Panel`."""

    @wraps(command)
    def with_panel(**values: Any) -> Any:
        panel = Panel(values.pop("country"), values.pop("language"), values.pop("group"))
        return command(panel=panel, **values)

    for name in ("group", "language", "country"):
        click.option(f"--{name}", multiple=True, help=f"Only the sites of this {name}. May be repeated.")(with_panel)
    return with_panel


def selection_options(command: Command) -> Command:
    """Add the options for sites and a period to a command, which receives them as `chosen: SiteSelection`."""

    @wraps(command)
    def with_selection(**values: Any) -> Any:
        chosen = SiteSelection(*map(values.pop, SiteSelection._fields))
        times.check_order(chosen.since, chosen.until)
        return command(chosen=chosen, **values)

    return sites_option(device_option(panel_options(period_options(with_selection))))
