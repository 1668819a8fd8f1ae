import pytest

from tests.browser.pages import BELOW_OTHERS, CARD, OTHERS, STYLE, document, gap, picture_top

PAGE = OTHERS + CARD + gap(1500)
LONG = OTHERS + gap(1600) + CARD  # the story is at 2000
TERMS = "We value your choice. <button onclick=\"fetch('/accepted')\">Accept</button>"
COVER = "position: fixed; inset: 0; z-index: 9; background: #0008"
WALL = f"<div id=wall style='{COVER}'>{TERMS}</div>"

OVERLAYS = {
    "wall": WALL,
    "sheet": f"<div style='{COVER}; top: 50%'>{TERMS}</div>",
    "in a clear wrapper": f"<div style='position: fixed; inset: 0; pointer-events: none'><div style='{COVER}; position: absolute; pointer-events: auto'></div></div>",
    "veil that lets clicks through": f"<div style='{COVER}; pointer-events: none'></div>",
    "absolute": f"<div style='{COVER}; position: absolute; height: 900px'>{TERMS}</div>",
    "frame": f"<iframe src=/terms style='{COVER}; width: 100%; height: 100%'></iframe>",
    "shadow root": f"<div><template shadowrootmode=open>{WALL}</template></div>",
    "modal dialog": f"<dialog id=d onclose=\"fetch('/accepted')\">{TERMS}</dialog><script>d.showModal()</script>",
    "popover": f"<style>::backdrop {{ background: red }}</style><div popover id=p>{TERMS}</div><script>p.showPopover()</script>",
    "with a long link": f"<div style='{COVER}'><a href=/subscribe/offer>Subscribe now for one euro a week</a></div>",
    "offer bar": f"<div style='{COVER}; top: 420px; height: 90px'><a href=/plus>Read it all for one euro a week</a></div>",
    "late": f"<script>setTimeout(() => document.body.insertAdjacentHTML('beforeend', `{WALL}`), 300)</script>",
    "on scrolling": f"<script>onscroll = () => window.wall || document.body.insertAdjacentHTML('beforeend', `{WALL}`)</script>",
    "one that comes back": WALL
    + "<script>new MutationObserver(() => wall.style.display && (wall.style.display = '')).observe(wall, {attributes: true})</script>",
    "with blur": f"<style>article {{ filter: blur(4px) }}</style>{WALL}",
    "with a veil on the body": f"<style>body::after {{ content: ''; {COVER} }}</style>{WALL}",
}
LOCKS = {
    "overflow": f"<style>html, body {{ height: 100%; overflow: hidden }}</style>{LONG}{WALL}",
    "fixed body": f"<style>body {{ position: fixed; top: -120px; width: 100%; overflow: hidden }}</style>{LONG}{WALL}",
    "fixed body, full height": f"<style>body {{ position: fixed; inset: 0; overflow: hidden }}</style>{LONG}",
    "wrapper": f"<div inert style='max-height: 100vh; overflow: hidden'>{LONG}</div>{WALL}",
    "wall over a first screen without links": f"""<div style='height: 100vh; overflow: hidden'>{gap(1000)}{OTHERS}{gap(600)}{CARD}
        </div>{WALL}""",
    "paywall further down": f"{LONG}<div class=paywall style='{COVER}; position: absolute; top: 1500px; height: 900px'></div>",
    "inner scroller": f"<main style='height: 100vh; overflow: auto'>{LONG}</main>",
    "scrolling body": f"<style>html {{ height: 100%; overflow: hidden }} body {{ height: 100%; overflow: auto }}</style>{LONG}",
    "flex shell": f"""<div style='display: flex; flex-direction: column; height: 100vh; overflow: hidden'>
        <div style='display: flex; flex: 1; min-height: 0'><main style='flex: 1; overflow: auto'>{LONG}</main>
        <nav style='width: 200px'></nav></div><footer style='height: 50px'></footer></div>""",
    "grid shell": f"""<div style='display: grid; grid-template-rows: minmax(0, 1fr) 50px; position: fixed; inset: 0'>
        <main style='overflow: auto'>{LONG}</main><footer style='background: #eee'></footer></div>""",
    "grid with a fixed row": f"""<div style='display: grid; grid-template-rows: 90vh 50px'>
        <main style='overflow: auto'>{LONG}</main><footer style='background: #eee'></footer></div>""",
    "absolute scroller": f"<main style='position: absolute; inset: 0; overflow-y: scroll'>{LONG}</main>",
    "smooth-scroll wrapper": f"<div style='position: fixed; inset: 0; overflow: hidden'><div>{LONG}</div></div>{gap(2200)}",
    "whole-window frame": "<iframe src=/long style='position: fixed; inset: 0; width: 100%; height: 100%; border: 0'></iframe>",
    "scroller with lazy content": f"""<main id=main style='height: 100vh; overflow: auto'>{OTHERS}{gap(1600)}
        <div id=slot style='height: 200px'></div></main>
        <script>main.onscroll = () => main.scrollTop > 1200 && (slot.innerHTML = `{CARD}`)</script>""",
    "scroller in a shadow root": f"<div><template shadowrootmode=open>{STYLE}<main style='height: 100vh; overflow: auto'>{LONG}</main></template></div>",
    "lock over lazy content": f"""<style>body {{ position: fixed; inset: 0; overflow: clip }}</style>{OTHERS}{gap(1600)}
        <div id=slot style='height: 200px'></div>{WALL}
        <script>new IntersectionObserver(([e]) => e.isIntersecting && (slot.innerHTML = `{CARD}`)).observe(slot)</script>""",
}
HEADLINE = "<a id=kept href=/2027/03/09/late-breaking-story>A late story that is breaking now</a>"
CONTENT = {
    "header over nothing": f"<header style='position: fixed; top: 0; right: 0; width: 600px; background: #eee'><a id=kept href=/>Home</a></header>{PAGE}",
    "sticky header": f"<header style='position: sticky; top: 0; background: #eee'><a id=kept href=/>Home</a></header>{PAGE}",
    "side rail": f"<aside style='position: fixed; inset: 0 0 0 70%; background: #eee'>{HEADLINE}</aside>{PAGE}",
    "breaking-news bar": f"<div style='position: fixed; top: 0; width: 100%; height: 40px; background: red'>{HEADLINE}</div>{PAGE}",
    "wallpaper": f"<div id=kept style='{COVER}; z-index: -1'></div>{PAGE}",
    "caption on a picture": f"{PAGE}<div id=kept style='position: absolute; top: 500px; width: 400px; height: 50px; background: #000'>Live</div>",
    "fixed page": f"<div style='{COVER}'>{HEADLINE}{OTHERS}</div><a href=#top>Skip</a>",
}


@pytest.mark.parametrize("name", OVERLAYS)
def test_what_covers_content_is_hidden_recorded_and_never_accepted(visit, site, name):
    site.add("/terms", TERMS)
    tab = visit(PAGE + OVERLAYS[name])
    assert picture_top(tab) == BELOW_OTHERS
    assert tab.evaluate("document.elementFromPoint(100, 450).localName") == "img"
    assert tab.overlays
    assert "/accepted" not in site.requests


def test_the_record_names_the_overlay(visit):
    assert visit(PAGE + WALL).overlays == ('div#wall "We value your choice. Accept"',)


@pytest.mark.parametrize(
    "bar",
    [
        "<div style='position: sticky; bottom: 0; height: 500px; background: #eee'></div>",
        "<div style='position: fixed; top: 100%; width: 100%; height: 900px; background: #eee'></div>",
    ],
)
def test_bars_at_and_below_the_fold_do_not_cover_the_screenshot(visit, bar):
    assert picture_top(visit(OTHERS + gap(400) + CARD + gap(1500) + bar)) == 800


@pytest.mark.parametrize("name", LOCKS)
def test_the_main_content_is_unrolled(visit, site, name):
    site.add("/long", document(LONG))
    assert picture_top(visit(LOCKS[name])) == 2000


@pytest.mark.parametrize("name", CONTENT)
def test_content_is_not_taken_for_an_overlay(visit, name):
    tab = visit(CONTENT[name])
    assert tab.overlays == ()
    assert tab.evaluate("document.getElementById('kept').checkVisibility()")


@pytest.mark.parametrize(
    "style",
    ["height: 300px; overflow: auto", "height: 800px; width: 250px; overflow: auto", "height: 100vh; overflow: hidden"],
)
def test_widgets_and_carousels_stay_as_they_are(visit, style):
    tab = visit(f"<div style='{style}'>{LONG}</div>")
    assert (tab.height, picture_top(tab)) == (900, None)


def test_hide_takes_elements_out_and_records_them(visit):
    tab = visit(f"<div class=advert>{gap(250)}</div>{CARD}", hide=[".advert"])
    assert (picture_top(tab), tab.overlays) == (0, ("div.advert",))


def test_click_reaches_into_frames_and_waits_for_the_result(visit, site):
    site.add("/gate", "<button class=more onclick='parent.postMessage(1, `*`)'>More</button>")
    script = f"onmessage = () => setTimeout(() => slot.innerHTML = `{CARD}`, 200)"
    tab = visit(f"{OTHERS}<div id=slot></div><iframe src=/gate></iframe><script>{script}</script>", click=[".more"])
    assert picture_top(tab) == BELOW_OTHERS


def test_a_click_may_lead_to_another_page(visit, site):
    site.add("/edition", document(CARD))
    assert picture_top(visit("<a id=enter href=/edition>Enter</a>", click=["#enter"])) == 0


def test_a_click_that_matches_nothing_is_reported(visit, caplog, monkeypatch):
    monkeypatch.setattr("locator.browser.settle.loading._CLICK_SECONDS", 0)
    visit(CARD, click=["#gone"])
    assert "shows no #gone" in caplog.text
