import threading
import time

import numpy as np
import pytest

from locator.browser.settle import late_content, traffic, waiting
from locator.model.geometry import Box
from tests.browser.pages import BELOW_OTHERS, CARD, NARROW, OTHERS, STORY, STYLE, SVG, document, gap, links, picture_top

SLOT = "<div id=slot style='min-height: 200px'></div>"
FILL = f"slot.innerHTML = `{CARD}`"
FAR = OTHERS + gap(3600)  # ends at 4000

LATE_CONTENT = {
    "timer": f"{SLOT}<script>setTimeout(() => {FILL}, 700)</script>",
    "chain of timers": f"{SLOT}<script>setTimeout(() => setTimeout(() => {FILL}, 300), 300)</script>",
    "slow data": f"{SLOT}<script>fetch('/slow').then(() => fetch('/slow?2')).then(() => {FILL})</script>",
    "timer with no script element": f"{SLOT}<svg onload='setTimeout(`slot.append(t.content)`, 300)'></svg><template id=t>{CARD}</template>",
    "scripts held back for the mouse": f"{SLOT}<script>addEventListener('mousemove', () => {FILL})</script>",
    "timer in a frame": "<iframe src=/frame style='display: block; border: 0; width: 500px; height: 200px'></iframe>",
    "load event": f"{SLOT}<script>onload = () => {FILL}</script>",
    "inline handler": f'{SLOT}<img style="display: none" src=/slow onerror="setTimeout(fill, 200)"><script>fill = () => {FILL}</script>',
    "faded in by script": f"""<div id=slot style="opacity: 0">{CARD}</div><script>const start = performance.now();
        (function step() {{ slot.style.opacity = (performance.now() - start) / 400;
                            if (slot.style.opacity < 1) requestAnimationFrame(step) }})()</script>""",
    "faded in by CSS": f"<style>@keyframes in {{ from {{ opacity: 0 }} }}</style><div style='animation: in 5s 2s both'>{CARD}</div>",
    "anti-flicker style": f"<style>body {{ opacity: 0 }}</style>{CARD}",
}
LAZY_CONTENT = {
    "native lazy picture": CARD.replace("<img", "<img loading=lazy"),
    "observer": f"{SLOT}<script>new IntersectionObserver(([e]) => e.isIntersecting && ({FILL})).observe(slot)</script>",
    "observer that takes it down again": f"""{SLOT}<script>new IntersectionObserver(([e]) =>
        slot.innerHTML = e.isIntersecting ? `{CARD}` : "").observe(slot)</script>""",
    "debounced scroll handler": f"""{SLOT}<script>let timer; addEventListener("scroll", () => {{ clearTimeout(timer);
        timer = setTimeout(() => {{ const y = slot.getBoundingClientRect().y; if (y > -200 && y < innerHeight) {FILL} }}, 120)
        }})</script>""",
    "recycled rows": f"""{SLOT}<script>onscroll = () => {{ const y = slot.getBoundingClientRect().y;
        slot.innerHTML = y > -200 && y < innerHeight ? `{CARD}` : "" }}</script>""",
    "content-visibility": f"<div style='content-visibility: auto; contain-intrinsic-size: 5px'>{CARD}</div>",
    "scroll-driven animation": f"""<style>@keyframes in {{ from {{ opacity: 0 }} }}</style>
        <div style='animation: in both; animation-timeline: view()'>{CARD}</div>""",
    "lazy frame": "<iframe loading=lazy src=/frame style='display: block; border: 0; width: 500px; height: 200px'></iframe>",
}


@pytest.fixture
def viewport():
    return NARROW


@pytest.fixture
def stuck(site, monkeypatch):
    """/stuck never answers, and we give up on it soon."""
    monkeypatch.setattr(traffic, "_PATIENCE", dict.fromkeys(traffic._PATIENCE, 1.5))
    monkeypatch.setattr(late_content, "_SLOW_REQUEST", 1.5)
    released = threading.Event()
    site.add("/stuck", lambda _: released.wait() and "")
    yield
    released.set()


@pytest.mark.parametrize("name", LATE_CONTENT)
def test_late_content_is_waited_for(visit, site, name):
    site.add("/slow", lambda _: time.sleep(0.3) or "")
    site.add("/frame", document(LATE_CONTENT["timer"]))
    assert picture_top(visit(OTHERS + LATE_CONTENT[name])) == BELOW_OTHERS


@pytest.mark.parametrize("name", LAZY_CONTENT)
def test_lazy_content_is_loaded(visit, site, name):
    site.add("/frame", document(CARD))
    tab = visit(FAR + LAZY_CONTENT[name] + gap(2000))
    assert (picture_top(tab), tab.cut, tab.evaluate("scrollY")) == (4000, False, 0)


def test_a_page_built_wholly_by_a_late_script_is_waited_for(visit):
    script = f"const t = Date.now(); (function f() {{ Date.now() - t > 600 ? {FILL} : requestAnimationFrame(f) }})()"
    assert picture_top(visit(f"{SLOT}<script>{script}</script>")) == 0


def test_a_feed_that_ends_is_loaded_whole(visit):
    tab = visit(f"""{OTHERS}{gap(600)}<script>let n = 0; onscroll = () => {{
        if (n < 4 && scrollY + innerHeight >= document.body.offsetHeight - 5)
            document.body.insertAdjacentHTML("beforeend", ++n < 4 ? `{gap(1000)}` : `{CARD}`) }}</script>""")
    assert (picture_top(tab), tab.cut) == (4000, False)


def test_an_endless_feed_is_cut_and_says_so(visit, monkeypatch):
    monkeypatch.setattr(waiting, "_FEED_PIXELS", 3000)
    tab = visit(
        f"{CARD}{gap(900)}<script>onscroll = () => document.body.insertAdjacentHTML('beforeend', `{gap(1000)}`)</script>"
    )
    assert (picture_top(tab), tab.cut) == (0, True)


@pytest.mark.parametrize(
    "blocker",
    [
        "<script src=/stuck></script>",
        "<link rel=stylesheet href=/stuck>",
        "<style>@import url(/stuck);</style>",
        "<style>@font-face { font-family: x; src: url(/stuck) } a { font-family: x, serif }</style>",
        "<p hidden><img src=/stuck></p>",
        "<iframe hidden src=/stuck></iframe>",
        "<script>fetch('/stuck')</script>",
    ],
)
def test_a_stuck_request_does_not_hold_the_capture(visit, stuck, blocker):
    tab = visit(blocker + CARD)
    assert picture_top(tab) == 0
    assert tab.screenshot(Box(50, 150, 300, 30)).min() < 100, "the headline is painted"
    assert tab.evaluate("document.fonts.ready.then(() => true)")


def test_a_page_that_polls_settles(visit, site):
    site.add("/poll", lambda _: time.sleep(0.1) or "")
    script = "(function poll() { fetch('/poll?' + Math.random()).then(() => setTimeout(poll, 20)) })()"
    assert picture_top(visit(f"{CARD}<script>{script}</script>")) == 0
    assert sum(path.startswith("/poll") for path in site.requests) < 30


@pytest.mark.parametrize(
    "redirect",
    [
        "<script>location.replace('/edition')</script>",
        "<a href=/edition>Go on</a><script>setTimeout(() => location = '/edition', 200)</script>",
        "<meta http-equiv=refresh content='1; url=/edition'>",
    ],
)
def test_a_redirect_by_the_page_is_followed(visit, site, redirect):
    url = site.add("/edition", document(CARD))
    tab = visit(redirect)
    assert (tab.url, picture_top(tab)) == (url, 0)


def test_a_page_that_reloads_itself_before_it_settles_is_kept(visit):
    assert picture_top(visit(f"{CARD}<script>setTimeout(() => location.reload(), 300)</script>")) == 0


def test_the_frozen_page_stands_still(visit, site, monkeypatch):
    monkeypatch.setattr(waiting, "_ANIMATION", 0.1)
    site.add("/frame", "<p id=clock></p><script>setInterval(() => clock.textContent = Date.now(), 20)</script>")
    tab = visit(f"""{CARD}<meta http-equiv=refresh content=2><marquee>Latest news</marquee><p id=clock></p>
        <style>@keyframes slide {{ to {{ margin-left: 500px }} }}</style><p style="animation: slide 1s infinite">Ticker</p>
        <iframe src="{site.url.replace("127.0.0.1", "localhost")}/frame"></iframe>
        <script>(function tick() {{ clock.textContent = Date.now(); requestAnimationFrame(tick) }})()</script>""")
    first = tab.screenshot(), tab.html()
    time.sleep(2.2)
    assert np.array_equal(tab.screenshot(), first[0])
    assert tab.html() == first[1]


def test_stopping_scripts_does_not_bring_up_the_page_for_readers_without_them(visit):
    tab = visit(f"""<style>@media (scripting: none) {{ #note {{ height: 99px }} }} @media (scripting) {{ #js {{ height: 7px }} }}
        </style><div id=note></div><div id=js></div><noscript><p>Turn scripts on</p></noscript>{CARD}""")
    tab.evaluate("document.body.append(document.createElement('style'))")
    assert picture_top(tab) == 7


def test_dialogs_and_popups_do_not_block(visit):
    assert picture_top(visit(f"{CARD}<script>alert(1); confirm(2); open('/story.svg')</script>")) == 0


@pytest.mark.parametrize(
    "host",
    [
        f"<div id=host><template shadowrootmode=closed>{STYLE}{CARD}</template></div>",
        f"<div id=host></div><script>host.attachShadow({{mode: 'closed'}}).innerHTML = `{STYLE}{CARD}`</script>",
    ],
)
def test_closed_shadow_roots_can_be_read(visit, host):
    assert visit(host).evaluate("document.getElementById('host').shadowRoot.querySelector('a').pathname") == STORY


def test_frames_know_their_place_on_the_page(visit, site):
    other = site.url.replace("127.0.0.1", "localhost")
    site.add(
        "/outer", document("<iframe src=/inner style='margin: 10px; border: 5px solid; width: 400px; height: 900px'>")
    )
    site.add("/inner", document(CARD))
    tab = visit(f"""{FAR}<iframe src={other}/outer style="display: block; border: 0; width: 600px; height: 300px"></iframe>
        <iframe hidden src=/inner></iframe>""")
    frames = {(frame.url, frame.clip is not None): frame for frame in tab.frames()}
    inner = frames[f"{other}/inner", True]
    assert (inner.origin, inner.clip) == ((15, 4015), Box(15, 4015, 400, 285))
    assert (f"{site.url}/inner", False) in frames
    assert tab.evaluate("document.links[0].href", frame=inner) == other + STORY
    assert picture_top(tab) == 4015


def test_a_sheet_below_the_page_can_be_painted_despite_a_strict_policy(browser, site):
    site.add("/story.svg", SVG)
    policy = {"Content-Security-Policy": "default-src 'self'; require-trusted-types-for 'script'"}
    with browser.open(site.add("/", (200, policy, document(CARD)))) as tab:
        tab.evaluate("""async () => {
            const root = document.body.appendChild(document.createElement("div")).attachShadow({mode: "open"});
            root.innerHTML = "<img src=/story.svg style='position: absolute; left: 0; top: 5000px'>";
            await root.firstChild.decode() }""")
        assert (tab.screenshot(Box(0, 5000, 300, 150)) == (0xAA, 0, 0xFF)).all()
        assert links(tab) == [site.url + STORY]


def test_a_right_to_left_page_that_overflows_is_shot_where_its_boxes_are_measured(visit):
    tab = visit(f"<html dir=rtl><div style='width: 2000px; height: 100px'></div>{CARD}")
    box = Box(*tab.evaluate("(r => [r.x, r.y, r.width, r.height])(document.images[0].getBoundingClientRect())"))
    assert (tab.screenshot(box) == (0xAA, 0, 0xFF)).all()


def test_the_page_is_scrolled_to_its_top_against_its_will(visit):
    style = "<style>html { scroll-snap-type: y mandatory; scroll-behavior: smooth } article { scroll-snap-align: start }</style>"
    tab = visit(f"{style}{gap(300)}{CARD}{gap(2000)}")
    assert (tab.evaluate("scrollY"), picture_top(tab)) == (0, 300)


def test_strips_of_a_tall_page_join_up_and_show_a_fixed_header_once(visit):
    header = "<div style='position: fixed; top: 0; right: 0; width: 9px; height: 9px; background: #00f'></div>"
    tab = visit(header + "<div style='height: 100vh'></div>" + gap(1950) + CARD + gap(6000), viewport=None)
    assert picture_top(tab) == 2850
    assert (tab.screenshot()[:, -1] == (255, 0, 0)).all(axis=1).sum() == 9
