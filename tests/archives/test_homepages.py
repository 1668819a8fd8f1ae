import pytest

from locator.archives.crawls.homepages import homepages, visits
from locator.archives.crawls.index import CrawlIndex
from tests.archives.made import HOME, TUESDAY, exchange, front, response, visit, wacz, warc

RIVAL, ADVERT = "https://rival.example/", "https://ads.example/"
ARTICLE = "news/harbour-plan-goes-ahead"
CASES = {
    "two sites": ([warc(*visit(), *visit(home=RIVAL))], [HOME, RIVAL]),
    "a homepage below the root": ([warc(*visit(), *visit(home=f"{RIVAL}en/"))], [HOME, f"{RIVAL}en/"]),
    "a root that redirects": (
        [warc(response(RIVAL, "", status=302, headers={"Location": "/en/"}), *visit(home=f"{RIVAL}en/"))],
        [f"{RIVAL}en/"],
    ),
    "sections in a crawl's next file": ([warc(*visit()), warc(response(f"{HOME}sport/", front()))], [HOME]),
    "another site's article": ([warc(*visit(), response(RIVAL + ARTICLE, front()))], [HOME]),
    "a frame that the page names": (
        [warc(response(HOME, front(extra=f"<iframe src='{ADVERT}'></iframe>")), response(ADVERT, front()))],
        [HOME],
    ),
    "a frame that the browser names": (
        [warc(*visit(), *exchange(ADVERT, front(), request_headers={"Sec-Fetch-Dest": "iframe"}))],
        [HOME],
    ),
    "a widget": ([warc(*visit(), response(ADVERT, "<a href=/buy>Buy a boat today</a>"))], [HOME]),
    "a list of pages": (
        [wacz(warc(*visit(home=ADVERT), *visit(), *visit(home=RIVAL)), pages=[RIVAL + ARTICLE, HOME])],
        [RIVAL, HOME],
    ),
    "nothing but an article": ([warc(response(HOME + ARTICLE, front()))], [HOME + ARTICLE]),
}


def indexed(folder, contents):
    index = CrawlIndex()
    for number, content in enumerate(contents):
        (folder / str(number)).write_bytes(content)
        index.add(folder / str(number))
    return index


@pytest.mark.parametrize("case", CASES)
def test_the_homepages_of_an_archive(tmp_path, case):
    contents, expected = CASES[case]
    assert [page.url for page in homepages(indexed(tmp_path, contents))] == expected


def test_a_page_that_a_script_fetches_again_is_no_visit(tmp_path):
    polled = exchange(HOME, front(), TUESDAY, request_headers={"Sec-Fetch-Dest": "empty"})
    index = indexed(tmp_path, [warc(*visit(), *polled)])
    assert len(visits(index, next(homepages(index)))) == 1


def test_a_site_that_moved_to_https_and_www_is_one_homepage(tmp_path):
    old, new = "http://courier.example/", "https://www.courier.example/"
    moved = response(old, "", TUESDAY, 301, {"Location": new})
    index = indexed(tmp_path, [warc(moved, *visit(TUESDAY, home=new)), warc(*visit(home=old))])
    (page,) = homepages(index)
    assert [each.url for each in visits(index, page)] == [old, new]
