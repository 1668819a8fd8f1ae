"""What `--all` lists."""

from html import escape

import pytest

from locator import Homepage
from tests.pages import OTHER_TITLES, OTHERS, STORY, TITLE, card, page, photo
from tests.teasers.pieces import LINKED, LONG, headlines, links

SECTIONS = ["World", "Arts and culture", "Science and technology", "Sport"]
PAID = links(LONG[:2], "<h3>{}</h3>")
MENTION = f'<p>As we wrote last week, <a href="{STORY}">{TITLE}</a> after nine months away. It was full.</p>'

NOT_NEWS = {
    "navigation": f"<nav>{links(SECTIONS, path='/section-of-news-{}')}</nav>",
    "navigation with long ids": f"<nav>{links(SECTIONS, path='/c/400120{}')}</nav>",
    "topic strip": links(["Winter storm", "Ferry crisis", "Budget talks go on", "Cup final day"], "{} | ", "/topic/n{}"),
    "running text": MENTION,
    "one sentence with a link in it": f'<p>As we wrote, the <a href="{STORY}">ferry service returns</a> today.</p>',
    "section heading": '<h2><a href="/science">Science and technology</a></h2>',
    "section headings with slugs": "".join(f'<h2><a href="/best-of-{name}">Best of {name}</a></h2>' for name in ("sport", "film", "food")),
    "section headings with numbers": links(SECTIONS, "<h2>{}</h2>", "/section/name/220{}.html"),
    "author": f'<a href="/people/ann-lee">{photo(0, "width=80 height=80")}Ann Lee</a>',
    "newsletter": '<h3><a href="/newsletters/the-morning-briefing">Start your day with our morning briefing</a></h3>',
    "sign-up at an article's address": card(title="Sign up for our free daily email"),
    "sign-up whose address alone says for what": card("/2027/01/04/the-sea-and-shore-newsletter", "Sign up to Sea and Shore this winter"),
    "game": card("/puzzles/latest", "Can you find all the words today?"),
    "subscribe button": '<a href="/offers"><b>Subscribe now for half the price</b></a>',
    "weather widget": f'<a href="/weather/2643743">{photo(0, "width=40 height=40")} Harbour 12°</a>',
    "search link": f'<a href="/find?q=ferry+2027">{TITLE}</a>',
    "legal link": '<footer><a href="/legal/do-not-sell-my-data">Do not sell or share my personal data</a></footer>',
    "logo": f'<a href="/">{photo(0, "width=300 height=80")}</a>',
    "small print at articles' addresses": f"<footer>{links(['Terms of use', 'How we correct mistakes', 'Who we are'], path='/post/house-rules-a-44719{}0.html')}</footer>",
    "names of other sources": links(["Island Wire", "Coast Times", "Harbour Daily News"], "{}, ", "https://wire{}.example/2027/01/04/ferry-returns"),
    "product": f'<div><a href="/p/cordless-drill-with-two-batteries-4471902">{photo()}Cordless drill with two batteries</a><b>£59.99</b></div>',
    "author with a number": '<a href="/authors/ann-lee-4471902">Ann Lee</a>',
    "paid block with a linked title": f'<div><div><b>Paid content</b><h2><a href="/sea-and-shore">Sea and shore</a></h2></div><div>{PAID}</div></div>',
    "labelled card": f"<div class=card><small>Sponsored</small>{card()}</div>",
    "card labelled as an advertisement": f"<div class=card><small>Anzeige</small>{card()}</div>",
    "label inside the link": f'<h2><a href="{STORY}"><span style="color:#777">PR</span> {TITLE}</a></h2>',
    "label after a name": f"<div><p>Acme Boats | Paid Program</p>{LINKED}</div>",
    "sponsor in the byline": f'<div>{LINKED}<p>By <a href="/acme">Sponsor: Acme</a></p></div>',
    "block with a paid title": f'<div style="display:flex"><div><b>Paid content</b></div><div>{PAID}</div></div>',
    "other sites under an ad label": f"<div><p>Advertisement</p>{links(LONG, path='https://boats.example/offer{}')}</div>",
    "ad by its markup": f'<div class="ad-slot">{card()}</div>',
    "ad by its campaign": card(f"https://boats.example{STORY}?utm_medium=cpc"),
    "ad by its server": card("https://ad.post.example/click?id=7&url=https://boats.example/buy-a-boat-today"),
    "a partner's card in Hebrew": f"<div class=card><small>בשיתוף Acme</small>{card()}</div>",
    "ad by its click id": card(f"https://boats.example{STORY}?tblci=GiA81"),
    "ad by its network's class": f'<div class="syndicatedItem">{card()}</div>',
    "ad by a label with its buyer": f"<div class=card>{card()}<small>Ad: Acme Boats</small></div>",
    "a paid label that is linked": '<a href="/n/4471902" style="display:block;margin:99px 0">Contains affiliated content</a>',
    "an advertiser's section": card("/brandstudio/five-ways-to-save-on-a-boat"),
    "a portal's offers at short links": links(["Try the ferry planner for free", "Unlimited films, £5 a month", "Our new maps show every harbour"], path="/s/909{}"),
    "help in the footer": '<footer><a href="/reception">Get help receiving radio or digital services</a></footer>',
    "a long way to say more": '<a href="/life/island-homes">See more stories about homes on the islands</a>',
    "ad in a frame": f'<iframe width=340 height=260 srcdoc="{escape(card(f"https://boats.example{STORY}"))}"></iframe>',
}  # fmt: skip


@pytest.mark.parametrize("markup", NOT_NEWS.values(), ids=NOT_NEWS)
def test_it_leaves_out(read, markup):
    assert headlines(read(page(f"{OTHERS}<section>{markup}</section>"))) == OTHER_TITLES


NEWS = {
    "in an ad-free wrapper": f'<div class="ad-free">{card()}</div>',
    "in a layout with an ad": f'<div class="lead with-ad has-sponsored-rail">{card()}</div>',
    "in the people section": card("/people/ferry-service-returns"),
    "tagged as about sponsors": f'<div class="post tag-sponsored-walk">{card()}</div>',
    "with a section in a parameter named s": card("/view.php?s=local&no=44719"),
    "before its summary, in one paragraph": f'<p><a href="{STORY}">{TITLE}</a> - Islanders have waited nine months for it</p>',
    "after a line break, before its source": f'<p>More news from the coast<br><a href="{STORY}">{TITLE}</a> (Island Wire, by Ann Lee)</p>',
    "in a heading, after a long label": f'<h2>More news from the coast: <a href="{STORY}">{TITLE}</a></h2>',
    "in a card at a bare code": card("/a/4471"),
    "about a shop": card("/shopping/2027/01/04/ferry-service-returns"),
    "below an empty ad slot": f'<div style="height:280px"><p>Advertisement</p></div>{card()}',
    "in a frame of the site's own": f'<iframe width=340 height=260 srcdoc="{escape(card())}"></iframe>',
    "with a campaign at a dated address": card(f"{STORY}?utm_campaign=top"),
    "at the page's only address with no number": card("/sea/ferry-service-returns-to-the-islands"),
    "of another site": card(f"https://wire.example{STORY}"),
    "behind an opaque redirect": card("/r/Zk81QmTx"),
    "at a path in the parameter q": card("/?q=local/ferry-service-returns-to-the-islands"),
    "at a route of a one-page app": card("#/story/4471902"),
    "in a ticker in the menu": f'<nav><a href="/n/4471902">{TITLE}</a></nav>',
    "with a word such as Sponsored in emphasis": f'<h2><a href="{STORY}">{TITLE}</a></h2><p>The first trip is <em>sponsored</em></p>',
}  # fmt: skip


@pytest.mark.parametrize("markup", NEWS.values(), ids=NEWS)
def test_it_lists_a_story(read, markup):
    assert headlines(read(page(f"{OTHERS}<section>{markup}</section>"))) == [*OTHER_TITLES, TITLE]


CHINESE = ["渡轮恢复运营", "图书馆周日开放", "春旱让农民受损", "新校舍九月启用", "港口大桥今天重新向车辆开放"]
LISTS = {
    "short URLs": (LONG, "<li>{}</li>", "/n/{}"),
    "a two-word title among long ones": ([*LONG, "Ferry returns"], "<li>{}</li>", "/n/{}"),
    "ids in the query": (LONG, "<li>{}</li>", "/read.php?id=70{}"),
    "a strip of short links to dated articles": (["Obituary", "Life in photos", "Appraisal"], "{} ", "/2027/01/04/ann-lee-{}"),
    "dense Chinese in one row": (CHINESE, "{} ", "/a/447190{}.html"),
    "Korean": (["여객선 운항 재개", "도서관 일요일에도 문 연다", "봄 가뭄에 농가 피해"], "<li>{}</li>", "/view.php?no=44719{}"),
    "Thai": (["เรือข้ามฟากกลับมาให้บริการอีกครั้งหลังหยุดเก้าเดือน"], "<li>{}</li>", "/news/88120{}"),
    "Arabic": (["عودة العبارات إلى الجزر", "المكتبة تفتح أبوابها يوم الأحد"], "<li>{}</li>", "/news/{}a9f3c2e1"),
    "a short title among other sites' headlines": ([*LONG, "The long goodbye"], "<li>{}</li>", "https://wire{}.example/blog/ferry"),
    "words of offers and orders": (["Register of lobbyists is delayed again", "Solve the housing crisis first, mayor says", "Rents rise by £200 a month on the islands"], "<li>{}</li>", "/n/44719{}0"),
    "reports that start like a call to action": (["Sign up or lose the fuel payment, pensioners told", "Descarga eléctrica deja sin luz a toda la isla", "Ferry shares end the year 40% off their peak"], "<li>{}</li>", "/2027/01/04/island-report-number-{}"),
    "in the footer": (LONG, "<footer>{}</footer>", "/news/council-names-a-site-{}"),
    "other sites, on a page of links": (LONG, "{}<br>", "https://wire{}.example/council-names-a-site"),
}  # fmt: skip


@pytest.mark.parametrize(("titles", "pattern", "path"), LISTS.values(), ids=LISTS)
def test_it_lists(read, titles, pattern, path):
    assert headlines(read(page(f"<div>{links(titles, pattern, path)}</div>"))) == titles


def test_a_list_of_partly_linked_sentences_is_news(read):
    items = "".join(f'<p>Council <a href="/n/44719{n}0">names the {n}th site</a> of a school</p>' for n in (4, 5, 6))
    assert headlines(read(page(OTHERS + items)))[2:] == [f"Council names the {n}th site of a school" for n in (4, 5, 6)]


def test_an_empty_slots_label_does_not_take_the_section_below_it(read):
    assert headlines(read(page(f"<section><p>Advertisement</p>{OTHERS}</section>"))) == OTHER_TITLES


MANY = [f"Council names site number {n} for a new school" for n in range(14)]


@pytest.mark.parametrize(
    ("ads", "path"),
    [
        (LONG, "https://widgets.example/click/1881234{}"),
        ([photo() + title for title in LONG], 'https://boats.example/best-boats-{}" rel="nofollow'),
    ],
    ids=["through a counter", "not vouched for"],
)
def test_the_ads_of_an_unmarked_widget_are_left_out(read, ads, path):
    assert headlines(read(page(f"<ul>{links(MANY)}</ul><div>{links(ads, '<p>{}</p>', path)}</div>"))) == MANY


@pytest.mark.parametrize(("query", "is_listed"), [("?utm_campaign=spring", False), ("", True)])
def test_a_card_with_no_number_among_numbered_news_is_left_out_for_its_campaign(read, query, is_listed):
    course = card(f"/courses/learn-to-sail-a-boat{query}", "Learn to sail a boat this spring")
    assert len(read(page(f"<ul>{links(MANY)}</ul>{course}"))) == len(MANY) + is_listed


def test_a_short_slug_with_a_long_number_is_addressed_like_the_news(read):
    news = links(MANY, path="/local/council-names-a-site-44719{}0.html")
    opinion = links(["Hard times"], "<h3>{}</h3>", "/opinion/two-words-55819{}0.html")
    assert len(read(page(f"<ul>{news}</ul><div>{opinion}</div>"))) == len(MANY) + 1


def test_a_stray_label_does_not_take_a_whole_column(read):
    assert len(read(page(f'<div style="height:200px">Sponsored</div><ul>{links(MANY)}</ul>'))) == len(MANY)


@pytest.mark.parametrize("pattern", ['<p class="ad">{}</p>', "<div>{} <b>£5</b></div>"], ids=["class", "price"])
def test_headlines_are_recovered_where_a_sign_misleads_on_the_whole_page(captured, pattern):
    result = Homepage(captured(page(links(MANY, pattern)))).locate(method="dom")
    assert (headlines(result.articles), result.partial) == (MANY, None)


def test_a_long_menu_is_not_recovered_as_news(read):
    menu = links([f"Sign up for island letter number {n} today" for n in range(14)], path="/letters/{}")
    assert headlines(read(page(OTHERS + menu))) == OTHER_TITLES


def test_the_class_of_a_large_block_does_not_make_its_stories_ads(read):
    assert headlines(read(page(f'<div class="ads">{card()}{"<p>Calm</p>" * 30}</div>'))) == [TITLE]


def test_a_page_whose_headlines_cannot_be_taken_is_partial(captured):
    result = Homepage(captured(page(links(MANY, path="/ads/click?c={}")))).locate(method="dom")
    assert result.partial == "only 0 of 14 headline-like links were read as news"


def test_many_ads_of_other_sites_do_not_make_a_page_partial(captured):
    ads = links(MANY, '<p class="ad">{}</p>', "https://boats.example/offer{}")
    result = Homepage(captured(page(OTHERS + ads))).locate(method="dom")
    assert (headlines(result.articles), result.partial) == (OTHER_TITLES, None)


@pytest.mark.parametrize(("url", "leads"), [("/liveblog/ferry-returns-today", True), ("/ferry", False)])
def test_a_plain_address_does_not_lead_by_a_narrow_margin(read, url, leads):
    (placement,) = read(page(card(url) + OTHERS), url)[0].placements
    assert placement.lead == leads


def test_a_mention_counts_only_where_the_article_has_no_teaser(read):
    assert len(read(page(MENTION + OTHERS + card()), STORY)[0].placements) == 1
    assert read(page(MENTION + OTHERS), STORY)[0].status == "found"
