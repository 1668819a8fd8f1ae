"""Which headline and picture an article's link leads to, on one small page for each kind of card."""

import pytest

from tests.pages import OTHERS, STORY, TITLE, card, page, photo, photo_url

PHOTO = photo()
SUMMARY = "<p>Islanders have waited nine months for the crossing to open again, and queued from dawn to board.</p>"
RELATED = "".join(
    f'<li><a href="/2027/01/02/ferry-part-{n}">What the ferry means for town {n} this year</a>' for n in "ABC"
)
LINKED = f'<h2><a href="{STORY}">{TITLE}</a></h2>'
OVERLAY = "position:absolute;inset:0"

# name: (markup, whether the teaser has a picture)
CARDS = {
    "picture and headline in one link": (f'<a href="{STORY}">{PHOTO}<h2>{TITLE}</h2>{SUMMARY}</a>', True),
    "picture not linked": (f"{PHOTO}{LINKED}{SUMMARY}", True),
    "picture below the summary": (f'{LINKED}{SUMMARY}<a href="{STORY}">{PHOTO}</a>', True),
    "headline not linked": (f'<a href="{STORY}">{PHOTO}</a><h2>{TITLE}</h2>{SUMMARY}', True),
    "empty link over the card": (f'<a href="{STORY}" style="{OVERLAY}"></a>{PHOTO}<h2>{TITLE}</h2>{SUMMARY}', True),
    "transparent link over the card": (
        f'{PHOTO}<h2>{TITLE}</h2><a href="{STORY}" style="{OVERLAY};color:transparent;font-size:30px">Go to the story now</a>',
        True,
    ),
    "link stretched by a pseudo-element": (
        f"<style>.go::after{{content:'';{OVERLAY}}}</style>{PHOTO}<h2>{TITLE}</h2><a class=go href='{STORY}'></a>",
        True,
    ),
    "only a read-more link": (f'{PHOTO}<h2>{TITLE}</h2>{SUMMARY}<a href="{STORY}">Read more</a>', True),
    "kicker marked up as a heading": (
        f'<a href="{STORY}"><h3 style="font-size:14px">Transport and travel news</h3><p style="font-size:20px">{TITLE}</p></a>',
        False,
    ),
    "summary and comments linked too": (
        f'{LINKED}<a href="{STORY}">{SUMMARY}</a><a href="{STORY}#comments">12 comments</a>',
        False,
    ),
    "summary in the headline's block": (
        f'<a href="{STORY}"><b>{TITLE}</b><br>Islanders have waited for nine long months</a>',
        False,
    ),
    "lead with related links": (f"{PHOTO}{LINKED}<ul>{RELATED}</ul>", True),
    "caption parted from the headline by related links": (
        f'{LINKED}<ul style="position:absolute;left:320px;width:400px">{RELATED}</ul>'
        f'<a href="{STORY}">{PHOTO}<small>The first boat leaves the quay at dawn</small></a>',
        True,
    ),
    "credit in the picture's link, headline not linked": (
        f'<a href="{STORY}">{PHOTO}<small>Photograph supplied by the ferry company</small></a><h2>{TITLE}</h2>',
        True,
    ),
    "background picture": (
        f"""<a href="{STORY}"><div style="height:160px;background:url('{photo_url(0)}') 0/cover"></div></a>{LINKED}""",
        True,
    ),
    "video poster": (f'<video poster="{photo_url(0)}" width=300 height=160></video>{LINKED}', True),
    "picture that failed to load": (f'<a href="{STORY}"><img src="/gone.jpg" width=300 height=160 alt=""></a>{LINKED}', True),
    "portrait in the byline": (f'{LINKED}<div class="byline">{photo(0, "width=50 height=50")} Staff</div>', False),
    "pattern behind the card": (
        f"""<div style="height:200px;background:url('{photo_url(0)}')">{LINKED}</div>""",
        False,
    ),
}  # fmt: skip


@pytest.mark.parametrize(("markup", "has_picture"), CARDS.values(), ids=CARDS)
def test_a_card_gives_one_teaser_with_its_headline(locator, site, markup, has_picture):
    home = site.add("/", page(f"{OTHERS}<article>{markup}</article>"))
    (article,) = locator.locate(home, STORY, method="dom").articles
    (placement,) = article.placements
    assert placement.headline == TITLE
    assert (placement.box.height > 160) == has_picture


def test_a_picture_alone_is_a_teaser_named_by_its_alt_text(locator, site):
    home = site.add("/", page(f"""{OTHERS}<a href="{STORY}">{photo(0, f'width=300 height=160 alt="{TITLE}"')}</a>"""))
    (placement,) = locator.locate(home, STORY).articles[0].placements
    assert (placement.headline, placement.box.width, placement.box.height) == (TITLE, 300, 160)


def test_a_title_of_two_words_gets_its_unlinked_picture(locator, site):
    home = site.add("/", page(f'{OTHERS}<article>{PHOTO}<h3><a href="/p/1">Ferry returns</a></h3></article>'))
    assert locator.locate(home, "/p/1").articles[0].placements[0].box.height > 160


def test_a_short_title_beats_its_linked_summary(locator, site):
    markup = f'<a href="{STORY}"><b style="font-size:20px">Ferry returns</b></a><a href="{STORY}">{SUMMARY}</a>'
    (placement,) = locator.locate(site.add("/", page(OTHERS + markup)), STORY).articles[0].placements
    assert placement.headline == "Ferry returns"


def test_a_story_shown_twice_in_a_row_has_two_teasers(locator, site):
    placements = locator.locate(site.add("/", page(card() + card())), STORY).articles[0].placements
    assert [placement.rank for placement in placements] == [1, 2]
    assert all(placement.box.height > 160 for placement in placements)


@pytest.mark.parametrize(
    "markup",
    [
        f"<div hidden>{card()}</div>",
        f"<div style='opacity:0'>{card()}</div>",
        f"<details><summary>More</summary>{card()}</details>",
        f"<div style='width:300px;overflow:hidden'><div style='margin-left:295px'>{card()}</div></div>",
        f"<div style='position:relative'>{card()}<div style='{OVERLAY};background:#fff'></div></div>",
    ],
    ids=["not displayed", "transparent", "closed", "clipped to a sliver", "covered"],
)
def test_an_unseen_teaser_is_hidden(locator, site, markup):
    assert locator.locate(site.add("/", page(OTHERS + markup)), STORY).articles[0].status == "hidden"


def test_a_bare_icon_is_not_called_hidden(locator, site):
    icon = f'<p><a href="{STORY}">{photo(0, "width=20 height=20")}</a></p>'
    assert locator.locate(site.add("/", page(OTHERS + icon)), STORY).articles[0].status == "not_located"
