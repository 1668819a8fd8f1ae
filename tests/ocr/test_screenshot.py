import json
import subprocess
import sys

import cv2
import numpy as np
import pytest

from locator import CaptureError, InputError, Screenshot
from locator.cli import main
from locator.ocr.survey import ScreenshotSurvey
from locator.pipeline.screenshot_news import read_survey
from tests.conftest import serving
from tests.screenshots import (
    HEADLINES,
    STYLE,
    SUMMARY,
    front_page,
    jpeg,
    photo,
    photograph,
    placements,
    url_of,
    write_links,
)


@pytest.fixture(scope="module")
def front(locator, tmp_path_factory):
    """A screenshot's path, and the true boxes."""
    path = tmp_path_factory.mktemp("front") / "front.jpg"
    with serving() as site:
        return path, photograph(locator, front_page(site), path)


@pytest.fixture(scope="module")
def screenshot(front):
    return Screenshot(front[0])


def picture_of(locator, site, html, rows=640):
    with locator.browser.open(site.add("/", html), homepage=False) as tab:
        return tab.screenshot()[:rows, :1140]


def test_every_teaser_is_read_with_its_picture_and_nothing_else_is(front, screenshot):
    result = screenshot.locate()
    found = {each.headline: each for each in placements(result)}
    assert sorted(found) == sorted(HEADLINES)
    assert all(found[headline].box.iou(box) > 0.75 for headline, box in front[1].items())
    assert [each.headline for each in found.values() if each.lead] == HEADLINES[:1]
    assert [each.rank for each in found.values()] == [1, 2, 3, 4, 5, 6]
    assert {article.url for article in result.articles} == {None}


def test_an_import_keeps_the_text_that_is_no_teaser(screenshot):
    assert "two years of argument" in screenshot.locate(with_unseen=True).text


def test_a_stored_survey_gives_what_the_import_gave_with_no_pixels_and_no_engine(front, tmp_path, monkeypatch):
    screenshot = Screenshot(front[0], write_links(tmp_path / "links.json", [*HEADLINES, "A story further down"]))
    imported, stored = screenshot.locate(with_unseen=True), json.dumps(screenshot.survey.to_dict())
    monkeypatch.delattr("locator.ocr.engines.networks._session")
    survey = ScreenshotSurvey.from_dict(json.loads(stored))
    assert survey == screenshot.survey and read_survey(survey) == imported
    assert [article.status for article in imported.articles] == ["found"] * 6 + ["not_located"]
    assert {each.picture_box for each in placements(imported)} - {None} == set(survey.picture_boxes())


def test_an_import_notes_where_a_headline_is_too_blurred_to_read(front):
    image, box = cv2.imread(str(front[0])), front[1][HEADLINES[4]]
    image[box.slices] = cv2.GaussianBlur(image[box.slices], None, 3.5)
    result = Screenshot(image).locate(with_unseen=True)
    assert len(placements(result)) == 5
    assert result.unread_lines and all(line.box.overlap(box) for line in result.unread_lines)


def test_boxes_are_in_the_pixels_of_a_dense_screen(front):
    result = Screenshot(cv2.resize(cv2.imread(str(front[0])), None, fx=2.4, fy=2.4)).locate()
    (lead,) = [each for each in placements(result) if each.lead]
    assert lead.box.iou(front[1][HEADLINES[0]].scaled(2.4)) > 0.9 and result.fold > 1600


def test_links_give_urls_and_spelling_whatever_surrounds_the_headline(front, tmp_path):
    links = [
        {"text": f"Politics{HEADLINES[0]}{SUMMARY}", "url": url_of(HEADLINES[0])},
        {"text": "Ferry returns to the ísland after nine days in dock", "url": "/news/2027/01/04/ferry"},
        {"text": "", "url": url_of(HEADLINES[2])},
        {"text": "Library opens its doors again on Monday mornings", "url": "/news/2027/01/03/monday"},
        {"text": HEADLINES[3], "url": "/news/2027/01/04/sunday", "top": 0, "left": 0, "bottom": 9, "right": 9},
        {"text": "A story that stands further down the page", "url": "/news/2027/01/04/below"},
    ]
    (tmp_path / "links.json").write_text(json.dumps(links))
    result = Screenshot(front[0], tmp_path / "links.json").locate([link["url"] for link in links] + ["/elsewhere"])
    assert [[each.headline for each in article.placements] for article in result.articles] == [
        [HEADLINES[0]], [links[1]["text"]], [HEADLINES[2]], [], [HEADLINES[3]], [], []
    ]  # fmt: skip
    assert {article.status for article in result.articles} == {"found", "not_located"}


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Glacier retreats", []),
        ("ferry strike", []),
        ("SEA WALL", HEADLINES[:1]),
        ("accept a pay offer", HEADLINES[2:3]),
        ("two years of argument", []),
        ("nurses strike", HEADLINES[2:3]),
        ("Young chess playr beats the national champion", HEADLINES[5:]),
    ],
)
def test_a_headline_is_found_by_its_words(screenshot, words, expected):
    result = screenshot.find(words)
    assert [each.headline for each in placements(result)] == expected
    assert result.articles[0].status == ("found" if expected else "not_located")


def article_page(title, picture):
    return f'<title>{title} | The Post</title><meta property="og:image" content="{picture}"><p>Text'


def test_an_article_is_found_by_another_crop_of_its_picture_or_by_its_title(screenshot, site):
    site.add("/crop.jpg", jpeg(cv2.resize(photo(1)[60:520, 150:900], None, fx=1.5, fy=1.5)))
    site.add("/other.jpg", jpeg(photo(99)))
    urls = [
        site.add("/picture", article_page("Islanders cheer as their lifeline sails", "/crop.jpg")),
        site.add("/title", article_page("Old bridge will close to lorries, council votes", "/missing.jpg")),
        site.add("/neither", article_page("Council leader resigns over the budget", "/other.jpg")),
        site.url + "/gone",
    ]
    articles = screenshot.locate(urls).articles
    assert [[each.headline for each in one.placements] for one in articles] == [[HEADLINES[1]], [HEADLINES[4]], [], []]
    assert articles[2].status == "not_located" and "404" in articles[3].reason
    with pytest.raises(CaptureError, match="404"):
        screenshot.locate(urls[3])


def test_a_saved_article_brings_its_picture(screenshot, tmp_path):
    (tmp_path / "photo.jpg").write_bytes(jpeg(photo(0)))
    (tmp_path / "story.html").write_text(article_page("A win for the coast", "photo.jpg"))
    assert [each.headline for each in placements(screenshot.locate(str(tmp_path / "story.html")))] == HEADLINES[:1]
    with pytest.raises(InputError, match="neither a saved page nor a whole URL"):
        screenshot.locate("no-such-story.html")


def test_a_wall_has_no_news(locator, site):
    wall = """<div style="width: 600px; margin: 120px auto"><h2>Before you go on to the latest news from the coast</h2>
    <p>We and our partners use cookies to store information on your device, and to show you personalised ads. You can change your choices at any time."""
    assert Screenshot(picture_of(locator, site, STYLE + wall)).locate().articles == ()


def test_a_lone_message_is_no_news_whatever_it_says(locator, site):
    message = "<h2 style='margin: 120px'>The paper is currently unavailable in most European countries</h2>"
    assert Screenshot(picture_of(locator, site, STYLE + message)).locate().articles == ()


@pytest.mark.parametrize("shape", [(1, 1), (3, 4000), (4000, 3), (300, 300)])
def test_a_blank_image_of_any_shape_has_no_news(shape):
    assert Screenshot(np.full(shape, 255, np.uint8)).locate().articles == ()


def test_auto_reads_headlines_in_other_fonts_and_a_named_method_does_not(locator, site, tmp_path):
    other_fonts = "<style>h2, h3 { font-family: 'Liberation Serif' }</style>"
    truth = photograph(locator, front_page(site, extra=other_fonts), tmp_path / "theirs.png")
    with locator.open(front_page(site)) as page:
        read = placements(page.locate(screenshot=tmp_path / "theirs.png"))
        matched = placements(page.locate(screenshot=tmp_path / "theirs.png", method="brisk"))
    assert len(read) == 6 and all(each.box.hits(truth[each.headline]) for each in read)
    assert {each.headline for each in read if each.method == "ocr"} >= set(HEADLINES[2:])
    assert {each.headline for each in matched} <= set(HEADLINES[:2])


def test_in_other_fonts_a_story_is_also_found_where_it_is_repeated(locator, site, tmp_path):
    again = f"<h3 style='position: absolute; left: 560px; top: 520px'><a href={url_of(HEADLINES[0])}?from=top>{HEADLINES[0]}</a></h3>"
    other_fonts = "<style>h2, h3 { font-family: 'Liberation Serif' }</style>"
    photograph(locator, front_page(site, extra=again + other_fonts), tmp_path / "theirs.png")
    with locator.open(front_page(site, extra=again)) as page:
        assert len(placements(page.locate(url_of(HEADLINES[0]), screenshot=tmp_path / "theirs.png"))) == 2


def test_the_command_exits_1_for_what_it_cannot_locate(front, tmp_path, capsys):
    links = str(write_links(tmp_path / "links.json"))
    arguments = ["--screenshot", str(front[0]), "--links", links, "--json", "--article", url_of(HEADLINES[1])]
    assert main([*arguments, "--article", "/news/never-published"]) == 1
    answer = json.loads(capsys.readouterr().out)
    assert [each["status"] for each in answer["articles"]] == ["found", "not_located"]
    assert answer["home"] == "https://post.example/"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "say what to find"),
        (["--all", "--headline", "Ferry"], "say what to find"),
        (["--headline", " ? "], "needs some words"),
        (["--all", "--method", "sift"], "need the page itself"),
        (["--headline", "Ferry", "--home", "page.html"], "leave out --home"),
    ],
)
def test_wrong_usage_names_the_cause(front, arguments, cause, capsys):
    assert main(["--screenshot", str(front[0]), *arguments]) == 2
    assert cause in capsys.readouterr().err


def run_without(code, *arguments, path=None):
    program = f"import sys; {code}; from locator.cli import main; sys.exit(main(sys.argv[1:]))"
    environment = {"PATH": path} if path is not None else None
    return subprocess.run(
        [sys.executable, "-c", program, *map(str, arguments)], capture_output=True, text=True, env=environment
    )


def test_without_the_models_one_line_says_what_to_install(front):
    done = run_without("sys.modules['rapidocr'] = None", "--screenshot", front[0], "--all")
    assert done.returncode == 2 and done.stderr.count("\n") == 1 and "pip install --no-deps rapidocr" in done.stderr


def test_a_search_that_reads_no_text_does_not_load_the_engine(site):
    assert run_without("sys.modules['onnxruntime'] = None", "--home", front_page(site), "--all").returncode == 0
