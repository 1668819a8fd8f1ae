"""What tracking asks of a page beyond its news: its blocks, and its other links."""

from locator.teasers.catalogue import read_teasers
from tests.pages import OTHERS, TITLE, card, page
from tests.teasers.pieces import LONG, links


def blocks(captured, body):
    return [teaser.block for teaser in read_teasers(captured(page(body))).news]


def widget(name, titles, title="More", number=1):
    items = links(titles, '<li class="item">{}</li>', f"/2027/01/0{number}/{name}-story-number-{{}}")
    return f'<aside class="box {name} box-{number}"><h2>{title}</h2><ul>{items}</ul></aside>'


def test_a_block_keeps_its_name_when_it_moves_and_its_links_change(captured):
    before = blocks(captured, widget("picks", LONG) + OTHERS)[:3]
    after = blocks(captured, OTHERS + widget("picks", [TITLE], number=2))[2:]
    assert len({*before, *after}) == 1


def test_blocks_differ_by_their_classes_or_their_titles(captured):
    body = widget("picks", LONG[:2]) + widget("deals", LONG[1:]) + widget("picks", LONG[::2], "Travel", 2) + OTHERS
    names = blocks(captured, body)
    assert names[::2] == names[1::2]
    assert len(set(names)) == 4


def test_a_link_that_is_no_news_has_its_teaser(captured):
    capture = captured(page(OTHERS + card("/newsletters/morning", "Sign up for our morning briefing")))
    catalogue = read_teasers(capture)
    (teaser,) = catalogue.teasers_of(f"{capture.url}newsletters/morning")
    assert teaser not in catalogue.news
    assert teaser.headline == "Sign up for our morning briefing"
