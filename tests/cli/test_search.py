import csv
import json
import subprocess
import sys

import cv2
import pytest

from locator.cli import COMMANDS, main
from tests.pages import OTHERS, STORY, TITLE, card, page


def test_json_follows_the_contract_and_a_missing_article_exits_1(site, capsys):
    home = site.add("/", page(OTHERS + card()))
    assert main(["--home", home, "--article", STORY, "--article", "/not-on-the-page", "--json"]) == 1
    answer = json.loads(capsys.readouterr().out)
    found, absent = answer["articles"]
    assert (answer["home"], answer["page"]["width"]) == (home, 1366)
    assert absent == {"url": "/not-on-the-page", "status": "absent", "placements": [], "reason": None}
    (placement,) = found["placements"]
    assert (placement["headline"], placement["rank"], placement["above_fold"]) == (TITLE, 3, True)
    assert (placement["box"]["x"], placement["box"]["width"]) == (20, 300)


def test_a_headline_stays_text_in_csv_and_on_the_terminal(site, capsys):
    home = site.add("/", page(card(title="=SUM(A1) wins &#27;[31m the maths prize")))
    assert main(["--home", home, "--all", "--csv"]) == 0
    (row,) = csv.DictReader(capsys.readouterr().out.splitlines())
    assert row["headline"].startswith("'=SUM(A1)")
    assert main(["--home", home, "--all"]) == 0
    table = capsys.readouterr().out
    assert "the maths prize" in table
    assert "\x1b" not in table


def test_annotate_and_explain_write_their_files(site, tmp_path):
    home = site.add("/", page(OTHERS + card()))
    assert (
        main(["--home", home, "--article", STORY, "--annotate", f"{tmp_path}/a.png", "--explain", f"{tmp_path}/why"])
        == 0
    )
    assert (cv2.imread(f"{tmp_path}/a.png")[:, 17] == (60, 20, 220)).all(axis=1).sum() > 160
    matches, html, image = sorted((tmp_path / "why").iterdir())
    assert "Ferry service" in html.read_text()
    assert "Library" not in html.read_text()
    assert cv2.imread(str(image)).std() > 20
    assert cv2.imread(str(matches)) is not None


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--all"], "--home"),
        (["--home", "x.html"], "--all"),
        (["--home", "x.html", "--all", "--article", "/a"], "one of"),
        (["--home", "x.html", "--all", "--method", "orb"], "orb"),
        (["--home", "x.html", "--all", "--annotate", "out.txt"], ".png"),
        (["--home", "saved", "--all", "--annotate", "saved/screenshot.png"], "overwrite"),
        (["--home", "x.html", "--articles", "missing.txt"], "missing.txt"),
        (["--home", "./missing.mhtml", "--all"], "missing.mhtml"),
    ],
)
def test_wrong_usage_is_one_line_and_exits_2(arguments, cause, capsys):
    assert main(arguments) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


def test_help_imports_neither_opencv_nor_playwright():
    helps = [["--help"], *([name, "--help"] for name in COMMANDS)]
    code = f"import sys, locator.cli as c; list(map(c.main, {helps})); assert not {{'cv2', 'playwright'}} & set(sys.modules)"
    printed = subprocess.run([sys.executable, "-c", code], check=True, capture_output=True, text=True).stdout
    assert printed.count("Usage: locate") == len(helps)
