"""What tracking asks of a page beyond its news: blocks, hidden links, and links that stand for weeks."""

from locator.teasers.catalogue import read_teasers
from tests.pages import OTHERS, STORY, TITLE, card, page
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


def test_hidden_news_has_the_other_slides_but_no_closed_menu(captured):
    capture = captured(page(f'{OTHERS}<div hidden>{card()}{OTHERS}<a href="/sport">Sport</a></div>'))
    assert read_teasers(capture).hidden_news() == {capture.url + STORY[1:]}


def test_standing_for_weeks_counts_against_a_link_unless_it_is_dated(captured):
    capture = captured(page(OTHERS + card("/sail-with-captain-lee", "Sail with Captain Lee")))
    urls = [teaser.url for teaser in read_teasers(capture).news]
    assert len(urls) == 3
    assert [teaser.url for teaser in read_teasers(capture, standing=urls).news] == urls[:2]
