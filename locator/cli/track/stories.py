"""`locate stories` and `track rivals`."""

from collections.abc import Sequence
from typing import Any, BinaryIO

import click

from locator.cli.options import json_option
from locator.cli.show import say, show_json, show_table, warn, when
from locator.cli.track import db_option
from locator.cli.track.options import against_option, outlet_device_option, panel_options, period_options, sites_option
from locator.errors import InputError
from locator.history.outlets.appearances import Appearance, standing_name
from locator.history.outlets.rivals import Rivals
from locator.history.outlets.scope import Scope
from locator.history.outlets.stories import Stories, Story
from locator.store.tracking.sites import Panel
from locator.store_api import Store
from locator.stories.table import TableStory, table_stories

SHOWN = 10  # stories in each of the lists against rivals

all_option = click.option("--all", "show_all", is_flag=True, help="Leave no story out. JSON always has all.")


@click.command()
@click.argument("file", type=click.File("rb"), required=False)
@sites_option
@panel_options
@outlet_device_option
@period_options
@all_option
@json_option
@db_option
def stories(
    file: BinaryIO | None,
    names: Sequence[str],
    panel: Panel,
    show_all: bool,
    as_json: bool,
    db: str | None,
    **scope: Any,
) -> None:
    """Group articles by the event that they report, across outlets.

    FILE is a CSV with the columns site, url and headline, or - for standard input. Without it, the articles are the
    store's: by default those of the last captured 24 hours.
    """
    if file and (names or panel or any(scope.values())):
        raise InputError("the options for sites and times choose among the store's articles, not a file's")
    if file:
        in_table = table_stories(file.read(), getattr(file, "name", "the input"))
        if as_json:
            show_json({"stories": [story.to_dict() for story in in_table]})
        else:
            _show_table_stories(in_table, show_all)
        return
    with Store(db) as store:
        found = store.stories(sites=panel.among(store.sites(names or None)), **scope)
    if as_json:
        show_json(found.to_dict())
    else:
        _show_stories(found, show_all)


@click.command()
@click.argument("site")
@against_option
@outlet_device_option
@period_options
@all_option
@json_option
@db_option
def rivals(site: str, show_all: bool, as_json: bool, db: str | None, **scope: Any) -> None:
    """Show what rivals play high and SITE lacks or buries, its exclusives, and who was first.

    By default, in the last captured 24 hours.
    """
    with Store(db) as store:
        found = store.rivals(site, **scope)
    if as_json:
        show_json(found.to_dict())
    elif found.compared:
        _show_rivals(found, None if show_all else SHOWN)
    if found.in_other_languages:
        warn(f"Left out, being in another language: {', '.join(each.title for each in found.in_other_languages)}")
    if not found.compared:
        warn("No rival has a capture in this period. Track one with: locate track add URL")


def _show_table_stories(found: Sequence[TableStory], show_all: bool) -> None:
    shown = [story for story in found if show_all or len(story.articles) > 1]
    for number, story in enumerate(shown, 1):
        show_table((f"Story {number}", "Headline"), [(each.site, each.headline) for each in story.articles])
        say("")
    _say_counts(len(found), len(shown))


def _show_stories(found: Stories, show_all: bool) -> None:
    shown = [story for story in found.all if show_all or len(story.articles) > 1]
    say(f"Stories {_period(found.scope)}")
    for number, story in enumerate(shown, 1):
        say("")
        _show_story(f"Story {number}", story)
    say("")
    _say_counts(len(found.all), len(shown))


def _say_counts(found: int, shown: int) -> None:
    rest = f" The {found - shown:,} with one article are not shown; --all shows them." if shown < found else ""
    say(f"Stories in all: {found:,}.{rest}")


def _show_rivals(found: Rivals, limit: int | None) -> None:
    say(f"{found.site.title} against {', '.join(each.title for each in found.compared)}, {_period(found.scope)}")
    _heading("Played high by rivals", len(found.gaps), limit)
    for gap in found.gaps[:limit]:
        say("")
        _show_story(gap.remark.capitalize(), gap.story, gap.ours if gap.verdict == "related" else None)
    _heading("Exclusives", len(found.exclusives), limit)
    if alone := [article for story in found.exclusives[:limit] for article in story.articles]:
        say("")
        rows = [(when(each.first_seen), standing_name(each.best_standing), each.title) for each in alone]
        show_table(("First seen", "At best", "Headline"), rows)
    lists = {"We were first": found.ahead, "A rival was first": found.behind}
    for title, some in lists.items():
        _heading(title, len(some), limit)
        for story in some[:limit]:
            say("")
            _show_story("Site", story)
    if found.undecided:
        say("")
        say(f"Shared stories of which the captures cannot tell who was first: {found.undecided:,}.")


def _heading(title: str, count: int, limit: int | None) -> None:
    say("")
    rest = f", of which {limit} are shown; --all shows the rest" if limit and count > limit else ""
    say(f"== {title}: {count or 'none'}{rest}")


def _show_story(title: str, story: Story, related: Appearance | None = None) -> None:
    rows = []
    for article in [*story.articles, *filter(None, [related])]:
        is_first = story.first and (story.first.site, story.first.first_seen) == (article.site, article.first_seen)
        seen = when(article.first_seen) + (" first" if is_first else "")
        rows.append((article.site.title, seen, standing_name(article.best_standing), article.title))
    show_table((title, "First seen", "At best", "Headline"), rows)


def _period(scope: Scope) -> str:
    return f"from {when(scope.since)} to {when(scope.until)} (UTC)"
