"""Which headline and picture an article's link leads to, on one small page for each kind of card."""

import pytest

from tests.pages import OTHERS, STORY, TITLE, card, page, photo, photo_url
from tests.teasers.pieces import LINKED, LONG, OVERLAY, PHOTO, SUMMARY, headlines, links

PARAGRAPH = f"<p>{SUMMARY}</p>"
RELATED = f"<ul>{links(LONG)}</ul>"
UNLINKED = f"<h2>{TITLE}</h2>"
LINKED_PHOTO = f'<a href="{STORY}">{PHOTO}</a>'
EMPTY_LINK = f'<a href="{STORY}" style="{OVERLAY}"></a>'
BACKDROP = f"background:url('{photo_url(0)}')"


def gap(height):
    return f'<div style="height:{height}px"></div>'


WITH_PICTURE = {
    "picture and headline in one link": f'<a href="{STORY}">{PHOTO}{UNLINKED}{PARAGRAPH}</a>',
    "picture not linked": f"{PHOTO}{LINKED}{PARAGRAPH}",
    "picture linked to its own file": f'<a href="/2027/01/04/the-ferry-at-dawn.jpg">{PHOTO}</a>{LINKED}',
    "picture below the summary": f"{LINKED}{PARAGRAPH}{LINKED_PHOTO}",
    "headline not linked": f"{LINKED_PHOTO}{UNLINKED}{PARAGRAPH}",
    "empty link over the card": f"{EMPTY_LINK}{PHOTO}{UNLINKED}{PARAGRAPH}",
    "empty link over a card in plain type": f"{EMPTY_LINK}{PHOTO}<p>{TITLE}</p>",
    "transparent link over the card": f'{PHOTO}{UNLINKED}<a href="{STORY}" style="{OVERLAY};color:transparent;font-size:30px">Go to the story now</a>',
    "link stretched by a pseudo-element": f"<style>.go::after{{content:'';{OVERLAY}}}</style>{PHOTO}{UNLINKED}<a class=go href='{STORY}'></a>",
    "link with no opacity over the card": f'{PHOTO}{UNLINKED}<a href="{STORY}" style="{OVERLAY};opacity:0">Go to the story now</a>',
    "link stretched by an empty child": f'{PHOTO}{UNLINKED}<a href="{STORY}"><span style="{OVERLAY}"></span></a>',
    "picture that fades in once it is loaded": f'<a href="{STORY}"><img data-late="/a.jpg" width=300 height=160 style="opacity:0"></a>{LINKED}',
    "empty slot of a picture": f'<a href="{STORY}"><picture style="display:block;height:160px"></picture></a>{LINKED}',
    "picture at the far end of the row": f'<div style="display:flex;justify-content:space-between;width:1300px">{LINKED}{LINKED_PHOTO}</div>',
    "picture linked to its own file, with a size": f'<a href="/2027/01/04/the-ferry-at-dawn.jpg?w=2000">{PHOTO}</a>{LINKED}',
    "unlinked picture well below a lone headline": f"{LINKED}{gap(250)}{PHOTO}",
    "unlinked picture a little above a lead with related links": f"{PHOTO}{gap(90)}{LINKED}{RELATED}",
    "larger unlinked label between picture and headline": f'{LINKED_PHOTO}<h2 style="font-size:30px">Sea travel</h2><p><a href="{STORY}">{TITLE}</a></p>',
    "only a read-more link": f'{PHOTO}{UNLINKED}{PARAGRAPH}<a href="{STORY}">Read more</a>',
    "share button before a read-more link": f'{PHOTO}{UNLINKED}<a href="/share">Share</a> <a href="{STORY}">More</a>',
    "lead with related links": f"{PHOTO}{LINKED}{RELATED}",
    "caption parted from the headline by related links": f'{LINKED}<div style="position:absolute;left:320px;width:400px">{RELATED}</div><a href="{STORY}">{PHOTO}<small>The first boat leaves the quay at dawn</small></a>',
    "background picture": f'<a href="{STORY}"><div style="height:160px;{BACKDROP} 0/cover"></div></a>{LINKED}',
    "text with its own backdrop over a background": f'<div style="height:200px;{BACKDROP} 0/cover"><h2 style="background:#000a;color:#fff">{TITLE}</h2></div>{EMPTY_LINK}',
    "text with a drawn backdrop over an unscaled background": f"""<div style="height:200px;{BACKDROP}"><div style="padding:10px;background:url('{photo_url(1)}')">{UNLINKED}</div></div>{EMPTY_LINK}""",
    "small logo linked, photo not": f'<a href="{STORY}">{photo(1, "width=40 height=40")}</a>{LINKED}{PHOTO}',
    "video poster": f'<video poster="{photo_url(0)}" width=300 height=160></video>{LINKED}',
    "picture that failed to load": f'<a href="{STORY}"><img src="/gone.jpg" width=300 height=160 alt=""></a>{LINKED}',
    "click handler": f"""<div onclick="location.href='{STORY}'">{PHOTO}{UNLINKED}</div>""",
    "click handler round a section's link": f"""<div onclick="open('{STORY}')">{PHOTO}<a href="/travel">Travel</a>{UNLINKED}</div>""",
    "script in the href": f"""<a href="javascript:show('{STORY}', 600)">{PHOTO}{UNLINKED}</a>""",
    "data attribute": f'<div data-url="{STORY}">{PHOTO}{UNLINKED}</div>',
}  # fmt: skip

WITHOUT_PICTURE = {
    "summary and comments linked too": f'{LINKED}<a href="{STORY}">{PARAGRAPH}</a><a href="{STORY}#comments">12 comments</a>',
    "portrait in the byline": f'{LINKED}<div class="byline">{photo(0, "width=50 height=50")} Staff</div>',
    "linked icon": f'{LINKED}<a href="{STORY}">{photo(0, "width=30 height=30")}</a>',
    "linked logo": f'{LINKED}<a href="{STORY}">{photo(0, "class=logo width=50 height=50")}</a>',
    "linked drawing": f'{LINKED}<a href="{STORY}"><svg width=50 height=50></svg></a>',
    "linked rule": f'{LINKED}<a href="{STORY}">{photo(0, "width=400 height=40")}</a>',
    "pattern behind the card": f'<div style="height:200px;{BACKDROP}">{LINKED}</div>',
    "picture of another story": f'{LINKED}<a href="/2027/01/02/the-other-story">{PHOTO}</a>',
    "unlinked picture far from a lead with related links": f"{LINKED}{RELATED}{gap(100)}{PHOTO}",
    "unlinked picture far from a lone headline": f"{LINKED}{gap(450)}{PHOTO}",
    "unlinked picture near a list of equals": f"{PHOTO}{gap(60)}{LINKED}{links(LONG, '<h2>{}</h2>')}",
    "unlinked picture over a long list": f"{PHOTO}{LINKED}<ul>{links(LONG * 3)}</ul>",
    "unlinked picture too small for a thumbnail": f'{photo(0, "width=40 height=40")}{LINKED}',
    "another headline's first words, linked in smaller type": f'{LINKED}<p><a href="{STORY}">Islanders queue from early dawn</a></p>',
    "headline drawn twice for a shadow": f'{LINKED}<h2 style="position:absolute;top:1px;left:1px;margin:0"><a href="{STORY}">{TITLE}</a></h2>',
    "embed beside several stories": f"<iframe width=300 height=160></iframe>{LINKED}{RELATED}",
}  # fmt: skip


def placements_of_story(read, markup):
    return read(page(f"{OTHERS}<article>{markup}</article>"), STORY)[0].placements


@pytest.mark.parametrize("markup", WITH_PICTURE.values(), ids=WITH_PICTURE)
def test_a_card_gives_one_teaser_with_its_picture(read, markup):
    (placement,) = placements_of_story(read, markup)
    assert placement.headline == TITLE
    assert placement.picture_box.width == 300
    assert placement.picture_box.height >= 160


@pytest.mark.parametrize("markup", WITHOUT_PICTURE.values(), ids=WITHOUT_PICTURE)
def test_a_card_gives_one_teaser_without_a_picture(read, markup):
    (placement,) = placements_of_story(read, markup)
    assert (placement.headline, placement.picture_box) == (TITLE, None)


TWO_TEASERS = {
    "the same card twice": card() + card(),
    "the headline repeated in smaller type": f'{LINKED}<p><a href="{STORY}">{TITLE}</a></p>',
    "two headlines in one style": f'{LINKED}<h2><a href="{STORY}">The crossing is open again at last</a></h2>',
    "a picture with a title as large, past another story": f'{LINKED}{links(LONG[:1])}<a href="{STORY}">{PHOTO}<h2>The crossing is open again at last</h2></a>',
    "far apart": f'{LINKED}{gap(300)}<p><a href="{STORY}">The crossing is open again at last</a></p>',
    "another story between": f'{LINKED}{links(LONG[:1])}<p><a href="{STORY}">The crossing is open again at last</a></p>',
    "a short title far above": f'<p><a href="{STORY}">Ferry returns</a></p>{gap(300)}{LINKED}',
    "a picture far from its headline": f"{LINKED}{gap(450)}{LINKED_PHOTO}",
    "a picture parted from its headline by other stories": f"{LINKED}{RELATED}{gap(200)}{LINKED_PHOTO}",
}  # fmt: skip


@pytest.mark.parametrize("markup", TWO_TEASERS.values(), ids=TWO_TEASERS)
def test_an_article_has_two_teasers(read, markup):
    assert len(placements_of_story(read, markup)) == 2


def test_a_link_to_a_part_of_the_story_is_a_teaser_of_its_own(read):
    part = "When the boats will leave the quay"
    assert headlines(read(page(f'{LINKED}<p><a href="{STORY}#timetable">{part}</a></p>'))) == [TITLE, part]


ALONE = {
    "linked": (f"""<a href="{STORY}">{photo(0, f'width=300 height=160 alt="{TITLE}"')}</a>""", (300, 160)),
    "far from an unlinked heading": (f'<a href="{STORY}" title="{TITLE}">{PHOTO}</a>{gap(300)}<h2>{LONG[0]}</h2>', (300, 160)),
    "above an unlinked label": (f'<a href="{STORY}" title="{TITLE}">{PHOTO}</a><p style="font-size:60px">Transport</p>', (300, 160)),
    "in a block with another story and its title": (f'<h2>All the latest from the coast</h2><a href="{STORY}" title="{TITLE}">{PHOTO}</a>{RELATED}', (300, 160)),
    "above a long summary in plain type": (f'<a href="{STORY}" title="{TITLE}">{PHOTO}</a><p class=title style="font-size:16px">{SUMMARY} It sails twice a day</p>', (300, 160)),
    "with a play button": (f'<a href="{STORY}" title="{TITLE}">{PHOTO}{photo(1, "width=40 height=40")}</a>', (300, 160)),
    "a headline set as an image": (f"""<a href="{STORY}">{photo(0, f'width=700 height=34 alt="{TITLE}"')}</a>""", (700, 34)),
    "above a summary with no headline": (f'<a href="{STORY}" title="{TITLE}">{PHOTO}</a><p style="font-size:16px">{SUMMARY} It sails twice a day</p>', (300, 160)),
    "a rectangle of an image map": (f'{photo(0, "width=300 height=160 usemap=#m")}<map name=m><area coords="0,0,200,100" href="{STORY}" alt="{TITLE}"><area coords="200,0,300,160" href="/other"></map>', (200, 100)),
    "a circle of an image map": (f'{photo(0, "width=300 height=160 usemap=#m")}<map name=m><area shape=circle coords="80,80,60" href="{STORY}" alt="{TITLE}"></map>', (120, 120)),
}  # fmt: skip


@pytest.mark.parametrize(("markup", "size"), ALONE.values(), ids=ALONE)
def test_a_picture_alone_is_a_teaser_named_by_its_markup(read, markup, size):
    (placement,) = placements_of_story(read, markup)
    assert (placement.headline, placement.box[2:]) == (TITLE, size)


def test_the_pixels_find_one_area_of_an_image_map(locator, site):
    home = site.add("/", page(OTHERS + ALONE["a rectangle of an image map"][0]))
    (placement,) = locator.locate(home, STORY, method="ncc").articles[0].placements
    assert placement.box[2:] == (200, 100)


def test_a_title_of_two_words_gets_its_unlinked_picture(read):
    markup = page(f'{OTHERS}<article>{PHOTO}<h3><a href="/p/1">Ferry returns</a></h3></article>')
    assert read(markup, "/p/1")[0].placements[0].picture_box


def test_a_short_title_in_a_flat_list_gets_its_picture(read):
    articles = read(page(links([*LONG, "The long goodbye"], PHOTO + "<h3>{}</h3>" + PARAGRAPH)))
    assert [bool(article.placements[0].picture_box) for article in articles] == [True] * 4


def test_a_short_title_with_an_id_in_its_query_gets_its_unlinked_picture(read):
    markup = page(f'{OTHERS}<article>{PHOTO}<b><a href="/read.php?id=701">Ferry returns</a></b></article>')
    assert read(markup, "/read.php?id=701")[0].placements[0].picture_box


def test_a_sections_label_does_not_take_an_unlinked_headline(read):
    markup = page(f'{OTHERS}<article><a href="/travel">Travel</a>{UNLINKED}</article>')
    assert read(markup, "/travel")[0].placements[0].headline == "Travel"


def test_a_read_more_in_any_language_is_known_by_its_repeats(read):
    items = (f'<div><h3>{title}</h3><a href="/2027/01/01/n{n}"><b>Lue koko juttu tästä linkistä</b></a></div>' for n, title in enumerate(LONG))  # fmt: skip
    assert headlines(read(page("".join(items)))) == LONG


def test_an_address_for_statistics_is_no_link(read):
    assert read(page(f'<div data-url="{STORY}">{OTHERS}</div>'), STORY)[0].status == "absent"


UNSEEN = {
    "not displayed": f"<div hidden>{card()}</div>",
    "transparent": f"<div style='opacity:0'>{card()}</div>",
    "a slide that is faded out": f'<div class=card style="height:200px"><a href="{STORY}" style="{OVERLAY};opacity:0">{PHOTO}{TITLE}</a></div>',
    "a ticker's item that is faded out": f'<div class=card style="height:30px"><a href="{STORY}" style="{OVERLAY};opacity:0">{TITLE}</a></div>',
    "closed": f"<details><summary>More</summary>{card()}</details>",
    "clipped to a sliver": f"<div style='width:300px;overflow:hidden'><div style='margin-left:295px'>{card()}</div></div>",
    "covered": f"<div style='position:relative'>{card()}<div style='{OVERLAY};background:#fff'></div></div>",
}


@pytest.mark.parametrize("markup", UNSEEN.values(), ids=UNSEEN)
def test_an_unseen_teaser_is_hidden(read, markup):
    assert read(page(OTHERS + markup), STORY)[0].status == "hidden"


def test_a_bare_icon_is_not_called_hidden(read):
    icon = f'<p><a href="{STORY}">{photo(0, "width=20 height=20")}</a></p>'
    assert read(page(OTHERS + icon), STORY)[0].status == "not_located"
