"""Each sign of news is shown by one small page, and not by a plain card."""

from html import escape

import pytest

from eval.news_weights import fit, saved_examples
from locator.teasers.cards.candidates import find_candidates
from locator.teasers.news.addresses import own_site
from locator.teasers.news.selection import shipped_weights, signs_of_eligible
from locator.teasers.survey import Survey
from tests.pages import OTHERS, STORY, TITLE, card, page, photo
from tests.teasers.pieces import LONG, links

BASE = "<base href=https://post.example>"


def link(url=STORY, text=TITLE, attributes=""):
    return f'<p><a href="{url}" {attributes}>{text}</a></p>'


def picture(attributes):
    return link(text=photo(0, attributes))


# The sign is that of the last link in the markup.
FOR = {
    "up to 3 words": link(text="Ferry returns"),
    "3 to 5 words": link(text="Ferry returns to port"),
    "5 to 9 words": link(),
    "picture alone": picture("width=50 height=50"),
    "large picture alone": picture("width=300 height=160"),
    "picture described in a sentence": picture(f'width=50 height=50 alt="{TITLE}"'),
    "heading": card(),
    "address has a date": link("/2027/01/04/7"),
    "address has a date and a slug": link(),
    "address has a slug": link(),
    "address has a long id": link("/n/4471902"),
    "address has an id in its query": link("/read.php?id=7"),
    "links set alike read as headlines": links([*LONG, "Ferry"]),
    "links of its list read as headlines": links([*LONG, "Ferry"]),
    "links of its list have story addresses": links(LONG) + links(["Ferry"], path="/ferry"),
    "links addressed alike read as headlines": link("/2027/01/04/ferry-is-back", "Ferry"),
    "many headlines are addressed alike": link("/2027/01/04/ferry-is-back", "Ferry"),
}
AGAINST = {
    "call to action": link(text="Sign up for our morning email"),
    "marked as a label": link(text="[Transport]"),
    "in a menu or footer": f"<nav>{link('/ferry')}</nav>",
    "class of a menu or footer": link("/ferry", attributes="class=mainMenu"),
    "paid by its markup": link(attributes="rel=sponsored"),
    "leads out, under an ad label": f"<div><p>Advertisement</p>{links(LONG, path='https://boats.example/{}')}</div>",
    "picture of an ad's size": picture("width=300 height=250"),
    "in running text": f'<p>It was full, we were told. <a href="{STORY}">{TITLE}</a>. We wrote of it last week.</p>',
    "lone sentence with a link in it": f'<p>As we wrote, the <a href="{STORY}">ferry service returns</a> today.</p>',
    "leads out, as few headlines do": link(f"https://wire.example{STORY}"),
    "leads out, among labels": link(f"https://wire.example{STORY}", "Island Wire"),
    "in a footer, among labels": f"<footer>{link(text='Terms of use')}</footer>",
    "links set alike read as labels": links(["World", "Sport", "Arts"]),
    "beside a price": f"<div>{link()}<b>19,99 €</b></div>",
    "address is numbered, on a shop's host": link("https://shop.post.example/p/4471902"),
    "leads out of a small frame": f'<iframe srcdoc="{escape(link(f"https://wire.example{STORY}"))}"></iframe>',
    "forwards, as few headlines do": link("/r2/boats.com_offer"),
    "hides its target, as few headlines do": link("/click/4471902"),
    "leads out to no story, as few headlines do": link("https://boats.example/offer"),
    "picture leads out unvouched, as few headlines do": link(f"https://boats.example{STORY}", photo(), "rel=nofollow"),
    "address is a bare code, and others tell of news": link("/s/9093"),
    "address is in a section for advertisers": link("/brandstudio/five-ways-to-save-on-a-boat"),
    "worded as an offer": link(text="Try our ferry planner for free"),
    "names the outlet": link("https://post.example/app", "The Post on your phone") + BASE,
    "links of its list are promotions": links(["Try our ferry planner for free", *LONG]),
    "unnumbered, as few headlines are": link("/sea/ferry-returns-to-the-islands"),
    "unnumbered, and a listing's": link("/topics/all-about-the-new-ferry"),
    "names a campaign, on a side host": link("https://boats.post.example/hire?utm_campaign=winter") + BASE,
    "names a campaign, as few headlines do": link(f"{STORY}?utm_campaign=winter"),
    "unnumbered, and names a campaign": link("/hire?campID=winter-sale-7"),
    "address is a home page": link("/"),
    "address is a service's": link("/newsletters/morning"),
    "address is a service's, with a long slug": link("/legal/do-not-sell-my-data"),
    "address is a listing's": link("/topics/ferry"),
    "address is a search": link("/find?q=ferry"),
    "address is a social network's": link("https://facebook.com/islandpost"),
    "address is an ad's": link("/ads/click?c=7"),
    "address only repeats a short text": link("/a/ann-lee", "Ann Lee"),
    "address is plainer than the headlines'": link("/a/ferry"),
}  # fmt: skip


@pytest.fixture
def signs_of_last_link(captured):
    def signs_of_last_link(markup):
        capture = captured(page(OTHERS + markup))
        surveys = [Survey(frame, number) for number, frame in enumerate(capture.frames)]
        candidates = [candidate for survey in surveys for candidate in find_candidates(survey)]
        signs = signs_of_eligible(candidates, (), own_site(capture.url, [each.url for each in candidates]))
        return signs[max(candidates, key=lambda each: (each.survey.number, each.anchor.index))]

    return signs_of_last_link


def test_every_weight_has_a_case_and_the_right_direction():
    weights = shipped_weights()
    assert weights.keys() == {"always", *FOR, *AGAINST}
    assert all(weights[name] >= 0 for name in FOR)
    assert all(weights[name] <= 0 for name in AGAINST)


def test_the_shipped_examples_give_the_shipped_weights():
    assert fit(saved_examples()) == pytest.approx(shipped_weights(), abs=0.011)


@pytest.mark.parametrize(("name", "markup"), (FOR | AGAINST).items(), ids=FOR | AGAINST)
def test_a_sign_shows(signs_of_last_link, name, markup):
    signs = signs_of_last_link(markup)
    assert signs[name] > 0
    assert all(0 <= value <= 1 for value in signs.values())


def test_a_plain_card_shows_no_sign_against_it(signs_of_last_link):
    signs = signs_of_last_link(card())
    assert [name for name in AGAINST if signs.get(name)] == []


def test_the_route_of_a_one_page_app_is_read_as_its_path(signs_of_last_link):
    assert signs_of_last_link(link(f"#{STORY}"))["address has a date"]


def test_a_picture_makes_short_titles_read_more_like_headlines(signs_of_last_link):
    name = "links of its list read as headlines"
    assert signs_of_last_link(card(title="Ferry").replace("h2", "h3"))[name] > 0


def test_links_in_other_tags_are_not_set_alike(signs_of_last_link):
    signs = signs_of_last_link(f"<ul>{links(LONG)}</ul>{link(text='Sea')}")
    assert signs["links set alike read as headlines"] == 0


def test_a_card_with_a_picture_is_no_small_print(signs_of_last_link):
    signs = signs_of_last_link(f"<footer>{card(title='Ferry')}</footer>")
    assert not signs.get("in a footer, among labels")


def test_a_bare_label_shows_no_sign_for_it(signs_of_last_link):
    signs = signs_of_last_link(link("/sea", "Sea"))
    assert [name for name in FOR if signs.get(name)] == ["up to 3 words"]
