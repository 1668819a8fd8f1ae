import csv
import json
from pathlib import Path

import cv2
import pytest
from selectolax.lexbor import LexborHTMLParser

from locator.cli import main
from locator.evaluation import formats
from locator.evaluation.formats import coco
from locator.evaluation.labels import Label, LabelSet
from locator.evaluation.measure import measure
from locator.model.results import METHODS

GROUNDTRUTH = Path(__file__).parents[2] / "groundtruth"
HEADLINES = [
    "Harbour reopens after the storm",
    "Council approves a new bridge",
    "=SUM(A1) &lt;script&gt;alert(1)&lt;/script&gt; wins the vote",
    "Museum finds a lost painting",
]
URLS = [f"https://paper.example/news/story-of-the-day-{number}" for number in range(5)]


def small_paper(folder, order=(1, 2, 3, 4), state="confirmed"):
    """Four headlines and a hidden link. Article n is labelled as the headline in place order[n]."""
    folder.mkdir()
    items = "".join(f'<h2><a href="{url}">{text}</a></h2>' for url, text in zip(URLS, HEADLINES, strict=False))
    (folder / "page.html").write_text(f'<!DOCTYPE html>{items}<a hidden href="{URLS[4]}">Not for readers to see</a>')
    articles = [
        {"url": url, "placements": [{"headline": f"//h2[{place}]", "state": state}]}
        for url, place in zip(URLS, order, strict=False)
    ]
    (folder / "labels.json").write_text(json.dumps({"articles": articles, "hidden": URLS[4:]}))
    return folder


@pytest.fixture
def evaluate(tmp_path):
    def evaluate(*arguments):
        out = tmp_path / "out"
        code = main(["eval", *map(str, arguments), "--out", str(out)])
        rows = list(csv.DictReader((out / "results.csv").read_text("utf-8").splitlines()))
        report = LexborHTMLParser((out / "report.html").read_text("utf-8"))
        return code, rows, json.loads((out / "summary.json").read_text()), report

    return evaluate


def test_the_sample_newspapers_are_found(evaluate):
    code, rows, summary, _ = evaluate(GROUNDTRUTH, "--method", "auto", "--fail-under", "95")
    assert code == 0
    assert list(summary["sites"]) == ["broadsheet", "rtl", "tabloid"]
    assert len(rows) == summary["overall"]["auto"]["labels"] == 94
    assert summary["overall"]["auto"]["false_finds"] == []
    assert summary["listing"]["lead"]["right"] == 3 and summary["listing"]["found"]["percent"] > 95
    assert list(summary["kinds"]) == ["text", "picture", "small"]


def test_every_method_runs_by_default_and_a_miss_is_pictured(evaluate, tmp_path):
    code, rows, summary, report = evaluate(small_paper(tmp_path / "paper", order=(1, 2, 3, 3)), "--fail-under", "75")
    assert code == 0
    assert [(row["method"], row["result"]) for row in rows] == [
        (method, result) for method in METHODS for result in ("HIT", "HIT", "HIT", "MISS")
    ]
    assert float(rows[0]["distance"]) < 2 < 30 < float(rows[3]["distance"])
    assert all(float(row["seconds"]) > 0 for row in rows)
    assert rows[2]["headline"].startswith("'=SUM")
    assert {(each["hit_percent"], each["unseen"]) for each in summary["overall"].values()} == {(75, 2)}
    assert (summary["overall"]["ncc"]["from_dom"], summary["overall"]["dom"]["from_dom"]) == (0, 4)
    [miss] = report.css(".miss")
    assert "<script>alert(1)</script>" in miss.css_first("h3").text()
    assert len(miss.css("img")) == 3
    assert all(each.attributes["src"].startswith("data:") for each in report.css("[src]"))
    assert all(each.attributes["href"].startswith(("#", "data:")) for each in report.css("[href]"))


def test_bad_pages_are_reported_and_the_rest_are_scored(evaluate, tmp_path, capsys):
    pages = tmp_path / "pages"
    pages.mkdir()
    (small_paper(pages / "a-broken") / "labels.json").write_text("{")
    small_paper(pages / "b-stale", order=(1, 9))
    small_paper(pages / "c-good")
    code, _, summary, report = evaluate(pages, "--method", "dom")
    assert (code, list(summary["sites"])) == (1, ["c-good"])
    assert "b-stale/labels.json: articles[1].placements[0]: no element" in capsys.readouterr().err
    assert [each.text() for each in report.css("#failures li b")] == ["a-broken", "b-stale"]


def test_proposals_cannot_pass_a_threshold_and_the_report_says_so(evaluate, tmp_path, capsys):
    code, rows, _, report = evaluate(
        small_paper(tmp_path / "paper", state="proposed"), "--method=dom", "--fail-under=1"
    )
    assert (code, rows[0]["label_state"]) == (1, "proposed")
    assert "no label is confirmed" in capsys.readouterr().err
    assert "Only proposed: 4 labels" in report.css_first("#proposed").text()


def test_fixed_boxes_are_searched_for_on_their_stored_screenshot(evaluate, tmp_path, locator):
    file = small_paper(tmp_path / "paper") / "labels.json"
    with locator.open(file.with_name("page.html")) as page:
        labels = measure(page.tab, formats.read(file)[0].labels, file)
        lowered = cv2.copyMakeBorder(page.tab.screenshot(), 300, 0, 0, 0, cv2.BORDER_CONSTANT, value=(255, 255, 255))
    cv2.imwrite(str(file.with_name("old.png")), lowered)
    moved = tuple(Label(label.url, label.box.moved(0, 300)) for label in labels)
    file.write_text(json.dumps(coco.write(LabelSet(moved, image="old.png", size=lowered.shape[1::-1]))))
    _, rows, summary, _ = evaluate(file.parent, "--method", "ncc,dom")
    assert {method: each["hits"] for method, each in summary["overall"].items()} == {"ncc": 4, "dom": 0}
    assert (rows[0]["kind"], rows[0]["headline"]) == ("text", HEADLINES[0])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [([], "line 1"), (["--method", "auto,orb"], "'orb' is not one of"), (["--fail-under", "120"], "not a percentage")],
)
def test_wrong_input_is_one_line_and_writes_nothing(tmp_path, capsys, arguments, message):
    (tmp_path / "labels.json").write_text("{")
    assert main(["eval", str(tmp_path), "--out", str(tmp_path / "out"), *arguments]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert message in line
    assert not (tmp_path / "out").exists()


def test_a_teaser_that_is_labelled_three_times_counts_once_towards_the_threshold(evaluate, tmp_path, capsys):
    file = small_paper(tmp_path / "paper", order=(1, 2, 3, 3)) / "labels.json"
    labels = json.loads(file.read_text())
    labels["articles"][0]["placements"] *= 3
    file.write_text(json.dumps(labels))
    code, rows, summary, report = evaluate(file, "--method", "DOM", "--fail-under", "75.1%")
    assert (code, len(rows), summary["labels"]["duplicates_left_out"]) == (1, 4, 2)
    assert len(report.css("#duplicates li")) == 2 and "duplicates" in capsys.readouterr().out


def test_a_promotion_that_leads_lowers_the_figures_of_the_listing(evaluate, tmp_path, capsys):
    folder = small_paper(tmp_path / "paper")
    promotion = '<h1 style="font-size:60px"><a href="https://paper.example/news/win-a-week-by-the-sea">Win a week by the sea with us</a></h1>'  # fmt: skip
    (folder / "page.html").write_text((folder / "page.html").read_text().replace("<h2>", promotion + "<h2>", 1))
    labels = json.loads((folder / "labels.json").read_text())
    for article, text in zip(labels["articles"], [HEADLINES[0].upper(), "Council approves"], strict=False):
        article["placements"][0]["text"] = text
    (folder / "labels.json").write_text(json.dumps(labels))
    _, _, summary, report = evaluate(folder, "--method", "dom")
    assert summary["overall"]["dom"]["hit_percent"] == 100
    counts = {name: (each["right"], each["of"]) for name, each in summary["listing"].items()}
    assert counts == {"found": (4, 4), "labelled": (4, 5), "headline": (1, 2), "lead": (0, 1)}
    assert "Taken for the lead: Win a week" in report.css_first(".mistakes").text()
    assert "0.0% (0.0-79.3; 0/1)" in capsys.readouterr().out
