"""What one address tells by itself."""

import pytest

from locator.urls import has_slug, is_advert, is_web_address, names, numbering, on_one_site, slots, story_id, target

SITE = "https://post.example"


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("/sport?src=news_1016", ["key /sport?src=news_1016", "stem /sport?src=news_1016"]),
        ("/metropolis/index.html", ["key /metropolis/index.html"]),
        ("/ferry-returns-today/index.php?n=7", ["key /ferry-returns-today/index.php?n=7", "stem  ferry returns today index"]),
        ("/news-101/", ["key /news-101"]),
        ("/html/20169/19/a86b7a.html", ["key /html/20169/19/a86b7a.html", "id /a86b7a", "stem  20169 19 a86b7a"]),
        ("/live/c8x9ee8p5zqt", ["key /live/c8x9ee8p5zqt", "id /c8x9ee8p5zqt", "stem  c8x9ee8p5zqt"]),
        ("/politik/article4471902/ferry.html", ["key /politik/article4471902/ferry.html", "id /article4471902/ferry", "stem  article4471902", "id /4471902/ferry"]),
        ("/view.php?id=7&ref=a", ["key /view.php?id=7", "stem /view.php?id=7"]),
        ("/read.php?id=7&PHPSESSID=9c1f#top", ["key /read.php?id=7", "stem /read.php?id=7"]),
        ("/sport#day-2", ["key /sport"]),
        ("/c/9c1f04be77a2/ferry-returns-today", ["key /c/9c1f04be77a2/ferry-returns-today", "id /9c1f04be77a2", "stem  ferry returns today", "tokenless /c/ferry-returns-today"]),
    ],
)  # fmt: skip
def test_the_names_that_stores_keep_do_not_change(path, expected):
    assert [name.replace("post.example", "") for name in names(SITE + path)[1:]] == expected


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("/sport", None),
        ("/local/44719/ferry-returns", None),
        ("/item?id=46449643", None),
        ("/r2/ferry-returns-7AQ9VNuY.htm", None),
        ("/local/postDetail/ferry-returns", None),
        ("/n/4471902?id=88123", "post.example/4471902"),
        ("/qtdb/t20160919_8671251.htm", "post.example/8671251"),
    ],
)
def test_only_a_sure_id_is_a_storys(path, expected):
    assert story_id(SITE + path) == expected


@pytest.mark.parametrize(
    ("path", "is_numbered", "is_only_words"),
    [
        ("/françois-wins", False, True),
        ("/ferry-2", False, False),
        ("/r/ZkQmTx", False, False),
        ("/#/2013931500001", True, False),
        ("/GB/156888/156896/index.html", False, False),
    ],
)
def test_numbering(path, is_numbered, is_only_words):
    found = numbering(SITE + path)
    assert (found.is_numbered, found.is_only_words) == (is_numbered, is_only_words)


@pytest.mark.parametrize(
    ("path", "is_slot", "may_be_slot"),
    [
        ("/top-story-2", True, True),
        ("/ferry-returns", False, True),
        ("/metropolis/index.html", False, True),
        ("/2027/01/04/cartoon-of-the-day", False, False),
    ],
)
def test_slots(path, is_slot, may_be_slot):
    assert (slots.is_slot(SITE + path), slots.may_be_slot(SITE + path)) == (is_slot, may_be_slot)


@pytest.mark.parametrize("carried", ["//post.example:0/a", "//:80/a"])
def test_a_counter_that_carries_no_address_stands_for_itself(carried):
    assert target(f"{SITE}/go?url={carried}") == f"{SITE}/go?url={carried}"


@pytest.mark.parametrize("url", ["ftp://post.example/a", "https:///a"])
def test_what_is_no_web_address_is_on_no_site(url):
    assert not (is_web_address(url) or on_one_site(url, SITE) or on_one_site(SITE, url))


def test_a_slug_needs_no_spaces_and_an_advert_no_path():
    assert has_slug(f"{SITE}/港口大桥重新开放") and is_advert("https://popup.taboola.com/en/")
