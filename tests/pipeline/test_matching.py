"""Look-alikes and other people's screenshots, through a real browser."""

from pathlib import Path

import cv2
import pytest

from locator import CaptureOptions
from tests.pages import OTHERS, STORY, TITLE, card, page, photo

METHODS = ["auto", "sift", "surf", "brief", "brisk", "ncc"]
OTHER = "/2027/01/04/a-wholly-different-story-of-today"
GAP = "<div style='height:137px'></div>"
OTHER_FONTS = "<style>h2{font-family:monospace}</style>"
SMALL = CaptureOptions(viewport=(700, 500))  # there is less to paint, to index and to read
TABLOID = Path(__file__).parents[2] / "groundtruth/tabloid/page.html"


def line(url=STORY, title=TITLE):
    return f'<article style="width:600px"><h2><a href="{url}">{title}</a></h2></article>'


def unseen(html):
    return f'<div style="visibility:hidden">{html}</div>'


def boxes(article):
    return sorted(placement.box for placement in article.placements)


def same(found, expected, pixels=1):
    return found == [pytest.approx(box, abs=pixels) for box in expected]


@pytest.fixture
def search(locator, site, tmp_path):
    """Search a screenshot of the page `shown` with templates from `home`. Returns the article, and its true boxes."""

    def search(home, shown, method="auto"):
        with locator.open(site.add("/shown", page(shown + OTHERS)), SMALL) as other:
            truth = other.locate(STORY, method="dom")
        cv2.imwrite(str(path := tmp_path / "shown.jpg"), truth.screenshot)
        result = locator.locate(
            site.add("/", page(home + OTHERS)), STORY, method=method, screenshot=path, options=SMALL
        )
        return result.articles[0], boxes(truth.articles[0])

    return search


@pytest.fixture(scope="module")
def tabloid(locator):
    with locator.open(TABLOID) as homepage:
        yield homepage


@pytest.mark.parametrize("method", METHODS)
def test_every_method_finds_all_of_a_tabloid_where_the_browser_has_it(tabloid, method):
    for found, truth in zip(tabloid.locate(method=method).articles, tabloid.locate(method="dom").articles, strict=True):
        assert same(boxes(found), boxes(truth))
        assert {placement.method for placement in found.placements} == {method}


@pytest.mark.parametrize(
    ("home", "shown"),
    [
        pytest.param(card(), GAP + card(), id="moved"),
        pytest.param(card() + line(), GAP + line() + card(), id="twice, with and without a picture"),
        pytest.param(card() + line(), unseen(card()) + line(), id="twice, the card gone"),
        pytest.param(card() + line(), card() + unseen(line()), id="twice, the line gone"),
        pytest.param(line() + line(), GAP + line() + line(), id="twice alike"),
        pytest.param(card() + card(OTHER, seed=9), card(OTHER, seed=9) + card(), id="same headline, other picture"),
        pytest.param(line() + line(OTHER, TITLE + " today"), line(OTHER, TITLE + " today") + line(), id="prefix"),
        pytest.param(
            line(title="Flood toll rises to 15") + line(OTHER, "Flood toll rises to 16"),
            line(OTHER, "Flood toll rises to 16") + line(title="Flood toll rises to 15"),
            id="one digit apart",
        ),
        pytest.param(card(), card().replace("data:", "about:"), id="picture not loaded there"),
        pytest.param(card().replace("data:", "about:"), GAP + card(), id="picture not loaded here"),
        pytest.param(f"<a href={STORY}>{photo()}</a>", f"{GAP}<a href={STORY}>{photo()}</a>", id="picture alone"),
        pytest.param(line(title="北京今日迎来大雨"), GAP + line(title="北京今日迎来大雨"), id="short Chinese"),
    ],
)
def test_a_teaser_is_found_where_the_screenshot_has_it(search, home, shown):
    article, truth = search(home, shown)
    assert truth and same(boxes(article), truth)


@pytest.mark.parametrize(
    ("home", "shown"),
    [
        pytest.param(
            line(title="Town counts the cost after the storm"),
            line(OTHER, "Town counts the cost after the strike"),
            id="near twin",
        ),
        pytest.param(line(), line(OTHER, TITLE + " today"), id="prefix of a new headline"),
        pytest.param(line() + line(OTHER, "New: " + TITLE), line(OTHER, "New: " + TITLE), id="part of a known one"),
        pytest.param(card(), card(OTHER, "Mayor resigns over harbour deal"), id="picture reused"),
        pytest.param(card() + card(OTHER, seed=9), card(OTHER, seed=9), id="same headline, other picture"),
        pytest.param(line() + line(OTHER), line() + line(OTHER), id="two stories that look the same"),
        pytest.param(
            card().replace("data:", "about:") + line(),
            line() + GAP * 2 + card().replace("data:", "about:"),
            id="twice, and no picture to tell which has the slot",
        ),
        pytest.param(
            card() + card(OTHER, "Mayor resigns over harbour deal"),
            OTHER_FONTS + card(OTHER, "Mayor resigns over harbour deal"),
            id="other fonts, and a shared picture",
        ),
    ],
)
def test_an_unsure_answer_is_not_located(search, home, shown):
    assert search(home, shown)[0].status == "not_located"


@pytest.mark.parametrize(("title", "status"), [(TITLE, "found"), ("Mayor resigns over harbour deal", "not_located")])
def test_a_long_image_with_no_known_template_is_read_only_if_its_top_has_a_headline(locator, site, title, status):
    low = line(OTHER, "Library opens its doors on Sundays")
    shown = locator.locate(site.add("/shown", page(OTHER_FONTS + line(title=title) + GAP * 18 + low)), method="dom")
    result = locator.locate(site.add("/", page(line() + low)), OTHER, screenshot=shown.screenshot)
    assert result.articles[0].status == status


NARROW = "<style>h2{width:520px;font-size:22px;white-space:nowrap;overflow:hidden;text-overflow:ellipsis}</style>"
LONG_TITLE = "Ferry service to the islands returns after a winter"


@pytest.mark.parametrize(("other", "status"), [("Library opens its doors on Sundays", "found"), (f"{LONG_TITLE[:-8]}repairs", "not_located")])  # fmt: skip
def test_a_headline_that_wider_fonts_cut_short_is_found_unless_another_starts_alike(search, other, status):
    shown = NARROW + line(title=LONG_TITLE)
    article, (truth,) = search(shown + line(OTHER, other), OTHER_FONTS + shown)
    assert article.status == status
    assert all(truth.contains(*box.centre) for box in boxes(article))


def test_a_headline_that_two_stories_share_is_not_given_to_one_by_its_neighbours(search):
    titles = [
        "Mayor resigns over harbour deal",
        "Council picks the old mill for a school",
        "Storm shuts ports along the coast",
        "Rents rise again in the old town",
        "Nurses vote to end their long strike",
        "Museum buys a lost painting of the bay",
        "Island team wins the cup at last",
        "Farmers fear another dry spring",
    ]
    between = "".join(line(f"/2027/01/04/{title.lower().replace(' ', '-')}", title) for title in titles)
    twin = line(OTHER)
    article, _ = search(line() + between + twin, OTHER_FONTS + twin + between + unseen(line()))
    assert article.status == "not_located"


def test_with_other_fonts_the_picture_carries_the_match(search):
    article, (truth,) = search(card(), OTHER_FONTS + GAP + card())
    assert [box.hits(truth) for box in boxes(article)] == [True]


@pytest.mark.parametrize(("scale", "suffix"), [(0.5, ".webp"), (0.83, ".jpg"), (3, ".png")])
def test_the_scale_of_a_wider_windows_first_screen_is_measured(locator, tabloid, tmp_path, scale, suffix):
    truth = locator.locate(TABLOID, method="dom", options=CaptureOptions(viewport=(1920, 900)))
    image = cv2.resize(truth.screenshot[:900], None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    cv2.imwrite(str(path := tmp_path / f"shot{suffix}"), image)
    found = tabloid.locate([article.url for article in truth.articles], screenshot=path).articles
    for article, true in zip(found, truth.articles, strict=True):
        if all(box.bottom < 900 or box.y > 900 for box in boxes(true)):
            assert same(boxes(article), [box.scaled(scale) for box in boxes(true) if box.y < 900], pixels=1 + 2 * scale)


def test_a_covered_teaser_is_not_reported_at_its_twins_place(locator, site):
    cover = "<div style='position:absolute;inset:0;background:#fff'></div></article>"
    home = page(line().replace("</article>", cover) + line(OTHER) + OTHERS)
    covered, twin = locator.locate(site.add("/", home), [STORY, OTHER]).articles
    assert (covered.status, twin.status) == ("hidden", "found")


@pytest.mark.parametrize("method", ["auto", "brief", "ncc"])
def test_the_picture_of_the_matches_shows_the_box_in_green(tabloid, method):
    drawing = tabloid.matches(tabloid.locate().articles[0].url, method=method)[0].astype(int)
    assert (drawing[..., 1] - drawing[..., 2] > 100).sum() > 1000
