"""The one rule for "the same article", as searching and tracking use it."""

from base64 import urlsafe_b64encode
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from locator.urls import Mention, PageLinks, is_advert, names

SITE = "https://post.example"
STORY = "/2027/01/04/harbour-bridge-reopens"
QUOTED = quote(SITE + STORY, safe="")
BRIDGE, QUAKE = "Harbour bridge reopens after the storm", "Strong earthquake shakes northern Chile"


def whole(url):
    return SITE + url if url.startswith("/") else url


def page(*links):
    return PageLinks(Mention(whole(url), headline) for url, headline in links)


def is_tracked_as_one(old, new, old_headline=BRIDGE, new_headline=QUAKE):
    is_one = bool(page((new, new_headline)).match({1: [Mention(whole(old), old_headline)]}))
    assert not is_one or set(names(whole(old))) & set(names(whole(new))), "a store could not find it"
    return is_one


SAME = [
    (STORY, f"/go?url={QUOTED}&slot=3"),
    (STORY, f"/go?url={quote(QUOTED)}"),
    (STORY, f"/count.php?id=88123&ziel={QUOTED}"),
    (STORY, f"/stats/hit?to={STORY}"),
    (STORY, f"/out?{SITE}{STORY}"),
    (STORY, f"/click/8837123/{SITE}{STORY}"),
    (STORY, f"/click/top/{QUOTED}"),
    (STORY, f"/c/{quote(STORY, safe='')}"),
    (STORY, f"https://rd.portal.example/_ylt=A0d/RU={QUOTED}/RK=2"),
    (STORY, f"https://rd.portal.example/home/*-{SITE}{STORY}"),
    (STORY, "/go?u=" + urlsafe_b64encode((SITE + STORY).encode()).decode().rstrip("=")),
    (STORY, "https://count.example/r?u=" + quote(f"{SITE}/go?url={QUOTED}", safe="")),
    ("/read.php?id=7", "/go?url=" + quote("/read.php?id=7", safe="")),
    (STORY + ";jsessionid=5D1A90C4E7B2436F8A01.web2", STORY + ";JSESSIONID=C3F07B19A64D48E2B755"),
    (STORY, "/(S(lit3py55t21z5v55vlm25s55))" + STORY),
    ("/read.php?n=7&sid=9c1f04be77a2d3e89c1f", "/read.php?n=7&sid=77a2d3e89c1f04be04be"),
    ("/read.cfm?n=7&CFID=12&CFTOKEN=34", "/read.cfm?n=7&CFID=56&CFTOKEN=78"),
    ("/read.php?id=7&tk=9c1f04be", "/read.php?id=7&tk=77a2d3e8"),
    ("/read.php?id=7&_=1799050000123", "/read.php?id=7"),
    ("/read.php?id=7&ref=101", "/read.php?id=7&ref=102"),
    ("/article.php?ref=101", "/article.php?ref=101&utm_source=mail"),
    (STORY + "?ref=101", STORY + "?ref=102"),
    ("/local/harbour-bridge-reopens-4471902", "/traffic/open-at-last-4471902"),
    ("/local/harbour-bridge-reopens-447190.html", "/traffic/open-at-last-447190.html"),
    ("/news/article-15423339/old-slug-here.html", "/money/article-15423339/all-new-words.html"),
    ("/us/ferry-returns-today/story?id=128745123", "/world/boat-is-back/story?id=128745123"),
    ("/politik/alte-worte-hier-6735fbbb4df82f515063919d", "/inland/ganz-neu-jetzt-6735fbbb4df82f515063919d"),
    ("/news/articles/c8xdxvj2qjdt", "/sport/articles/c8xdxvj2qjdt"),
    ("/a/78ff7be8-d79b-40b2-9852-6f72b73e3745/old", "/b/78ff7be8-d79b-40b2-9852-6f72b73e3745/old"),
    ("/politik/article254471902/alte-worte-hier.html", "/inland/article254471902/ganz-neu-jetzt.html"),
    ("/politik/article254471902/alte-worte-hier.html", "/politik/plus254471902/alte-worte-hier.html"),
    ("/n/4471902", "https://m.post.example/local/harbour-bridge-reopens-4471902"),
    ("/policy/849609/harbour-bridge-still-shut", "/news/849609/harbour-bridge-reopens"),
    ("/local/040127/harbour-bridge-reopens", "/traffic/040127/harbour-bridge-reopens"),
    (STORY, f"{STORY}/amp"),
    (STORY, f"{STORY}/index.html"),
    (STORY, f"https://m.post.example{STORY}"),
    (STORY, f"{STORY};sid=9c1f04be"),
    (STORY, f"/go?url={QUOTED}&ad=0"),
    ("/read.php?id=7", "/read.php?id=7&pos=3"),
    ("/ferry-returns", "/ferry-returns?from=home"),
    ("/harbour-bridge-reopens-today.php", "/harbour-bridge-reopens-today.php?box=top"),
    ("/france/le-bac-revient_6212345_823448.html", "/societe/un-bateau-arrive_6212345_3224.html"),
    ("https://zeitung-münchen.example/n/4471902", "https://xn--zeitung-mnchen-osb.example/n/4471902"),
    ("/n/4471902/港口大桥仍然关闭", "/n/4471902/港口大桥重新开放"),
    ("/a/78ff7be8-d79b-40b2-9852-6f72b73e3745/still-shut", "/b/78ff7be8-d79b-40b2-9852-6f72b73e3745/open-again"),
    ("/story/447?box=top", "/story/447?box=list"),
    ("/read.php?id=7", "/read.php?id=7&rel=9c1f04be"),
    ("/ferry-returns#ref=rss", "/ferry-returns#xtor=RSS-1"),
    ("/ferry-returns?cmp=101", "/ferry-returns?cmp=102"),
    ("/ferry-returns?ref=HREA-1", "/ferry-returns?ref=HREC-2"),
    (STORY, f"/click/harbour-bridge-reopens-today?url={QUOTED}"),
    (STORY, f"/leave?url={QUOTED}"),
]
DIFFERENT = [
    ("/news/storm-hits-the-coast-04012027", "/sport/city-win-the-cup-04012027"),
    ("/news/storm-hits-the-coast-01312027", "/sport/city-win-the-cup-01312027"),
    ("/news/storm-hits-the-coast-270104", "/sport/city-win-the-cup-270104"),
    ("/202701041615/storm-hits-the-coast", "/202701041615/city-win-the-cup"),
    ("/fa/202701041615", "/fa/202701041616"),
    ("/france/040127/le-budget-est-vote-enfin", "/france/040127/le-budget-est-rejete-enfin"),
    ("/formula1news/driver-signs-new-deal", "/formula1news/driver-signs-for-rivals"),
    ("/tech/graphics-card-review-rtx5090ti", "/tech/graphics-card-price-rtx5090ti"),
    ("/reviews/wh1000xm5", "/deals/wh1000xm5"),
    ("/boeing737max-grounded-in-europe", "/boeing737max-grounded-in-china"),
    ("/season-20262027/city-win-the-cup", "/season-20262027/coach-is-sacked"),
    ("/town-gets-post-code-90210", "/actor-dies-star-of-90210"),
    ("/visitors-top-the-1000000", "/lottery-pays-out-1000000"),
    ("/section/86800/storm-hits-the-coast", "/section/86800/city-win-the-cup"),
    ("/GB/1916061/14429365.html", "/GB/1916061/14429366.html"),
    ("/news/4471902", "/video/4471902"),
    ("/a4471902/storm-hits-the-coast", "/v4471902/city-win-the-cup"),
    ("/news/4471902", "/news/4471902/comments"),
    ("/album/1646568222_1.html", "/album/1646568222_2.html"),
    ("/view_news_item?id=1", "/view_news_item?id=2"),
    ("/view_news_item?n=1", "/view_news_item?n=2"),
    ("/ver_noticia_completa?id=1", "/ver_noticia_completa?id=2"),
    ("/article.php?ref=101", "/article.php?ref=102"),
    ("/article?lang=en&ref=A1017", "/article?lang=en&ref=A1018"),
    ("/article.php?ref=abc", "/article.php?ref=abd"),
    ("/article.php?sid=71", "/article.php?sid=72"),
    ("/read.php?board=2&id=7", "/read.php?board=3&id=7"),
    ("/read.php?cat=2&doc=9c1f04be77a2", "/read.php?cat=2&doc=77a29c1f04be"),
    ("/a/kQ7xBz", "/a/Kq7XbZ"),
    ("/n/4471902", "https://rival.example/n/4471902"),
    (STORY, f"https://social.example/sharer.php?u={QUOTED}"),
    (STORY, f"/login?redirect={QUOTED}"),
    (STORY, f"/ads/click?url={QUOTED}"),
    (STORY, f"/go?from={QUOTED}"),
    (STORY, f"/how-we-checked-this-story?url={QUOTED}"),
    ("/14051014/storm-hits-the-coast", "/14051014/city-win-the-cup"),
    ("/storm-hits-the-coast-1042027", "/city-win-the-cup-1042027"),
    ("/ver_noticia_completa?codigo=101", "/ver_noticia_completa?codigo=102"),
    ("/story?ref=a7Kx", "/story?ref=b8Ly"),
    ("/view.php?cmp=101", "/view.php?cmp=102"),
    ("/#story-1", "/#story-2"),
    (f"/click?site={SITE}/&n=1", f"/click?site={SITE}/&n=2"),
    (STORY, f"/share/{SITE}{STORY}"),
    (STORY, f"/v2/?login&u={QUOTED}"),
    (STORY, f"/weather?about={QUOTED}"),
    ("/view_local_news.php?n=1&s=a", "/view_local_news.php?n=2&s=a"),
    ("/local/view_short_note.php?key=abc", "/local/view_short_note.php?key=abd"),
    ("/read.php?s=harbour-bridge-reopens-2027", "/read.php?s=harbour-bridge-is-shut-2027"),
    ("/read;page=7", "/read;page=8"),
    ("/read.php?id=9c1f04be", "/read.php?id=77a2d3e8"),
    ("/read.php?slot=7", "/read.php?slot=8"),
    ("/app#/story/ferry", "/app#/story/storm"),
    ("/storm-hits-the-coast?id=20270104", "/city-win-the-cup?id=20270104"),
    ("/t20270104/storm-hits-the-coast", "/t20270104/city-win-the-cup"),
    ("/n/4471902?id=7", "/news/4471902?id=8"),
]


@pytest.mark.parametrize(("a", "b", "is_same"), [(*pair, pair in SAME) for pair in SAME + DIFFERENT])
def test_searching_and_tracking_agree(a, b, is_same):
    for old, new in ((a, b), (b, a)):
        assert bool(page((new, QUAKE)).find(whole(old))) == is_same
        assert is_tracked_as_one(old, new) == is_same


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("/r/Zk81QmTx", "/r/pW3vLa"),
        ("/click/9c1f04be" + STORY, "/click/77a2d3e8" + STORY),
        ("/read.php?n=7&k=9c1f04be", "/read.php?n=7&k=77a2d3e8"),
        ("/read.php?n=7&box=top", "/read.php?n=7&box=list"),
        ("/read.php?id=7&z=48113", "/read.php?id=7&z=90277"),
        ("/local/harbour-bridge-reopens", "/traffic/harbour-bridge-reopens"),
        ("/local/44719/bridge-still-shut", "/local/44719/open-at-last"),
    ],
)
def test_a_doubtful_likeness_needs_the_same_headline(old, new):
    assert is_tracked_as_one(old, new, BRIDGE, BRIDGE)
    assert not is_tracked_as_one(old, new, BRIDGE, QUAKE)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("/2027/01/03/your-morning-briefing", "/2027/01/04/your-morning-briefing"),
        ("/your-morning-briefing-4471902", "/your-morning-briefing-4471977"),
        ("/news/articles/c8xdxvj2qjdt", "/news/articles/cj0n8d913d8o"),
        ("/read.php?cat=2&n=7", "/read.php?cat=2&n=8"),
    ],
)
def test_a_daily_column_is_a_new_article_each_day(old, new):
    assert not is_tracked_as_one(old, new, "Your morning briefing", "Your morning briefing")


@pytest.mark.parametrize(
    ("old", "new", "other"),
    [
        ("Harbour bridge is still shut after the storm", "Harbour bridge reopens after the storm", QUAKE),
        ("तूफ़ान के बाद बंदरगाह का पुल अभी भी बंद", "तूफ़ान के बाद बंदरगाह का पुल फिर खुला", "उत्तरी चिली में तेज़ भूकंप के झटके"),
        ("暴风雨过后港口大桥仍然关闭", "港口大桥在暴风雨后重新开放", "智利北部发生强烈地震"),
        ("สะพานท่าเรือยังปิดหลังพายุ", "สะพานท่าเรือเปิดอีกครั้งหลังพายุ", "แผ่นดินไหวรุนแรงในชิลี"),
    ],
)
def test_like_headlines_bear_out_a_doubtful_id_in_any_script(old, new, other):
    before, after = "/local/44719/pul-band", "/local/44719/phir-khula"
    assert is_tracked_as_one(before, after, old, new)
    assert not is_tracked_as_one(before, after, old, other)


def test_a_marker_that_all_links_carry_is_no_part_of_the_id():
    today = page(
        *[(f"/read.php?board={board}&n={board}{n}&box=top", f"News {board}{n}") for board in "23" for n in "123"]
    )
    assert today.find(f"{SITE}/read.php?board=2&n=21") == [f"{SITE}/read.php?board=2&n=21&box=top"]
    assert not today.find(f"{SITE}/read.php?board=3&n=21")


def test_a_token_that_all_links_carry_is_no_id():
    today = page(*[(f"/read.php?n={n}&visit=77a2d3e8", f"New headline {n}") for n in (1, 2, 3)])
    known = {n: [Mention(f"{SITE}/read.php?n={n}&visit=9c1f04be", "Old headline")] for n in (2, 4)}
    assert today.match(known) == {f"{SITE}/read.php?n=2&visit=77a2d3e8": 2}


@pytest.mark.parametrize("form", ["/{token}{path}", "{path}/{token}"])
def test_a_folder_that_all_links_carry_is_no_id(form):
    paths = [f"/{name}-wins-the-cup" for name in ("city", "town", "united")]
    today = page(*[(form.format(token="77b0e4d1a9c3", path=path), f"New words on {path}") for path in paths])
    old, new = (SITE + form.format(token=token, path=paths[1]) for token in ("8f3a91c2d4e5", "77b0e4d1a9c3"))
    assert today.find(SITE + paths[1]) == [new]
    assert today.match({1: [Mention(old, "Old headline")]}) == {new: 1}
    assert set(names(old)) & set(names(new))


@pytest.mark.parametrize(("code", "spelt"), [("kb5034441", "KB5034441"), ("1250500", "1,250,500")])
def test_a_number_that_the_headline_spells_out_is_no_id(code, spelt):
    old, new = f"/update-breaks-printers-{code}", f"/how-to-remove-{code}"
    assert not is_tracked_as_one(old, new, f"Update {spelt} breaks printers", f"How to remove {spelt}")


def test_an_id_that_a_page_gives_to_several_stories_is_a_sections():
    today = page(("/8680012/storm-hits-the-coast", "Storm hits"), ("/8680012/city-win-the-cup", "City win"))
    assert len(today.groups()) == 2
    assert not today.find(f"{SITE}/8680012/mayor-resigns-after-vote")


def test_a_list_that_lags_behind_a_rewrite_shows_the_same_article():
    today = page(("/bridge-still-shut-4471902", "Bridge still shut"), ("/open-at-last-4471902", "Open at last"))
    assert len(today.groups()) == 1


def test_what_a_page_tells_apart_stays_apart():
    today = page((STORY, BRIDGE), (STORY + "#video-2", "Watch the first cars cross"))
    assert today.match({1: [Mention(SITE + STORY + "#top", BRIDGE)]}) == {SITE + STORY: 1}


@given(st.permutations([url for pair in DIFFERENT[:20] for url in pair]))
def test_an_unchanged_page_matches_itself_in_any_order(urls):
    links = [(url, f"Headline {sorted(urls).index(url)}") for url in urls]
    known = {url: [Mention(whole(url), headline)] for url, headline in sorted(links)}
    assert page(*links).match(known) == {whole(url): url for url in urls}


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("/ads/click?c=77", True),
        ("/r/77?bannerid=4", True),
        ("/adclick.php?n=4", True),
        ("https://ad.post.example/r/77", True),
        ("https://ad.nl/r/77", False),
        ("/r/Zk81QmTx", False),
    ],
)
def test_adverts_are_known_by_their_address(url, expected):
    assert is_advert(whole(url)) == expected


@pytest.mark.parametrize(("wanted", "found"), [("#video-2", ["#video-2"]), ("#video-9", [""]), ("", [""])])
def test_a_part_that_the_page_lacks_leads_to_the_plain_link(wanted, found):
    today = page((STORY, BRIDGE), (STORY + "#video-2", "Watch the first cars cross"))
    assert today.find(SITE + STORY + wanted) == [SITE + STORY + each for each in found]


def test_pictures_alone_are_told_apart_by_an_id_in_the_query():
    assert len(page((STORY + "?id=7", ""), (STORY + "?id=8", "")).groups()) == 2
    assert len(page((STORY + "?box=top", ""), (STORY + "?box=list", "")).groups()) == 1


def test_a_short_text_makes_no_two_links_one_article():
    assert len(page(("/r/Zk81QmTx", "More"), ("/r/pW3vLa", "More")).groups()) == 2


def test_of_two_known_articles_the_one_with_the_very_address_gets_the_link():
    known = {"like": [Mention(SITE + STORY + "?box=top")], "same": [Mention(SITE + STORY)]}
    assert page((STORY, BRIDGE)).match(known) == {SITE + STORY: "same"}


def test_an_article_keeps_both_addresses_that_it_has_had():
    links = [("/r/Zk81QmTx", BRIDGE), (STORY, "Open at last")]
    known = {1: [Mention(whole(url), headline) for url, headline in links]}
    assert page(*links).match(known) == {whole(url): 1 for url, _ in links}
