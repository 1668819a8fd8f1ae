"""What `--all` lists, and the regions that it names."""

from html import escape

import pytest

from locator import learn
from tests.pages import OTHER_TITLES, OTHERS, STORY, TITLE, card, page, photo


def links(titles, pattern="<li>{}</li>", path="/2027/01/01/story-number-{}"):
    return "".join(pattern.format(f'<a href="{path.format(n)}">{title}</a>') for n, title in enumerate(titles))


def headlines(locator, site, body):
    result = locator.locate(site.add("/", page(body)), method="dom")
    return [placement.headline for article in result.articles for placement in article.placements]


NOT_NEWS = {
    "navigation": f"<nav>{links(['World', 'Arts and culture today', 'Sport'], path='/section-of-news-{}')}</nav>",
    "topic strip": links(
        ["Winter storm", "Ferry crisis", "Budget talks go on", "Cup final day", "Sea wall"], "{} | ", "/topic/n{}"
    ),
    "running text": f'<p>As we wrote last week, <a href="{STORY}">{TITLE}</a> after nine months away.</p>',
    "section heading": '<h2><a href="/science">Science and technology</a></h2>',
    "section headings with slugs": "".join(
        f'<h2><a href="/best-of-{name}">Best of {name}</a></h2>' for name in ("sport", "film", "food")
    ),
    "newsletter": '<h3><a href="/newsletters/the-morning-briefing">Start your day with our morning briefing</a></h3>',
    "labelled ad": f"<div class=card><small>Sponsored</small>{card()}</div>",
    "ad by its markup": f'<div class="ad-slot">{card()}</div>',
    "ad by its address": card(f"https://shop.example{STORY}?utm_medium=cpc"),
    "ad in a frame": f'<iframe width=340 height=260 srcdoc="{escape(card(f"https://shop.example{STORY}"))}"></iframe>',
    "search link": f'<a href="/find?q=ferry+2027">{TITLE}</a>',
    "legal link": '<footer><a href="/legal/do-not-sell-my-data">Do not sell or share my personal data</a></footer>',
}


@pytest.mark.parametrize("markup", NOT_NEWS.values(), ids=NOT_NEWS)
def test_it_leaves_out(locator, site, markup):
    assert headlines(locator, site, f"{OTHERS}<section>{markup}</section>") == OTHER_TITLES


LONG = [f"Council names the {place} as the site of a new school" for place in ("docks", "old mill", "airfield")]
LISTS = {
    "short URLs": (LONG, "/n/{}"),
    "a two-word title among long ones": ([*LONG, "Ferry returns"], "/2027/01/01/story-number-{}"),
    "ids in the query": (LONG, "/read.php?id=70{}"),
    "Chinese": (["渡轮服务九个月后恢复运营", "图书馆周日也将对外开放", "春季干旱让农民损失惨重"], "/a/20270{}1.html"),
    "Thai": (["เรือข้ามฟากกลับมาให้บริการอีกครั้งหลังหยุดเก้าเดือน"], "/news/88120{}"),
}


@pytest.mark.parametrize(("titles", "path"), LISTS.values(), ids=LISTS)
def test_it_lists(locator, site, titles, path):
    assert headlines(locator, site, f"<ul>{links(titles, path=path)}</ul>") == titles


def test_a_most_read_list_is_news_even_in_the_footer_and_names_its_region(locator, site):
    body = f"{OTHERS}<footer><h3>Most read</h3><ol>{links(LONG)}</ol></footer>"
    articles = locator.locate(site.add("/", page(body))).articles
    assert [article.placements[0].region for article in articles] == [None, None, *["Most read"] * 3]


def test_a_mention_counts_only_where_the_article_has_no_teaser(locator, site):
    mention = NOT_NEWS["running text"]
    assert len(locator.locate(site.add("/a", page(mention + OTHERS + card())), STORY).articles[0].placements) == 1
    assert locator.locate(site.add("/b", page(mention + OTHERS)), STORY).articles[0].status == "found"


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
