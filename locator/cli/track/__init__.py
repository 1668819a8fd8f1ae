"""`locate track`. A subcommand's module is imported only when it runs, so that queries start quickly."""

import gc
from importlib import import_module

import click

from locator.cli import unknown_command

# Under each heading of the help, name: (its module, its function, what it does)
SECTIONS = {
    "Sites": {
        "add": ("sites", "add", "Track a homepage, or all those in a CSV file."),
        "list": ("sites", "list_", "List the sites and their schedules."),
        "pause": ("sites", "pause", "Stop capturing a site for now."),
        "resume": ("sites", "resume", "Capture a paused site again."),
        "remove": ("sites", "remove", "Stop tracking a site. Its history is kept unless you ask."),
        "join": ("sites", "join", "Make one site of two that are one outlet."),
    },
    "Capture and import": {
        "run": ("run", "run", "Capture the sites as they fall due."),
        "worker": ("run", "worker", "The same, as one of many workers on PostgreSQL."),
        "status": ("run", "status", "Show each site's last capture, lead and failures."),
        "import": ("importing", "import_", "Add saved pages and archives to the history."),
        "backfill": ("importing", "backfill", "Add a site's past from the Wayback Machine."),
        "clicks": ("importing", "clicks", "Import readers' clicks."),
    },
    "Questions": {
        "changes": ("history", "changes_", "Show what entered, left, moved or was retitled."),
        "history": ("history", "history", "Show where an article stood, and for how long."),
        "search": ("history", "search", "Show who had a subject, first when, and how high."),
        "stories": ("stories", "stories", "Group articles by event, across outlets."),
        "rivals": ("stories", "rivals", "Show what rivals play high and a site lacks, and who was first."),
        "advice": ("alerts", "advice", "Say what to move next, by pace, clicks and rivals."),
    },
    "Alerts and pictures": {
        "alert": ("alerts", "alert", "Send alerts to chat, mail or a webhook."),
        "watch": ("alerts", "watch", "Be alerted when an article leaves or falls, or words appear."),
        "digest": ("alerts", "digest", "Sum up the day as text or a page, now or on a schedule."),
        "picture": ("pictures", "picture", "Save a front page with its marks."),
        "sheet": ("pictures", "sheet", "Save a contact sheet of outlets, or of one site's hours."),
        "film": ("pictures", "film", "Save an animated image that follows one story."),
    },
    "Research": {
        "export": ("export", "command", "Write a table for research, or a data package."),
        "topics": ("topics", "command", "Show each topic's share and time as the lead, by outlet and day."),
        "audit": ("audit", "command", "Check a random sample in the browser, and get the error rates."),
    },
    "The store": {
        "correct": ("captures", "correct", "Say what is news, the lead or one article; list or undo corrections."),
        "captures": ("captures", "captures", "List the captures, or delete or re-date one."),
        "reread": ("captures", "reread_", "Apply today's rules to the stored captures."),
        "screenshots": ("storage", "screenshots", "Choose where screenshots are kept, and for how long."),
        "copy": ("storage", "copy", "Copy the store to PostgreSQL or back, with its screenshots."),
    },
}
SUBCOMMANDS = {name: entry for section in SECTIONS.values() for name, entry in section.items()}
_GROUP_DB = "locator.db"


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            raise unknown_command(cmd_name, SUBCOMMANDS, ctx.command_path)
        module, function, _ = SUBCOMMANDS[cmd_name]
        # Walking SQLAlchemy's objects, as they load and again at exit, is a fifth of the time that a query takes.
        gc.disable()
        try:
            found: click.Command = getattr(import_module(f"{__name__}.{module}"), function)
        finally:
            gc.freeze()
            gc.enable()
        return found

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, section in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name, summary) for name, (*_, summary) in section.items()])


# It may stand before the subcommand or after it. Without it, the store looks at LOCATOR_DB.
db_option = click.option(
    "--db",
    metavar="PATH|URL",
    callback=lambda context, _, value: value or context.meta.get(_GROUP_DB),
    help="The store: an SQLite file or a postgresql:// URL. Default: $LOCATOR_DB, else a file in your data folder.",
)


@click.group(cls=_LazyGroup)
@db_option
def track(db: str | None) -> None:
    """Record where articles stand on a schedule, and query their history."""
    click.get_current_context().meta[_GROUP_DB] = db
