import asyncio
import json
from pathlib import Path

import cv2
import numpy as np
import pyarrow
import pytest

import locator as package
from locator import InputError
from locator.model.image import save_image
from tests.pages import OTHERS, STORY, TITLE, card, page


def test_it_works_inside_a_running_event_loop(site):
    async def notebook_cell():
        return package.locate(site.add("/", page(card())), STORY)

    assert asyncio.run(notebook_cell()).articles[0].placements[0].headline == TITLE


def test_an_open_page_answers_again_without_a_new_capture(locator, site):
    with locator.open(site.add("/", page(OTHERS + card()))) as home:
        everything = home.locate()
        loads = site.requests.count("/")
        one = home.locate(STORY)
    assert one.articles[0].placements == everything.articles[2].placements
    assert one.articles[0].placements[0].rank == 3
    assert site.requests.count("/") == loads


def test_rank_follows_the_pages_direction_and_the_fold_the_window(locator, site):
    body = f"<div style='display:flex;gap:20px;height:1000px'>{OTHERS}</div>{card()}"
    first, second, third = (each.placements[0] for each in locator.locate(site.add("/", page(body, "rtl"))).articles)
    assert first.box.x > second.box.x
    assert [each.above_fold for each in (first, second, third)] == [True, True, False]


def test_a_teaser_outside_a_cropped_screenshot_is_not_located(locator, site, tmp_path):
    with locator.open(site.add("/", page(OTHERS + card()))) as home:
        own = home.locate()
        save_image(tmp_path / "top.png", own.screenshot[: own.articles[2].placements[0].box.y - 10])
        cropped = home.locate(screenshot=tmp_path / "top.png")
        with pytest.raises(InputError, match="dom"):
            home.locate(method="dom", screenshot=tmp_path / "top.png")
    assert [article.status for article in cropped.articles] == ["found", "found", "not_located"]


def test_a_long_list_of_old_stories_does_not_flood_the_site(locator, site):
    site.add("/s", (301, {"Location": STORY}, ""))
    old = [f"/2020/01/01/old-story-{number}" for number in range(300)]
    with locator.open(site.add("/", page(card()))) as home:
        assert [article.status for article in home.locate(["/s", *old]).articles] == ["found", *["absent"] * 300]
        with pytest.raises(InputError, match="at most 100"):
            home.locate([f"/s{number}" for number in range(101)])
    assert len(site.requests) < 10


def test_a_saved_page_that_names_no_site_matches_by_path(locator, tmp_path):
    (tmp_path / "home.html").write_text(page(card()))
    assert locator.locate(tmp_path / "home.html", f"https://post.example{STORY}").articles[0].status == "found"


def test_writing_to_a_results_screenshot_spoils_nothing(locator, site):
    with locator.open(site.add("/", page(OTHERS + card()))) as home:
        first = home.locate()
        untouched = first.screenshot.copy()
        first.screenshot[:] = 0
        assert not first.screenshot.any()
        assert np.array_equal(home.locate().screenshot, untouched)
        assert home.locate(STORY, method="brief").articles[0].status == "found"


def test_an_array_is_searched_as_it_is_at_each_call(locator, site):
    with locator.open(site.add("/", page(OTHERS + card()))) as home:
        own = home.locate(STORY)
        box = own.articles[0].placements[0].box
        lowered = np.pad(own.screenshot, [(100, 0), (0, 0), (0, 0)], "edge")
        for array in (lowered, lowered[..., 1], cv2.cvtColor(lowered, cv2.COLOR_BGR2BGRA)):
            assert home.locate(STORY, screenshot=array).articles[0].placements[0].box == box.moved(0, 100)
        lowered[box.moved(0, 100).slices] = 255
        assert home.locate(STORY, screenshot=lowered).articles[0].status == "not_located"
        for wrong in (lowered / 255, lowered[..., :2], lowered[:0], b"png"):
            with pytest.raises(InputError, match="uint8"):
                home.locate(screenshot=wrong)


def test_locate_takes_a_wrapper(locator, site):
    html = page(
        "".join(
            f'<div class=card><a href="/x{n}"><h2>The big story {n} today</h2><small>Note {n}</small></a></div>'
            for n in "ABC"
        )
    )
    home = site.add("/", html)
    result = locator.locate(home, "/xB", wrapper=package.learn(html, {"headline": "Note A", "url": "/xA"}, home))
    assert result.articles[0].placements[0].headline == "Note B"


def test_a_wrapper_may_be_named_by_its_file(locator, site, tmp_path):
    html = page(OTHERS + card())
    home = site.add("/", html)
    package.learn(html, {"headline": TITLE, "url": STORY}, home).save(tmp_path / "teaser.json")
    assert locator.locate(home, STORY, wrapper=str(tmp_path / "teaser.json")).articles[0].status == "found"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [({"articles": [STORY, float("nan")]}, "nan is not"), ({"options": {"device": "mobile"}}, "CaptureOptions")],
)
def test_an_argument_of_the_wrong_type_is_named(locator, site, arguments, cause):
    with pytest.raises(InputError, match=cause):
        locator.locate(site.add("/", page(card())), **arguments)


def test_a_viewport_may_be_written_as_on_the_command_line():
    assert package.CaptureOptions(viewport="800x600") == package.CaptureOptions(viewport=(800, 600))


def test_rows_make_a_table_with_the_articles_that_have_no_placement(locator, site):
    result = locator.locate(site.add("/", page(card())), ["/news/2020/01/01/an-old-story", STORY])
    absent, found = pyarrow.Table.from_pylist(result.rows()).to_pylist()
    assert (absent["status"], absent["x"]) == ("absent", None)
    assert (found["headline"], found["x"]) == (TITLE, result.articles[1].placements[0].box.x)


def test_dir_lists_the_public_names_and_each_has_a_docstring():
    assert {"locate", "Locator", "Store", "evaluate", "Capture"} <= set(dir(package))
    assert all(getattr(package, name).__doc__ for name in dir(package))


def test_evaluate_returns_the_summary_and_writes_the_report(tmp_path):
    summary = package.evaluate(Path(__file__).parents[1] / "groundtruth/rtl", "dom", out=tmp_path / "out")
    assert summary["overall"]["dom"]["hit_percent"] > 90
    assert json.loads((tmp_path / "out/summary.json").read_text())["overall"] == summary["overall"]
    with pytest.raises(InputError, match="orb"):
        package.evaluate(tmp_path, ["orb"])
    with pytest.raises(InputError):
        package.evaluate(tmp_path / "out")
