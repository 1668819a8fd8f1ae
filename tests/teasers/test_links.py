"""When a parameter or a fragment tells a page's articles apart."""

import pytest

from tests.pages import page

LINKS = {
    "/2027/01/04/storm-live-blog": "Storm closes every bridge in the county",
    "/2027/01/04/storm-live-blog#video-2": "Watch the waves come over the harbour wall",
    "/2027/01/04/storm-live-blog#from-most-read": "Storm closes all of the bridges",
    "/2027/01/03/school-meals-go-free#from-most-read": "School meals will be free from the autumn",
    "/2027/01/02/new-lifeboat-is-named#from-most-read": "New lifeboat is named at the quay",
    "/watch/daily-video-briefing?id=7": "Monday's briefing covers the storm and the budget",
    "/watch/daily-video-briefing?id=8": "Tuesday's briefing covers the clean-up and the cup",
    "/read.php?n=1&from=home": "Rents rise for the third year in a row",
    "/read.php?n=2&from=home": "Bus fares are frozen until next spring",
    "/read.php?n=3&from=home": "Market moves to the square on Saturdays",
}
TITLES = list(LINKS.values())


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ("/2027/01/04/storm-live-blog", [TITLES[0], TITLES[2]]),
        ("/2027/01/04/storm-live-blog/?share=mail#comments", [TITLES[0], TITLES[2]]),
        ("/2027/01/04/storm-live-blog#video-2", [TITLES[1]]),
        ("/2027/01/04/storm-live-blog#video-3", "hidden"),
        ("/2027/01/03/school-meals-go-free", [TITLES[3]]),
        ("/watch/daily-video-briefing?id=8&autoplay=1", [TITLES[6]]),
        ("/watch/daily-video-briefing?id=9", "absent"),
        ("/read.php?n=2", [TITLES[8]]),
        ("/read.php?n=4", "absent"),
        ("/read.php", "absent"),
    ],
)
def test_the_page_decides_which_parts_matter(locator, site, asked, expected):
    items = "".join(f'<li><a href="{url}">{title}</a>' for url, title in LINKS.items())
    hidden = '<a hidden href="/2027/01/04/storm-live-blog#video-3">Watch the rescue</a>'
    (article,) = locator.locate(site.add("/", page(f"<ul>{items}</ul>{hidden}")), asked, method="dom").articles
    assert ([placement.headline for placement in article.placements] or article.status) == expected
