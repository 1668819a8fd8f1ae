"""A template must look like its teaser, hold nothing else, and leave the page as it was."""

import numpy as np
import pytest
from selectolax.lexbor import LexborHTMLParser

from locator import Box
from locator.browser.driver.devtools import drawn_page_script, script
from tests.pages import OTHERS, STORY, TITLE, card, page, photo

LONG = "Ferry service returns to the islands after a winter of storms, strikes and repairs"
ICON = "<style>h2 a::after{content:' »'}</style>"
STYLED = {
    "fraction of a pixel": ("margin:0.4px 0 0 10.3px", LONG),
    "centred capitals": ("text-align:center;text-transform:uppercase;letter-spacing:.7px", LONG),
    "justified": ("text-align:justify", LONG),
    "underlined": ("text-decoration:underline", LONG),
    "light on dark": ("background:#123;--ink:#fe0", LONG),
    "ellipsis": ("white-space:nowrap;overflow:hidden;text-overflow:ellipsis", LONG),
    "clamped": ("display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:2;overflow:hidden", LONG),
    "mixed": ("", f"<span style='background:#c00;color:#fff;padding:0 6px'>Live</span> <i>Ferry</i> {LONG}"),
    "right to left": ("direction:rtl", "عودة خدمة العبارات إلى الجزر بعد شتاء من العواصف والإضرابات"),
    "vertical": ("writing-mode:vertical-rl;height:200px", "フェリーの運航が冬の嵐を越えて島々に戻ってきた"),
    "markup as text": ("", "Ferry &lt;script&gt;alert(1)&lt;/script&gt; returns &amp; sails"),
    "icon after it": ("", TITLE + ICON),
}


def styled(index, css, title):
    link = f'<a href="{STORY}-{index}" style="color:var(--ink,#111)">{title}</a>'
    return f'<article><h2 style="{css}">{link}</h2></article>'


@pytest.mark.parametrize("name", STYLED)
def test_a_headline_is_drawn_as_the_page_draws_it(locator, site, name):
    with locator.open(site.add("/", page(styled(1, *STYLED[name]) + OTHERS))) as homepage:
        (blind,) = homepage.locate(f"{STORY}-1", method="brief").articles[0].placements
        (truth,) = homepage.locate(f"{STORY}-1", method="dom").articles[0].placements
    assert blind.score > 0.95 and blind.box == pytest.approx(truth.box, abs=1)


def test_light_text_over_a_picture_is_legible_and_the_picture_shows_behind_it(locator, site):
    over = f"<h2 style='position:absolute;top:60px;left:10px'><a style='color:#fe0' href={STORY}>{TITLE}</a></h2>"
    body = f"<article><div style='filter:brightness(.4)'>{photo()}</div>{over}</article>"
    with locator.open(site.add("/", page(body + OTHERS))) as homepage:
        (placement,) = homepage.locate(STORY).articles[0].placements
        (template,) = homepage.template(STORY)
    assert placement.method == "auto" and placement.score > 0.7
    assert len(np.unique(template.image[62:64].reshape(-1, 3), axis=0)) > 5


def test_a_template_holds_the_headline_and_picture_but_not_their_place(locator, site):
    templates = []
    for gap in (0, 731):
        body = f"<div style='height:{gap}px'></div>" + card().replace("</h2>", "</h2><p>A summary follows.</p>")
        with locator.open(site.add("/", page(body + OTHERS))) as homepage:
            templates += homepage.template(STORY)
    first, moved = templates
    assert first.html == moved.html and np.array_equal(first.image, moved.image)
    body = LexborHTMLParser(first.html).body
    assert body.text(separator=" ") == TITLE and len(body.css("img")) == 1


def test_the_page_is_left_as_it_was(locator, site):
    with locator.open(site.add("/", page(card() + OTHERS))) as homepage:
        html, image = homepage.tab.html(), homepage.tab.screenshot()
        homepage.template(STORY)
        assert homepage.tab.html() == html and np.array_equal(homepage.tab.screenshot(), image)


@pytest.mark.parametrize(
    "css",
    [
        "body:last-child, head:first-child + body {background: #fc0}",
        "::backdrop {background: #0008}",
        "html {zoom: 0.8}",
        "html {display: grid; gap: 40px; background: linear-gradient(#fff, #69c)}",
        "html {direction: rtl} h2 {width: 2000px}",
    ],
)
def test_a_sheet_does_not_show_in_the_screenshot_of_the_page(locator, site, css):
    with locator.open(site.add("/", page(f"<style>{css}</style>" + card() + OTHERS))) as homepage:
        tab, red = homepage.tab, "<div style='width:600px;height:300px;background:#f00'></div>"
        alone = tab.screenshot()
        tab.evaluate(drawn_page_script(script("show_sheet")), {"html": red, "top": tab.height})
        assert np.array_equal(tab.screenshot(), alone)
        assert (tab.screenshot(Box(0, tab.height, 600, 300)) == (0, 0, 255)).all()


def test_more_templates_than_fit_go_on_further_sheets(locator, site, monkeypatch):
    monkeypatch.setattr("locator.rendering.sheet.SHEET_HEIGHT", 100)
    body = "".join(styled(index, "", f"{TITLE} for day {7**index}") for index in range(14))
    result = locator.locate(site.add("/", page(body)), method="brief")
    assert [article.status for article in result.articles] == ["found"] * 14
