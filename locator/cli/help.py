"""`locate --help`: the commands, an example of each main use, and the search's options in groups."""

import click

from locator.cli import COMMANDS

EXAMPLES = {
    "See it at work, on made-up newspapers": "locate demo",
    "Track your homepage and its rivals, all in the browser": "locate serve --track",
    "Find one article": "locate --home example.com --article example.com/news/story",
    "List every teaser of a saved page": "locate --home page.mhtml --all --annotate marked.png",
    "Read a screenshot": "locate --screenshot front.png --all --json",
    "Make a history of saved pages": "locate track import pages/",
    "Write it as a dataset": "locate track export --package data",
    "Get the records of any listing": "locate records shop.html --csv",
}
OPTION_GROUPS = {
    "Where to search": ("--home", "--screenshot", "--links"),
    "What to find": ("--article", "--articles", "--all", "--headline", "--method", "--wrapper"),
    "Output": ("--json", "--csv", "--annotate", "--screens", "--explain"),
    "The reader": ("--device", "--viewport", "--locale", "--timezone", "--storage-state"),
    "Loading the page": ("--proxy", "--hide", "--click", "--timeout"),
}
EXIT_CODES = (
    "A search exits with 0 when all were found, 1 when some were not, 2 on wrong input, and 3 when the capture failed."
)


class FirstHelp(click.Command):
    """The search, whose help is that of the whole program."""

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_usage(ctx.command_path, "COMMAND [ARGS]...")
        formatter.write_usage(ctx.command_path, "--home SOURCE | --screenshot IMAGE [OPTIONS]", prefix="   or: ")

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands, each with its own --help"):
            formatter.write_dl([(name, summary) for name, (*_, summary) in COMMANDS.items()])
        with formatter.section("Examples"):
            formatter.write("".join(f"  {use}:\n    {line}\n" for use, line in EXAMPLES.items()))
        rows = {each.opts[0]: row for each in self.get_params(ctx) if (row := each.get_help_record(ctx))}
        groups = {title: [rows.pop(name) for name in names] for title, names in OPTION_GROUPS.items()}
        for title, group in (groups | {"Other options": list(rows.values())}).items():
            with formatter.section(title):
                formatter.write_dl(group, col_max=22)
        formatter.write_paragraph()
        formatter.write_text(EXIT_CODES)
