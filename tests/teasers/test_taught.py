"""Teasers that a wrapper teaches."""

from locator import learn
from tests.pages import page, photo
from tests.teasers.pieces import LONG


def test_a_wrapper_teaches_a_page_whose_headlines_are_its_smallest_text(locator, site):
    html = page(
        "".join(
            f'<div class=card><a href="/x{n}">{photo(n)}<h2>Our big story number {n} today</h2><small>{title}</small></a></div>'
            for n, title in enumerate(LONG)
        )
    )
    home = site.add("/", html)
    with locator.open(home) as untaught:
        assert untaught.locate("/x1").articles[0].placements[0].headline != LONG[1]
    with locator.open(home, wrapper=learn(html, {"headline": LONG[0], "url": "/x0"}, home)) as taught:
        assert [[each.headline for each in article.placements] for article in taught.locate().articles] == [
            [title] for title in LONG
        ]
