import json

import pytest

from locator.cli import COMMANDS, main
from locator.cli.help import EXAMPLES
from locator.cli.show import show_json
from locator.cli.track import SUBCOMMANDS
from tests.pages import card, page


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["trak", "list"], "Did you mean 'track'?"),
        (["news.example", "--all"], "put --home before it"),
        (["xyzzy"], "locate --help"),
        (["track", "xyzzy"], "locate track --help"),
    ],
)
def test_a_first_word_that_is_no_command_gets_advice(capsys, arguments, advice):
    assert main(arguments) == 2
    error = capsys.readouterr().err
    assert advice in error and error.count("\n") == 1


def test_records_takes_a_host_as_the_search_does(capsys, site):
    site.routes["/"] = "<ul>" + "".join(f"<li><b>Item</b> <a href=/{n}>Oak desk {n}</a> <i>$9{n}</i>" for n in range(5))
    assert main(["records", site.url.removeprefix("http://"), "--csv"]) == 0
    assert "Oak desk 4" in capsys.readouterr().out


def test_records_says_how_to_read_a_captures_folder(capsys, site, tmp_path):
    assert main(["capture", site.add("/", page(card())), "-o", str(tmp_path)]) == 0
    assert main(["records", str(tmp_path)]) == 2
    assert "--render" in capsys.readouterr().err


def test_learn_makes_the_folder_of_its_wrapper(tmp_path):
    page, wrapper = tmp_path / "shop.html", tmp_path / "new" / "shop.json"
    page.write_text("<ul><li>Oak desk<li>Wool rug</ul>")
    assert main(["learn", str(page), "--example", "name=Oak desk", "-o", str(wrapper)]) == 0
    assert "Oak desk" in wrapper.read_text()


def test_every_command_takes_the_short_help_option(capsys):
    for name in COMMANDS:
        assert main([name, "-h"]) == 0
        assert f"Usage: locate {name}" in capsys.readouterr().out


def test_the_help_leads_with_commands_and_examples_whose_options_exist(capsys):
    assert main(["--help"]) == 0
    text = capsys.readouterr().out
    assert text.index("Commands") < text.index("Examples") < text.index("Where to search") < text.index("--timeout")
    for example in EXAMPLES.values():
        assert main([*example.split()[1:], "--help"]) == 0, example


def test_every_track_command_is_in_the_help_and_has_its_own(capsys):
    assert main(["track", "--help"]) == 0
    listed = capsys.readouterr().out
    for name in SUBCOMMANDS:
        assert f"\n  {name} " in listed and main(["track", name, "--help"]) == 0


def test_json_is_readable_in_any_script_but_cannot_steer_the_terminal(capsys):
    text = "خبر \x1b[2J \x9b \u202e \ud800"
    show_json([text])
    printed = capsys.readouterr().out
    assert json.loads(printed) == [text] and printed.replace("خبر", "").isascii() and "خبر" in printed


@pytest.mark.parametrize(
    ("command", "option"),
    [
        ("--home a.html --home b.html --all", "--home"),
        ("track add example.com --device=mobile --device desktop", "--device"),
    ],
)
def test_an_option_with_one_value_cannot_be_repeated(command, option, capsys):
    assert main(command.split()) == 2
    assert capsys.readouterr().err == f"locate: {option} takes one value, but is given 2 times\n"
