"""A teaser's kicker, summary, card, kind and region."""

from itertools import pairwise

import pytest

from tests.pages import OTHERS, STORY, TITLE, card, page, photo
from tests.teasers.pieces import LINKED, LONG, PHOTO, SUMMARY, links, placements

PARAGRAPH = f"<p>{SUMMARY}</p>"

# (markup, kicker, summary)
CARDS = {
    "nothing more": (f"<article>{LINKED}</article>", None, None),
    "kicker and summary": (f"<article>{PHOTO}<p>Transport</p>{LINKED}{PARAGRAPH}</article>", "Transport", SUMMARY),
    "linked section as the kicker": (f'<div><a href="/travel">Travel</a>{LINKED}</div>', "Travel", None),
    "large kicker in the story's link": (f'<div><p style="font-size:24px"><a href="{STORY}">Sea</a></p>{LINKED}</div>', "Sea", None),
    "age above": (f"<article><p>5 minutes ago</p>{LINKED}</article>", None, None),
    "byline above": (f"<article><p>By Ann Lee</p>{LINKED}</article>", None, None),
    "credit on the picture": (f'<article>{PHOTO}<p style="position:absolute;top:130px">Ann Lee</p>{LINKED}</article>', None, None),
    "label above the picture": (f"<article><p>Transport</p>{PHOTO}{LINKED}</article>", None, None),
    "section title above a lone story": (f'<div><h2 style="font-size:26px">Travel</h2>{LINKED}</div>', None, None),
    "byline before the summary": (f"<article>{LINKED}<p>By Ann Lee and Tom Quay in Port Ellen</p>{PARAGRAPH}</article>", None, SUMMARY),
    "byline by its class": (f"<article>{LINKED}<p class=byline>Ann Lee and Tom Quay in Port Ellen</p></article>", None, None),
    "caption before the summary": (f"<article>{LINKED}<figure>{PHOTO}<figcaption>The first boat leaves the quay at dawn</figcaption></figure>{PARAGRAPH}</article>", None, SUMMARY),
    "row of details": (f"<article>{LINKED}<p><span>Ann Lee</span> <span>Port Ellen</span> <span>Sea travel</span></p></article>", None, None),
    "link after the summary": (f'<article>{LINKED}<p>{SUMMARY} <a href="{STORY}">Read more</a></p></article>', None, SUMMARY),
    "summary in the headline's line": (f'<p><a href="{STORY}"><b>{TITLE}</b></a> — {SUMMARY}</p>', None, SUMMARY),
    "summary before related links": (f"<article>{LINKED}{PARAGRAPH}<ul>{links(LONG)}</ul></article>", None, SUMMARY),
    "flat column, no summary of its own": (f"<div>{LINKED}{links(LONG[:1], '<h2>{}</h2>')}{PARAGRAPH}</div>", None, None),
    "paragraph far below": (f'<div>{LINKED}<div style="height:200px"></div>{PARAGRAPH}</div>', None, None),
}  # fmt: skip


def story(read, markup, url=STORY):
    return read(page(OTHERS + markup), url)[0].placements[0]


@pytest.mark.parametrize(("markup", "kicker", "summary"), CARDS.values(), ids=CARDS)
def test_kicker_and_summary(read, markup, kicker, summary):
    placement = story(read, markup)
    assert (placement.headline, placement.kicker, placement.summary) == (TITLE, kicker, summary)


@pytest.mark.parametrize(
    "frame", ['article style="height:400px"', 'div style="width:300px;height:400px;background:#eee"']
)
def test_the_card_is_the_element_that_a_reader_sees(read, frame):
    assert story(read, f"<{frame}>{LINKED}{PARAGRAPH}</{frame.split()[0]}>").card[2:] == (300, 400)


def test_a_card_holds_its_summary_and_byline_but_not_the_rest_of_its_column(read):
    placement = story(read, f'<div style="width:300px;height:900px">{LINKED}{PARAGRAPH}<p>By Ann Lee</p></div>')
    assert placement.card.intersection(placement.box) == placement.box
    assert placement.box.height + 60 < placement.card.height < 200


def test_cards_in_one_flat_column_do_not_overlap(read):
    cards = [each.card for each in placements(read(page(links(LONG, "<h3>{}</h3>" + PARAGRAPH))))]
    assert all(upper.height > 40 and upper.bottom <= lower.y for upper, lower in pairwise(cards))


def test_a_card_ends_with_its_article_element(read):
    assert story(read, f"<div>{card()}{PARAGRAPH}</div>").summary is None


def test_a_card_is_no_block_of_many_texts(read):
    assert story(read, f"<div>{LINKED}{'<p>Calm</p>' * 50}</div>").card.height < 100


def test_a_picture_alone_has_no_part_in_the_title_above_it(read):
    placement = story(read, f'<div><h2>Pictures</h2><a href="{STORY}">{PHOTO}</a></div>')
    assert placement.card.y == placement.box.y


ICON = '<span class="icon-play" style="display:inline-block;width:20px;height:20px"></span>'
KINDS = {
    "plain": (STORY, card(), "article"),
    "a word in the slug": ("/2027/01/04/how-we-live-now", card("/2027/01/04/how-we-live-now"), "article"),
    "live by its address": (f"/live{STORY}", card(f"/live{STORY}"), "live"),
    "audio by its address": (f"/podcasts{STORY}", card(f"/podcasts{STORY}"), "audio"),
    "video by its host": (f"https://video.post.example{STORY}", card(f"https://video.post.example{STORY}"), "video"),
    "live by its badge": (STORY, f"<article><p>En directo</p>{LINKED}</article>", "live"),
    "live by a kicker in two parts": (STORY, f"<article><p><b>Ao</b> <i>Vivo</i></p>{LINKED}</article>", "live"),
    "video by a badge after the headline": (STORY, f"<article>{LINKED}<p>Video</p></article>", "video"),
    "gallery by its prefix": (STORY, card(title=f"In pictures: {TITLE}"), "gallery"),
    "video by its icon": (STORY, f"<article>{ICON}{LINKED}</article>", "video"),
    "video by its running time": (STORY, f'<article>{PHOTO}<p style="position:absolute;top:9px">1:36</p>{LINKED}</article>', "video"),
    "time of day under the headline": (STORY, f"<article>{PHOTO}{LINKED}<p>12:45</p></article>", "article"),
    "wrapper that could hold a video": (STORY, f'<article class="image-or-video">{photo()}{LINKED}</article>', "article"),
    "link to a related video": (STORY, f'<article>{LINKED}<a href="/v/1">{ICON} Video</a></article>', "article"),
}  # fmt: skip


@pytest.mark.parametrize(("url", "markup", "kind"), KINDS.values(), ids=KINDS)
def test_kind(read, url, markup, kind):
    assert story(read, markup, url).kind == kind


def test_only_another_sites_story_is_external(read):
    hosts = ["www.post.co.uk", "sport.post.co.uk", "post.com", "wire.co.uk"]
    body = "".join(card(f"https://{host}{STORY}-{n}", f"{TITLE} {n}") for n, host in enumerate(hosts))
    assert [each.external for each in placements(read(page(body)))] == [False, False, False, True]


def stories(*numbers):
    return "".join(f'<h3><a href="/2027/01/01/story-number-{n}">Council names site number {n} today</a></h3>' for n in numbers)  # fmt: skip


TITLED = "<h2>Most read</h2>"
READ = "Most read"
# (markup, each story's region)
REGIONS = {
    "titled block": (f"{stories(1)}<section>{TITLED}{stories(2, 3)}</section>{stories(4)}", [None, READ, READ, None]),
    "lead and list under one title": (f"<section>{TITLED}<div>{stories(1)}</div><aside>{stories(2, 3)}</aside></section>", [READ] * 3),
    "large text as the title": (f'<section><p style="font-size:28px">Most read »</p>{stories(1, 2)}</section>', [READ] * 2),
    "class of a title": (f'<section><p class="box-title"><b>Most read</b></p>{stories(1, 2)}</section>', [READ] * 2),
    "innermost title": (f'<section><h2 style="font-size:30px">News</h2>{stories(1)}<div>{TITLED}{stories(2, 3)}</div>{stories(4)}</section>', ["News", READ, READ, "News"]),
    "next title": (f"<div>{TITLED}{stories(1, 2)}<h2>Sport</h2>{stories(3, 4)}</div>", [READ, READ, "Sport", "Sport"]),
    "title in the margin": (f'<section style="display:flex;gap:30px">{TITLED}<div>{stories(1, 2)}</div></section>', [READ] * 2),
    "title of an empty side column": (f'<main><div style="float:right;width:250px">{TITLED}</div><div style="width:800px">{stories(1, 2)}</div></main>', [None] * 2),
    "rule after the block": (f"<div>{TITLED}<div>{stories(1, 2)}</div><hr><div>{stories(3, 4)}</div></div>", [READ, READ, None, None]),
    "banner in a column": (f"<div>{stories(1)}{TITLED}<div class=special>{stories(2, 3)}</div><div>{stories(4)}</div></div>", [None, READ, READ, None]),
    "title far above": (f'<div>{TITLED}<div style="height:200px"></div>{stories(1, 2)}</div>', [None] * 2),
    "title of the whole page": (f'<div><h2 style="font-size:30px">Welcome</h2>{stories(*range(14))}<div>{TITLED}{stories(20, 21)}</div></div>', [None] * 14 + [READ] * 2),
    "masthead": (f"<div><h1>Island Post</h1>{stories(1, 2)}</div>", [None] * 2),
    "slogan": (f"<div><h2>All the news of the islands, every day of the year</h2>{stories(1, 2)}</div>", [None] * 2),
    "tabs": (f'<div><div style="display:flex;gap:20px">{TITLED}<h2>Latest</h2></div>{stories(1, 2)}</div>', [None] * 2),
    "button at the far end": (f'<div><h2 style="text-align:right">Visit the archive</h2>{stories(1, 2)}</div>', [None] * 2),
    "label of an ad slot": (f"<div><h2>Advertisement</h2>{stories(1, 2)}</div>", [None] * 2),
}  # fmt: skip


@pytest.mark.parametrize(("markup", "regions"), REGIONS.values(), ids=REGIONS)
def test_a_region_is_right_or_empty(read, markup, regions):
    assert [each.region for each in placements(read(page(markup)))] == regions
